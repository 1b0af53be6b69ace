"""A search's filters, as queries of the index."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property

import msgspec
import tantivy

from job_assets.core.home import Home
from job_assets.serve.search.matching import Matching, all_of, any_of, term
from job_assets.serve.search.names import Names
from job_assets.serve.search.query import Query
from job_assets.serve.search.schema import schema, seconds_at

_ANY_OF = ("country", "workplace", "seniority", "employment_type", "provider", "company")
OFFERS = ("relocation", "says_sponsors", "has_sponsored")


def understood(query: Query, searcher: tantivy.Searcher, names: Names, home: Home) -> Query:
    """With the names that the index uses."""
    return msgspec.structs.replace(
        query,
        skill=tuple(dict.fromkeys(map(names.skill, query.skill))),
        country=tuple(dict.fromkeys(names.country(typed, home) for typed in query.country)),
        city=query.city and names.city(query.city, home).key,
        provider=tuple(dict.fromkeys(map(str.lower, query.provider))),
        company=tuple(c if searcher.doc_freq("company", c) else _company_id(c, home) for c in query.company),
    )


def _company_id(name: str, home: Home) -> str:
    from job_assets.ingest.overrides import vocabularies_of
    from job_assets.parsers.company.company import explain

    return explain(name, vocabularies_of(home))["id"] or name


@dataclass(frozen=True)
class Selection:
    """The postings that a search selects. Its query has been `understood`."""

    query: Query
    today: date
    matching: Matching = field(compare=False)
    cities: list[str] = field(compare=False)  # those within its radius

    def indexed_as(self, name: str) -> str:
        """A job in two countries, whose employer has sponsored in one of them, is a sponsored job only there."""
        return f"sponsored_{name}" if self.query.has_sponsored and name in ("country", "city") else name

    def without(self, left_out: str | None = None) -> tantivy.Query:
        filters = (each for name, each in self._filters.items() if name != left_out)
        return all_of([*self.matching.anywhere, *filters], self.matching.unwanted)

    def scored_by_words(self) -> tantivy.Query:
        filters = (tantivy.Query.const_score_query(each, 0) for each in self._filters.values())
        return all_of([*self.matching.anywhere, *filters], self.matching.unwanted)

    @cached_property
    def _filters(self) -> dict[str, tantivy.Query]:
        query, today = self.query, self.today.toordinal()
        chosen = {name: getattr(query, name) for name in _ANY_OF} | {"city": self.cities}
        filters = {
            name: any_of(term(self.indexed_as(name), v) for v in values) for name, values in chosen.items() if values
        }
        filters |= {name: term("offers", name) for name in OFFERS if getattr(query, name)}
        if query.skill:
            filters["skill"] = all_of(term("skill", tag) for tag in query.skill)
        if query.min_pay:
            filters["min_pay"] = _between("pay", query.min_pay)
        if query.max_pay:
            filters["max_pay"] = _between("pay", 1, query.max_pay)
        if query.days:
            filters["days"] = _between("published", seconds_at(self.today - timedelta(query.days)))
        if query.since:
            filters["since"] = _between("published", seconds_at(query.since))
        if query.status == "historical":
            filters["status"] = _between("open_until", None, today - 1)
        elif query.status != "all":
            filters["status"] = _between("open_until", today)
        return filters


def _between(name: str, low: int | None, high: int | None = None) -> tantivy.Query:
    return tantivy.Query.range_query(schema(), name, tantivy.FieldType.Unsigned, low, high)
