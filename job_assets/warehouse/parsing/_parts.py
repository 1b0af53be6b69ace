"""The parts of each description, which several steps read."""

import polars as pl

from job_assets.parsers.parts.parts import parts_of
from job_assets.parsers.parts.statements import Statements, statements_in
from job_assets.warehouse.parsing import Postings


def parts(postings: Postings) -> pl.DataFrame:
    return parts_of(postings.rows["description"])


def statements(postings: Postings) -> Statements:
    return statements_in(postings.shared(parts), postings.rows.height, postings.vocabularies)
