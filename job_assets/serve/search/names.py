"""The names of skills, countries, cities and providers. They are saved with the index, so that a search starts fast."""

import math
from functools import cached_property
from typing import NamedTuple

import msgspec

from job_assets.core.home import Home
from job_assets.serve.search.query import QueryError
from job_assets.serve.search.words import words

NAMES_FILE = "names.json"
_EARTH_RADIUS_KM = 6371


class City(NamedTuple):
    name: str
    region: str | None
    country_code: str
    latitude: float
    longitude: float

    @property
    def key(self) -> str:
        return ", ".join(filter(None, self[:3]))

    def km_to(self, other: "City") -> float:
        a, b, across = map(math.radians, (self.latitude, other.latitude, self.longitude - other.longitude))
        haversine = math.sin((a - b) / 2) ** 2 + math.cos(a) * math.cos(b) * math.sin(across / 2) ** 2
        return 2 * _EARTH_RADIUS_KM * math.asin(min(1, math.sqrt(haversine)))


def folded(name: str) -> str:
    return " ".join(words(name))


class Names(msgspec.Struct, dict=True):
    labels: dict[str, dict[str, str]] = {}  # by filter, then by value
    skill_spellings: dict[str, str] = {}  # folded, with the tag
    city_spellings: dict[str, int] = {}  # folded, with the position in `cities`
    cities: list[City] = []

    def label(self, name: str, value: str) -> str:
        return self.labels.get(name, {}).get(value, value)

    @cached_property
    def spellings_of_skill(self) -> dict[str, list[str]]:
        spellings: dict[str, list[str]] = {}
        for spelling, tag in self.skill_spellings.items():
            spellings.setdefault(tag, []).append(spelling)
        return spellings

    def skill(self, typed: str) -> str:
        tag = typed.lower()
        return tag if tag in self.labels.get("skill", ()) else self.skill_spellings.get(folded(typed), tag)

    def country(self, typed: str, home: Home) -> str:
        if typed.upper() in self.labels.get("country", ()):
            return typed.upper()
        if place := next(iter(_places(typed, home)), None):
            return place.country_code
        raise QueryError(f"No country is known as {typed!r}. Give its ISO code, such as DE.")

    def city(self, typed: str, home: Home) -> City:
        """Of several cities with one name, the one with most postings."""
        if (position := self.city_spellings.get(folded(typed))) is not None:
            return self.cities[position]
        if place := next((place for place in _places(typed, home) if place.name), None):
            return place
        raise QueryError(f"No city is known as {typed!r}. Check the spelling, or add its country.")

    def within(self, centre: City, km: int) -> list[str]:
        if not km:
            return [centre.key]
        degrees = math.degrees(km / _EARTH_RADIUS_KM)
        band = (city for city in self.cities if abs(city.latitude - centre.latitude) <= degrees)
        return [centre.key, *(city.key for city in band if centre.km_to(city) <= km)]


def _places(typed: str, home: Home) -> list[City]:
    """The gazetteer knows every name of every place, but is slow to load."""
    from job_assets.ingest.overrides import vocabularies_of
    from job_assets.parsers.place.location import explain

    return [City(*place.values()) for place in explain(typed, vocabularies_of(home))["places"]]
