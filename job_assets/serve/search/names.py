"""The names of skills, countries, cities and providers. They are saved with the index, so that a search starts fast."""

import math
import re
from functools import cached_property
from typing import NamedTuple

import msgspec

from job_assets.core.home import Home
from job_assets.serve.search.query import QueryError, listed
from job_assets.serve.search.words import words

NAMES_FILE = "names.json"
_EARTH_RADIUS_KM = 6371
# Short words, and the other names of small towns, are ordinary words too often.
_SHORTEST_OTHER_NAME, _LARGE_CITY = 4, 100_000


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


def name_key(name: str) -> str:
    return " ".join(words(name))


class Names(msgspec.Struct, dict=True):
    labels: dict[str, dict[str, str]] = {}  # by filter, then by value
    skill_spellings: dict[str, str] = {}  # by `name_key`, with the tag
    city_spellings: dict[str, int] = {}  # by `name_key`, with the position in `cities`
    cities: list[City] = []
    sponsor_words: frozenset[str] = frozenset()  # that begin a sponsor's name, and so are no slip: Tata is not data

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
        return tag if tag in self.labels.get("skill", ()) else self.skill_spellings.get(name_key(typed), tag)

    def countries(self, typed: str, home: Home) -> list[str]:
        if typed.upper() in self.labels.get("country", ()):
            return [typed.upper()]
        from job_assets.ingest.overrides import vocabularies_of
        from job_assets.parsers.place.countries import country_code

        if code := country_code(typed, vocabularies_of(home)):
            return [code]
        if "," in typed:
            return [code for part in listed(typed) for code in self.countries(part, home)]
        if place := next(iter(_places(typed, home)), None):
            return [place.country_code]
        raise QueryError(f"No country is known as {typed!r}. Give its ISO code, such as DE.")

    def language(self, typed: str) -> str:
        for code, name in self.labels.get("language", {}).items():
            if typed.lower() in (code, name.lower()):
                return code
        if re.fullmatch("[A-Za-z]{2}", typed) or not self.labels:  # one that no job is known to require
            return typed.lower()
        raise QueryError(f"No language is known as {typed!r}. Give its English name or its ISO 639-1 code, such as de.")

    def cities_named(self, typed: str, home: Home) -> list[City]:
        """Of several cities with one name, the one with most postings."""
        if (position := self.city_spellings.get(name_key(typed))) is not None:
            return [self.cities[position]]
        if places := [place for place in _places(typed, home) if place.name]:
            return places
        raise QueryError(f"No city is known as {typed!r}. Check the spelling, or add its country.")

    def places_also_called(self, word: str) -> list[str]:
        """The names, as the index has them, of a large city or a country that the word names in another language."""
        if len(word) < _SHORTEST_OTHER_NAME or word in self.city_spellings:
            return []
        from job_assets.parsers.place.countries import translated_country
        from job_assets.parsers.place.gazetteer import towns_named

        if code := translated_country(word):
            return [self.label("country", code)]
        towns = (town for town in towns_named(word) if town.population >= _LARGE_CITY)
        return [town.name for town in towns if name_key(town.name) in self.city_spellings]

    def within(self, centre: City, km: int) -> list[str]:
        if not km:
            return [centre.key]
        degrees = math.degrees(km / _EARTH_RADIUS_KM)
        band = (city for city in self.cities if abs(city.latitude - centre.latitude) <= degrees)
        return [centre.key, *(city.key for city in band if centre.km_to(city) <= km)]


def occupations_named(typed: str) -> list[str]:
    """Codes and major groups, as reports read them."""
    from job_assets.warehouse.report_filters import occupation_codes

    try:
        return occupation_codes(typed)
    except ValueError:
        raise QueryError(f"No occupation is known as {typed!r}. Give a job title, or a code such as 15-1252.") from None


def _places(typed: str, home: Home) -> list[City]:
    """The gazetteer knows every name of every place, but is slow to load."""
    from job_assets.ingest.overrides import vocabularies_of
    from job_assets.parsers.place.location import explain

    return [City(*place.values()) for place in explain(typed, vocabularies_of(home))["places"]]
