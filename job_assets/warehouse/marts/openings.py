"""Feeds the grouping of duplicates with the postings, a few pools of employers at a time."""

from collections.abc import Iterator

import duckdb
import polars as pl

from job_assets.core.model.openings import VACANCY_OPENINGS
from job_assets.parsers.duplicates.openings import group_openings
from job_assets.parsers.vocabulary import Vocabularies

POSTINGS_AT_ONCE = 1_200_000
_TEXTS_AT_ONCE = 10_000


def grouped(connection: duckdb.DuckDBPyConnection, vocabularies: Vocabularies) -> duckdb.DuckDBPyRelation:
    def read_descriptions(ids: pl.Series) -> Iterator[pl.DataFrame]:
        connection.register("candidates", ids.to_frame("id"))
        query = "SELECT id, description FROM job_vacancies SEMI JOIN candidates USING (id)"
        return map(pl.DataFrame, connection.sql(query).to_arrow_reader(_TEXTS_AT_ONCE))

    connection.execute(f"""
        {VACANCY_OPENINGS.scripts["shared"]};
        CREATE TABLE parts AS SELECT *, sum(postings) OVER (ORDER BY pool) // {POSTINGS_AT_ONCE} AS part FROM pools;
        CREATE TABLE found (vacancy_id VARCHAR, opening_id VARCHAR, pool VARCHAR)
    """)
    for (part,) in connection.execute("SELECT DISTINCT part FROM parts").fetchall():
        of_part = (
            f"job_vacancies AS v JOIN parts AS p ON v.company_id IS NOT DISTINCT FROM p.company_id AND part = {part}"
        )
        postings = connection.sql(f"""
            SELECT id, board, requisition_id, v.company_id, is_agency, title, location, country_code, pool,
                [place.id FOR place IN places] AS location_ids, coalesce(published_on, first_seen_on) AS posted_on
            FROM {of_part}
        """).pl()
        locations = connection.sql(
            f"SELECT DISTINCT * FROM (SELECT unnest(places, recursive := true) FROM {of_part})"
        ).pl()
        some = group_openings(postings, locations, read_descriptions, vocabularies).with_columns(postings["pool"])
        connection.register("of_part", some).execute("INSERT INTO found FROM of_part").unregister("of_part")
        del postings, some
    return connection.table("found")
