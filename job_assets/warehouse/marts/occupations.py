"""Feeds the star's titles and filings to the classification of occupations."""

import duckdb
import polars as pl

from job_assets.parsers.occupation.occupation import built_in_occupations, classify_titles
from job_assets.parsers.vocabulary import Vocabularies


def built_in(_: duckdb.DuckDBPyConnection, __: Vocabularies) -> pl.DataFrame:
    return built_in_occupations()


def of_titles(connection: duckdb.DuckDBPyConnection, vocabularies: Vocabularies) -> pl.DataFrame:
    titles = connection.sql("SELECT DISTINCT title FROM job_vacancies").pl()["title"]
    filed = connection.sql("""
        SELECT job_title, current_occupation_code AS occupation_code, count(*) AS filings
        FROM visa_filings
        WHERE starts_with(status, 'certified')
        GROUP BY ALL
    """).pl()
    return classify_titles(titles, filed, vocabularies)
