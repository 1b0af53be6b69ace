"""A search's filters, as queries of the index."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property, lru_cache
from typing import get_args

import tantivy

from job_assets.serve.search.matching import Matching, all_of, any_of, term
from job_assets.serve.search.query import Degree, Query, QueryError
from job_assets.serve.search.schema import WORLDWIDE, schema, seconds_at

_ANY_OF = ("country", "workplace", "seniority", "employment_type", "provider", "source", "company")
_MOST_MERGED_LISTS = 16  # beyond this, as for the towns in a radius, one set of all their postings is quicker
OFFERS = ("relocation", "says_sponsors", "has_sponsored")
DEGREES: tuple[str, ...] = get_args(Degree)


@dataclass(frozen=True)
class Selection:
    """The postings that a search selects. Its query has been `understood`."""

    query: Query
    today: date
    lapsed: list[int] = field(compare=False)  # the stand-ins for days before today
    matching: Matching = field(compare=False)
    cities: list[str] = field(compare=False)  # those within its radius
    occupations: list[str] = field(compare=False)  # codes and major groups
    other_languages: list[str] = field(compare=False)  # than those that it names
    within: tantivy.Query | None = None  # a condition besides the query's

    def indexed_as(self, name: str) -> str:
        """A job in two countries, whose employer has sponsored in one of them, is a sponsored job only there."""
        return f"sponsored_{name}" if self.query.has_sponsored and name in ("country", "city") else name

    def without(self, left_out: str | None = None) -> tantivy.Query:
        return self._with(self._filters, left_out)

    def scored_by_words(self) -> tantivy.Query:
        return self._with({name: tantivy.Query.const_score_query(each, 0) for name, each in self._filters.items()})

    def _with(self, filters: dict[str, tantivy.Query], left_out: str | None = None) -> tantivy.Query:
        return all_of(
            [*self.matching.anywhere, *(each for name, each in filters.items() if name != left_out)],
            [*self.matching.unwanted, *(each for name, each in self._exclusions.items() if name != left_out)],
        )

    def _any(self, name: str, values: tuple[str, ...] | list[str]) -> tantivy.Query:
        if len(values) > _MOST_MERGED_LISTS:
            return tantivy.Query.term_set_query(schema(), self.indexed_as(name), [*values])
        return any_of(term(self.indexed_as(name), value) for value in values)

    @cached_property
    def _filters(self) -> dict[str, tantivy.Query]:
        query, today = self.query, self.today.toordinal()
        chosen = {name: getattr(query, name) for name in _ANY_OF}
        chosen |= {"city": self.cities, "occupation": self.occupations, "region": [r.lower() for r in query.region]}
        if query.country and "remote" in query.workplace:
            chosen["country"] += (WORLDWIDE,)
        filters = {name: self._any(name, values) for name, values in chosen.items() if values}
        filters |= {name: term("offers", name) for name in OFFERS if getattr(query, name)}
        if self.within:
            filters["within"] = self.within
        if query.skill:
            filters["skill"] = all_of(term("skill", tag) for tag in query.skill)
        if query.min_pay:
            filters["min_pay"] = self._paying(query.min_pay, None)
        if query.max_pay:
            filters["max_pay"] = self._paying(1, query.max_pay)
        if query.days:
            filters["days"] = between("published", seconds_at(self.today - timedelta(query.days)))
        if query.since:
            filters["since"] = between("published", seconds_at(query.since))
        if query.until:
            filters["until"] = between("published", 1, seconds_at(query.until) + 86_399)
        lapsed = [between("open_until", number, number) for number in self.lapsed]
        if query.status == "historical":
            filters["status"] = any_of([between("open_until", None, today - 1), *lapsed])
        elif query.status != "all":
            filters["status"] = all_of([between("open_until", today)], lapsed)
        return filters

    @cached_property
    def _exclusions(self) -> dict[str, tantivy.Query]:
        """These leave a job out only for what it says, so one that says nothing stays."""
        query, exclusions = self.query, {}
        if query.max_years is not None:
            exclusions["max_years"] = between("years", query.max_years + 1)
        if query.degree:
            exclusions["degree"] = self._any("degree", DEGREES[DEGREES.index(query.degree) + 1 :])
        if query.language:
            exclusions["language"] = self._any("language", self.other_languages)
        if query.hide_no_sponsorship:
            exclusions["hide_no_sponsorship"] = term("offers", "no_sponsorship")
        if query.exclude_company:
            exclusions["exclude_company"] = self._any("company", query.exclude_company)
        return exclusions

    def _paying(self, least: int, most: int | None) -> tantivy.Query:
        """Pay in the query's own currency is compared as it stands, so that no rate moves it across the line."""
        if self.query.currency == "USD":
            return between("pay", least, most)
        in_it = term("currency", self.query.currency)
        options = [all_of([in_it, between("own_pay", least, most)])]
        if rate := _dollars_per(self.query.currency, self.today):
            converted = between("pay", max(round(least * rate), 1), most and round(most * rate))
            options.append(all_of([converted], [in_it]))
        return any_of(options)


@lru_cache(maxsize=64)
def _dollars_per(currency: str, day: date) -> float | None:
    import polars as pl
    import pycountry

    from job_assets.parsers.pay.exchange import usd_rates

    if not pycountry.currencies.get(alpha_3=currency):
        raise QueryError(f"No currency is known as {currency!r}. Give its ISO code, such as EUR.")
    rate: float | None = usd_rates(pl.Series([currency]), pl.Series([day])).item()
    return rate


def between(name: str, low: int | None, high: int | None = None) -> tantivy.Query:
    return tantivy.Query.range_query(schema(), name, tantivy.FieldType.Unsigned, low, high)
