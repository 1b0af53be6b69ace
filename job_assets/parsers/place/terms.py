"""Cuts a location text into terms, and finds what each could be."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from job_assets.parsers.place.atlas import Atlas, Reading
from job_assets.parsers.place.gazetteer import is_district
from job_assets.parsers.place.names import name_key


class Gap(IntEnum):
    """What stands before a term."""

    SPACE = 0
    COMMA = 1
    SLASH = 2
    LIST = 3


class Term(NamedTuple):
    text: str
    towns: list[Reading]
    areas: list[Reading]
    # Whether it could be the name of a town that the gazetteer lacks.
    is_name: bool = False
    # Whether it means a place only beside its region or country: "Mission, TX", but not "Mission".
    needs_support: bool = False
    # The countries of a name such as "Europe" or "LATAM".
    group: frozenset[str] = frozenset()
    # Whether the towns account for only a part of the text.
    is_partial: bool = False


_SEPARATOR = re.compile(
    r"(?P<LIST>[;\n•·]|\s(?:or|and|And|Or|AND|oder|und|ou|et|och|eller|&|\+)\s|(?<=[^,\s])\sOR\s(?=[^\W\d]))"
    r"|(?P<SLASH>[/|\\])"
    r"|(?P<COMMA>[,，、،()（）\[\]:>~]|\s[-–—]+|[-–—]+\s)"
)
_POSTCODE_OR_NUMBER = re.compile(r"\b\d{4} ?[A-Z]{2}\b(?= \w)|\b[A-Z]{1,2}-\d{4,5}\b|\w*\d\w*|\b[IVX]+\. ker\w*")
_WORD = re.compile(r"[^\s\-–—_*!?\"#%+=<{}@$\U0001f000-\U0001faff\u2600-\u27bf\ufe0f]+")
_STREET = re.compile(
    r"(?i)(?:\b(?:street|st|road|rd|avenue|ave|blvd|boulevard|drive|dr|lane|ln|way|pkwy|parkway|suite|ste|floor|box"
    r"|square|plaza|building|str)|stra(?:ss|ß)e|straat|weg|dreef|laan|gatan|vägen|platz|allee)"
    r"\b\.?(?: \w{1,2}\b)?[\s\d]*$|^(?:rue|calle|avenida|rua|via|ul)\b"
)
# Chinese, Japanese and Korean addresses run from the province down, each part ending in its rank.
_EAST_ASIAN_PART = r"([\u3040-\u9fff\uac00-\ud7af]{2,}?)(특별시|광역시|[都道府県縣省市区區]|[도시구]\b|\b)"
# A word in which an export put a mark for each letter that it could not write.
_DAMAGED_WORD = re.compile(r"(?<!\w)(?:\w*\ufffd[\w\ufffd]*|\w+\?+\w[\w?]*)")
_MOST_DAMAGED_WORDS = 5
_LOST_LETTER = re.compile(r"[?\ufffd]{1,2}")
_ACCENTED = "äéíöüçłńřšžğß"
_PROVINCE_RANKS = set("道府県縣省도")
_CONJUNCTIONS = {"y", "e", "o", "i", "en", "of", "lub", "og", "ja", "tai", "nebo"}
_LONGEST_NAME_WORDS, _LONGEST_SEGMENT_WORDS = 6, 16
_TRIMMED_PENALTY = 0.3
_LEADING_PART_PENALTY, _TRAILING_PART_PENALTY = 1.8, 2.6
_SPELLING_BONUS = 0.7
_CITY_STATE = 8.0
# Only a town as likely as this is believed when it is a part of a longer text.
_LARGE_TOWN = 5.2


def _adjusted(readings: list[Reading], change: float) -> list[Reading]:
    return [reading._replace(likelihood=reading.likelihood + change) for reading in readings]


def _has_large_town(term: Term) -> bool:
    return not term.needs_support and any(each.likelihood >= _LARGE_TOWN for each in term.towns)


class TermReader:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._segment_terms = lru_cache(maxsize=20_000)(self._read_segment)

    def mended(self, text: str) -> str:
        """The text with "Z?rich" as Zürich."""
        if not _LOST_LETTER.search(text):
            return text
        return _DAMAGED_WORD.sub(
            lambda word: self._respelled(word[0], text[word.end() :].split(",")[0]), text, _MOST_DAMAGED_WORDS
        )

    def _respelled(self, word: str, following: str) -> str:
        pieces = _LOST_LETTER.split(word)
        guesses = [
            "".join(map(str.__add__, pieces, (*letters, "")))
            for letters in (product(_ACCENTED, repeat=len(pieces) - 1) if len(pieces) <= 3 else ())
        ]
        for rest in (following, ""):
            keyed = [(guess, name_key(guess + rest)) for guess in guesses]
            known = [
                (each.likelihood, guess)
                for guess, key in keyed
                for each in self._atlas.towns(key) + self._atlas.areas(key)
            ]
            if known:
                return max(known)[1]
        return word

    def terms(self, text: str) -> Iterator[tuple[Gap, Term]]:
        is_country = name_key(text) in self._atlas.countries
        segments = [(Gap.LIST, text)] if is_country else list(self._segments(text))
        position = 0
        while position < len(segments):
            gap, segment = segments[position]
            position += 1
            if position < len(segments) and self._is_one_name(segment, segments[position][1]):
                segment = f"{segment} {segments[position][1]}"
                position += 1
            for term in self._segment_terms(segment):
                yield gap, term
                gap = Gap.SPACE

    def _segments(self, text: str) -> Iterator[tuple[Gap, str]]:
        gap, start = Gap.LIST, 0
        for separator in _SEPARATOR.finditer(text + ";"):
            following = Gap[str(separator.lastgroup)]
            if segment := text[start : separator.start()].strip():
                yield gap, segment
                gap = following
            gap, start = max(gap, following), separator.end()

    def _is_one_name(self, first: str, second: str) -> bool:
        """Trinidad and Tobago, Biel/Bienne, Frankfurt (Oder), "Korea, Republic of"."""
        first_key, second_key = name_key(first), name_key(second)
        if len(first_key) < 3 or len(second_key) < 3:
            return False
        if self._atlas.is_major_area(first_key + second_key) or self._atlas.is_listed_area(first_key + second_key):
            return True
        towns = self._atlas.towns(first_key + second_key)
        return any(each.town and each.town.is_main_name for each in towns) and not self._atlas.is_major_area(second_key)

    def _whole(self, words: list[str]) -> Term | None:
        """The term that these words are, all of them together."""
        atlas, text = self._atlas, " ".join(words)
        key = name_key(text)
        if key in atlas.groups:
            return Term(text, [], atlas.areas(key), needs_support=True, group=atlas.groups[key])
        areas, towns = atlas.areas(key), self._towns(text, key)
        is_plain_word = key in atlas.nothing or key in atlas.fillers
        is_short = len(key) <= 3 and key.isascii()
        if is_short and not atlas.is_alias(key) and (text.isupper() or len(key) < 3):
            # IN is a code and "in" is a word; EST is a time zone before it is Estonia.
            is_code = text.isupper() and not (is_plain_word and len(key) == 3)
            if areas:
                # ULM may be a town, but CAN is not another name for Caen.
                towns = [each for each in towns if len(key) == 3 and each.town and each.town.is_main_name]
            needs_support = not areas or not (is_code or key in atlas.countries)
            return Term(text, towns, areas, needs_support=needs_support) if towns or areas else None
        if is_short and not text.isupper() and key not in atlas.countries:
            # "Man", "Nor" and "Can" are words or towns before they are ISO codes.
            areas = _adjusted(areas, -3)
        if not (is_short or is_plain_word):
            areas = areas + atlas.minor_regions(key)
        is_name = not is_plain_word and not atlas.is_major_area(key)
        return Term(text, towns, areas, is_name, needs_support=is_plain_word) if towns or areas else None

    def _towns(self, text: str, key: str) -> list[Reading]:
        def likelihood(reading: Reading) -> float:
            if country := self._atlas.countries.get(key):
                # Only a city state outranks the country of its name.
                is_city_state = self._atlas.is_alias(key) and reading.country_code == country
                return _CITY_STATE if is_city_state else min(reading.likelihood, _LARGE_TOWN)
            if reading in spelled_so:
                return reading.likelihood + _SPELLING_BONUS * (not text.isascii())
            # Habo and Håbo are both in Sweden; but Zurich is Zürich, whatever a Dutch village is called.
            is_outdone = any(each.country_code == reading.country_code for each in spelled_so)
            return reading.likelihood - _SPELLING_BONUS * (is_outdone and not self._atlas.is_alias(key))

        towns = self._atlas.towns(key)
        spelled_so = {each for each in towns if each.town and each.town.name.casefold() == text.casefold()}
        return [Reading(likelihood(each), *each[1:]) for each in towns]

    def _trimmed(self, words: list[str]) -> Term | None:
        """The term left when fillers are taken off the ends, as few as possible: "Greater Boston Area"."""
        is_filler = [name_key(word) in self._atlas.fillers or len(name_key(word)) < 2 for word in words]
        if all(is_filler):
            return None
        leading, trailing = is_filler.index(False), is_filler[::-1].index(False)
        cuts = [(start, end) for start in range(leading + 1) for end in range(trailing + 1) if start or end]
        for start, end in sorted(cuts, key=sum):
            term = self._whole(words[start : len(words) - end])
            if term and not term.needs_support:
                dropped = {word.lower() for word in words[:start] + words[len(words) - end :]}
                names_an_area = dropped & {"county", "state", "province", "co", "co.", "län"} and term.areas
                towns = [] if names_an_area else _adjusted(term.towns, -_TRIMMED_PENALTY)
                if dropped & {"greater", "metro", "metropolitan", "area", "city"} and not names_an_area:
                    return term._replace(towns=towns, areas=_adjusted(term.areas, -1.5 * bool(towns)), is_name=False)
                return term._replace(text=" ".join(words), towns=towns, is_name=term.is_name and not names_an_area)
        return None

    def _named(self, words: list[str]) -> Term | None:
        return (self._whole(words) or self._trimmed(words)) if len(words) <= _LONGEST_NAME_WORDS + 2 else None

    def _is_area(self, words: list[str]) -> bool:
        text = " ".join(words)
        key = name_key(text)
        is_word = not text.isupper() and (key in self._atlas.nothing or key in self._atlas.fillers)
        return key in self._atlas.groups or (self._atlas.is_major_area(key) and not is_word)

    def _read_segment(self, segment: str) -> list[Term]:
        if _STREET.search(segment) and (re.search(r"\d", segment) or not self._whole(segment.split())):
            return []
        words = _WORD.findall(_POSTCODE_OR_NUMBER.sub(" ", segment))
        if self._is_site(words, is_numbered=bool(re.search(r"\d", segment))):
            return []
        if max(segment) >= "\u3040" and (city := self._east_asian_city(segment)):
            return [city]
        # A hyphen joins the towns of one metropolitan area, which goes by its first.
        is_list = not re.search("[-–]", segment) and not self._named(words)
        return (is_list and self._large_towns(words)) or self._read_words(words)

    def _is_site(self, words: list[str], *, is_numbered: bool) -> bool:
        """Such as "Tower 4" and "Building B". "Chicago Tower" is no town either, but it holds one."""
        if not any(name_key(word) in self._atlas.sites for word in words):
            return False
        if self._whole(words) and (len(words) > 1 or not is_numbered):
            return False
        rest = [word for word in words if name_key(word) not in self._atlas.sites]
        return not (
            self._in_part(words, is_name=False).towns or any(self._is_area([word]) for word in rest if len(word) > 1)
        )

    def _east_asian_city(self, segment: str) -> Term | None:
        """The first part of the address that is a town; failing that, a province that is named after one."""
        parts = sorted(re.findall(_EAST_ASIAN_PART, segment), key=lambda part: part[1] in _PROVINCE_RANKS)
        names = (spelling for name, rank in parts for spelling in (name + rank, name))
        terms = (self._whole([name]) for name in names if not self._atlas.is_major_area(name_key(name)))
        return next((term for term in terms if term and term.towns), None)

    def _large_towns(self, words: list[str]) -> list[Term]:
        """The towns of a list without punctuation, "London Berlin Paris", if that is all that the words are."""
        words = [word for word in words if word not in _CONJUNCTIONS]
        terms: list[Term] = []
        while words:
            sizes = range(min(len(words), 3), 0, -1)
            starts = ((size, self._whole(words[:size])) for size in sizes)
            size, term = next(((size, term) for size, term in starts if term and _has_large_town(term)), (0, None))
            if term is None:
                return []
            terms.append(term)
            words = words[size:]
        return terms

    def _read_words(self, words: list[str]) -> list[Term]:
        if not words:
            return []
        if len(words) > _LONGEST_SEGMENT_WORDS:
            return [Term(" ".join(words), [], [])]
        if term := self._named(words):
            return [self._city_of_district(words, term) or term]
        keys = [name_key(word) for word in words]
        is_plain = [not key or key in self._atlas.nothing or key in self._atlas.fillers for key in keys]
        if "".join(keys) in self._atlas.nothing or (all(is_plain) and not any(map(str.isupper, words))):
            return []
        sizes = range(min(len(words) - 1, 5), 0, -1)
        for size in sizes:
            if self._is_area(words[-size:]):
                return self._read_words(words[:-size]) + self._read_words(words[-size:])
        for size in sizes:
            # "US-CA-San Jose" and "Germany Berlin", but not "Washington Crossing" or "LA PORTE".
            opens_with_code = len(words[0]) <= 3 and words[0].isupper() and not "".join(words).isupper()
            if self._is_area(words[:size]) and (
                opens_with_code or all(is_plain[size:]) or self._is_large(words[size:])
            ):
                return self._read_words(words[:size]) + self._read_words(words[size:])
        if name_key(words[-1]) in self._atlas.fillers and any(self._is_area([word]) for word in words[1:-1]):
            return self._read_words(words[:-1])
        return [self._in_part(words, is_name=sum(is_plain) < len(words) and len(words) <= 4)]

    def _city_of_district(self, words: list[str], whole: Term) -> Term | None:
        """GeoNames lists "Berlin-Mitte" as another name of Mitte, but the job is in Berlin."""
        if len(words) == 1 or whole.areas or any(each.town and each.town.is_main_name for each in whole.towns):
            return None
        city = self._whole(words[:1])
        pairs = product(whole.towns, city.towns if city else [])
        return city if any(is_district(small.town, large.town) for small, large in pairs) else None

    def _is_large(self, words: list[str]) -> bool:
        term = self._named(words)
        return term is not None and (_has_large_town(term) or self._is_area(words))

    def _in_part(self, words: list[str], is_name: bool) -> Term:
        """A text that starts or ends with a town: "Dallas-Fort Worth", "Berlin-Mitte", "Acme Tower Chicago"."""
        towns: list[Reading] = []
        sizes = range(min(len(words) - 1, _LONGEST_NAME_WORDS), 0, -1)
        for parts, penalty in (
            ((words[:size] for size in sizes), _LEADING_PART_PENALTY),
            ((words[-size:] for size in sizes), _TRAILING_PART_PENALTY),
        ):
            terms = (term for term in map(self._named, parts) if term and term.towns and not term.needs_support)
            if term := next(terms, None):
                towns += _adjusted([each for each in term.towns if each.likelihood >= _LARGE_TOWN - 0.5], -penalty)
        return Term(" ".join(words), towns, [], is_name, is_partial=True)
