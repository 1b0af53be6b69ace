"""Feeds the classification of occupations with the postings."""

import duckdb
import polars as pl

from job_assets.parsers.occupation.codes import built_in_occupations
from job_assets.parsers.occupation.occupation import INPUTS, occupation_columns
from job_assets.parsers.vocabulary import Vocabularies


def built_in(_: duckdb.DuckDBPyConnection, __: Vocabularies) -> pl.DataFrame:
    return built_in_occupations()


def of_postings(connection: duckdb.DuckDBPyConnection, vocabularies: Vocabularies) -> pl.DataFrame:
    postings: pl.DataFrame = connection.sql(f"SELECT id AS vacancy_id, {', '.join(INPUTS)} FROM job_vacancies").pl()
    distinct = postings.select(INPUTS).unique()
    found = distinct.select(pl.struct(INPUTS).alias("asked")).hstack(occupation_columns(distinct, vocabularies))
    return postings.select("vacancy_id", asked=pl.struct(INPUTS)).join(found.drop_nulls("occupation_code"), on="asked")
