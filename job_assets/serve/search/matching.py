"""Reads the words of a search. Any text is valid: what is not syntax is words, and what is not a word is ignored."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tantivy import Occur, Query

from job_assets.serve.search.guessing import Guesser
from job_assets.serve.search.names import Names, name_key
from job_assets.serve.search.query import MAX_TEXT_CHARACTERS
from job_assets.serve.search.schema import schema
from job_assets.serve.search.words import without_signs, words

MAX_WORDS = 32
_PIECE = re.compile(r'(?P<minus>(?<!\S)-)?(?:["“”„](?P<phrase>[^"“”„]*)["“”„]?|(?P<bare>[^\s"“”„,;/]+))')
_LONGEST_SKILL_WORDS = 4
_GUESS_WEIGHT = 0.7
_FILLERS = {"job", "jobs", "jobb", "in", "i", "at", "near", "for", "with", "of", "the", "and"}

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

    @property
    def is_filler(self) -> bool:
        """As in `python jobs in Berlin`."""
        return " ".join(self.words) in _FILLERS and not (self.is_exact or self.is_prefix or self.is_unwanted)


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


class Matching:
    """The words of one search, as queries of the index."""

    def __init__(self, text: str, guesser: Guesser, names: Names, corrects: bool = True) -> None:
        self._guesser, self._names, self._corrects = guesser, names, corrects
        self.wishes: list[Wish] = []
        self.unwanted: list[Query] = []
        self.corrections: dict[str, str] = {}
        pieces = list(_pieces(text))
        if not pieces and text.strip(" *"):  # signs alone find nothing, rather than everything
            self.wishes.append(Wish([]))
        has_substance = not all(piece.is_filler for piece in pieces)
        while pieces:
            taken = self._skill_length(pieces)
            first, wish = pieces[0], self._wish(pieces[:taken])
            del pieces[:taken]
            if first.is_filler and taken == 1 and has_substance:
                continue
            if first.is_unwanted:
                self.unwanted.append(self._anywhere(wish))
            elif first.is_alternative and self.wishes:
                for name, values in vars(wish).items():
                    getattr(self.wishes[-1], name).extend(values)
            else:
                self.wishes.append(wish)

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
        rarities = {phrase: rarity for phrase in phrases if (rarity := self._rarity(name, phrase))}
        # BM25 favours rare words, but a rare plural or alias is no better a match than what was typed.
        least = min(rarities.values(), default=0)
        weights = {p: least / rarity * (1 if p == wish.phrases[0] else _GUESS_WEIGHT) for p, rarity in rarities.items()}
        whole = (Query.boost_query(_phrase(name, phrase), weight) for phrase, weight in weights.items())
        return [*whole, *(all_of(term(name, word) for word in phrase) for phrase in wish.apart)]

    def _rarity(self, name: str, phrase: Phrase) -> float:
        """BM25's inverse document frequency, or zero if the phrase cannot occur."""
        searcher = self._guesser.searcher
        uses = [searcher.doc_freq(name, word) for word in phrase]
        # Deleted documents still count as uses.
        return sum(math.log1p((max(searcher.num_docs - n, 0) + 0.5) / (n + 0.5)) for n in uses) if all(uses) else 0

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
            wish.phrases += [(*typed[:-1], word) for word in self._guesser.completions(typed[-1])]
            return wish
        name = " ".join(typed)
        if len(typed) == 1 and not piece.is_unwanted and name not in self._names.skill_spellings:
            places = [] if self._guesser.is_common_in_titles(name) else self._names.places_also_called(name)
            wish.phrases += map(words, places)
            is_meant = places or name in self._names.sponsor_words or not self._corrects
            likely, forms = [] if is_meant else self._guesser.corrections(name), self._guesser.forms(name)
            wish.phrases += [(word,) for word in (*likely, *forms)]
            if likely and likely[0] not in forms:
                self.corrections[without_signs(name)] = without_signs(likely[0])
                name = likely[0]
        if tag := self._names.skill_spellings.get(name):
            wish.skills.append(tag)
            wish.phrases += [(word,) for word in self._guesser.doers(name) if not piece.is_unwanted]
            if len(words(tag)) == 1 and not tag.isalpha():  # unlike `go`, `c#` cannot be an ordinary word
                wish.phrases.append(words(tag))
            spellings = {name_key(tag), *self._names.spellings_of_skill[tag]}
            wish.skill_spellings += [tuple(spelling.split()) for spelling in sorted(spellings) if spelling]
        return wish
