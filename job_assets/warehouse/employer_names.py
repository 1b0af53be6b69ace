"""Which companies a typed name means, for the filters of search and of the reports."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

import polars as pl

from job_assets.core.model.declaration import Table
from job_assets.core.model.openings import OPENINGS
from job_assets.core.model.sponsorship import EMPLOYER_LINKS
from job_assets.ingest.overrides import vocabularies_of
from job_assets.parsers.company.company import explain
from job_assets.parsers.employer.links import listed_links
from job_assets.parsers.vocabulary import Vocabularies
from job_assets.warehouse.report_filters import exactly
from job_assets.warehouse.snapshot import Snapshot

# Where a name stands in an id: as all of it, as its first words, or as any of its words.
_FITS = ("^{}$", "^{}(-|$)", "(^|-){}(-|$)")


def id_pattern(typed: str, ids: pl.Series, vocabularies: Vocabularies, links: pl.DataFrame | None = None) -> str:
    """Matches those of `ids` that fit the name best, so `Apple` is not also Apple Hospitality while Apple is there.

    Filings give `links`, with `company_id` and `legal_company_id`, since a brand files under its legal entities.
    """

    @cache
    def key_of(name: str) -> str:
        return name if name in ids else explain(name, vocabularies)["id"] or name

    def found(name: str) -> Iterator[str]:
        return (pattern for pattern in _candidates(name, key_of(name), links) if ids.str.contains(pattern).any())

    parts = [part.strip() for part in typed.split(",") if part.strip()]
    best = next(found(typed), None)
    # The comma of "Acme, Inc." separates nothing.
    if best is None and parts[1:] and key_of(parts[0]) != key_of(typed):
        best = "|".join(filter(None, (next(found(part), None) for part in parts)))
    return best or exactly([key_of(typed)])


def _candidates(name: str, key: str, links: pl.DataFrame | None) -> list[str]:
    # "JPMorgan" is "J.P. Morgan".
    letters = "-?".join(map(re.escape, key.replace("-", "") or key))
    whole, *wider = (fit.format(letters) for fit in _FITS)
    if links is None:
        return [*([exactly([key])] if name == key else []), whole, *wider]
    entities = links.filter(pl.col("company_id").str.contains(whole))["legal_company_id"]
    return [f"{whole}|{exactly([key, *entities])}", *wider, letters]


@lru_cache(maxsize=64)  # each of a dashboard's reports asks
def id_pattern_in(snapshot: Snapshot, table: Table, names: Sequence[str]) -> str:
    vocabularies, links = vocabularies_of(snapshot.lake.home), None
    with snapshot.connect([table] if table is OPENINGS else [table, EMPLOYER_LINKS]) as connection:
        ids = connection.sql(f"SELECT DISTINCT company_id FROM {table.name}").pl().to_series().drop_nulls()
        if table is not OPENINGS:
            made = connection.sql("SELECT company_id, legal_company_id FROM employer_links").pl()
            links = pl.concat([made, listed_links(vocabularies).filter("is_linked").select(made.columns)])
    return "|".join(id_pattern(name, ids, vocabularies, links) for name in names)
