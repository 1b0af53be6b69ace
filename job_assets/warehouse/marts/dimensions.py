"""What the code and the vocabularies know about the rows of a dimension."""

from dataclasses import asdict

import duckdb
import polars as pl

from job_assets.ingest.registry import sources
from job_assets.parsers.skills.skills import categories
from job_assets.parsers.vocabulary import Vocabularies


def skills(_: duckdb.DuckDBPyConnection, vocabularies: Vocabularies) -> pl.DataFrame:
    return categories(vocabularies)


def providers(_: duckdb.DuckDBPyConnection, __: Vocabularies) -> pl.DataFrame:
    declared = {p for source in sources().values() for p in (source.provider, *source.other_providers) if p}
    return pl.DataFrame(list(map(asdict, declared)), schema_overrides={"url": pl.String, "attribution": pl.String})
