"""The US Bureau of Labor Statistics' wages by occupation and area, on which prevailing wages rest."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import polars as pl

from job_assets.core import clock
from job_assets.core.model.wages import ALL_INDUSTRIES, ALL_OWNERS, AREA_TYPES, FIGURES, OCCUPATION_WAGES
from job_assets.ingest.declaration import Context, Layout, RowKind, Source, Value
from job_assets.ingest.downloads.declaration import US_GOVERNMENT_WORK, Download, Remote
from job_assets.ingest.filings.values import soc_code_of
from job_assets.parsers.distinct import map_distinct
from job_assets.parsers.vocabulary import BUILT_IN

if TYPE_CHECKING:
    from job_assets.ingest.downloads.site import Site

_NATION = "99"
_ABOVE_THE_LIMIT = "#"
_WAGES = {
    f"{ours}_{period}_usd": f"{prefix}_{theirs}"
    for period, prefix in (("yearly", "A"), ("hourly", "H"))
    for theirs, ours in FIGURES.items()
}
_TEXTS: dict[str, str | tuple[str, ...]] = {
    "area_code": "AREA",
    "area_name": ("AREA_TITLE", "AREA_NAME", "STATE"),
    "area_type": "AREA_TYPE",
    "state": ("PRIM_STATE", "ST"),
    "naics_code": "NAICS",
    "ownership_code": ("OWN_CODE", "OWNERSHIP"),
    "occupation_code": "OCC_CODE",
    "occupation_title": "OCC_TITLE",
    "occupation_level": ("O_GROUP", "OCC_GROUP", "GROUP"),
}


def _convert(fields: pl.DataFrame) -> pl.DataFrame:
    wages = pl.col(list(_WAGES))
    return fields.with_columns(
        pl.when(wages != _ABOVE_THE_LIMIT).then(wages).name.keep(),
        pl.col("area_code", "area_type", "naics_code", "ownership_code").str.replace(r"[.,]0+$", ""),
        is_capped=pl.any_horizontal(wages.eq_missing(_ABOVE_THE_LIMIT)),
    )


def _derive(frame: pl.DataFrame, _: Context) -> pl.DataFrame:
    """Until 2018 a file leaves out the columns that are the same in all its rows."""
    states = dict(BUILT_IN.rows("regions").filter(country_code="US").select("code", "name").rows())
    area, name = pl.col("area_code").str.strip_chars_start("0"), pl.col("area_name")
    of_name = name.replace_strict({name: code for code, name in states.items()}, default=None)
    state = pl.coalesce(pl.col("state").str.to_uppercase(), of_name, name.str.extract(r", ([A-Z]{2})\b"))
    area_type = pl.coalesce(
        pl.col("area_type").replace_strict(AREA_TYPES, default=None),
        pl.when(area.is_null() & name.is_null())
        .then(pl.lit("nation"))
        .when(of_name.is_not_null())
        .then(pl.lit("state"))
        .when(name.str.contains("(?i)nonmetropolitan"))
        .then(pl.lit("nonmetropolitan"))
        .when(name.str.contains(", "))
        .then(pl.lit("metropolitan")),
    )
    occupations = frame.select("occupation_code", "occupation_title")
    codes = map_distinct(occupations, lambda *row: [soc_code_of(*row)], {"code": pl.String})["code"]
    return frame.with_columns(
        year=pl.col("partition_key").cast(pl.Int64),
        area_code=pl.coalesce(area, name, pl.lit(_NATION)),
        area_type=area_type,
        state=pl.when(area_type.ne_missing("nation")).then(state),
        region=state.replace_strict(states, default=None),
        naics_code=pl.col("naics_code").fill_null(ALL_INDUSTRIES).str.zfill(len(ALL_INDUSTRIES)),
        ownership_code=pl.col("ownership_code").fill_null(ALL_OWNERS),
        occupation_code=codes,
        occupation_level=pl.col("occupation_level").str.to_lowercase(),
        updated_at=None,
    )


WAGES = RowKind(
    OCCUPATION_WAGES,
    {
        **dict.fromkeys(_TEXTS, Value.TEXT),
        **dict.fromkeys(_WAGES, Value.NUMBER),
        "employment": Value.WHOLE_NUMBER,
        "is_capped": Value.BOOLEAN,
    },
    _derive,
)


def _find(site: "Site") -> Iterator[Remote]:
    """A year's estimates come out in the next spring, for the nation, the states and the metropolitan areas."""
    last_year = clock.now().year - 1
    for year in range(2012, last_year + 1):
        for areas in ("nat", "st", "ma"):
            url = site.address(f"/oes/special-requests/oesm{year % 100}{areas}.zip")
            yield Remote(url, year, may_be_absent=year == last_year)


OEWS = Source(
    "oews",
    "Wages by occupation and area, from the US Bureau of Labor Statistics (OEWS).",
    WAGES,
    (
        Layout(
            "estimates",
            {**_TEXTS, **_WAGES, "employment": "TOT_EMP"},
            signature=("occupation_code", "median_yearly_usd"),
            ignored=("NAICS_TITLE", "I_GROUP", "*_PRSE", "JOBS_1000*", "LOC_Q*", "PCT_*", "ANNUAL", "HOURLY"),
            convert=_convert,
            missing=("*", "**", "***", "~"),  # no estimate
            needs_year=True,
        ),
    ),
    download=Download(
        _find,
        "https://www.bls.gov",
        "https://www.bls.gov/oes/tables.htm",
        US_GOVERNMENT_WORK,
        "3 files a year, from 0.3 MB",
        wants_contact=True,
    ),
)
