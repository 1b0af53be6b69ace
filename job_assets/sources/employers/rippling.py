"""Employers' boards on Rippling."""

from typing import TYPE_CHECKING
from urllib.parse import quote

from job_assets.ingest.feeds.declaration import (
    Boards,
    DetailSettings,
    Feed,
)
from job_assets.ingest.feeds.details import job_in, read_with_details
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record
from job_assets.ingest.schema_org import said
from job_assets.ingest.systems import marked, sections, system, system_layout

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

BOARDS = Boards(
    "the name in ats.rippling.com/NAME/jobs",
    "pythian",
    domains=r"ats\.rippling\.com",
    addresses={
        r"(?:ats\.rippling\.com(?:/[a-z]{2}-[A-Z]{2})?(?:/embed)?|api\.rippling\.com/platform/api/ats/v1/board)"
        r"/([\w.-]+)": r"\1"
    },
)


def _replies(document: Document) -> list[Record] | None:
    """The list has a row for each place of a job. The application form is most of a detail, and is left out."""
    reply = document.json
    if isinstance(reply, dict):
        job = {name: value for name, value in reply.items() if name not in ("activeJobApplication", "board")}
        return [job | {"id": job["uuid"]}] if "workLocations" in job else None
    if marked(reply, "workLocation") is None:
        return None
    jobs: dict[str, Record] = {}
    for row in reply:
        job = jobs.setdefault(row["uuid"], row | {"id": row["uuid"], "workLocation": None, "workLocations": []})
        job["workLocations"] = sorted({*job["workLocations"], said(row.get("workLocation"), "label") or ""})
    return list(jobs.values())


def _flattened(job: Record) -> Record:
    text = job.get("description") or {}
    return job | {
        "board": BOARDS.in_address(job.get("url") or ""),
        "description": sections((None, text.get("company")), (None, text.get("role"))),
        "pay": next(iter(job.get("payRangeDetails") or ()), None),
    }


JOBS = system_layout(
    "rippling",
    {
        "remote_url": "url",
        "title": "name",
        "description": "description",
        "company_name": "companyName",
        "location": "workLocations",
        # Its `id` holds the words, and its `label` the code.
        "employment_type": ("employmentType.id", "employmentType.label"),
        "category": ("department.label", "department.base_department", "department.name"),
        "salary": "pay.rangeStart",
        "salary_max": "pay.rangeEnd",
        "currency_code": "pay.currency",
        "salary_frequency": "pay.frequency",
        "published_at": "createdOn",
    },
    _replies,
    _flattened,
    known=("uuid", "workLocation"),
)


def _read(read: "Read") -> bool:
    path = f"/platform/api/ats/v1/board/{quote(read.board)}/jobs"
    return read_with_details(
        read, lambda _: bool(read.page(JOBS, path)), lambda row: job_in(read.reply(f"{path}/{quote(row['id'])}"), JOBS)
    )


RIPPLING = system(
    "rippling",
    "Rippling",
    "https://www.rippling.com",
    JOBS,
    Feed(
        _read,
        "The job board API is documented, and needs no key. The text belongs to each employer.",
        DetailSettings,
        "https://api.rippling.com",
        BOARDS,
    ),
)
