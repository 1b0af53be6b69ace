"""Employers' boards on Greenhouse."""

import re
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import polars as pl

from job_assets.ingest.boards import BOARD_POSTINGS, board_in_url, list_or_one
from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.feeds.declaration import Boards, Feed
from job_assets.ingest.periods import Period
from job_assets.ingest.reading.records import LIST_SEPARATOR, Record
from job_assets.parsers.pay.text import pay_reader
from job_assets.parsers.place.location import place_columns
from job_assets.parsers.vocabulary import BUILT_IN

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

# A location made only of these words. A town that is merely unknown is no reason to move a job to an office.
_PLACELESS = (
    r"(?i)^(\W|\d|\b(n/?a|none|tb[acd]|multiple|various|several|all|any(where)?|other|flexible|global|worldwide|or|and"
    r"|our|in|on|site|onsite|remote|hybrid|hq|headquarters|offices?|locations?|cities)\b)*$"
)
# Words in the title of a pay range.
_PAY = re.compile(
    r"(?i)\b(base|salary|wages?|OTE|on.target earnings|(pay|compensation|rate)\b.*\b(plus|[ie][nx]cl\w*))\b"
)
_EXTRA = re.compile(
    r"(?i)\b(bonus|equity|stock|RSUs?|commissions?|incentives?|variable|sign(ing|.on)|relocation|allowance)"
)
_ON_TARGET = re.compile(r"(?i)\b(OTE|on.target|total)\b")


def _from_cents(cents: Any) -> Any:
    """What is no number stays, to be counted as a value that cannot be read."""
    try:
        return float(cents) / 100
    except (TypeError, ValueError):
        return cents


def _pay(ranges: list[Record]) -> Record:
    """The first range of base pay, else of on-target earnings. Only its title says which it is, and for what period."""
    titled = [(each.get("title") or "", each) for each in ranges]
    of_pay = [(title, each) for title, each in titled if _PAY.search(title) or not _EXTRA.search(title)]
    title, pay = min(of_pay, key=lambda found: bool(_ON_TARGET.search(found[0])), default=("", {}))
    low, high = (_from_cents(pay.get(name)) for name in ("min_cents", "max_cents"))
    amounts = " - ".join(f"{end:,.2f}".removesuffix(".00") for end in (low, high) if isinstance(end, float) and end)
    text = f"{title.strip(': ')}: {amounts} {pay.get('currency_type') or ''}" if title and amounts else None
    period = pay_reader(BUILT_IN).stated_period(title.lower())
    return {"low": low, "high": high, "currency": pay.get("currency_type"), "period": period, "text": text}


def _flattened(post: Record) -> Record:
    """An office without an address may be named for its place, as "Canada Locations" is."""
    offices = (each.get("location") or each.get("name") or "" for each in post.get("offices") or ())
    places = LIST_SEPARATOR.join(office.removesuffix(" Locations") for office in offices if office)
    return post | {"pay": _pay(post.get("pay_input_ranges") or []), "offices": places}


def _with_offices(fields: pl.DataFrame) -> pl.DataFrame:
    """Offices stand in for a location that names no place, or only the country of their towns."""
    own, offices = (place_columns(fields.select(location=name, country_hint=None)) for name in ("location", "offices"))

    def named(places: pl.DataFrame, part: str) -> pl.Series:
        return places["places"].list.eval(pl.element().struct.field(part)).list.drop_nulls()

    is_placeless = fields["location"].fill_null("").str.contains(_PLACELESS)
    is_narrowed = (
        (named(own, "region").list.len() + named(own, "city").list.len() == 0)
        & own["workplace"].ne_missing("remote")
        & (named(offices, "city").list.len() > 0)
        & (named(own, "country_code").list.set_symmetric_difference(named(offices, "country_code")).list.len() == 0)
    )
    is_vague = (is_placeless | is_narrowed) & offices["country_code"].is_not_null()
    location = pl.concat_str(
        own["workplace"].str.to_titlecase(), "offices", separator=LIST_SEPARATOR, ignore_nulls=True
    )
    return fields.with_columns(location=pl.when(is_vague).then(location).otherwise("location"))


_with_board = board_in_url(r"greenhouse\.io/([^/?]+)/jobs/")

POSTS = Layout(
    "job board",
    {
        "remote_id_on_provider": "id",
        "remote_url": "absolute_url",
        "title": "title",
        "description": "content",
        "company_name": "company_name",
        "location": "location.name",
        "offices": "offices",
        "category": "departments.name",
        "salary": "pay.low",
        "salary_max": "pay.high",
        "currency_code": "pay.currency",
        "salary_frequency": "pay.period",
        "salary_text": "pay.text",
        "published_at": "first_published",
        "expires_at": "application_deadline",
        # The reply's own `requisition_id` is free text that many jobs share.
        "requisition_id": "internal_job_id",
    },
    signature=("id", "title", "absolute_url"),
    # Most posts of a board share one `updated_at`, so it does not show an edit.
    ignored=(
        *("updated_at", "requisition_id", "metadata", "language", "data_compliance", "pay_input_ranges"),
        *("education", "employment", "*ai_disclaimer", "ai_opt_out_request_url"),
    ),
    unwrap=list_or_one("jobs", mark="absolute_url"),
    is_wrapped=True,
    prepare=_flattened,
    convert=lambda fields: _with_board(_with_offices(fields)),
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
        boards=Boards(
            "the name in job-boards.greenhouse.io/NAME",
            "stripe",
            domains=r"greenhouse\.io|grnh\.se",
            addresses={
                r"[\w.-]+\.greenhouse\.io/embed/[\w/]+\?(?:.*&)?for=([^&#]+)": r"\1",
                r"(?:boards-)?api\.greenhouse\.io/v1/boards/([^/?#]+)": r"\1",
                r"(?:job-)?boards(?:\.\w+)?\.greenhouse\.io/(?!embed/)([^/?#]+)": r"\1",
            },
        ),
    ),
)
