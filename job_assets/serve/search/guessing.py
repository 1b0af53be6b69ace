"""What else a typed word may stand for, judged by the words that the index holds."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

import tantivy

_MOST_GUESSES = 30
_SHORTEST_PREFIX = 2
_SHORTEST_UNFINISHED = 3
_SHORTEST_SLIP = 4
_SHORTEST_HEAD = 6  # of a compound, as lärare is of förskollärare
_SHORT_FORMS = {"sr": "senior", "jr": "junior"}
# A word in the index is still taken for a slip if it is this rare, and a neighbour is this many times as common.
_RARE_SHARE = 0.0005
_SLIP_RATIO = 50
_TITLE_WORD_SHARE = 0.005
# An ending, and what the same word has in its place in English, Swedish or German.
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("skor", "ska"), ("eure", "eur"))
# These turn a trade into the person who plies it, and count only if titles have the result.
_TRADES = (("ing", "e"), ("ing", "er"), ("ering", "er"), ("erin", "er"), ("erinnen", "er"), ("orer", "or"))
_MINOR = 10  # a guess this many times rarer than the best is dropped


@dataclass(frozen=True)
class Guesser:
    searcher: tantivy.Searcher

    def completions(self, prefix: str) -> dict[str, int]:
        """The commonest words that begin like this, and how many postings have each."""
        if len(prefix) < _SHORTEST_PREFIX:
            return {}
        return dict(self.searcher.terms_with_prefix("text", prefix, limit=_MOST_GUESSES))

    def forms(self, word: str) -> list[str]:
        """Its plural or singular, the one who does it, its long form, and its compounds."""
        if word in _SHORT_FORMS:
            return [_SHORT_FORMS[word]]
        if len(word) < _SHORTEST_SLIP or not word.isalpha():
            return []
        numbers = _with_endings(word, (*_PLURALS, *((singular, plural) for plural, singular in _PLURALS)))
        return [*numbers, *self.doers(word), *self._compounds(word)]

    def doers(self, word: str) -> list[str]:
        return [each for each in _with_endings(word, _TRADES) if self.searcher.doc_freq("title", each)]

    def is_common_in_titles(self, word: str) -> bool:
        return self.searcher.doc_freq("title", word) > max(self.searcher.num_docs * _TITLE_WORD_SHARE, 100)

    def corrections(self, word: str) -> list[str]:
        """For a word that is all but unknown: those that it begins, or is a slip for. The likeliest is first."""
        uses = self.searcher.doc_freq("text", word)
        if uses > self.searcher.num_docs * _RARE_SHARE or len(word) < _SHORTEST_UNFINISHED or not word.isalpha():
            return []
        slips = _neighbours(word) if len(word) >= _SHORTEST_SLIP else ()
        kinds = (self.completions(word), {each: self.searcher.doc_freq("text", each) for each in slips})
        counts = max(kinds, key=lambda kind: max(kind.values(), default=0))
        least = max(uses * _SLIP_RATIO, max(counts.values(), default=0) / _MINOR)
        return sorted((each for each in counts if counts[each] > least), key=lambda each: (-counts[each], each))

    def _compounds(self, word: str) -> list[str]:
        """Swedish and German titles run words together. Where titles seldom do, as in English, there are none."""
        candidates = self._title_words_by_ending.get(word[-_SHORTEST_HEAD:], {})
        compounds = [each for each in candidates if each.endswith(word) and len(each) > len(word) + 2]
        is_usual = sum(candidates[each] for each in compounds) * _MINOR > candidates.get(word, 0)
        return compounds[:_MOST_GUESSES] if is_usual else []

    @cached_property
    def _title_words_by_ending(self) -> dict[str, dict[str, int]]:
        endings: dict[str, dict[str, int]] = {}
        for word, uses in self.searcher.terms_with_prefix("title", ""):  # commonest first
            endings.setdefault(word[-_SHORTEST_HEAD:], {})[word] = uses
        return endings


def _with_endings(word: str, changes: Iterable[tuple[str, str]]) -> list[str]:
    # Only after a hiss is the plural `es`: planes are no plans.
    return [
        stem + new
        for old, new in changes
        if word.endswith(old) and len(stem := word.removesuffix(old)) >= _SHORTEST_UNFINISHED
        if "es" not in (old, new) or stem.endswith(("s", "x", "ch", "sh"))
    ]


def _neighbours(word: str) -> set[str]:
    """The words that one wrong, missing, extra or swapped letter would turn into this one.

    People seldom type an extra first letter, so a plumber is no lumber.
    """
    splits = [(word[:i], word[i:]) for i in range(len(word) + 1)]
    return {
        *(head + tail[1:] for head, tail in splits),
        *(head + tail[1::-1] + tail[2:] for head, tail in splits),
        *(head + letter + tail[skip:] for head, tail in splits for letter in ascii_lowercase for skip in (0, 1)),
    } - {word, word[1:]}
