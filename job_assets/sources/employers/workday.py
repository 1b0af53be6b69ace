"""Employers' boards on Workday."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from job_assets.ingest.feeds.declaration import (
    Boards,
    Count,
    DetailSettings,
    Feed,
    site_of,
)
from job_assets.ingest.feeds.details import by_offset, job_in, read_with_details
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record
from job_assets.ingest.systems import (
    NO_KEY,
    listed,
    system,
    system_layout,
)

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

_PAGE_SIZE = 20
# Many tenants report this total, and serve no more, however many jobs they have. Their facets still count them all.
_CEILING = 2_000
_OF_EVERY_JOB = ("timeType", "workerSubType")
_SITE = r"(?!wday/)(?:[a-z]{2}-[A-Za-z]{2}/)?(?![a-z]{2}-[A-Z]{2}\b)([\w-]+)"
_OWN_HOST, _SHARED_HOST = r"[\w-]+\.wd\d+\.myworkdayjobs\.com", r"wd\d+\.myworkdaysite\.com"

BOARDS = Boards(
    "the address of the careers site",
    "nvidia.wd5.myworkdayjobs.com/NVIDIAExternalCareerSite",
    rf"({_OWN_HOST}|{_SHARED_HOST}/recruiting/[\w-]+)/[\w-]+",
    domains=r"myworkday(jobs|site)\.com",
    addresses={
        rf"({_OWN_HOST})/wday/cxs/[\w-]+/([\w-]+)": r"\1/\2",
        rf"({_OWN_HOST})/{_SITE}": r"\1/\2",
        rf"({_SHARED_HOST})/(?:[\w-]+/)?(?:recruiting|wday/cxs)/([\w-]+)/([\w-]+)": r"\1/recruiting/\2/\3",
    },
)


def _tenant(board: str) -> str:
    return board.split("/")[2] if "/recruiting/" in board else board.partition(".")[0]


def _replies(document: Document) -> list[Record] | None:
    if job := document.json.get("jobPostingInfo"):
        return [job | {"id": "/job/" + job["externalUrl"].rpartition("/job/")[2]}]
    rows = document.json["jobPostings"]
    return [row | {"id": row["externalPath"]} for row in rows if row.get("externalPath") and row.get("title")]


def _flattened(job: Record) -> Record:
    """The employer is the tenant, since `hiringOrganization` is a code and the name of one of its subsidiaries."""
    board = job.get("live_board") or BOARDS.in_address(job.get("externalUrl") or "")
    # A row says "3 Locations", and only its path names the first.
    is_counted = re.fullmatch(r"\d+ \w+", job.get("locationsText") or "")
    in_path = job["id"].split("/")[2].replace("-", " ") if job["id"].count("/") > 2 else None
    first = job.get("location") or (in_path if is_counted else job.get("locationsText"))
    return job | {
        "id": _tenant(board) + job["id"] if board and "live_board" in job else job["id"],
        "board": board,
        "externalUrl": job.get("externalUrl") or (board and f"https://{board}{job['id']}"),
        "employer": board and re.sub("[-_]+", " ", _tenant(board)).title(),
        "location": listed([first, *(job.get("additionalLocations") or ())]),
        "postedOn": None if job.get("startDate") else job.get("postedOn"),
    }


JOBS = system_layout(
    "workday",
    {
        "remote_url": "externalUrl",
        "title": "title",
        "description": "jobDescription",
        "company_name": "employer",
        "location": "location",
        "country_hint": "country.descriptor",
        "workplace": "remoteType",
        "employment_type": "timeType",
        "published_at": "startDate",
        "published_text": "postedOn",
        "expires_at": "endDate",
        "requisition_id": "jobReqId",
    },
    _replies,
    _flattened,
    known=("externalPath", "locationsText", "bulletFields"),
)


def _counts(facets: list[Record]) -> Iterator[tuple[str, dict[str, int]]]:
    """Each facet, with the number of jobs that have each of its values. Those of places lie inside a group."""
    for facet in facets:
        values = facet.get("values") or []
        yield from _counts([value for value in values if "facetParameter" in value])
        if counts := {value["id"]: value["count"] for value in values if value.get("count")}:
            yield facet["facetParameter"], counts


def _walk(path: str, chosen: dict[str, list[str]], read: "Read") -> bool:
    def ask(offset: int) -> Any:
        body = {"appliedFacets": chosen, "limit": _PAGE_SIZE, "offset": offset, "searchText": ""}
        return read.page(JOBS, f"{path}/jobs", body=body).json

    read.begin_part()
    first = ask(0)
    facets = {name: counts for name, counts in _counts(first.get("facets") or []) if name not in chosen}
    splits = [name for name, counts in facets.items() if len(counts) > 1]
    if first["total"] != _CEILING or not splits:
        is_walked = by_offset(lambda offset: (len((ask(offset) if offset else first)["jobPostings"]), first["total"]))
        return is_walked and first["total"] != _CEILING
    sums = {name: sum(counts.values()) for name, counts in facets.items()}
    total = max(_CEILING, *([sums[name] for name in _OF_EVERY_JOB if name in sums] or sums.values()))
    # The best facet leaves no job out, has no value that must be split again, and has few values.
    name = min(
        splits, key=lambda name: (-min(sums[name], total), max(_CEILING - 1, *facets[name].values()), len(facets[name]))
    )
    parts = [_walk(path, chosen | {name: [value]}, read) for value in facets[name]]
    return all(parts) and len(read.gathered or ()) >= total


def _read(read: "Read") -> bool:
    path = f"/wday/cxs/{_tenant(read.board)}/{read.board.rpartition('/')[2]}"

    def detail(row: Record) -> Record | None:
        return job_in(read.reply(path + row["externalPath"]), JOBS)

    return read_with_details(read, partial(_walk, path, {}), detail, drifting=("postedOn",))


class _Settings(DetailSettings):
    max_pages: Count = 2_500


WORKDAY = system(
    "workday",
    "Workday",
    "https://www.workday.com",
    JOBS,
    Feed(_read, NO_KEY, _Settings, boards=BOARDS, board_url=site_of, passing_statuses=(303, 403)),
)
