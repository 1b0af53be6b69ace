"""Employers' boards on Workable."""

from typing import TYPE_CHECKING
from urllib.parse import quote

from job_assets.ingest.feeds.declaration import (
    LABEL,
    Boards,
    Count,
    Feed,
    Settings,
)
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record
from job_assets.ingest.systems import (
    listed,
    marked,
    place,
    sections,
    system,
    system_layout,
)

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read


def _replies(document: Document) -> list[Record] | None:
    """The widget's list, the search's, or one job. The widget lists a job once for each of its places."""
    reply = document.json
    rows = [reply] if "shortcode" in reply else marked(reply.get("jobs", reply.get("results")), "shortcode")
    if rows is None:
        return None
    jobs: dict[str, Record] = {}
    for row in rows:
        job = jobs.setdefault(row["shortcode"], row | {"id": row["shortcode"], "locations": []})
        own = {"city": row.get("city"), "region": row.get("state"), "country": row.get("country")}
        job["locations"] += row.get("locations") or ([own] if own["country"] else [])
        job["telecommuting"] = job.get("telecommuting") or row.get("telecommuting")
        job["employer"] = reply.get("name")
    return list(jobs.values())


def _place(where: Record) -> str:
    """Of a place that the employer hides, only the country shows."""
    return place(*map(where.get, ("country",) if where.get("hidden") else ("city", "region", "country")))


def _flattened(job: Record) -> Record:
    text = sections(
        (None, job.get("description")), ("Requirements", job.get("requirements")), ("Benefits", job.get("benefits"))
    )
    return job | {
        "url": job.get("url") or f"https://apply.workable.com/j/{job['id']}",
        "description": text,
        "locations": listed(map(_place, job["locations"])),
    }


JOBS = system_layout(
    "workable",
    {
        "remote_url": "url",
        "title": "title",
        "description": "description",
        "company_name": "employer",
        "sector": "industry",
        "location": "locations",
        "workplace": ("workplace", "telecommuting"),
        "employment_type": ("employment_type", "type"),
        "seniority": "experience",
        "category": ("department", "function"),
        "published_at": ("published_on", "published"),
        "requisition_id": "code",
    },
    _replies,
    _flattened,
)


def _read(read: "Read") -> bool:
    """The widget's route has every job with its text, and is free of the search's daily quota."""
    read.page(JOBS, f"/api/v1/widget/accounts/{quote(read.board)}", {"details": "true"})
    return True


class _Settings(Settings):
    concurrency: Count = 2  # more draws 429


WORKABLE = system(
    "workable",
    "Workable",
    "https://www.workable.com",
    JOBS,
    Feed(
        _read,
        "The list of an account's jobs is documented, and needs no key. The text belongs to each employer.",
        _Settings,
        "https://apply.workable.com",
        Boards(
            "the name in apply.workable.com/NAME",
            "crewai",
            domains=r"workable\.com",
            addresses={
                r"(?:apply|www)\.workable\.com/api/(?:v\d/)?(?:widget/)?accounts/([\w-]+)": r"\1",
                r"apply\.workable\.com/(?!j/)([\w-]+)": r"\1",
                rf"(?!(?:apply|www|jobs)\.)({LABEL})\.workable\.com": r"\1",
            },
        ),
    ),
)
