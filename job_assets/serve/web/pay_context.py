"""What others pay for a US job's occupation, in its area and around its date."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

import polars as pl

from job_assets.serve.employers.filings import FEWEST_WAGES, city_key
from job_assets.serve.web.lookups import Lookups, Row
from job_assets.serve.web.wording import us_states

_YEARS_BEFORE, _YEARS_AFTER = 3, 1
_OCTOBER_TO_DECEMBER = timedelta(92)  # which belong to the next fiscal year
_MOST_PLACES = 10
_QUARTILES = {"p25_yearly_usd": 0.25, "median_filed_wage_usd": 0.5, "p75_yearly_usd": 0.75}


@dataclass(frozen=True)
class _Area:
    """Without a state, the whole country."""

    state: str | None = None
    city: str | None = None

    @property
    def name(self) -> str:
        if self.state is None:
            return "the United States"
        return f"{self.city}, {self.state}" if self.city else us_states()[self.state]


def pay_context(lookups: Lookups, opening_id: str, company_id: str | None) -> dict[str, Row | None]:
    """The wages of `profiles.Job`, for the first of the opening's places that has any."""
    job = lookups.row("us_openings", opening_id)
    if not job or not job["dated_on"] or not lookups.has(["filed_wages"]):
        return {}
    about = {"occupation_code": job["occupation_code"], "occupation": job["occupation"]}
    entities = [row["legal_company_id"] for row in lookups.rows("entities", company_id) if not row["is_doubtful"]]
    for area in _areas(job["us_places"] or []):
        filed = _filed(lookups, job["occupation_code"], area, job["dated_on"])
        found = {
            "occupation_wages": _narrowest(filed, area),
            "employer_wages": _narrowest(filed.filter(pl.col("company_id").is_in(entities)), area),
            "survey_wages": _surveyed(lookups, job["occupation_code"], area, job["dated_on"].year),
        }
        if any(found.values()):
            return {name: wages and about | wages for name, wages in found.items()}
    return {}


def _areas(places: list[Row]) -> list[_Area]:
    """Only a job that names no state is compared with the whole country."""
    codes = {name: code for code, name in us_states().items()}
    areas = [_Area(codes[place["region"]], place["city"]) for place in places if place["region"] in codes]
    return areas[:_MOST_PLACES] or [_Area()]


def _around(year: int) -> range:
    return range(year - _YEARS_BEFORE, year + _YEARS_AFTER + 1)


def _filed(lookups: Lookups, occupation: str, area: _Area, day: date) -> pl.DataFrame:
    years = _around((day + _OCTOBER_TO_DECEMBER).year)
    keys = (" ".join(filter(None, (occupation, str(year), area.state))) for year in years)
    return pl.concat(lookups.frame("filed_wages", key) for key in keys)


def _narrowest(filed: pl.DataFrame, area: _Area) -> Row | None:
    """In the city if it has enough filings, else in its state."""
    for within, rows in _widening(filed, area):
        wages = rows["wages"].explode().drop_nulls()
        if len(wages) >= FEWEST_WAGES:
            return {
                "area": within.name,
                "state": within.state,
                "city": within.city,
                "certified_filings": len(wages),
                **{name: round(wages.quantile(share, "linear") or 0) for name, share in _QUARTILES.items()},
                "first_year": rows["fiscal_year"].min(),
                "last_year": rows["fiscal_year"].max(),
            }
    return None


def _widening(filed: pl.DataFrame, area: _Area) -> Iterator[tuple[_Area, pl.DataFrame]]:
    if area.city:
        wanted = city_key(area.city)
        spellings = [city for city in filed["worksite_city"].drop_nulls().unique() if city_key(city) == wanted]
        yield area, filed.filter(pl.col("worksite_city").is_in(spellings))
    yield _Area(area.state), filed


def _surveyed(lookups: Lookups, occupation: str, area: _Area, year: int) -> Row | None:
    """For the metropolitan area that is named after the city, else for the state. The nearest year comes first."""
    rows = [
        row
        for row in lookups.rows("survey_wages", f"{occupation} {area.state or 'US'}")
        if row["year"] in _around(year) and (row["area_type"] != "metropolitan" or _names(row["area_name"], area.city))
    ]
    return min(rows, key=lambda row: (row["area_type"] != "metropolitan", abs(row["year"] - year)), default=None)


def _names(metropolitan_area: str, city: str | None) -> bool:
    """As "Dallas-Fort Worth-Arlington, TX" names three cities, and "Winston-Salem, NC" one."""
    cities = metropolitan_area.partition(",")[0]
    return city is not None and city_key(city) in map(city_key, [cities, *re.split("[-/]+", cities)])
