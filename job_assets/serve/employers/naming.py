"""Finds names by the beginnings of their words, or despite a slip of the finger."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from enum import IntEnum
from functools import lru_cache

import numpy as np
import polars as pl
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

Positions = NDArray[np.uint32]

_MOST_WORDS = 8
_REMEMBERED_WORDS = 1024
_SHORTEST_WITH_SLIPS = {1: 4, 2: 8}  # letters, by the number of slips
_AFTER_ANY_LETTER = "\U0010ffff"
_REWRITTEN = {"'": "", "’": "", "ß": "ss", "ø": "o", "ł": "l", "æ": "ae", "&": " ", " and ": " "}


class Fit(IntEnum):
    """How well a name answers what was typed. Lower is better."""

    WHOLE = 0
    BEGINNING = 1
    WORDS = 2
    ONE_SLIP = 3
    TWO_SLIPS = 4
    NONE = 5


def _words(names: pl.Series) -> pl.Series:
    """In lower case, and without accents and punctuation."""
    bare = pl.first().str.normalize("NFKD").str.to_lowercase().str.replace_all(r"\pM", "").str.replace_many(_REWRITTEN)
    return names.to_frame().select(bare.str.replace("^the ", "").str.extract_all(r"[\pL\pN]+")).to_series()


def words_of(typed: str) -> list[str]:
    return list(_words(pl.Series([typed], dtype=pl.String))[0])


class _SortedTexts:
    """Texts in order, so that those with one beginning are neighbours, and so are the names that have them."""

    def __init__(self, uses: pl.DataFrame) -> None:
        uses = uses.drop_nulls().sort("text")
        runs = uses["text"].rle().struct.unnest()
        self.texts: list[str] = runs["value"].to_list()
        self._starts = np.concatenate([[0], runs["len"].cum_sum().to_numpy()])
        self._names: Positions = uses["position"].to_numpy()

    def span(self, beginning: str) -> tuple[int, int]:
        return bisect_left(self.texts, beginning), bisect_left(self.texts, beginning + _AFTER_ANY_LETTER)

    def beginning_with(self, text: str) -> Positions:
        return self._between(*self.span(text))

    def equal_to(self, text: str) -> Positions:
        return self._between(bisect_left(self.texts, text), bisect_right(self.texts, text))

    def _between(self, first: int, end: int) -> Positions:
        return self._names[self._starts[first] : self._starts[end]]


class NameFinder:
    def __init__(self, names: pl.Series) -> None:
        split = _words(names).alias("text").to_frame().with_row_index("position")
        self._count = len(names)
        self._words = _SortedTexts(split.explode("text"))
        # Without spaces, "Wal-Mart" is "Walmart" and "J. P. Morgan" is "JPMorgan".
        self._wholes = _SortedTexts(split.with_columns(pl.col("text").list.join("")))
        # A slip leaves the first letter or the last, so only words that share one are compared.
        self._by_first: dict[tuple[int, str], list[str]] = defaultdict(list)
        self._by_last: dict[tuple[int, str], list[str]] = defaultdict(list)
        for word in self._words.texts:
            self._by_first[len(word), word[0]].append(word)
            self._by_last[len(word), word[-1]].append(word)
        self._near = lru_cache(_REMEMBERED_WORDS)(self._find_near)  # each keystroke repeats the words before it

    def fits(self, words: list[str]) -> NDArray[np.uint8]:
        """The `Fit` of each name."""
        if not words:
            return np.full(self._count, Fit.NONE, np.uint8)
        slips = np.zeros(self._count, np.uint8)
        for word in words[:_MOST_WORDS]:
            needed = np.full(self._count, Fit.NONE, np.uint8)
            for other, count in self._near(word):
                needed[self._words.equal_to(other)] = count
            needed[self._words.beginning_with(word)] = 0
            slips += needed
        fits: NDArray[np.uint8] = np.minimum(slips + np.uint8(Fit.WORDS), np.uint8(Fit.NONE))
        fits[self._wholes.beginning_with("".join(words))] = Fit.BEGINNING
        fits[self._wholes.equal_to("".join(words))] = Fit.WHOLE
        return fits

    def _find_near(self, word: str) -> list[tuple[str, int]]:
        """The words that this may be a slip for, with the number of slips. The farthest come first."""
        most = sum(len(word) >= length for length in _SHORTEST_WITH_SLIPS.values())
        if not most:
            return []
        near = {
            other: count
            for length in range(len(word) - most, len(word) + most + 1)
            for others in (self._by_first.get((length, word[0]), []), self._by_last.get((length, word[-1]), []))
            for other, count, _ in _within(most, word, others)
        }
        if len(word) >= _SHORTEST_WITH_SLIPS[2]:  # being unfinished counts as a second slip
            alike = self._words.texts[slice(*self._words.span(word[:2]))]
            near |= {alike[at]: 1 for *_, at in _within(1, word, [other[: len(word)] for other in alike])}
        return sorted(near.items(), key=lambda pair: -pair[1])


def _within(slips: int, word: str, others: list[str]) -> list[tuple[str, int, int]]:
    return process.extract(word, others, scorer=OSA.distance, score_cutoff=slips, limit=None)
