"""Feeds the classification of occupations with the postings that are new or have changed."""

import duckdb
import polars as pl

from job_assets.parsers.occupation.codes import built_in_occupations
from job_assets.parsers.occupation.occupation import INPUTS, occupation_columns
from job_assets.parsers.vocabulary import Vocabularies


def built_in(_: duckdb.DuckDBPyConnection, __: Vocabularies) -> pl.DataFrame:
    return built_in_occupations()


def of_postings(connection: duckdb.DuckDBPyConnection, vocabularies: Vocabularies) -> pl.DataFrame:
    inputs = ", ".join(INPUTS)
    connection.execute(
        f"CREATE VIEW asked AS SELECT id, {inputs}, (hash({inputs}) >> 1)::BIGINT AS digest FROM job_vacancies"
    )
    new = connection.sql(f"SELECT DISTINCT digest, {inputs} FROM asked ANTI JOIN earlier USING (digest)").pl()
    return occupation_columns(new, vocabularies).with_columns(new["digest"])
