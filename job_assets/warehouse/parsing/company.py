"""The employer."""

import polars as pl

from job_assets.parsers.company.company import company_columns
from job_assets.parsers.duplicates.agencies import is_agency_ad
from job_assets.warehouse.parsing import Postings


def columns(postings: Postings) -> pl.DataFrame:
    rows = postings.rows
    return rows.select(
        *company_columns(rows["company_name"], postings.vocabularies).select("company_id", "company_name"),
        is_agency_ad=is_agency_ad(pl.col("company_name"), pl.col("sector"), pl.col("description")),
    )
