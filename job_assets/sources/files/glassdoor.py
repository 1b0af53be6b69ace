"""Glassdoor search results. Most of their pay figures are the site's estimates, which the pay text says."""

import polars as pl

from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.postings import POSTINGS

_RATING_AFTER_NAME = r"\s*\n\s*(\d[.,]\d)$"


def _convert(fields: pl.DataFrame) -> pl.DataFrame:
    name = pl.col("company_name")
    return fields.with_columns(
        name.str.replace(_RATING_AFTER_NAME, ""),
        pl.coalesce("company_rating", name.str.extract(_RATING_AFTER_NAME)),
        country_hint=pl.lit("US"),
    )


GLASSDOOR = Source(
    "glassdoor",
    "Search results from glassdoor.com, with each employer's rating, size and sector.",
    POSTINGS,
    (
        Layout(
            "2020 search results",
            {
                "title": "Job Title",
                "description": "Job Description",
                "company_name": "Company Name",
                "company_rating": "Rating",
                "company_size": "Size",
                "sector": "Sector",
                "location": "Location",
                "salary_text": "Salary Estimate",
                "fetched_at": "date_data_created",
            },
            signature=("Job Title", "Company Name", "Salary Estimate"),
            ignored=(
                "Headquarters",
                "Founded",
                "Type of ownership",
                "Industry",
                "Revenue",
                "Competitors",
                "Easy Apply",
            ),
            convert=_convert,
            missing=("-1", "-1.0", "-1,0", "Unknown", "Unknown / Non-Applicable"),
            year=2020,
        ),
    ),
    provider=Provider("glassdoor", "Glassdoor", "https://www.glassdoor.com"),
)
