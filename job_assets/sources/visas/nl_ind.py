"""The Dutch IND's public register of recognised sponsors, saved as a table, as the page or as JSON."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

import polars as pl

from job_assets.core import clock
from job_assets.ingest.declaration import Layout, Source
from job_assets.ingest.downloads.declaration import VISAS, Download, Remote
from job_assets.ingest.markup import html_of
from job_assets.ingest.reading.dates import readings
from job_assets.ingest.reading.document import Document, Format
from job_assets.ingest.reading.records import Record, under
from job_assets.ingest.sponsors import padded, register_of

if TYPE_CHECKING:
    from job_assets.ingest.downloads.site import Site


def _sponsors(document: Document) -> list[Record] | None:
    if document.format is Format.JSON:
        return under(document.json, "sponsors")
    page = html_of(document)
    for table in page.css("table") if page else ():
        header, *rows = [[cell.text().strip() for cell in row.css("th, td")] for row in table.css("tr")] or [[]]
        if any("kvk" in name.lower() for name in header):
            return [dict(zip(header, row, strict=False)) for row in rows if any(row)]
    return None


def _convert(fields: pl.DataFrame) -> pl.DataFrame:
    return fields.with_columns(padded(pl.col("registration_number"), 8), is_licensed=True)


_PAGE = "/en/public-register-recognised-sponsors/public-register-work"


def _find(site: "Site") -> Iterator[Remote]:
    """The page is the data. The day that it states tells a new edition from a new banner."""
    said = re.search(r"last updated on\s+(\d\d?\s+\w+\s+\d{4})", site.text(_PAGE))
    stated = readings(said[1])[0] if said else None
    at = stated or clock.now()
    name, version = f"ind-register-{at:%F}.html", f"{at:%F}" if stated else ""
    yield Remote(site.address(_PAGE), at.year, name, version=version, published_at=at)


NL_IND = Source(
    "nl_ind",
    "The Dutch immigration service's register of recognised sponsors for work.",
    register_of("NL"),
    (
        Layout(
            "public register",
            {
                "company_name": ("Organisation", "Organisation name", "Organisatie", "name"),
                "registration_number": ("KvK number", "KvK (Chamber of Commerce) number", "KvK-nummer", "kvk"),
            },
            signature=("company_name", "registration_number"),
            unwrap=_sponsors,
            convert=_convert,
        ),
    ),
    download=Download(
        _find,
        "https://ind.nl",
        f"https://ind.nl{_PAGE}",
        "a public register; see ind.nl for its terms",
        "1 MB",
        VISAS,
        has_years=False,
    ),
)
