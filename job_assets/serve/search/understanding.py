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
        return [typed] if searcher.doc_freq("company", typed) else _company_ids(typed, searcher, home)

    readers: dict[str, Callable[[str], Iterable[str]]] = {
        "skill": lambda typed: [names.skill(typed)],
        "country": lambda typed: names.countries(typed, home),
        "region": lambda typed: _regions(typed, searcher),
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


def _regions(typed: str, searcher: tantivy.Searcher) -> list[str]:
    if searcher.doc_freq("region", typed.lower()):
        return [typed]
    from job_assets.warehouse.report_filters import region_names

    return region_names(typed)


def _source(typed: str, searcher: tantivy.Searcher) -> str:
    name = typed.lower().replace("-", "_")
    if not searcher.doc_freq("source", name):
        from job_assets.ingest.registry import sources

        if name not in sources():
            raise QueryError(f"No source is known as {typed!r}. Give one of: {', '.join(sorted(sources()))}.")
    return name


def _company_ids(typed: str, searcher: tantivy.Searcher, home: Home) -> list[str]:
    """An employer that has no job yet is kept, for a saved search."""
    import polars as pl

    from job_assets.ingest.overrides import vocabularies_of
    from job_assets.parsers.company.company import explain
    from job_assets.warehouse.employer_names import id_pattern

    counted = searcher.terms_with_prefix("company", "", tantivy.Query.all_query())
    ids, vocabularies = pl.Series([key for key, jobs in counted if jobs], dtype=pl.String), vocabularies_of(home)
    found = ids.filter(ids.str.contains(id_pattern(typed, ids, vocabularies))).sort()
    if len(found) > MAX_VALUES:
        raise QueryError(f"{len(found):,} employers have {typed!r} in their name. Give more of it.")
    return found.to_list() or [explain(typed, vocabularies)["id"] or typed]
