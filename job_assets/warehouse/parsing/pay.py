"""The pay, whose currency the place may settle. As the last of the versioned columns, it completes their hash."""

import polars as pl

from job_assets.core.model.postings import VERSIONED
from job_assets.parsers.keys import integer_keys
from job_assets.parsers.pay.salary import pay_columns
from job_assets.warehouse.parsing import Postings, place


def columns(postings: Postings) -> pl.DataFrame:
    rows = postings.rows.with_columns(*postings.shared(place.columns))
    pay = pay_columns(rows, postings.vocabularies)
    return pay.with_columns(content_hash=integer_keys(rows.with_columns(*pay).select(VERSIONED)))
