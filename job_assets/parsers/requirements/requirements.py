"""What a posting requires of the applicant: experience, a degree, languages and a security clearance."""

from collections.abc import Callable
from typing import Any

import polars as pl

from job_assets.parsers.parts.statements import Statements, statements_of
from job_assets.parsers.requirements.clauses import demanded
from job_assets.parsers.requirements.clearance import clearance_columns
from job_assets.parsers.requirements.degree import degree_columns
from job_assets.parsers.requirements.experience import experience_columns
from job_assets.parsers.requirements.languages import language_columns
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

_READERS: dict[str, tuple[Callable[[Statements], pl.DataFrame], dict[str, type[pl.DataType]]]] = {
    "experience": (experience_columns, {"min_years_experience": pl.Int64, "experience_evidence": pl.String}),
    "degree": (degree_columns, {"min_degree": pl.String, "degree_evidence": pl.String}),
    "languages": (language_columns, {"languages": pl.String, "languages_evidence": pl.String}),
    "clearance": (clearance_columns, {"security_clearance": pl.Boolean, "clearance_evidence": pl.String}),
}


def requirement_columns(statements: Statements) -> pl.DataFrame:
    """Each requirement and its evidence, for each posting."""
    topics = [topic for topic in _READERS if statements.about(topic).height]
    demands = demanded(statements) if topics else statements
    answers = (
        read(demands) if topic in topics else demands.unanswered(schema) for topic, (read, schema) in _READERS.items()
    )
    return pl.DataFrame([column for columns in answers for column in columns])


def explain(line: str, vocabularies: Vocabularies = BUILT_IN) -> dict[str, Any]:
    """What one text requires."""
    return requirement_columns(statements_of(pl.Series([line]), vocabularies)).row(0, named=True)
