"""The places that a location text names, and what it says of remote work."""

import html
import re
import threading
from functools import cache, lru_cache
from typing import Any, NamedTuple

import polars as pl

from job_assets.core.contracts import PLACE
from job_assets.parsers.keys import integer_keys
from job_assets.parsers.place.atlas import Reading, atlas
from job_assets.parsers.place.countries import country_abbreviations
from job_assets.parsers.place.grouping import group_places
from job_assets.parsers.place.names import name_key
from job_assets.parsers.place.paths import town_of_path, without_super_region
from job_assets.parsers.place.terms import Term, TermReader
from job_assets.parsers.text.cleaning import clean_line
from job_assets.parsers.text.passages import numbered
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies
from job_assets.parsers.workplace.mentions import split_workplace

_FIELDS = pl.Schema(
    {"city": pl.String, "region": pl.String, "country_code": pl.String, "latitude": pl.Float64, "longitude": pl.Float64}
)
WORLDWIDE = "Worldwide"

_LONGEST_TEXT = 4000
_MOST_UNKNOWN_WORDS = 24
_REMEMBERED_TEXTS = 100_000
# Nine words in a row with nothing between them but spaces are a sentence, not a place.
_PROSE = re.compile(r"(?:^| )(?:[^\s,;/|()~>–-][^\s,;/|()]* ){9}")
_RESPELLINGS = [
    # In "Chicago, Seattle, US-Remote" the country belongs to the remote work, not to Seattle.
    (re.compile(r",(?= ?(?:USA?[- ]|\w{3,}-)Remote)"), ";"),
    # An area goes by its first town: "Pune/Pimpri-Chinchwad Area".
    (re.compile(r"/(?=\w[\w .-]* (?:Area|Metro|Metroplex)$)"), "-"),
    # A street comes first: "110 Quay St. N Y", in which St is no country.
    (re.compile(r"(?i)^(\d+(?:-\d+)? (?:[\w.']+ ){1,3})st\b\.?"), r"\1Street,"),
    # A street follows: "GBR-London-5 Quay Square".
    (re.compile(r"-(?<=[a-z]{3}-)(?=\d)"), ","),
    (re.compile(r"(?<=[a-z]{5})weit\b"), ""),
    (re.compile(r" a\. ?d\. ?"), " an der "),
    (re.compile(r"(?<=Bogot[aá]),? D\.? ?C\b\.?"), ""),
    (re.compile(r"^(\d+ [\w ]+ (?:Ave|Avenue|St|Street|Rd|Road|Blvd|Dr|Drive|Way))\.? (?=[A-Z][a-z]{2})"), r"\1, "),
    (re.compile(r"(?<=[^\x00-\u052f])·"), "-"),
    (re.compile("_"), " - "),
    # East London is in South Africa only where the text says so.
    (re.compile(r"(?i)\bEast London\b(?!.*(?:Cape|Africa|\bZAF?\b|\bEC\b))"), "London"),
    # A British postcode tells the country.
    (
        re.compile(r"\b[A-Z]{1,2}\d[A-Z\d]? ?\d[ABD-HJLNP-UW-Z]{2}\b(?=\W*$)"),
        ", United Kingdom",
    ),
    (re.compile(r"^NY(?=,? NY\b)"), "NYC"),
]
_TOWN_AND_STATE = re.compile(
    r"(?!(?i:remote),)([^\W\d][\w .'-]*), ([A-Z]{2})(?: \d{5})?(?: \([^()]* area\)|, USA?|, United States)?"
)
_TOWN_AND_PROVINCE = re.compile(r"(?:\d{5} )?([^\W\d][\w '-]*)(?:, | \()([A-Z]{2})\)?(?:, Ital(?:y|ia))?\W*")
# The number of a French department: "Vienne (38)".
_TOWN_AND_DEPARTMENT = re.compile(r"([^,;]+) \((?:\d\d|2[AB])\)")
_EVERYWHERE = re.compile(
    r"(?i)world ?wide|the (?:world|globe)|weltweit|\bglobal(?:ly)?\b|\binternational\b|(?:any|every) ?where"
    r"|any country|no location restriction|todo (?:el|o) mundo|monde entier|весь мир|全球"
)
_EXCEPT = re.compile(r"(?i)\b(?:except|excluding|excl|outside(?: of)?|but not|not|außer)\b")


class Place(NamedTuple):
    city: str | None
    region: str | None
    country_code: str
    latitude: float | None
    longitude: float | None


class Location(NamedTuple):
    places: tuple[Place, ...] = ()
    workplace: str | None = None
    # Where one may live, should the job be remote.
    countries: str | None = None
    regions: str | None = None


class _Parser:
    def __init__(self, vocabularies: Vocabularies) -> None:
        self._atlas = atlas(vocabularies)
        self._reader = TermReader(self._atlas)
        self.parse = lru_cache(maxsize=_REMEMBERED_TEXTS)(self._parse)

    def _place(self, reading: Reading) -> Place:
        region = self._atlas.region_names.get((reading.country_code, reading.region_code), reading.region_name)
        if town := reading.town:
            return Place(town.name, region, town.country_code, town.latitude, town.longitude)
        return Place(None, region, reading.country_code, None, None)

    def _read(self, text: str, country_hint: str | None) -> tuple[tuple[Place, ...], list[Term]]:
        items = [without_super_region(item, self._atlas) for item in text.split(";")]
        towns = [town_of_path(item, self._atlas) for item in items]
        pairs = list(self._reader.terms(";".join(item for item, town in zip(items, towns, strict=True) if not town)))
        terms = [term for _, term in pairs]
        if sum(len(term.text.split()) for term in terms if term.is_partial) > _MOST_UNKNOWN_WORDS:
            return (), []
        readings = [*filter(None, towns), *group_places(terms, [gap for gap, _ in pairs], country_hint)]
        return tuple(dict.fromkeys(map(self._place, readings))), terms

    def _parse(self, text: str, country_hint: str | None) -> Location:
        # Visa filings hold tens of thousands of "Gary, IN", which need no weighing of readings.
        if (plain := _TOWN_AND_STATE.fullmatch(text)) and (
            town := self._atlas.plain_us_town(name_key(plain[1]), plain[2])
        ):
            return Location((self._place(town),))
        text = html.unescape(text)
        for pattern, replacement in _RESPELLINGS:
            text = pattern.sub(replacement, text)
        workplace, rest = split_workplace(self._reader.mended(text))
        if (coded := _TOWN_AND_PROVINCE.fullmatch(rest)) and (
            town := self._atlas.italian_town(name_key(coded[1]), coded[2])
        ):
            return Location((self._place(town),), workplace)
        if (numbered := _TOWN_AND_DEPARTMENT.fullmatch(rest)) and any(
            town.country_code == "FR" for town in self._atlas.towns(name_key(numbered[1]))
        ):
            rest = f"{numbered[1]}, France"
        if _PROSE.search(rest):
            return Location()
        included, *excluded = _EXCEPT.split(rest, maxsplit=1)
        places, terms = self._read(included, country_hint)
        countries = _whole_countries(places, terms)
        regions = sorted({self._atlas.group_names[term.group] for term in terms if term.group})
        barred, barred_terms = self._read(excluded[0], country_hint) if excluded else ((), [])
        barred_countries = _whole_countries(tuple(place for place in barred if not place.region), barred_terms)
        if barred and not (places or regions or barred_countries):
            # "Remote, except California" speaks of the rest of that country.
            places = (Place(None, None, barred[0].country_code, None, None),)
            countries = {barred[0].country_code}
        if not (countries or regions) and _is_everywhere(text, has_place=bool(places)):
            if barred_countries:
                countries = set(country_abbreviations().values())
            else:
                regions = [WORLDWIDE]
        listed = ",".join(sorted(countries - barred_countries))
        return Location(places, workplace, listed or None, ",".join(regions) or None)


def _is_everywhere(text: str, *, has_place: bool) -> bool:
    """Not "Anywhere in London", "Global HQ, Boston" or a time zone's "anywhere within CET"."""
    if re.search(r"(?i)where (?:in|within|near|around) (?!the (?:world|globe))", text):
        return False
    return bool(_EVERYWHERE.search(text)) and not (has_place and re.search(r"(?i)global|international", text))


def _whole_countries(places: tuple[Place, ...], terms: list[Term]) -> set[str]:
    """A town beside "Remote" is an office, and says nothing of where one may live."""
    return {place.country_code for place in places if not place.city}.union(*(term.group for term in terms))


_parser = cache(_Parser)
# The loader's threads would otherwise each compile the gazetteer and build an atlas of their own.
_ONE_AT_A_TIME = threading.Lock()


def locate(text: str | None, country_hint: str | None, vocabularies: Vocabularies) -> Location:
    if not text or len(text) > _LONGEST_TEXT:
        return Location()
    with _ONE_AT_A_TIME:
        return _parser(vocabularies).parse(text, country_hint)


def _place_structs(places: list[Place]) -> pl.Series:
    fields = pl.DataFrame(dict(zip(_FIELDS, zip(*places, strict=True), strict=False)), schema=_FIELDS)
    return fields.insert_column(0, integer_keys(fields).alias("id")).to_struct()


def location_columns(locations: list[Location]) -> pl.DataFrame:
    # Polars builds nested values from Python slowly, so the places are built flat and then gathered into lists.
    owners = [row for row, location in enumerate(locations) for _ in location.places]
    flat = _place_structs([place for location in locations for place in location.places])
    places = pl.DataFrame({"row": pl.Series(owners, dtype=pl.UInt32), "places": flat}).group_by("row").agg("places")
    texts = dict.fromkeys(("workplace", "remote_countries", "remote_regions"), pl.String)
    return (
        pl.DataFrame([location[1:] for location in locations], schema=texts, orient="row")
        .with_row_index("row")
        .join(places, on="row", how="left", maintain_order="left")
        .with_columns(pl.col("places").fill_null(pl.lit([], dtype=pl.List(PLACE))))
        .select("places", pl.col("places").list.first().struct.field("country_code"), *texts)
    )


def place_columns(frame: pl.DataFrame, vocabularies: Vocabularies = BUILT_IN) -> pl.DataFrame:
    """`places`, `country_code` and `workplace` for each `location` and `country_hint`.

    `remote_countries` and `remote_regions` are what the text would allow if the job were remote.
    """
    distinct, numbers = numbered(frame.select(pl.col("location", "country_hint").cast(pl.String)))
    return location_columns([locate(text, hint, vocabularies) for text, hint in distinct.rows()])[numbers]


def explain(line: str, vocabularies: Vocabularies = BUILT_IN) -> dict[str, Any]:
    """What `job-assets explain location` prints for one line."""
    location = locate(clean_line(pl.Series([line])).item(), None, vocabularies)
    is_remote = location.workplace == "remote"
    return {
        "places": [place._asdict() for place in location.places],
        "workplace": location.workplace,
        "remote_countries": location.countries if is_remote else None,
        "remote_regions": location.regions if is_remote else None,
    }
