"""Reads the values of filters as people type them."""

from collections.abc import Callable, Iterable

import msgspec
import tantivy

from job_assets.core.home import Home
from job_assets.serve.search.names import Names
from job_assets.serve.search.query import MAX_VALUES, Query, QueryError, listed


def understood(query: Query, searcher: tantivy.Searcher, names: Names, home: Home) -> Query:
    """With the names that the index uses."""

    def companies(typed: str) -> list[str]:
        def known(name: str) -> str:
            return name if searcher.doc_freq("company", name) else _company_id(name, home)

        whole = known(typed)
        parts = [] if searcher.doc_freq("company", whole) else [*map(known, listed(typed))]
        return parts if any(searcher.doc_freq("company", part) for part in parts) else [whole]

    readers: dict[str, Callable[[str], Iterable[str]]] = {
        "skill": lambda typed: [names.skill(typed)],
        "country": lambda typed: names.countries(typed, home),
        "region": lambda typed: [_region(typed, searcher)],
        "city": lambda typed: [city.key for city in names.cities_named(typed, home)],
        "occupation": lambda typed: listed(typed) if typed[0].isdigit() else [typed],
        "language": lambda typed: [names.language(typed)],
        "provider": lambda typed: [typed.lower()],
        "source": lambda typed: [_source(typed, searcher)],
        "company": companies,
        "exclude_company": companies,
    }
    values = {
        name: tuple(dict.fromkeys(value for typed in getattr(query, name) for value in read(typed)))
        for name, read in readers.items()
    }
    if crowded := next((name for name, each in values.items() if len(each) > MAX_VALUES), None):
        raise QueryError(f"Give `{crowded}` at most {MAX_VALUES} values.")
    return msgspec.structs.replace(query, currency=query.currency.upper(), **values)


def _region(typed: str, searcher: tantivy.Searcher) -> str:
    """Its name, where a code such as CA was typed."""
    if searcher.doc_freq("region", typed.lower()):
        return typed
    from job_assets.parsers.vocabulary import BUILT_IN

    regions = BUILT_IN.rows("regions").select("country_code", "code", "name").rows()
    named = {country: name for country, code, name in regions if code == typed.upper()}
    return str(named.get("US") or next(iter(named.values()), typed))


def _source(typed: str, searcher: tantivy.Searcher) -> str:
    name = typed.lower().replace("-", "_")
    if not searcher.doc_freq("source", name):
        from job_assets.ingest.registry import sources

        if name not in sources():
            raise QueryError(f"No source is known as {typed!r}. Give one of: {', '.join(sorted(sources()))}.")
    return name


def _company_id(name: str, home: Home) -> str:
    from job_assets.ingest.overrides import vocabularies_of
    from job_assets.parsers.company.company import explain

    return explain(name, vocabularies_of(home))["id"] or name
