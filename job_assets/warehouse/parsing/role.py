"""The level and the kind of contract."""

import polars as pl

from job_assets.parsers.role.role import role_columns
from job_assets.warehouse.parsing import Postings


def columns(postings: Postings) -> pl.DataFrame:
    return role_columns(postings.rows.select("title", "seniority", "employment_type"), postings.vocabularies)
