"""What a posting requires of the applicant: experience, a degree, languages and a security clearance."""

from typing import Any

import polars as pl

from job_assets.parsers.parts.statements import Statements, statements_of
from job_assets.parsers.requirements.clauses import demanded
from job_assets.parsers.requirements.clearance import clearance_columns
from job_assets.parsers.requirements.degree import degree_columns
from job_assets.parsers.requirements.experience import experience_columns
from job_assets.parsers.requirements.languages import language_columns
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies


def requirement_columns(statements: Statements) -> pl.DataFrame:
    """Each requirement and its evidence, for each posting."""
    readers = (experience_columns, degree_columns, language_columns, clearance_columns)
    demands = demanded(statements)
    return pl.DataFrame([column for read in readers for column in read(demands)])


def explain(line: str, vocabularies: Vocabularies = BUILT_IN) -> dict[str, Any]:
    """What one text requires."""
    return requirement_columns(statements_of(pl.Series([line]), vocabularies)).row(0, named=True)
