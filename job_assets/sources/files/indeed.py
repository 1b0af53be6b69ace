"""Indeed search results. They hold a snippet of the text, and no id, date or pay."""

import polars as pl

from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.postings import POSTINGS

INDEED = Source(
    "indeed",
    "Search results from indeed.com, with a snippet of each posting.",
    POSTINGS,
    (
        Layout(
            "2019 search results",
            {
                "title": "Jobs",
                "company_name": "Companies",
                "location": "Locations",
                "company_rating": "Rating",
                "description": "Summary",
                "fetched_at": "date_data_created",
            },
            signature=("Jobs", "Companies", "Locations"),
            ignored=("Easy_Apply",),
            convert=lambda fields: fields.with_columns(country_hint=pl.lit("US")),
            year=2019,
        ),
    ),
    provider=Provider("indeed", "Indeed", "https://www.indeed.com"),
)
