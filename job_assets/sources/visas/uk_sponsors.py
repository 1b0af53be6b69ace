"""The UK Home Office's register of licensed sponsors: one row for each organisation and route."""

from collections.abc import Iterator
from datetime import datetime
from typing import TYPE_CHECKING

import polars as pl

from job_assets.core import clock
from job_assets.ingest.declaration import Layout, Source
from job_assets.ingest.downloads.declaration import VISAS, Download, Remote
from job_assets.ingest.sponsors import register_of

if TYPE_CHECKING:
    from job_assets.ingest.downloads.site import Site

# The other routes are for transfers within a company, ministers, athletes and temporary work.
_HIRES_SKILLED_WORKERS = r"(?i)^(skilled worker|scale.?up|tier 2 \(?general)"
_WITHDRAWN = r"(?i)suspend|revok|surrender|expired|inactive"


def _with_licence(fields: pl.DataFrame) -> pl.DataFrame:
    is_withdrawn = pl.col("status").str.contains(_WITHDRAWN).fill_null(False)
    return fields.with_columns(is_licensed=pl.col("route").str.contains(_HIRES_SKILLED_WORKERS) & ~is_withdrawn)


_PAGE = "/government/publications/register-of-licensed-sponsors-workers"


def _find(site: "Site") -> Iterator[Remote]:
    """Each edition has an address of its own."""
    content = site.json(f"/api/content{_PAGE}")
    at = clock.as_utc(datetime.fromisoformat(content["public_updated_at"]))
    for file in content["details"]["attachments"]:
        if file.get("content_type") == "text/csv":
            yield Remote(file["url"], at.year, version=file["url"], size=file.get("file_size"), published_at=at)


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
    download=Download(
        _find,
        "https://www.gov.uk",
        f"https://www.gov.uk{_PAGE}",
        "Open Government Licence v3.0",
        "11 MB",
        VISAS,
        has_years=False,
    ),
)
