"""Feeds the star's postings to the grouping of duplicates."""

from collections.abc import Iterator

import duckdb
import polars as pl

from job_assets.normalize.openings import group_openings
from job_assets.normalize.vocabulary import Vocabularies

_TEXTS_AT_ONCE = 10_000


def grouped(connection: duckdb.DuckDBPyConnection, vocabularies: Vocabularies) -> pl.DataFrame:
    def read_descriptions(ids: pl.Series) -> Iterator[pl.DataFrame]:
        connection.register("candidates", ids.to_frame("id"))
        query = "SELECT id, description FROM job_vacancies SEMI JOIN candidates USING (id)"
        return map(pl.DataFrame, connection.sql(query).to_arrow_reader(_TEXTS_AT_ONCE))

    postings = connection.sql("""
        SELECT id, provider_id, board, requisition_id, company_id, title, country_code,
            [place.id FOR place IN places] AS location_ids, coalesce(published_on, first_seen_on) AS posted_on
        FROM job_vacancies
    """).pl()
    return group_openings(postings, read_descriptions, vocabularies)
