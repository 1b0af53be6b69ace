"""The Dutch IND's public register of recognised sponsors, saved as a table, as the page or as JSON."""

import polars as pl

from job_assets.ingest.declaration import Layout, Source
from job_assets.ingest.markup import html_of
from job_assets.ingest.reading.document import Document, Format
from job_assets.ingest.reading.records import Record, under
from job_assets.ingest.sponsors import padded, register_of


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
)
