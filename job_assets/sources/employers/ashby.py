"""Employers' boards on Ashby."""

import re
from typing import TYPE_CHECKING
from urllib.parse import quote

from job_assets.ingest.boards import BOARD_POSTINGS, board_in_url
from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.feeds.declaration import Boards, Feed
from job_assets.ingest.periods import Period
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import LIST_SEPARATOR, Record, under

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read


def _listed_jobs(document: Document) -> list[Record] | None:
    jobs = under(document.json, "jobs")
    return jobs and [job for job in jobs if not (isinstance(job, dict) and job.get("isListed") is False)]


def _country(place: Record) -> str:
    address = place.get("address") or {}
    return (address.get("postalAddress") or address).get("addressCountry") or ""


def _with_country(place: Record) -> str:
    name, country = place.get("location") or "", _country(place)
    is_named = re.search(rf"\b{re.escape(country)}\b", name, re.IGNORECASE)
    return name if is_named else ", ".join(filter(None, (name, country)))


def _flattened(job: Record) -> Record:
    stated = (job, *(job.get("secondaryLocations") or ()))
    # `country_hint` holds one country, so with more each place must name its own.
    is_one_country = all(_country(place) in ("", _country(job)) for place in stated)
    places = (place.get("location") if is_one_country else _with_country(place) for place in stated)
    components = under(job, "compensation", "summaryComponents") or ()
    salary = next((part for part in components if part.get("compensationType") == "Salary"), None)
    return job | {"location": LIST_SEPARATOR.join(filter(None, places)), "salary": salary}


JOBS = Layout(
    "job board",
    {
        "remote_id_on_provider": "id",
        "remote_url": "jobUrl",
        "title": "title",
        "description": ("descriptionHtml", "descriptionPlain"),
        "location": "location",
        "country_hint": "address.postalAddress.addressCountry",
        "workplace": "workplaceType",
        "employment_type": "employmentType",
        "category": ("department", "team"),
        "salary": "salary.minValue",
        "salary_max": "salary.maxValue",
        "currency_code": "salary.currencyCode",
        "salary_frequency": "salary.interval",
        "salary_text": "compensation.scrapeableCompensationSalarySummary",
        "published_at": "publishedAt",
    },
    signature=("id", "title", "jobUrl"),
    # `isRemote` is true for hybrid jobs too.
    ignored=("isRemote", "isListed", "secondaryLocations", "applyUrl", "shouldDisplay*"),
    unwrap=_listed_jobs,
    is_wrapped=True,
    prepare=_flattened,
    convert=board_in_url(r"ashbyhq\.com/([^/?]+)/"),
)


def _read(read: "Read") -> bool:
    read.page(JOBS, f"/posting-api/job-board/{quote(read.board)}", {"includeCompensation": "true"})
    return True


ASHBY = Source(
    "ashby",
    "Employers' own boards on Ashby.",
    BOARD_POSTINGS,
    (JOBS,),
    Period.DAY,
    Provider("ashby", "Ashby", "https://www.ashbyhq.com"),
    lists_open_jobs=True,
    feed=Feed(
        _read,
        "The posting API needs no key, and states no limit or credit. The text belongs to each employer.",
        base_url="https://api.ashbyhq.com",
        boards=Boards(
            "the name in jobs.ashbyhq.com/NAME",
            "ramp",
            domains=r"ashbyhq\.com",
            addresses={r"(?:jobs\.ashbyhq\.com|api\.ashbyhq\.com/posting-api/job-board)/([^/?#]+)": r"\1"},
        ),
    ),
)
