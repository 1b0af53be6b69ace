"""Arbeitnow: jobs in Germany and elsewhere in Europe, with a filter for those that sponsor visas."""

from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING

import polars as pl

from job_assets.ingest.declaration import Context, Layout, Provider, Source
from job_assets.ingest.feeds.declaration import Boards, Count, Feed, Seconds, Settings
from job_assets.ingest.periods import Period
from job_assets.ingest.postings import POSTINGS, derive
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record, under
from job_assets.parsers.place.location import place_columns

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

_VISA_BOARD = "visa"
_FLAG = "Arbeitnow lists it under its visa sponsorship filter."
# The place decides the country, but a bare Hanover or Brunswick is not the namesake overseas.
_WITH_NAMESAKES = ("US", "CA", "AU", "ZA")
_FOOTER = r"<p>Find (?:more )?<a [^<>]*>[^<>]*</a> on Arbeitnow</[ap]>\s*$"


def _jobs(document: Document) -> list[Record] | None:
    """No job says that it sponsors. A reply's links repeat the filter that it was asked with."""
    jobs = under(document.json, "data")
    if jobs and "visa_sponsorship=true" in str(document.json.get("links")):
        return [job | {"flag": _FLAG} if isinstance(job, dict) else job for job in jobs]
    return jobs


def _derive(frame: pl.DataFrame, context: Context) -> pl.DataFrame:
    flag = pl.when(pl.col("read_board") == _VISA_BOARD).then(pl.lit(_FLAG)).otherwise("sponsorship_flag")
    text = pl.col("description").str.replace(_FOOTER, "")
    country = place_columns(frame.select("location", "country_hint"), context.vocabularies)["country_code"]
    hint = pl.when(country.is_null() | country.is_in(_WITH_NAMESAKES)).then(pl.lit("DE"))
    return derive(frame.with_columns(sponsorship_flag=flag, description=text, country_hint=hint), context)


JOBS = Layout(
    "job board",
    {
        "remote_id_on_provider": "slug",
        "remote_url": "url",
        "title": "title",
        "description": "description",
        "company_name": "company_name",
        "location": "location",
        "workplace": "remote",
        # One list mixes the level with the kind of contract.
        "employment_type": "job_types",
        "seniority": "job_types",
        "tags": "tags",
        "published_at": "created_at",
        "sponsorship_flag": "flag",
    },
    signature=("slug", "title", "company_name"),
    unwrap=_jobs,
    is_wrapped=True,
)


class _Settings(Settings):
    requests_per_minute: Count | None = 50
    concurrency: Count = 1
    # A few pages in quick succession bring a 429, well within the budget.
    delay_seconds: Seconds = 3


def _read(read: "Read") -> bool:
    """The service gives no sign that a job has closed, so a read is never complete."""
    only_sponsors = {"visa_sponsorship": "true"} if read.board == _VISA_BOARD else {}
    for number in count(1):
        page = read.page(JOBS, "/api/job-board-api", {**only_sponsors, "page": number})
        links = page.json.get("links")
        if not (page.rows and isinstance(links, dict) and links.get("next")):
            break
    return False


ARBEITNOW = Source(
    "arbeitnow",
    "Arbeitnow's jobs, mostly in Germany, with those under its visa sponsorship filter marked.",
    replace(POSTINGS, derive=_derive),
    (JOBS,),
    Period.DAY,
    Provider("arbeitnow", "Arbeitnow", "https://www.arbeitnow.com", "Jobs from Arbeitnow", may_republish=False),
    lists_open_jobs=True,
    feed=Feed(
        _read,
        "A free API that asks not to be abused, and for a link back. The site's terms apply, and do not clearly "
        "allow republishing. Descriptions can hold recruiters' names and phone numbers.",
        _Settings,
        "https://www.arbeitnow.com",
        Boards("all, or visa for the jobs that sponsor (both are read by default)", _VISA_BOARD, f"all|{_VISA_BOARD}"),
        own_boards=("all", _VISA_BOARD),
    ),
)
