"""Employers' boards on Teamtailor."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from job_assets.ingest.feeds.declaration import (
    HOST,
    LABEL,
    Boards,
    DetailSettings,
    Feed,
    site_of,
)
from job_assets.ingest.feeds.details import jobs_in, looked_up, read_with_details
from job_assets.ingest.markup import is_xml, xml_tree
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record
from job_assets.ingest.schema_org import PAY_FIELDS, as_list, pay_of, places_of, said
from job_assets.ingest.systems import XML, holds, listed, marked, place, system, system_layout

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

_PAGE_SIZE = 100
_WORKPLACES = {"fully": "remote", "hybrid": "hybrid", "none": "onsite", "onsite": "onsite"}

BOARDS = Boards(
    "the name in NAME.teamtailor.com, or the employer's own host",
    "upcloud",
    f"{LABEL}|{HOST}",
    addresses={rf"(?!(?:www|app)\.)({LABEL}(?:\.na)?)\.teamtailor\.com": r"\1"},
    own_host_paths=r"(/[a-z]{2}(-[A-Z]{2})?)?/jobs/\d{6,8}-[\w-]+/?",
)


def _replies(document: Document) -> list[Record] | None:
    """The RSS feed alone has the workplace and the department, and the JSON feed alone has pay."""
    if holds(document, "teamtailor.com") and is_xml(document, "rss"):
        channel = xml_tree(document.text)["channel"]
        items = as_list(channel.get("item"))
        is_own = holds(document, "teamtailor.com/locations") or marked(items, "remoteStatus") is not None
        return [item | {"id": item["guid"], "employer": channel.get("title")} for item in items] if is_own else None
    jobs = marked(document.json["items"], "_jobposting") if "jsonfeed.org" in document.json["version"] else None
    return jobs and [job | {"employer": document.json.get("title")} for job in jobs]


def _flattened(job: Record) -> Record:
    posting, url = job.get("_jobposting") or {}, job.get("link") or job.get("url")
    offices = as_list(said(job.get("tt:locations"), "tt:location"))
    places = listed(place(each.get("tt:city") or each.get("tt:name"), each.get("tt:country")) for each in offices)
    # A region there is whatever the employer calls its part of the world.
    towns = (said(each, "address") | {"addressRegion": None} for each in as_list(posting.get("jobLocation")))
    return job | {
        "board": url and BOARDS.named_by(url),
        "location": places or places_of([{"address": town} for town in towns]),
        "remoteStatus": _WORKPLACES.get(job.get("remoteStatus") or "", posting.get("jobLocationType")),
        "pay": pay_of(posting.get("baseSalary")),
    }


JOBS = system_layout(
    "teamtailor",
    {
        "remote_url": ("link", "url"),
        "title": "title",
        "description": ("description", "content_html"),
        "company_name": "employer",
        "location": "location",
        "workplace": "remoteStatus",
        "employment_type": "_jobposting.employmentType",
        "category": "tt:department",
        **PAY_FIELDS,
        "published_at": ("pubDate", "date_published"),
        "expires_at": "_jobposting.validThrough",
    },
    _replies,
    _flattened,
    known=("guid", "tt:locations", "tt:role"),
)


def _walk(read: "Read") -> bool:
    offset = 0
    while read.page(JOBS, "/jobs.rss", {"offset": offset, "per_page": _PAGE_SIZE}, XML).rows == _PAGE_SIZE:
        offset += _PAGE_SIZE
    return True


def _postings(read: "Read") -> Iterator[Record]:
    query = ""
    for _ in range(read.settings.max_pages):
        reply = read.reply(f"/jobs.json{query}")
        following = reply and said(reply.json, "next_url")
        for job in jobs_in(reply, JOBS):
            yield {"id": job["id"], "_jobposting": job.get("_jobposting", {}) | {"description": None}}
        if not following:
            return
        query = f"?{urlsplit(following).query}"


def _base_url(board: str) -> str:
    return site_of(board if "." in board.removesuffix(".na") else f"{board}.teamtailor.com")


TEAMTAILOR = system(
    "teamtailor",
    "Teamtailor",
    "https://www.teamtailor.com",
    JOBS,
    Feed(
        lambda read: read_with_details(read, _walk, looked_up(partial(_postings, read))),
        "Each board's feeds are public, and need no key. The text belongs to each employer.",
        DetailSettings,
        boards=BOARDS,
        board_url=_base_url,
        passing_statuses=(400,),
    ),
)
