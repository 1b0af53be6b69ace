"""A search's filters, as queries of the index."""

from datetime import date, timedelta

import msgspec
import tantivy

from job_assets.home import Home
from job_assets.search.matching import all_of, any_of, term
from job_assets.search.names import Names
from job_assets.search.query import Query
from job_assets.search.schema import schema, seconds_at

ANY_OF = ("country", "workplace", "seniority", "employment_type", "provider", "company")
OFFERS = ("relocation", "says_sponsors", "has_sponsored")


def between(name: str, low: int | None, high: int | None = None) -> tantivy.Query:
    return tantivy.Query.range_query(schema(), name, tantivy.FieldType.Unsigned, low, high)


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
    from job_assets.normalize.company import explain
    from job_assets.recipes import vocabularies_of

    return explain(name, vocabularies_of(home))["id"] or name


def filters_of(query: Query, names: Names, home: Home, today: date) -> dict[str, tantivy.Query]:
    """By the name of the filter. The status is not among them."""
    filters = {name: any_of(term(name, v) for v in values) for name in ANY_OF if (values := getattr(query, name))}
    filters |= {name: term("offers", name) for name in OFFERS if getattr(query, name)}
    if query.skill:
        filters["skill"] = all_of(term("skill", tag) for tag in query.skill)
    if query.city:
        nearby = names.within(names.city(query.city, home), query.radius_km) if query.radius_km else []
        filters["city"] = tantivy.Query.term_set_query(schema(), "city", [query.city, *nearby])
    if query.min_pay:
        filters["min_pay"] = between("pay", query.min_pay)
    if query.max_pay:
        filters["max_pay"] = between("pay", 1, query.max_pay)
    if query.days:
        filters["days"] = between("published", seconds_at(today - timedelta(query.days)))
    if query.since:
        filters["since"] = between("published", seconds_at(query.since))
    return filters
