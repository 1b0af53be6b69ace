"""Employers' boards on Personio."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from job_assets.ingest.feeds.declaration import (
    LABEL,
    Boards,
    DetailSettings,
    Feed,
    host_under,
)
from job_assets.ingest.feeds.details import first_that_works, jobs_in, looked_up, read_with_details
from job_assets.ingest.markup import is_xml, xml_tree
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record
from job_assets.ingest.schema_org import as_list, said
from job_assets.ingest.systems import XML, listed, sections, system, system_layout

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

_TRANSLATIONS = ("en", "de")


def _replies(document: Document) -> list[Record] | None:
    return as_list(xml_tree(document.text).get("position")) if is_xml(document, "workzag-jobs") else None


def _text(job: Record) -> str:
    parts = as_list(said(job.get("jobDescriptions"), "jobDescription"))
    return sections(*((part.get("name"), part.get("value")) for part in parts))


def _flattened(job: Record) -> Record:
    board, kind = job.get("live_board"), job.get("employmentType")
    return job | {
        # Some accounts answer only under .com, and the rest under both.
        "url": board and f"https://{board}.jobs.personio.com/job/{job['id']}",
        "jobDescriptions": _text(job),
        "office": listed([job.get("office"), *as_list(said(job.get("additionalOffices"), "office"))]),
        "employmentType": listed([kind, None if job.get("schedule") == "full-or-part-time" else job.get("schedule")]),
    }


JOBS = system_layout(
    "personio",
    {
        "remote_url": "url",
        "title": "name",
        "description": "jobDescriptions",
        "company_name": "subcompany",
        "location": "office",
        "employment_type": "employmentType",
        "seniority": "seniority",
        "category": "department",
        "tags": "keywords",
        "salary": "salaryInformation.min",
        "salary_max": "salaryInformation.max",
        "currency_code": "salaryInformation.currencyCode",
        "salary_frequency": "salaryInformation.type",
        "published_at": "createdAt",
    },
    _replies,
    _flattened,
)


def _read(read: "Read") -> bool:
    """A job that was not written in the account's own language has its text only in a translation."""

    def at(base_url: str) -> bool:
        read.base_url = base_url
        return bool(read.page(JOBS, "/xml", accept=XML))

    def translated() -> Iterator[Record]:
        for language in reversed(_TRANSLATIONS):
            jobs = jobs_in(read.reply("/xml", {"language": language}, XML), JOBS)
            yield from ({"id": job["id"], "jobDescriptions": job["jobDescriptions"]} for job in jobs if _text(job))

    hosts = dict.fromkeys((read.base_url, read.base_url.replace(".personio.de", ".personio.com")))
    translation = looked_up(translated)
    return read_with_details(
        read,
        lambda _: first_that_works(*(partial(at, host) for host in hosts)),
        lambda row: {} if _text(row) else translation(row),
    )


PERSONIO = system(
    "personio",
    "Personio",
    "https://www.personio.com",
    JOBS,
    Feed(
        _read,
        "The XML feed is documented and needs no key, but the employer must switch it on, and owns its text.",
        DetailSettings,
        boards=Boards(
            "the name in NAME.jobs.personio.de",
            "kettler",
            LABEL,
            addresses={rf"({LABEL})\.jobs\.personio\.(?:de|com)": r"\1"},
        ),
        board_url=host_under("jobs.personio.de"),
    ),
)
