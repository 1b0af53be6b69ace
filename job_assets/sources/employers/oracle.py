"""Employers' boards on Oracle Recruiting Cloud."""

import re
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from job_assets.ingest.feeds.declaration import (
    HOST,
    Boards,
    DetailSettings,
    Feed,
    site_of,
)
from job_assets.ingest.feeds.details import by_offset, job_in, read_with_details
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record
from job_assets.ingest.systems import HTML, NO_KEY, filled, listed, marked, sections, system, system_layout

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

_PAGE_SIZE = 200
_CEILING = 10_000  # past it the reply looks like an empty board's
_RESOURCES = "/hcmRestApi/resources/latest"
_SITES = "hcmUI/CandidateExperience/en/sites"
_TEXTS = {
    "ExternalDescriptionStr": None,
    "ExternalResponsibilitiesStr": "Responsibilities",
    "ExternalQualificationsStr": "Qualifications",
    "CorporateDescriptionStr": None,
}


def _replies(document: Document) -> list[Record] | None:
    items, own_link = document.json["items"], (document.json.get("links") or [{}])[0].get("href") or ""
    if items and "TotalJobsCount" in items[0]:
        items = items[0].get("requisitionList") or []
    elif marked(items, "ExternalDescriptionStr") is None:
        return None
    # Names match whatever their case, so `Id` must make way for `id`.
    return [filled(job | {"Id": None}) | {"id": job["Id"], "host": urlsplit(own_link).hostname} for job in items]


def _flattened(job: Record) -> Record:
    board = job.get("live_board")
    host = board.partition("/")[0] if board else job["host"]
    others = (each.get("Name") for each in job.get("secondaryLocations") or ())
    text = sections(*((heading, job.get(name)) for name, heading in _TEXTS.items()))
    return job | {
        "id": f"{host or job.get('Title')}/{job['id']}",
        "number": job["id"],
        "url": board and f"https://{board}/job/{job['id']}",
        "description": text,
        "PrimaryLocation": listed([job.get("PrimaryLocation"), *others]),
    }


JOBS = system_layout(
    "oracle",
    {
        "remote_url": "url",
        "title": "Title",
        "description": "description",
        "summary": "ShortDescriptionStr",
        "company_name": "LegalEmployer",
        "location": "PrimaryLocation",
        "country_hint": "PrimaryLocationCountry",
        "workplace": ("WorkplaceTypeCode", "WorkplaceType"),
        "employment_type": "JobSchedule",
        "category": ("Category", "JobFamily", "JobFunction"),
        "published_at": ("ExternalPostedStartDate", "PostedDate"),
        "expires_at": ("ExternalPostedEndDate", "PostingEndDate"),
        "requisition_id": "number",
    },
    _replies,
    _flattened,
)


def _site_number(read: "Read") -> str:
    """A site with a name of its own states its number in its page."""
    site = read.board.rpartition("/")[2]
    page = None if re.fullmatch(r"CX(_\d+)?", site) else read.reply(f"/{_SITES}/{site}", accept=HTML, gone=(302, 404))
    stated = page and re.search(r"(?i)siteNumber\W{1,4}(CX\w*)", page.text)
    return stated[1] if stated else site


def _read(read: "Read") -> bool:
    site = _site_number(read)

    def ask(offset: int) -> tuple[int, int]:
        if offset + _PAGE_SIZE > _CEILING:
            return 0, 0
        finder = f"findReqs;siteNumber={site},limit={_PAGE_SIZE},offset={offset},sortBy=POSTING_DATES_DESC"
        query = {"onlyData": "true", "expand": "requisitionList.secondaryLocations", "finder": finder}
        page = read.page(JOBS, f"{_RESOURCES}/recruitingCEJobRequisitions", query)
        return page.rows, page.json["items"][0]["TotalJobsCount"]

    def detail(row: Record) -> Record | None:
        query = {"onlyData": "true", "expand": "all", "finder": f'ById;Id="{row["id"]}",siteNumber={site}'}
        return job_in(read.reply(f"{_RESOURCES}/recruitingCEJobRequisitionDetails", query), JOBS)

    return read_with_details(read, lambda _: by_offset(ask), detail, drifting=("Relevancy", "TrendingFlag"))


ORACLE = system(
    "oracle",
    "Oracle Recruiting Cloud",
    "https://www.oracle.com",
    JOBS,
    Feed(
        _read,
        f"{NO_KEY} Oracle marks the route as for its own use. Replies seldom name the employer, so give --company.",
        DetailSettings,
        boards=Boards(
            "the address of the careers site",
            f"jpmc.fa.oraclecloud.com/{_SITES}/CX_1001",
            rf"{HOST}/{_SITES}/[\w-]+",
            domains=r"oraclecloud\.com",
            addresses={rf"({HOST})/hcmUI/CandidateExperience/[\w-]+/sites/([\w-]+)": rf"\1/{_SITES}/\2"},
        ),
        board_url=site_of,
        passing_statuses=(302, 403),
    ),
)
