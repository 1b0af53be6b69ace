"""Employers' boards on BambooHR."""

from typing import TYPE_CHECKING

from job_assets.ingest.feeds.declaration import (
    LABEL,
    Boards,
    DetailSettings,
    Feed,
    host_under,
)
from job_assets.ingest.feeds.details import job_in, read_with_details
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record
from job_assets.ingest.schema_org import said
from job_assets.ingest.systems import NO_KEY, marked, place, system, system_layout

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

_WORKPLACES = {"0": "onsite", "1": "remote", "2": "hybrid"}
_PLACES = ("location", "atsLocation")

BOARDS = Boards(
    "the name in NAME.bamboohr.com/careers",
    "curtinmaritime",
    LABEL,
    addresses={rf"(?!www\.)({LABEL})\.bamboohr\.com": r"\1"},
)


def _replies(document: Document) -> list[Record] | None:
    result = document.json["result"]
    if isinstance(result, dict):
        job = result["jobOpening"]
        return [job | {"id": job["jobOpeningShareUrl"].rpartition("/")[2]}]
    return marked(result, "jobOpeningName")


def _place(where: Record) -> str:
    region = where.get("state") or where.get("province")
    return place(where.get("city"), region, where.get("country") or where.get("addressCountry"))


def _saved_id(job: Record) -> str:
    """Each board counts its jobs from 1 and a saved list names no board, so it takes what lists and details share."""
    cities = ((job.get(name) or {}).get("city") for name in _PLACES)
    parts = job["id"], job["jobOpeningName"], job.get("departmentId"), job.get("departmentLabel"), *cities
    return "/".join(map(str, filter(None, parts)))


def _flattened(job: Record) -> Record:
    board, url = job.get("live_board"), job.get("jobOpeningShareUrl")
    return job | {
        "id": f"{board.lower()}/{job['id']}" if board else _saved_id(job),
        "board": url and BOARDS.in_address(url),
        "jobOpeningShareUrl": url or (board and f"https://{board}.bamboohr.com/careers/{job['id']}"),
        "location": max((_place(job.get(name) or {}) for name in _PLACES), key=len),
        "locationType": _WORKPLACES.get(str(job.get("locationType"))),
    }


JOBS = system_layout(
    "bamboohr",
    {
        "remote_url": "jobOpeningShareUrl",
        "title": "jobOpeningName",
        "description": "description",
        "location": "location",
        "workplace": "locationType",
        "employment_type": "employmentStatusLabel",
        "seniority": "minimumExperience",
        "category": "departmentLabel",
        "salary_text": "compensation",
        "published_at": "datePosted",
    },
    _replies,
    _flattened,
)


def _walk(read: "Read") -> bool:
    page = read.page(JOBS, "/careers/list")
    return page.rows >= int(said(page.json.get("meta"), "totalCount") or 0)


def _read(read: "Read") -> bool:
    return read_with_details(read, _walk, lambda row: job_in(read.reply(f"/careers/{row['id']}/detail"), JOBS))


BAMBOOHR = system(
    "bamboohr",
    "BambooHR",
    "https://www.bamboohr.com",
    JOBS,
    Feed(_read, NO_KEY, DetailSettings, boards=BOARDS, board_url=host_under("bamboohr.com")),
)
