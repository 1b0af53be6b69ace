"""Whether a mention makes its skill required or preferred. Of a posting's mentions of one skill, the highest counts."""

import polars as pl

from job_assets.parsers.parts.parts import DEMANDED, NARROWING, OPTIONAL
from job_assets.parsers.skills.context import has

NAMED, PREFERRED, REQUIRED = range(3)
"""A skill that is only named, in a duty or by the source, is needed for the job unless a qualification says less."""

# One sentence may hold both levels: "Python required, Go a plus", "a database, preferably Oracle".
_OPTIONAL_BEFORE = rf"{NARROWING}[^;()]*$"
_OPTIONAL_AFTER = rf"^(?:[^;()]*| ?\(){OPTIONAL}"
_REQUIRED_AFTER = rf"^[^;()]*(?:{DEMANDED}|{NARROWING})"


LEVEL = (
    pl.when((pl.col("part") == "preferred") | pl.col("is_optional"))
    .then(PREFERRED)
    .when((pl.col("part") == "required") | (pl.col("place") == "title"))
    .then(REQUIRED)
    .otherwise(NAMED)
)


def is_optional(found: pl.DataFrame) -> pl.Series:
    """Whether the words `before` or `after` each term say that it is not required."""
    found = found.select("lower_before", "lower_after", is_wished=has("after", _OPTIONAL_AFTER))
    is_still_wished = pl.col("is_wished") & ~has("after", _REQUIRED_AFTER, pl.col("is_wished"))
    return found.select(has("before", _OPTIONAL_BEFORE) | is_still_wished).to_series()
