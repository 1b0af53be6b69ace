"""Feeds the grouping of duplicates with the postings of each employer that has changed."""

from collections.abc import Iterator

import duckdb
import polars as pl

from job_assets.core.sql_files import SQL
from job_assets.parsers.duplicates.openings import group_openings
from job_assets.parsers.vocabulary import Vocabularies

POSTINGS_AT_ONCE = 1_200_000
_TEXTS_AT_ONCE = 10_000


def grouped(connection: duckdb.DuckDBPyConnection, vocabularies: Vocabularies) -> duckdb.DuckDBPyRelation:
    def read_descriptions(ids: pl.Series) -> Iterator[pl.DataFrame]:
        connection.register("candidates", ids.to_frame("id"))
        query = "SELECT id, description FROM job_vacancies SEMI JOIN candidates USING (id)"
        return map(pl.DataFrame, connection.sql(query).to_arrow_reader(_TEXTS_AT_ONCE))

    employers = (SQL / "marts/vacancy_openings.employers.sql").read_text(encoding="utf-8")
    connection.execute(f"CREATE TABLE employers AS {employers}", {"postings_at_once": POSTINGS_AT_ONCE})
    connection.execute(
        "CREATE TABLE openings AS SELECT vacancy_id, opening_id, digest FROM earlier SEMI JOIN employers USING (digest)"
    )
    locations = connection.table("locations").pl()
    for (part,) in connection.execute("SELECT DISTINCT part FROM employers WHERE part IS NOT NULL").fetchall():
        postings = connection.sql(f"""
            SELECT id, board, requisition_id, v.company_id, is_agency, title, location, country_code, digest,
                [place.id FOR place IN places] AS location_ids, coalesce(published_on, first_seen_on) AS posted_on
            FROM job_vacancies AS v
            JOIN employers AS e ON v.company_id IS NOT DISTINCT FROM e.company_id AND part = {part}
        """).pl()
        found = group_openings(postings, locations, read_descriptions, vocabularies).with_columns(postings["digest"])
        connection.register("found", found).execute("INSERT INTO openings FROM found").unregister("found")
        del postings, found
    return connection.table("openings")
