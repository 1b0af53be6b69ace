"""What a column's name says, in any of the vocabulary's languages and however its words are joined.

`column_words.csv` gives each word its concepts, and `column_meanings.csv` says which concepts make a field. So
`minSalary`, `salary/from` and `Mindestgehalt` are all "pay" and "low".
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate

from rapidfuzz.distance import OSA

from job_assets.ingest.reading.headers import plain
from job_assets.ingest.reading.printed import INSIDE
from job_assets.parsers.pay.money import currencies
from job_assets.parsers.vocabulary import Vocabularies

FILING = "filing."
_LONGEST_NAME, _MOST_WORDS = 120, 8
_STEP = re.compile(rf"[/.]|__|{INSIDE}")
# A survey's explanation of its question, the suffix of a merge in pandas, and the wrappers of document databases.
_ASIDE = re.compile(
    r"\?.*|\((\S+ ){3,}[^)]*\)|(?<=\w\w)[_.][xy]$|(\.|▸ )\$[a-z]\w+|^_source\.|\.(S|N|SS|BOOL)$", re.DOTALL
)
_WORD = re.compile(r"[A-ZÀ-Þ]+(?![a-zß-ÿ])|[A-ZÀ-Þ]?[^\W\d_A-ZÀ-Þ]+|\d+")
# What a tool calls a column that has no name, or that it names after a page's style.
_NAMELESS = re.compile(r"(field|col|column|text|data|var|v|spalte|colonne|columna|coluna|kolom|kolumna|字段|列)\d|css")
_RUSSIAN_ENDING = re.compile(r"(?<=[а-я]{4})(ами|ями|ого|его|[аяоеиыу][йяехмюв]|[аяоеиыуюь])$")
_SIGNS = str.maketrans({"$": " usd ", "€": " eur ", "£": " gbp ", "₹": " inr ", "₽": " rub ", "#": " no ", "№": " no "})
# Any field's name may hold these, as in `job_description_text`.
_HARMLESS = frozenset({"job", "text"})
# What a word costs that the vocabulary lacks. In a path's outer steps it is most often only a container.
_UNKNOWN_WORD, _UNKNOWN_CONTAINER = 35, 12
# A column that someone derived or misspelt yields to one that is plainly named.
_SECOND_HAND = 3
_LEAST_RANK = 35
# Shorter words that differ by a letter are most often other words, as `stage` and `state` are.
_SHORTEST_MISSPELT, _SHORTEST_WITH_WRONG_LETTER = 6, 9
_SHORTEST_SINGULAR = 4
_SHORTEST_HEAD = 5  # of the known word that ends a compound, as in `Bundesgehalt`


@dataclass(frozen=True)
class Name:
    concepts: frozenset[str]
    words: tuple[str, ...]
    doubt: int
    is_known: bool  # every word of it, or of the last step of its path
    is_in_unknown: bool = False  # an outer step is not known


@dataclass(frozen=True)
class Meaning:
    field: str
    rank: int
    values: str | None  # the test in `evidence.py` that the column's values must pass


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", plain(text).replace("ł", "l").replace("ı", "i"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def is_numbered_like(column: str, other: str) -> bool:
    """`locations/0` and `locations/1` are parts of one list."""
    return re.sub(r"\d+", "", plain(column)) == re.sub(r"\d+", "", plain(other))


def _stem(word: str) -> str:
    return _RUSSIAN_ENDING.sub("", word)


class Names:
    def __init__(self, vocabularies: Vocabularies) -> None:
        self._concepts = {
            _unaccented(word): frozenset(concepts.split()) - {"filler"}
            for concepts, words in vocabularies.rows("column_words").drop_nulls().rows()
            for word in words.split("|")
        }
        self.currencies = currencies(vocabularies)
        self._by_stem = {_stem(word): word for word in self._concepts}
        self._by_initial: dict[str, list[str]] = {}
        for word in self._concepts:
            self._by_initial.setdefault(word[:1], []).append(word)
        self._rules = [
            (Meaning(field, int(rank), values), frozenset(needs.split()), frozenset((allows or "").split()))
            for field, rank, needs, allows, values in vocabularies.rows("column_meanings").rows()
        ]
        self.read = lru_cache(maxsize=4096)(self._read)

    def meanings(self, column: str) -> list[Meaning]:
        """Each field that the name could stand for. The higher the rank, the surer."""
        name = self.read(column)
        return [
            Meaning(meaning.field, meaning.rank - name.doubt, meaning.values)
            for meaning, needs, allows in self._rules
            if needs <= name.concepts <= needs | allows | _HARMLESS and meaning.rank - name.doubt >= _LEAST_RANK
        ]

    def _read(self, column: str) -> Name:
        column = _ASIDE.sub("", column)
        if (
            len(column) > _LONGEST_NAME
            or len(column.replace(INSIDE, ".").split()) > _MOST_WORDS
            or _NAMELESS.match(plain(column))
        ):
            return Name(frozenset(), (), _UNKNOWN_WORD, False)
        column = unicodedata.normalize("NFC", column).translate(_SIGNS)
        # A slash may also be part of a phrase, as in `Full-Time/Part-Time`.
        whole = self._words(column)
        steps = [whole] if self._knows(whole) else list(filter(None, map(self._words, _STEP.split(column))))
        respelt = [list(map(self._respelt, step)) for step in steps]
        *outer, last = respelt or [[]]
        doubt = _UNKNOWN_WORD * (not self._knows(last))
        containers = sum(not self._knows(step) for step in outer)
        doubt += _UNKNOWN_CONTAINER * containers
        words = tuple(word for step in respelt for word in step)
        concepts = frozenset().union(*(self._concepts.get(word, ()) for word in words))
        doubt += _SECOND_HAND * ("derived" in concepts or respelt != steps or len(set(last)) < len(last))
        return Name(concepts - {"derived"}, words, doubt, self._knows(last), containers > 0)

    def _respelt(self, word: str) -> str:
        """The known word that it is in the plural or with one slip of the keyboard, if there is one."""
        if word in self._concepts:
            return word
        if len(word) > _SHORTEST_SINGULAR and word.removesuffix("s") in self._concepts:
            return word[:-1]

        def is_slip_for(known: str) -> bool:
            has_wrong_letter = len(known) == len(word) and sorted(known) != sorted(word)
            return len(known) >= _SHORTEST_WITH_WRONG_LETTER if has_wrong_letter else True

        alike = (known for known in self._by_initial.get(word[0], ()) if OSA.distance(word, known) == 1)
        return next((k for k in alike if max(len(k), len(word)) >= _SHORTEST_MISSPELT and is_slip_for(k)), word)

    def _knows(self, words: list[str]) -> bool:
        return all(word in self._concepts for word in words)

    def _words(self, text: str) -> list[str]:
        """The fewest words that spell it. An unknown word ends only where the name itself shows an end."""
        parts = [_unaccented(part) for part in _WORD.findall(text) if not part.isdigit()]
        parts = [part if part in self._concepts else self._by_stem.get(_stem(part), part) for part in parts]
        letters, ends = "".join(parts), list(accumulate(map(len, parts)))
        start_of = dict(zip(ends, [0, *ends], strict=False))
        best: dict[int, tuple[int, int, list[str]]] = {0: (0, 0, [])}
        for end in range(1, len(letters) + 1):
            ways = []
            for start, (unknown, count, words) in best.items():
                word, is_bounded = letters[start:end], (start == 0 or start in start_of) and end in start_of
                # Single letters would spell nearly anything.
                if word in self._concepts and (is_bounded or len(word) > 1 or not word.isascii()):
                    ways.append((unknown, count + 1, [*words, word]))
                elif start_of.get(end) == start:
                    ways.append((unknown + len(word), count + 1, [*words, word]))
            if ways:
                best[end] = min(ways)
        return [piece for word in best[len(letters)][2] for piece in self._compound(word)]

    def _compound(self, word: str) -> list[str]:
        """An unknown word may end in a known one, which says what kind of thing it is."""
        shortest = 2 if unicodedata.east_asian_width(word[-1]) == "W" else _SHORTEST_HEAD
        cuts = () if word in self._concepts else range(shortest - 1, len(word) - shortest + 1)
        return next(([word[:cut], word[cut:]] for cut in cuts if word[cut:] in self._concepts), [word])


names_of = cache(Names)
