"""Employers' boards on Breezy."""

from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import quote

from job_assets.ingest.feeds.declaration import (
    LABEL,
    Boards,
    Count,
    DetailSettings,
    Feed,
    FeedError,
    host_under,
)
from job_assets.ingest.feeds.details import read_with_details
from job_assets.ingest.markup import html_of
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record
from job_assets.ingest.schema_org import as_list, job_postings, said
from job_assets.ingest.systems import HTML, NO_KEY, listed, marked, place, system, system_layout

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read


def _replies(document: Document) -> list[Record] | None:
    rows = marked(said(document.json, "positions"), "friendly_id")
    return rows and [{"id": row.get("_id")} | row for row in rows]


def _flattened(job: Record) -> Record:
    places = job.get("locations") or as_list(job.get("location"))
    named = (place(each.get("city"), said(each.get("state")), said(each.get("country"))) for each in places)
    remote = next((each for each in places if each.get("is_remote")), None)
    is_hybrid = remote and "hybrid" in str(remote.get("remote_details")).lower()
    return job | {"locations": listed(named), "workplace": "hybrid" if is_hybrid else remote and "remote"}


JOBS = system_layout(
    "breezy",
    {
        "remote_url": "url",
        "title": "name",
        "description": "description",
        "company_name": "company.name",
        "board": "company.friendly_id",
        "location": ("locations", "location.name"),
        "workplace": "workplace",
        "employment_type": "type.name",
        "category": "department",
        "salary_text": "salary",
        "published_at": "published_date",
    },
    _replies,
    _flattened,
    known=("friendly_id",),
)


def _detail(read: "Read", row: Record) -> Record | None:
    """Only the job's own page has its text."""
    reply = read.reply(f"/p/{quote(row['friendly_id'])}", accept=HTML)
    if reply is None:
        return None
    text = next((posting.get("description") for posting in job_postings(reply)), None)
    if not text and (page := html_of(reply)) and (block := page.css_first(".description")):
        text = block.html
    reply.path.unlink()
    if not text:
        raise FeedError("A job's page has no description.")
    return {"description": text}


def _read(read: "Read") -> bool:
    return read_with_details(read, lambda _: bool(read.page(JOBS, "/json")), partial(_detail, read))


class _Settings(DetailSettings):
    concurrency: Count = 4  # bursts draw 403


BREEZY = system(
    "breezy",
    "Breezy",
    "https://breezy.hr",
    JOBS,
    Feed(
        _read,
        NO_KEY,
        _Settings,
        boards=Boards(
            "the name in NAME.breezy.hr",
            "matroid",
            LABEL,
            addresses={rf"(?!(?:www|app)\.)({LABEL})\.breezy\.hr": r"\1"},
        ),
        board_url=host_under("breezy.hr"),
        passing_statuses=(403,),
    ),
)
