"""Exports of the JobSpy scraper, whose columns depend on its version. Each row belongs to the site that it names."""

import polars as pl

from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.postings import POSTINGS
from job_assets.ingest.reading.values import boolean

# Newer versions put the site before the id. Without it, a row meets the same posting from other sources.
_SITE_PREFIX = r"^(li|in|gd|zr|go|nk|bayt)-"
_ID_IN_URL = r"(?:[?&](?:jk|jl|lvk)=|/jobs/view/)(\w+)"


def _convert(fields: pl.DataFrame) -> pl.DataFrame:
    url = pl.col("remote_url")
    return fields.with_columns(
        pl.col("provider_id").str.to_lowercase(),
        pl.coalesce(pl.col("remote_id_on_provider").str.replace(_SITE_PREFIX, ""), url.str.extract(_ID_IN_URL), url),
        # False only means that JobSpy found no word for remote work.
        workplace=pl.coalesce("workplace", pl.when(boolean(pl.col("is_remote"))).then(pl.lit("remote"))),
    )


JOBSPY = Source(
    "jobspy",
    "Exports of the JobSpy scraper: Indeed, LinkedIn, Glassdoor, ZipRecruiter and others.",
    POSTINGS,
    (
        Layout(
            "export",
            {
                "provider_id": "site",
                "remote_id_on_provider": "id",
                "remote_url": "job_url",
                "title": "title",
                "description": "description",
                "company_name": "company",
                "company_url": "company_url_direct",
                "company_size": "company_num_employees",
                "company_rating": "company_rating",
                "sector": "company_industry",
                "location": "location",
                "is_remote": "is_remote",
                "workplace": "work_from_home_type",
                "employment_type": "job_type",
                "seniority": "job_level",
                "category": "job_function",
                "positions": "vacancy_count",
                "tags": "skills",
                "salary": "min_amount",
                "salary_max": "max_amount",
                "currency_code": "currency",
                "salary_frequency": "interval",
                "published_at": "date_posted",
            },
            signature=("site", "job_url", "title"),
            ignored=(
                *("job_url_direct", "salary_source", "listing_type", "emails", "experience_range", "benefits"),
                *("company_*", "*_photo_url", "ceo_name", "num_urgent_words", "job_url_hyper"),
            ),
            convert=_convert,
            is_markdown=True,
        ),
    ),
    other_providers=(Provider("zip_recruiter", "ZipRecruiter", "https://www.ziprecruiter.com"),),
)
