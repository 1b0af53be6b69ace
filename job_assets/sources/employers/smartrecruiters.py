"""Employers' boards on SmartRecruiters."""

from typing import TYPE_CHECKING
from urllib.parse import quote

from job_assets.ingest.feeds.declaration import (
    Boards,
    DetailSettings,
    Feed,
    FeedError,
    Seconds,
)
from job_assets.ingest.feeds.details import by_offset, job_in, read_with_details
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record, under
from job_assets.ingest.systems import place, sections, system, system_layout

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

_PAGE_SIZE = 100


def _replies(document: Document) -> list[Record] | None:
    if "jobAd" in document.json:
        # The creator is a person.
        return [{name: value for name, value in document.json.items() if name != "creator"}]
    return under(document.json, "content") if "totalFound" in document.json else None


def _flattened(job: Record) -> Record:
    where, board = job.get("location") or {}, job["company"]["identifier"]
    country = (where.get("country") or "").upper()
    parts = ((job.get("jobAd") or {}).get("sections") or {}).values()
    stated = [kind for kind in ("hybrid", "remote") if where.get(kind)]
    return job | {
        "board": board,
        "postingUrl": job.get("postingUrl") or f"https://jobs.smartrecruiters.com/{board}/{job['id']}",
        "jobAd": sections(*((part.get("title"), part.get("text")) for part in parts)),
        "location": where.get("fullLocation") or place(where.get("city"), where.get("region"), country),
        "country": country,
        "workplace": stated[0] if stated else "onsite" if where.get("hybrid") is False else None,
    }


JOBS = system_layout(
    "smartrecruiters",
    {
        "remote_url": "postingUrl",
        "title": "name",
        "description": "jobAd",
        "company_name": "company.name",
        "sector": "industry.label",
        "location": "location",
        "country_hint": "country",
        "workplace": "workplace",
        "employment_type": "typeOfEmployment.label",
        "seniority": "experienceLevel.label",
        "category": ("department.label", "function.label"),
        "salary": "compensation.min",
        "salary_max": "compensation.max",
        "currency_code": "compensation.currency",
        "salary_frequency": "compensation.period",
        "published_at": "releasedDate",
        "requisition_id": "refNumber",
    },
    _replies,
    _flattened,
)


def _read(read: "Read") -> bool:
    path = f"/v1/companies/{quote(read.board)}/postings"

    def ask(offset: int) -> tuple[int, int]:
        page = read.page(JOBS, path, {"limit": _PAGE_SIZE, "offset": offset})
        if not (page.rows or offset or read.state.succeeded_at):
            raise FeedError("It lists no jobs, which is also the answer to an unknown name. Check the board's name.")
        return page.rows, page.json["totalFound"]

    return read_with_details(
        read, lambda _: by_offset(ask), lambda row: job_in(read.reply(f"{path}/{quote(row['id'])}"), JOBS)
    )


class _Settings(DetailSettings):
    # Within the 10 calls a second that are documented for callers with a key.
    delay_seconds: Seconds = 0.11


SMARTRECRUITERS = system(
    "smartrecruiters",
    "SmartRecruiters",
    "https://www.smartrecruiters.com",
    JOBS,
    Feed(
        _read,
        "The posting API is documented as public, but its robots.txt is reported to bar every program but "
        "LinkedIn's, and its owner's terms to forbid bulk extraction. Get leave before the first refresh.",
        _Settings,
        "https://api.smartrecruiters.com",
        Boards(
            "the name in jobs.smartrecruiters.com/NAME",
            "Equinox",
            domains=r"smartrecruiters\.com",
            addresses={
                r"(?:(?:jobs|careers|www)\.smartrecruiters\.com(?:/oneclick-ui/company)?"
                r"|api\.smartrecruiters\.com/v1/companies)/([\w.-]+)": r"\1"
            },
        ),
        is_barred=True,
    ),
)
