"""Candidate applications, with the scores that decide who is hired."""

from typing import Annotated

import msgspec
import polars as pl

from job_assets.core.model.hiring import FACT_APPLICATIONS
from job_assets.ingest.declaration import Context, Layout, RowKind, Source, Value
from job_assets.parsers.distinct import map_distinct
from job_assets.parsers.keys import integer_keys
from job_assets.parsers.place.countries import country_code
from job_assets.parsers.text.cleaning import clean_line

_WORDS = ("first_name", "last_name", "country", "technology", "seniority")
_SCORES = ("code_challenge_score", "technical_interview_score")


class Hiring(msgspec.Struct, forbid_unknown_fields=True):
    """[hiring] in the settings file."""

    min_score: Annotated[float, msgspec.Meta(ge=0, le=10)] = 7


def _derive(frame: pl.DataFrame, context: Context) -> pl.DataFrame:
    def key(*names: str) -> pl.Series:
        return integer_keys(frame.select(pl.col(name).cast(pl.String).str.to_lowercase() for name in names))

    def code_of(name: str | None) -> tuple[str | None]:
        return (name and country_code(name, context.vocabularies),)

    frame = frame.with_columns(clean_line(frame[name]).alias(name) for name in _WORDS)
    frame = frame.with_columns(pl.col("email").str.to_lowercase(), pl.col("application_date").dt.date())
    candidate, job = ("first_name", "last_name", "email"), ("technology", "seniority")
    return frame.with_columns(
        *map_distinct(frame.select("country"), code_of, {"country_code": pl.String}),
        application_id=key(*candidate, *job, "application_date"),
        candidate_id=key(*candidate),
        job_id=key(*job),
        location_id=key("country"),
        date_id=pl.col("application_date").dt.to_string("%Y%m%d"),
        is_hired=pl.min_horizontal(_SCORES) >= context.home.section("hiring", Hiring).min_score,
    )


APPLICATIONS = RowKind(
    FACT_APPLICATIONS,
    {
        **dict.fromkeys((*_WORDS, "email"), Value.TEXT),
        **dict.fromkeys(("yoe", *_SCORES), Value.NUMBER),
        "application_date": Value.MOMENT,
    },
    _derive,
    dated_by=("application_date",),
    settings=("hiring",),
)

CANDIDATES = Source(
    "candidates",
    "Candidate applications with their scores. Private.",
    APPLICATIONS,
    (
        Layout(
            "applications",
            {
                "first_name": "First Name",
                "last_name": "Last Name",
                "email": "Email",
                "application_date": "Application Date",
                "country": "Country",
                "yoe": ("YOE", "Years of Experience"),
                "seniority": "Seniority",
                "technology": "Technology",
                "code_challenge_score": "Code Challenge Score",
                "technical_interview_score": "Technical Interview Score",
            },
            signature=("first_name", "last_name", "email", "application_date", "yoe", *_SCORES),
        ),
    ),
)
