"""One site hosted by Jboard, read with its owner's key.

No reply of this API is on record, and its clients disagree on the envelope and on the page size's name.
"""

import json
from collections.abc import Mapping
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
import polars as pl

from job_assets.ingest.declaration import Layout, Provider, RowKind, Source
from job_assets.ingest.feeds.declaration import DAY, HOUR, Boards, Count, Feed, FeedError, Seconds, Settings
from job_assets.ingest.jboard import CATEGORY_ROWS, EMPLOYER_ROWS, SUBSCRIPTION_ROWS
from job_assets.ingest.periods import Period
from job_assets.ingest.postings import POSTINGS
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record, under

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Page, Read

# Requests in an hour and in a day.
PLANS = {"starter": (1_000, 10_000), "professional": (2_500, 25_000), "enterprise": (5_000, 50_000)}
_OVERLAP = timedelta(hours=1)
_NOT_OPEN = ("draft", "expired")


def _rows_of(reply: Any, resource: str) -> list[Record] | None:
    found = (under(reply, name) for name in ("data", "items", resource))
    return next((rows for rows in found if rows is not None), None)


def _open_jobs(document: Document) -> list[Record] | None:
    """A server may ignore the filter that asks for these alone."""
    jobs = _rows_of(document.json, "jobs")
    return jobs and [job for job in jobs if not (isinstance(job, dict) and job.get("final_status") in _NOT_OPEN)]


def _layout(resource: str, kind: RowKind, required: str, hints: tuple[str, ...], **more: Any) -> Layout:
    fields: Mapping[str, str | tuple[str, ...]] = {name: name for name in kind.fields} | more.pop("fields", {})
    return Layout(
        resource.replace("_", " "),
        fields,
        ("id", required),
        hints,
        unwrap=lambda document: _rows_of(document.json, resource),
        is_wrapped=True,
        kind=kind,
        **more,
    )


def _with_tags_as_json(subscription: Record) -> Record:
    tags = subscription.get("tags")
    return subscription | {"tags": json.dumps(tags, ensure_ascii=False)} if isinstance(tags, list) else subscription


def _with_page(fields: pl.DataFrame) -> pl.DataFrame:
    """`apply_to` may be an e-mail address."""
    return fields.with_columns(remote_url=pl.when(pl.col("remote_url").str.starts_with("http")).then("remote_url"))


LAYOUTS = {
    "jobs": Layout(
        "jobs",
        {
            "remote_id_on_provider": "id",
            "remote_url": ("url", "apply_to"),
            "title": "title",
            "description": "description",
            "company_name": "employer.name",
            "company_url": "employer.website",
            "location": ("location", "job_location.name"),
            "workplace": "remote",
            "employment_type": "job_type.title",
            "category": "category.name",
            "tags": ("tags.name", "tags"),
            "salary": "min_compensation",
            "salary_max": "max_compensation",
            "currency_code": "compensation_currency",
            "salary_frequency": "compensation_time_frame",
            "published_at": "posted_at",
            "updated_at": "updated_at",
        },
        signature=("id", "title"),
        hints=("employer_id", "min_compensation", "job_details_path"),
        ignored=("*_id", "apply_by", "*status", "created_at", "job_expires_in_days", "job_details_path"),
        unwrap=_open_jobs,
        is_wrapped=True,
        convert=_with_page,
    ),
    "employers": _layout(
        "employers", EMPLOYER_ROWS, "name", ("website", "have_posted_jobs"), fields={"logo_url": ("logo_url", "logo")}
    ),
    "categories": _layout("categories", CATEGORY_ROWS, "name", ("parent_id", "sort_order")),
    "alert_subscriptions": _layout(
        "alert_subscriptions", SUBSCRIPTION_ROWS, "email", ("query", "search_radius"), prepare=_with_tags_as_json
    ),
}


class _Settings(Settings):
    plan: Literal["starter", "professional", "enterprise"] = "starter"
    page_size: Annotated[int, msgspec.Meta(ge=1, le=100)] = 100
    page_size_name: str = "per_page"
    only_new: bool = False
    first_window_days: Annotated[int, msgspec.Meta(ge=1, le=36_500)] = 90
    max_pages: Count = 5_000
    # A large site needs more than one hour's budget.
    max_wait_seconds: Seconds = HOUR + 120

    @property
    def budgets(self) -> dict[int, int]:
        return dict(zip((HOUR, DAY), PLANS[self.plan], strict=True)) | super().budgets


def _is_last(page: "Page", resource: str, number: int) -> bool:
    """A short page ends nothing: a server that does not know the page size's name sends only short ones."""
    is_empty = not _rows_of(page.json, resource)  # `page.rows` leaves out drafts
    meta = page.json.get("meta")
    last = (meta if isinstance(meta, dict) else page.json).get("last_page")
    if not isinstance(last, int):
        return is_empty
    if is_empty and number < last:
        raise FeedError(f"Page {number} of {last} is empty.")
    return number >= last


def _walk(read: "Read", query: Mapping[str, object]) -> None:
    # One more than the limit, for the empty page that may end the list.
    for number in range(1, read.settings.max_pages + 2):
        if _is_last(read.page(LAYOUTS[read.board], f"/{read.board}", {**query, "page": number}), read.board, number):
            return
    raise FeedError(f"There are more pages than max_pages, which is {read.settings.max_pages}.")


def _read(read: "Read") -> bool:
    settings = read.settings
    assert isinstance(settings, _Settings)
    query: dict[str, object] = {settings.page_size_name: settings.page_size}
    if read.board == "jobs":
        query["filter[final_status]"] = "active"
    # Categories are few, and a window would leave out their parents.
    if settings.only_new and read.board != "categories":
        first = read.started_at - timedelta(days=settings.first_window_days)
        since = read.resume()
        query["created_at_from"] = f"{since - _OVERLAP if since else first:%FT%TZ}"
        _walk(read, query)
        return False
    return read.paged(partial(_walk, query=query))


JBOARD = Source(
    "jboard",
    "Your own Jboard site: its jobs, employers, categories and alert subscriptions.",
    POSTINGS,
    tuple(LAYOUTS.values()),
    Period.DAY,
    Provider("jboard", "Jboard", "https://jboard.io"),
    lists_open_jobs=True,
    feed=Feed(
        _read,
        "A key reads its owner's site, within the quota of your plan. Alert subscriptions hold people's e-mail "
        "addresses, and stay private. This reader has not been tried against the live service.",
        _Settings,
        "https://app.jboard.io/api",
        Boards(f"one of {', '.join(LAYOUTS)} (all are read by default)", "employers", "|".join(LAYOUTS)),
        own_boards=tuple(LAYOUTS),
        key_variables=("JBOARD_API_KEY", "JBOARD_BACKUP_API_KEY"),
        every_hours={"employers": 6},
    ),
)
