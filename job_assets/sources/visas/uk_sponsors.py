"""The UK Home Office's register of licensed sponsors: one row for each organisation and route."""

import polars as pl

from job_assets.ingest.declaration import Layout, Source
from job_assets.ingest.sponsors import register_of

# The other routes are for transfers within a company, ministers, athletes and temporary work.
_HIRES_SKILLED_WORKERS = r"(?i)^(skilled worker|scale.?up|tier 2 \(?general)"
_WITHDRAWN = r"(?i)suspend|revok|surrender|expired|inactive"


def _with_licence(fields: pl.DataFrame) -> pl.DataFrame:
    is_withdrawn = pl.col("status").str.contains(_WITHDRAWN).fill_null(False)
    return fields.with_columns(is_licensed=pl.col("route").str.contains(_HIRES_SKILLED_WORKERS) & ~is_withdrawn)


UK_SPONSORS = Source(
    "uk_sponsors",
    "The UK Home Office's register of licensed sponsors of workers.",
    register_of("GB"),
    (
        Layout(
            "register of workers",
            {
                "company_name": ("Organisation Name", "Organization Name"),
                "city": "Town/City",
                "region": "County",
                "licence": ("Type & Rating", "TierRating"),
                "route": ("Route", "Migrant Classification"),
                "registration_number": "Sponsor Licence Number",
                "status": "Sponsor Status",
            },
            signature=("company_name", "route"),
            convert=_with_licence,
        ),
    ),
)
