"""Years of experience, degree, languages and clearance."""

import polars as pl

from job_assets.parsers.requirements.requirements import requirement_columns
from job_assets.warehouse.parsing import Postings
from job_assets.warehouse.parsing._parts import statements


def columns(postings: Postings) -> pl.DataFrame:
    return requirement_columns(postings.shared(statements))
