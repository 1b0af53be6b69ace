"""Whether two postings' places can be the place of one job."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import polars as pl

from job_assets.parsers.distance import kilometres

METRO_KILOMETRES = 75
# A text such as "Greater Boston" resolves to its main town, and stands for the towns around it too.
_METRO_AREA = r"(?i)\b(?:area|greater|metro\w*|sf bay|gro(?:ß|ss)raum|umgebung|agglom\w+|région|triangle)\b"


class _Place(NamedTuple):
    id: int
    city: str | None
    region: str | None
    country_code: str
    latitude: float | None
    longitude: float | None


@dataclass(frozen=True, slots=True)
class Site:
    """The places of a posting. It is wide if one of them is a country, a region or a metro area."""

    places: tuple[_Place, ...]
    ids: tuple[int, ...]
    country: str | None
    is_metro_area: bool
    is_wide: bool

    def shares_place(self, other: Self) -> bool:
        if self.ids and other.ids:
            return self is other or not set(self.ids).isdisjoint(other.ids)
        return not (self.ids or other.ids) and self.is_unknown_beside(other)

    def is_unknown_beside(self, other: Self) -> bool:
        """One of the two has no place, and nothing says that they are in different countries."""
        return not (self.ids and other.ids) and len({self.country, other.country} - {None}) <= 1

    def contains(self, other: Self) -> bool:
        return self.is_wide and any(self._covers(outer, inner) for outer in self.places for inner in other.places)

    def is_narrower_than(self, other: Self) -> bool:
        if self is other or not self.ids:
            return False
        return not other.ids or (other.contains(self) and not self.contains(other))

    def _covers(self, outer: _Place, inner: _Place) -> bool:
        if outer.country_code != inner.country_code:
            return False
        if outer.city is None:
            return outer.region in (None, inner.region)
        return self.is_metro_area and kilometres(outer, inner) <= METRO_KILOMETRES


def sites_of(postings: pl.DataFrame, locations: pl.DataFrame) -> tuple[pl.Series, list[Site]]:
    """For each posting's `location_ids`, `location` and `country_code`, its index in a list of distinct sites."""
    written = postings.select(
        pl.col("location_ids").cast(pl.List(pl.Int64)).fill_null([]).list.drop_nulls().list.sort(),
        pl.col("country_code").cast(pl.String),
        is_metro_area=pl.col("location").cast(pl.String).str.contains(_METRO_AREA).fill_null(False),
    )
    distinct = written.unique().with_row_index("site")
    by_id = {row[0]: _Place._make(row) for row in locations.select(_Place._fields).iter_rows()}
    sites = []
    for _, ids, country, is_metro_area in distinct.iter_rows():
        places = tuple(by_id[number] for number in ids if number in by_id)
        is_wide = any(is_metro_area or place.city is None for place in places)
        sites.append(Site(places, tuple(ids), country, is_metro_area, is_wide))
    numbers = written.join(distinct, on=written.columns, how="left", nulls_equal=True, maintain_order="left")
    return numbers["site"], sites
