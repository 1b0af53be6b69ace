"""The skills."""

import polars as pl

from job_assets.parsers.skills.skills import tag_columns
from job_assets.warehouse.parsing import Postings
from job_assets.warehouse.parsing._parts import parts


def columns(postings: Postings) -> pl.DataFrame:
    return tag_columns(postings.rows, postings.shared(parts), postings.vocabularies)
