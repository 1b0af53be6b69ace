"""What the sources declare of their providers."""

from dataclasses import asdict

import duckdb
import polars as pl

from job_assets.ingest.registry import sources
from job_assets.parsers.vocabulary import Vocabularies


def declared(_: duckdb.DuckDBPyConnection, __: Vocabularies) -> pl.DataFrame:
    found = {p for source in sources().values() for p in (source.provider, *source.other_providers) if p}
    return pl.DataFrame(list(map(asdict, found)), schema_overrides={"url": pl.String, "attribution": pl.String})
