"""The survey's roles for each title in the star."""

import duckdb
import polars as pl

from job_assets.parsers.developer_roles.developer_roles import roles_named
from job_assets.parsers.vocabulary import Vocabularies


def of_titles(connection: duckdb.DuckDBPyConnection, vocabularies: Vocabularies) -> pl.DataFrame:
    titles: pl.DataFrame = connection.sql("SELECT DISTINCT title FROM job_vacancies").pl()
    return titles.with_columns(roles=roles_named(titles["title"], vocabularies))
