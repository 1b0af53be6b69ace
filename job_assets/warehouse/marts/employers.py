"""Feeds the star's employers to the linking of brands and legal entities."""

import duckdb
import polars as pl

from job_assets.core.contracts import conformed
from job_assets.core.model.sponsorship import EMPLOYER_MATCHES
from job_assets.parsers.employer.evidence import weighed
from job_assets.parsers.employer.links import link_employers
from job_assets.parsers.vocabulary import Vocabularies


def legal_entities(connection: duckdb.DuckDBPyConnection) -> pl.DataFrame:
    entities: pl.DataFrame = connection.sql("""
        SELECT company_id, company_name AS name, trading_name, count(*) AS records
        FROM (
            SELECT company_id, company_name, trading_name FROM visa_filings
            UNION ALL
            SELECT company_id, company_name, trading_name FROM green_card_filings
            UNION ALL
            SELECT company_id, company_name, trading_name FROM sponsor_records
        )
        GROUP BY ALL
    """).pl()
    return entities


def matched(connection: duckdb.DuckDBPyConnection, vocabularies: Vocabularies) -> pl.DataFrame:
    entities = legal_entities(connection)
    if entities.is_empty():
        return conformed(pl.DataFrame(), EMPLOYER_MATCHES).clear()
    brands = connection.sql("SELECT DISTINCT company_id, company_name AS name FROM job_vacancies").pl()
    matches = link_employers(brands, entities, vocabularies)
    connection.register("uncertain", matches.filter(~pl.col("is_certain")))
    brand_traits, entity_traits = (
        connection.sql(EMPLOYER_MATCHES.scripts[side]).pl() for side in ("brands", "entities")
    )
    return weighed(matches, brand_traits, entity_traits, vocabularies)
