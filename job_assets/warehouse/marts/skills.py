"""What the vocabulary knows about each skill."""

import duckdb
import polars as pl

from job_assets.parsers.skills.skills import categories
from job_assets.parsers.vocabulary import Vocabularies


def named(_: duckdb.DuckDBPyConnection, vocabularies: Vocabularies) -> pl.DataFrame:
    return categories(vocabularies)
