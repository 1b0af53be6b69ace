"""Canada's quarterly lists of employers with a positive or a negative Labour Market Impact Assessment."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

import polars as pl

from job_assets.ingest.declaration import Layout, Source
from job_assets.ingest.downloads.declaration import VISAS, Download, Remote
from job_assets.ingest.reading.rows import TITLE
from job_assets.ingest.sponsors import register_of

if TYPE_CHECKING:
    from job_assets.ingest.downloads.site import Site

_QUARTERS = (("jan", "mar"), ("apr", "jun"), ("jul", "sep"), ("oct", "dec"))
_POSTAL_CODE = r"[A-Z]\d[A-Z] ?\d[A-Z]\d"

_FIELDS: dict[str, str | tuple[str, ...]] = {
    TITLE: (),
    "region": "Province/Territory",
    "route": ("Stream", "Program Stream"),
    "company_name": "Employer",
    "address": "Address",
    # Read a second time, since a blank address repeats the one above only where the employer is blank too.
    "written_name": "Employer",
    "written_address": "Address",
    "occupation": ("Occupation", "Occupations under NOC 2011", "Occupaitons under NOC 2011"),
    "assessments": ("Approved LMIAs", "Requested LMIAs"),
    "approvals": ("Approved Positions", "Positions Approved"),
    "denials": ("Requested Positions", "Positions Requested"),
}


def _convert(fields: pl.DataFrame) -> pl.DataFrame:
    # Without the year of the classification, "NOC 2011".
    title = pl.col(TITLE).str.to_lowercase().str.replace_all(r"noc\W*\d{4}", "")
    is_refusal = title.str.contains(r"\bnegative\b").fill_null(False)
    quarters = (
        pl.when(title.str.contains(rf"\b{first}\w*\W.{{0,15}}\b{last}|\bq{number}\b")).then(number)
        for number, (first, last) in enumerate(_QUARTERS, 1)
    )
    address = pl.when(pl.col("written_name").is_null()).then("address").otherwise("written_address")
    return fields.with_columns(
        year=title.str.extract(r".*\b(20\d\d)\b"),
        quarter=pl.coalesce(*quarters, pl.col("file").str.extract(r"(?i)(?:^|[^a-z])q([1-4])(?:\D|$)").cast(pl.Int32)),
        region=pl.when(~pl.col("region").str.contains("(?i)outside")).then("region"),
        city=address.str.extract(r"^(.*),[^,]*$"),
        postal_code=address.str.to_uppercase().str.extract(f"({_POSTAL_CODE})$"),
        noc_code=pl.col("occupation").str.extract(r"^(\d{4,5})\s*-"),
        noc_title=pl.col("occupation").str.replace(r"^\d{4,5}\s*-\s*", ""),
        approvals=pl.when(~is_refusal).then("approvals"),
        denials=pl.coalesce("denials", pl.when(is_refusal).then("approvals")),
    )


_POSITIVE, _NEGATIVE = "90fed587-1364-4f33-a9ee-208181dc0b97", "f82f66f2-a22b-4511-bccf-e1d74db39ae5"


def _find(site: "Site") -> Iterator[Remote]:
    """The French copy of each list has the same name, and old lists are revised."""
    for package in (_POSITIVE, _NEGATIVE):
        for file in site.json(f"/data/api/action/package_show?id={package}")["result"]["resources"]:
            period = re.match(r"(?i)(20\d\d)(?: ?Q([1-4]))?", file["name"])
            if period and "en" in file["language"]:
                version = file.get("last_modified") or ""
                yield Remote(file["url"], int(period[1]), ends_year=period[2] in (None, "4"), version=version)


CANADA_LMIA = Source(
    "canada_lmia",
    "Employers whose requests to hire temporary foreign workers in Canada were approved or refused.",
    register_of("CA"),
    tuple(
        Layout(
            name,
            _FIELDS,
            signature=("region", "company_name", positions),
            ignored=("Incorporate Status",),
            convert=_convert,
            fill_down=("region", "route", "company_name", "address"),
        )
        for name, positions in (("positive", "approvals"), ("negative", "denials"))
    ),
    download=Download(
        _find,
        "https://open.canada.ca",
        f"https://open.canada.ca/data/dataset/{_POSITIVE}",
        "Open Government Licence - Canada",
        "about 1 MB a quarter",
        VISAS,
    ),
)
