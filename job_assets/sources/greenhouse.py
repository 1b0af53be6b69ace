"""Employers' boards on Greenhouse."""

from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from job_assets.feeds.declaration import Boards, Feed
from job_assets.ingest.boards import BOARD_POSTINGS, board_in_url, list_or_one
from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.periods import Period
from job_assets.reading.records import Record

if TYPE_CHECKING:
    from job_assets.feeds.reads import Read


def _from_cents(cents: Any) -> Any:
    """What is no number stays, to be counted as a value that cannot be read."""
    try:
        return float(cents) / 100
    except (TypeError, ValueError):
        return cents


def _with_pay(post: Record) -> Record:
    """Of several ranges, as for several regions, the first is taken. None names its period."""
    pay: Record = next(iter(post.get("pay_input_ranges") or ()), {})
    low, high = (_from_cents(pay.get(name)) for name in ("min_cents", "max_cents"))
    return post | {"pay": {"low": low, "high": high, "currency": pay.get("currency_type")}}


POSTS = Layout(
    "job board",
    {
        "remote_id_on_provider": "id",
        "remote_url": "absolute_url",
        "title": "title",
        "description": "content",
        "company_name": "company_name",
        "location": "location.name",
        "category": "departments.name",
        "salary": "pay.low",
        "salary_max": "pay.high",
        "currency_code": "pay.currency",
        "published_at": "first_published",
        "expires_at": "application_deadline",
        # The reply's own `requisition_id` is free text that many jobs share.
        "requisition_id": "internal_job_id",
    },
    signature=("id", "title", "absolute_url"),
    # Most posts of a board share one `updated_at`, so it does not show an edit.
    ignored=(
        *("updated_at", "requisition_id", "metadata", "offices", "language", "data_compliance", "pay_input_ranges"),
        *("education", "employment", "*ai_disclaimer", "ai_opt_out_request_url"),
    ),
    unwrap=list_or_one("jobs", mark="absolute_url"),
    is_wrapped=True,
    prepare=_with_pay,
    convert=board_in_url(r"greenhouse\.io/([^/?]+)/jobs/"),
)


def _read(read: "Read") -> bool:
    page = read.page(POSTS, f"/v1/boards/{quote(read.board)}/jobs", {"content": "true", "pay_transparency": "true"})
    meta = page.json.get("meta")
    return isinstance(meta, dict) and meta.get("total") == page.rows


GREENHOUSE = Source(
    "greenhouse",
    "Employers' own boards on Greenhouse.",
    BOARD_POSTINGS,
    (POSTS,),
    Period.DAY,
    Provider("greenhouse", "Greenhouse", "https://www.greenhouse.com"),
    lists_open_jobs=True,
    feed=Feed(
        _read,
        "The job board API needs no key, and states no limit or credit. The text belongs to each employer.",
        base_url="https://boards-api.greenhouse.io",
        boards=Boards("the name in job-boards.greenhouse.io/NAME", "stripe"),
    ),
)
