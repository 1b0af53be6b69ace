"""The USCIS H-1B Employer Data Hub: decided petitions by employer and fiscal year."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

import polars as pl

from job_assets.ingest.declaration import Layout, Source
from job_assets.ingest.downloads.declaration import US_GOVERNMENT_WORK, VISAS, Download, Remote
from job_assets.ingest.periods import Period
from job_assets.ingest.reading.headers import plain
from job_assets.ingest.reading.rows import REASON
from job_assets.ingest.sponsors import padded, register_of, total, zip_code

if TYPE_CHECKING:
    from job_assets.ingest.downloads.site import Site

_EMPLOYER: dict[str, str | tuple[str, ...]] = {
    "year": "Fiscal Year",
    "company_name": ("Employer", "Employer (Petitioner) Name"),
    "registration_number": "Tax ID",
    "naics_code": ("NAICS", "Industry (NAICS) Code"),
    "city": ("City", "Petitioner City"),
    "region": ("State", "Petitioner State"),
    "postal_code": ("ZIP", "Petitioner Zip Code"),
}
# Newer exports split the two stages by the basis of the petition.
_BASES = {
    "initial": ("New Employment", "New Concurrent"),
    "continuing": ("Continuation", "Change with Same Employer", "Change of Employer", "Amended"),
}
_COUNTS = [(stage, outcome) for stage in _BASES for outcome in ("approval", "denial")]
_BY_STAGE = {f"{stage}_{outcome}s": f"{stage.title()} {outcome.title()}" for stage, outcome in _COUNTS}
_BY_BASIS = {
    f"{stage}_{outcome}s": [f"{basis} {outcome.title()}" for basis in _BASES[stage]] for stage, outcome in _COUNTS
}


def _with_codes(fields: pl.DataFrame) -> pl.DataFrame:
    return fields.with_columns(
        padded(pl.col("registration_number"), 4),
        zip_code(pl.col("postal_code")),
        pl.col("naics_code").str.extract(r"^(\d\d(?:-\d\d)?)"),
    )


def _from_bases(fields: pl.DataFrame) -> pl.DataFrame:
    columns = [column for columns in _BY_BASIS.values() for column in columns]
    counts = {
        column: pl.col(column).str.replace_all(r"[,.\s](\d{3})|[.,]0$", "$1").cast(pl.UInt32, strict=False)
        for column in columns
    }
    is_unreadable = pl.any_horizontal(pl.col(column).is_not_null() & counts[column].is_null() for column in columns)
    return _with_codes(fields).with_columns(
        *(total(*(counts[c].cast(pl.Int64) for c in parts)).alias(name) for name, parts in _BY_BASIS.items()),
        pl.coalesce(REASON, pl.when(is_unreadable).then(pl.lit("has a count that is not a whole number"))),
    )


def _from_measures(fields: pl.DataFrame) -> pl.DataFrame:
    names = {plain(measure): name for name, parts in _BY_BASIS.items() for measure in (*parts, _BY_STAGE[name])}
    measure = pl.col("measure").str.to_lowercase().str.replace_all(r"\W|s$", "").replace_strict(names, default=None)
    return _with_codes(fields).with_columns(
        *(pl.when(measure == name).then("value").alias(name) for name in _BY_STAGE),
        pl.coalesce(REASON, pl.when(measure.is_null()).then(pl.lit("has a measure that is not known"))),
    )


def _layout(
    name: str, counts: Mapping[str, str | tuple[str, ...]], convert: Callable[[pl.DataFrame], pl.DataFrame]
) -> Layout:
    signature = ("year", "company_name", next(iter(counts)))
    return Layout(name, {**_EMPLOYER, **counts}, signature, ignored=("Line by line",), convert=convert)


_LAST_FILE_YEAR = 2023
# The three spaces belong to the field's name.
_EXPORT = (
    "https://bigdataanalyticspub-sb.uscis.dhs.gov/views/H1BEmployerDataHub-Final/H1BPublic.csv"
    "?Fiscal%20Year%20%20%20={}"
)


def _find(site: "Site") -> Iterator[Remote]:
    """Later years have no file, and come from the dashboard's export."""
    for year in range(2009, _LAST_FILE_YEAR + 1):
        yield Remote(site.address(f"/sites/default/files/document/data/h1b_datahubexport-{year}.csv"), year)
    current = int(Period.FISCAL_YEAR.current_key)
    for year in range(_LAST_FILE_YEAR + 1, current + 1):
        name = f"h1b_datahub-{year}.csv"
        yield Remote(_EXPORT.format(year), year, name, ends_year=year < current, may_be_absent=True)


USCIS_HUB = Source(
    "uscis_hub",
    "Approved and denied H-1B petitions by employer, from the USCIS H-1B Employer Data Hub.",
    register_of("US"),
    (
        _layout("initial and continuing", {name: (c, f"{c}s") for name, c in _BY_STAGE.items()}, _with_codes),
        _layout("by basis", {c: (c, f"{c}s") for parts in _BY_BASIS.values() for c in parts}, _from_bases),
        _layout("one measure a row", {"measure": "Measure Names", "value": "Measure Values"}, _from_measures),
    ),
    period=Period.FISCAL_YEAR,
    download=Download(
        _find,
        "https://www.uscis.gov",
        "https://www.uscis.gov/tools/reports-and-studies/h-1b-employer-data-hub",
        US_GOVERNMENT_WORK,
        "2 to 5 MB a year until FY2023",
        VISAS,
    ),
)
