"""Where a whole posting's job is, and where a remote one may be done from. See docs/parsing/place.md."""

import re
from functools import lru_cache
from itertools import chain, tee

import polars as pl

from job_assets.parsers.place.atlas import atlas
from job_assets.parsers.place.countries import country_code, us_state_code
from job_assets.parsers.place.location import Location, Place, locate, location_columns
from job_assets.parsers.place.names import name_key
from job_assets.parsers.place.statements import clue_sentences, stated_places, title_endings
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies
from job_assets.parsers.workplace.mentions import split_workplace

_COLUMNS = ("places", "country_code", "remote_countries", "remote_regions")
_LONGEST_TITLE, _LONGEST_CLUES = 300, 10_000
_BARE_CODE = re.compile(r"(?<!, )\b[A-Z]{2,3}\b")
_TOWN_AND_AREA = re.compile(r"[^,]+, [A-Z]{2}")


def posting_place_columns(frame: pl.DataFrame, vocabularies: Vocabularies = BUILT_IN) -> pl.DataFrame:
    """`places`, `country_code`, `remote_countries` and `remote_regions`, completed from the title and description.

    `frame` holds those four as `place_columns` gave them, with `location`, `country_hint`, `title`, `description`
    and the posting's final `workplace`.
    """
    is_remote = pl.col("workplace").eq_missing("remote")
    # Boards write a bare "Anywhere" for any remote job, so the text may narrow it.
    is_vague = pl.col("remote_regions").is_null() | pl.col("location").str.contains("(?i)^anywhere$")
    lacks_place = pl.col("country_code").is_null() & is_vague
    lacks_reach = is_remote & pl.col("remote_countries").is_null() & is_vague
    frame = frame.with_row_index("row")
    lacking = frame.filter(lacks_place | lacks_reach)
    answers = frame.select("row", *_COLUMNS)
    if not lacking.is_empty():
        clues = clue_sentences(lacking["description"].cast(pl.String)).str.head(_LONGEST_CLUES)
        texts = lacking.select("location", "country_hint", "title", clues=clues)
        completed = location_columns([_completed(*row, vocabularies) for row in texts.iter_rows()])
        kept = answers.join(lacking, on="row", how="anti")
        answers = pl.concat([kept, completed.select(lacking["row"], *_COLUMNS)]).sort("row")
    return answers.with_columns(frame["workplace"]).select(
        "places", "country_code", pl.when(is_remote).then(pl.col("remote_countries", "remote_regions"))
    )


@lru_cache(maxsize=10_000)
def _completed(
    text: str | None, country_hint: str | None, title: str | None, clues: str | None, vocabularies: Vocabularies
) -> Location:
    own = locate(text, country_hint, vocabularies)
    in_prose = (_in_prose(words, country_hint, vocabularies) for words in stated_places(clues or ""))
    # The prose is read only as far as it takes to answer both.
    for_reach, for_place = tee(
        chain([_in_title((title or "")[:_LONGEST_TITLE], bool(own.places), vocabularies)], in_prose)
    )
    reach = next((each for each in for_reach if each.countries or each.regions), own)
    first = next((each for each in for_place if each.places or each.regions), own)
    places = own.places or first.places
    if not (places or reach.regions) and (hinted := country_code(country_hint or "", vocabularies)):
        places = (Place(None, None, hinted, None, None),)
    return reach._replace(places=places)


def _in_prose(words: str, country_hint: str | None, vocabularies: Vocabularies) -> Location:
    """Prose is full of words that are also places, so bare codes, unlisted towns and lower case are not believed."""
    names = atlas(vocabularies)

    def if_a_name(code: re.Match[str]) -> str:
        key = code[0].lower()
        is_state = us_state_code(key) and words[: code.start()].rstrip()[-1:].islower()
        return code[0] if is_state or key in names.countries or key in names.groups or names.is_alias(key) else ";"

    location = locate(_BARE_CODE.sub(if_a_name, words), country_hint, vocabularies)
    plain_words = set(re.findall(r"\w+", words))
    places = (
        place._replace(city=None) if place.latitude is None else place
        for place in location.places
        if (place.city or "").lower() not in plain_words
    )
    return location._replace(places=tuple(dict.fromkeys(places)))


def _in_title(title: str, has_place: bool, vocabularies: Vocabularies) -> Location:
    """Only names count, since IT, HR and QA are countries' codes. Beside a place, a bare region is a sales area."""
    if has_place and split_workplace(title)[0] != "remote":
        return Location()
    names = atlas(vocabularies)
    for words in title_endings(title):
        keys = [
            key
            for part in re.split(r"[;,/&-]| or | and |\b[Oo]nly\b", split_workplace(words)[1])
            if (key := name_key(part))
        ]
        are_areas = bool(keys) and all(key in names.countries or key in names.groups for key in keys)
        # New Jersey ends in a country's name.
        is_state = words.lower().startswith("new ") and us_state_code(words)
        if are_areas or is_state or _TOWN_AND_AREA.fullmatch(words):
            location = _in_prose(words, None, vocabularies)
            # In "Payroll, HR" the code is no country, since no such town stands before it.
            if location.regions or any(are_areas or place.city or place.region for place in location.places):
                return location
    return Location()
