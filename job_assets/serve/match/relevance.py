"""A profile as queries of the index: which jobs are in its line of work, and how close each is."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

import tantivy
from tantivy import Occur, Query

from job_assets.serve.match.profile import Profile, Role
from job_assets.serve.search.matching import all_of, any_of, term
from job_assets.serve.search.words import words

# The most that each kind of evidence adds.
_OCCUPATION, _TITLE, _SKILLS, _SKILL_IN_TITLE, _TEXT = 1.0, 1.0, 2.0, 0.3, 1.5
_MOST_SKILLS, _MOST_WORDS, _MOST_TITLE_SKILLS = 40, 30, 8
_COMMON_SHARE = 0.2  # of all postings. A word in more says little, and is slow to score.
_RAREST_SHARE = 0.002  # a word that is rarer still is no better evidence
_UNSAID = 15  # the weight of what any CV leaves out, so that sharing its only two skills is no perfect match
_SHARED_SKILLS = 4  # that bring in a job from another occupation
_NOT_THE_WORK = re.compile(r"senior|sr|junior|jr|lead|staff|principal|intern|of|and|the|i+|iv|\d+|.")


class Relevance:
    def __init__(self, profile: Profile, searcher: tantivy.Searcher) -> None:
        self._profile, self._searcher = profile, searcher
        said = Counter(words(profile.text))
        # A skill that a CV keeps coming back to is what its owner does.
        stress = {
            tag: 1 + math.log(max(min(map(said.__getitem__, words(tag)), default=1), 1)) for tag in profile.skills
        }
        self._skills = self._shares("skill", stress, _MOST_SKILLS, _UNSAID)
        self._words = self._shares("text", self._telling(said), _MOST_WORDS, _UNSAID)

    @cached_property
    def same_title(self) -> Query:
        titles = filter(None, map(_title_words, self._profile.roles))
        return any_of(all_of(term("title", word) for word in named) for named in titles)

    @cached_property
    def same_work(self) -> Query:
        """Jobs with the occupation or title of a role."""
        codes = (role.occupation_code for role in self._profile.roles)
        return any_of([*(term("occupation", code) for code in codes if code), self.same_title])

    @cached_property
    def candidates(self) -> Query:
        """Those, and jobs with several of the skills."""
        roles = self._profile.roles
        skills = [(Occur.Should, term("skill", tag)) for tag in self._skills]
        least = max(_SHARED_SKILLS, len(skills) // 3) if roles else math.ceil(len(skills) / 4)
        return any_of([self.same_work, *([Query.boolean_query(skills, least)] if len(skills) >= least > 0 else [])])

    @cached_property
    def closeness(self) -> Query:
        roles = self._profile.roles
        occupations = [_worth(term("occupation", r.occupation_code), r.weight) for r in roles if r.occupation_code]
        titles = [Query.boost_query(any_of(self._in_title(role)), role.weight) for role in roles]
        stressed = [tag for tag in self._skills if words(tag)][:_MOST_TITLE_SKILLS]
        in_title = [_worth(all_of(term("title", word) for word in words(tag)), 1) for tag in stressed]
        # BM25 multiplies by a word's rarity, which its share holds already.
        text = (
            Query.boost_query(term("text", w), share / self._rarity("text", w, 0)) for w, share in self._words.items()
        )
        parts = (
            (Query.disjunction_max_query(occupations), _OCCUPATION),
            (Query.disjunction_max_query(titles), _TITLE),
            (any_of(_worth(term("skill", tag), share) for tag, share in self._skills.items()), _SKILLS),
            (Query.disjunction_max_query(in_title), _SKILL_IN_TITLE),
            (any_of(text), _TEXT),
        )
        return any_of(Query.boost_query(query, weight) for query, weight in parts)

    def _in_title(self, role: Role) -> Iterator[Query]:
        shares = self._shares("title", dict.fromkeys(_title_words(role), 1.0), _MOST_WORDS)
        return (_worth(term("title", word), share) for word, share in shares.items())

    def _telling(self, said: Counter[str]) -> dict[str, float]:
        most = max(self._searcher.num_docs * _COMMON_SHARE, 100)
        return {
            word: 1 + math.log(count)
            for word, count in said.items()
            if word.isalpha() and self._searcher.doc_freq("text", word) <= most
        }

    def _shares(self, field: str, stress: Mapping[str, float], most: int, unsaid: float = 0) -> dict[str, float]:
        """The weightiest of the values that the index holds, in order, with weights that add up to one at most."""
        weights = {value: times * self._rarity(field, value, _RAREST_SHARE) for value, times in stress.items()}
        kept = sorted(filter(weights.get, weights), key=lambda value: (-weights[value], value))[:most]
        total = unsaid + sum(weights[value] for value in kept)
        return {value: weights[value] / total for value in kept}

    def _rarity(self, field: str, value: str, floor: float) -> float:
        uses, postings = self._searcher.doc_freq(field, value), self._searcher.num_docs
        return math.log1p(postings / max(uses, postings * floor)) if uses and postings else 0


def _title_words(role: Role) -> Iterable[str]:
    return [word for word in words(role.title) if not _NOT_THE_WORK.fullmatch(word)]


def _worth(query: Query, score: float) -> Query:
    return Query.const_score_query(query, score)
