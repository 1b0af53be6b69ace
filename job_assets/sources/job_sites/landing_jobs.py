"""Landing.jobs, in the layouts that its first API has had since 2015."""

from typing import TYPE_CHECKING

import polars as pl

from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.feeds.declaration import Count, Feed, Settings
from job_assets.ingest.periods import Period
from job_assets.ingest.postings import POSTINGS
from job_assets.ingest.provider_employers import LISTED_EMPLOYERS
from job_assets.ingest.reading.records import LIST_SEPARATOR, Record, under

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

_PAGE_SIZE = 50
_SECTIONS = {
    "role_description": "",
    "main_requirements": "Requirements",
    "nice_to_have": "Nice to have",
    "perks": "Perks",
}


def _flattened(job: Record) -> Record:
    is_html = any("</" in (job.get(name) or "") for name in _SECTIONS)
    section = "<h3>{}</h3><div>{}</div>" if is_html else "{}\n\n{}\n\n"
    text = "".join(section.format(heading, job[name]) for name, heading in _SECTIONS.items() if job.get(name))
    places = (
        ", ".join(filter(None, (place.get("city"), _country(place.get("country_code")))))
        for place in job.get("locations") or [job]
    )
    return job | {"role_description": text, "locations": LIST_SEPARATOR.join(filter(None, places))}


def _country(code: str | None) -> str | None:
    """By name, since DE, CA and many more are also the codes of US states."""
    import pycountry

    country = code and pycountry.countries.get(alpha_2=code)
    return getattr(country, "common_name", country.name) if country else code


def _with_company(fields: pl.DataFrame) -> pl.DataFrame:
    """The name in /companies replaces this one, where the job has a company's id."""
    slug = pl.col("remote_url").str.extract(r"/at/([^/?]+)/")
    return fields.with_columns(company_name=slug.str.replace_all("-", " ").str.to_titlecase())


JOBS = Layout(
    "jobs",
    {
        "remote_id_on_provider": "id",
        "remote_url": "url",
        "title": "title",
        "description": "role_description",
        "employer_id": "company_id",
        "location": "locations",
        "workplace": "remote",
        "employment_type": "type",
        "tags": "tags",
        "salary": ("gross_salary_low", "salary_low"),
        "salary_max": ("gross_salary_high", "salary_high"),
        "currency_code": "currency_code",
        "has_relocation_package": "relocation_paid",
        "published_at": "published_at",
        "expires_at": "expires_at",
    },
    signature=("id", "title", "role_description"),
    # All jobs share one `updated_at`, so it does not show an edit.
    ignored=(
        *_SECTIONS,
        *("city", "country_*", "created_at", "updated_at", "reward", "referral_value", "work_from_home", "successful?"),
    ),
    unwrap=lambda document: under(document.json),
    is_wrapped=True,
    prepare=_flattened,
    convert=_with_company,
    is_markdown=True,
)

COMPANIES = Layout(
    "companies",
    {"employer_id": "id", "company_name": "name", "company_url": "website_url"},
    signature=("id", "name", "website_url"),
    ignored=("description", "logo_url", "created_at", "updated_at"),
    unwrap=lambda document: under(document.json),
    is_wrapped=True,
    kind=LISTED_EMPLOYERS,
)


class _Settings(Settings):
    concurrency: Count = 1


def _walk(read: "Read") -> None:
    """A list has no total and a server may cap `limit`, so only an empty page ends it."""
    layout, offset = COMPANIES if read.board == COMPANIES.name else JOBS, 0
    while rows := read.page(layout, f"/api/v1/{layout.name}", {"offset": offset, "limit": _PAGE_SIZE}).rows:
        offset += rows


LANDING_JOBS = Source(
    "landing_jobs",
    "Technology jobs on Landing.jobs, mostly in Europe, and its list of companies.",
    POSTINGS,
    (JOBS, COMPANIES),
    Period.DAY,
    Provider("landing_jobs", "Landing.jobs", "https://landing.jobs", "Jobs from Landing.jobs", may_republish=False),
    lists_open_jobs=True,
    feed=Feed(
        lambda read: read.paged(_walk),
        "The API needs no key, but the site's robots.txt bars programs from /api/, which this feed reads, and its "
        "terms are reported to forbid automated access and copying. Get the site's leave before the first refresh.",
        _Settings,
        "https://landing.jobs",
        own_boards=(JOBS.name, COMPANIES.name),
        is_barred=True,
    ),
)
