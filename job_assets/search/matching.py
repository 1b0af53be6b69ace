"""Reads the words of a search. Any text is valid: what is not syntax is words, and what is not a word is ignored."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_lowercase

import tantivy
from tantivy import Occur, Query

from job_assets.search.names import Names, folded
from job_assets.search.query import MAX_TEXT_CHARACTERS
from job_assets.search.schema import schema
from job_assets.search.words import without_signs, words

MAX_WORDS = 32
_PIECE = re.compile(r'(?P<minus>(?<!\S)-)?(?:["“”„](?P<phrase>[^"“”„]*)["“”„]?|(?P<bare>[^\s"“”„,;/]+))')
_LONGEST_SKILL_WORDS = 4
_COMPLETIONS = 30
_SHORTEST_PREFIX = 2
_SHORTEST_GUESSED = 4
# A word in the index is still taken for a slip if it is this rare, and a neighbour is this many times as common.
_RARE_SHARE = 0.0005
_SLIP_RATIO = 50

Phrase = tuple[str, ...]


@dataclass
class Wish:
    """One thing that a posting must have: any of these phrases, or of these skills."""

    phrases: list[Phrase]
    skills: list[str] = field(default_factory=list)
    skill_spellings: list[Phrase] = field(default_factory=list)  # they rank and are marked, but do not select
    apart: list[Phrase] = field(default_factory=list)  # words that also count if all occur, in any order


@dataclass(frozen=True)
class _Piece:
    words: Phrase
    is_exact: bool
    is_prefix: bool
    is_unwanted: bool
    is_alternative: bool


def _pieces(text: str) -> Iterator[_Piece]:
    after_or, left = False, MAX_WORDS
    for found in _PIECE.finditer(unicodedata.normalize("NFKC", text[:MAX_TEXT_CHARACTERS])):
        bare = found["bare"] or ""
        if bare in ("OR", "AND") and left < MAX_WORDS:
            after_or = bare == "OR"
        elif phrase := words(bare or found["phrase"])[:left]:
            yield _Piece(phrase, not bare, bare.endswith("*"), bool(found["minus"]), after_or)
            after_or, left = False, left - len(phrase)


def all_of(queries: Iterable[Query], but_not: Iterable[Query] = ()) -> Query:
    required = [(Occur.Must, query) for query in queries] or [(Occur.Must, Query.all_query())]
    return Query.boolean_query([*required, *((Occur.MustNot, query) for query in but_not)])


def any_of(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def term(name: str, value: str) -> Query:
    return Query.term_query(schema(), name, value, "freq")


def _phrase(name: str, phrase: Phrase) -> Query:
    return term(name, phrase[0]) if len(phrase) == 1 else Query.phrase_query(schema(), name, [*phrase])


def _neighbours(word: str) -> set[str]:
    """The words that one wrong, missing, extra or swapped letter would turn into this one."""
    splits = [(word[:i], word[i:]) for i in range(len(word) + 1)]
    return {
        *(head + tail[1:] for head, tail in splits),
        *(head + tail[1::-1] + tail[2:] for head, tail in splits),
        *(head + letter + tail[skip:] for head, tail in splits for letter in ascii_lowercase for skip in (0, 1)),
    } - {word}


class Matching:
    """The words of one search, as queries of the index."""

    def __init__(self, text: str, searcher: tantivy.Searcher, names: Names) -> None:
        self._searcher, self._names = searcher, names
        self.wishes: list[Wish] = []
        self.unwanted: list[Query] = []
        self.corrections: dict[str, str] = {}
        pieces = list(_pieces(text))
        while pieces:
            taken = self._skill_length(pieces)
            first, wish = pieces[0], self._wish(pieces[:taken])
            if first.is_unwanted:
                self.unwanted.append(self._anywhere(wish))
            elif first.is_alternative and self.wishes:
                for name, values in vars(wish).items():
                    getattr(self.wishes[-1], name).extend(values)
            else:
                self.wishes.append(wish)
            del pieces[:taken]

    @cached_property
    def anywhere(self) -> list[Query]:
        return [self._anywhere(wish) for wish in self.wishes]

    def in_title(self) -> list[Query]:
        return [Query.disjunction_max_query(self._options("title", w, w.skill_spellings)) for w in self.wishes]

    def in_skills(self) -> list[Query]:
        return [term("skill", tag) for wish in self.wishes for tag in wish.skills]

    def marked_in(self, name: str) -> Query:
        phrases = (phrase for wish in self.wishes for phrase in (*wish.phrases, *wish.skill_spellings))
        return any_of(_phrase(name, phrase) for phrase in phrases)

    def _anywhere(self, wish: Wish) -> Query:
        # A posting's tags are part of its text, so a search for a tag by its own name needs no second list.
        named = {*wish.phrases, *wish.apart}
        tags = [term("skill", tag) for tag in wish.skills if words(tag) not in named]
        return any_of([*self._options("text", wish), *tags])

    def _options(self, name: str, wish: Wish, more: Sequence[Phrase] = ()) -> list[Query]:
        phrases = [phrase for phrase in dict.fromkeys([*wish.phrases, *more]) if phrase not in wish.apart]
        present = [phrase for phrase in phrases if all(self._searcher.doc_freq(name, word) for word in phrase)]
        return [*(_phrase(name, p) for p in present), *(all_of(term(name, w) for w in p) for p in wish.apart)]

    def _skill_length(self, pieces: Sequence[_Piece]) -> int:
        """How many of the first pieces name one skill together, as in `amazon web services`. At least one."""
        for length in range(min(_LONGEST_SKILL_WORDS, len(pieces)), 1, -1):
            run = pieces[:length]
            if any(p.is_exact or p.is_prefix or p.is_unwanted for p in run) or any(p.is_alternative for p in run[1:]):
                continue
            if " ".join(word for piece in run for word in piece.words) in self._names.skill_spellings:
                return length
        return 1

    def _wish(self, run: Sequence[_Piece]) -> Wish:
        piece, typed = run[0], tuple(word for piece in run for word in piece.words)
        wish = Wish([typed], apart=[typed] if len(run) > 1 else [])
        if piece.is_exact:
            return wish
        if piece.is_prefix:
            wish.phrases += [(*typed[:-1], word) for word, _ in self._completions(typed[-1])]
            return wish
        if len(typed) == 1 and typed[0] not in self._names.skill_spellings and not piece.is_unwanted:
            wish.phrases += [(word,) for word in self._meant_by(typed[0])]
        meant = self.corrections.get(typed[0]) if len(typed) == 1 else None
        if tag := self._names.skill_spellings.get(meant or " ".join(typed)):
            wish.skills.append(tag)
            if len(words(tag)) == 1 and not tag.isalpha():  # unlike `go`, `c#` cannot be an ordinary word
                wish.phrases.append(words(tag))
            spellings = {folded(tag), *self._names.spellings_of_skill[tag]}
            wish.skill_spellings += [tuple(spelling.split()) for spelling in sorted(spellings) if spelling]
        return wish

    def _completions(self, prefix: str) -> list[tuple[str, int]]:
        if len(prefix) < _SHORTEST_PREFIX:
            return []
        return self._searcher.terms_with_prefix("text", prefix, limit=_COMPLETIONS)

    def _meant_by(self, word: str) -> list[str]:
        """The singular or plural of a known word. For an unknown one, the words that it begins or is a slip for."""
        if len(word) < _SHORTEST_GUESSED - 1 or word.isdigit():
            return []
        uses = self._searcher.doc_freq("text", word)
        other_number = [word.removesuffix("s") if word.endswith("s") else f"{word}s"] * (len(word) >= _SHORTEST_GUESSED)
        if uses > self._searcher.num_docs * _RARE_SHARE:
            return other_number
        slips = _neighbours(word) if len(word) >= _SHORTEST_GUESSED else ()
        counts = dict(self._completions(word)) | {each: self._searcher.doc_freq("text", each) for each in slips}
        likely = sorted((w for w in counts if counts[w] > uses * _SLIP_RATIO), key=lambda w: (-counts[w], w))
        if likely:
            self.corrections[without_signs(word)] = without_signs(likely[0])
        return [*likely[:_COMPLETIONS], *other_number]
