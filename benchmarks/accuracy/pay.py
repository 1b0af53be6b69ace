"""Pay in real descriptions: an answer is right when both amounts, the currency and the period all are."""

import polars as pl

from benchmarks.accuracy import Score
from benchmarks.posting_texts import labelled
from job_assets.parsers.pay.salary import pay_columns
from job_assets.parsers.pay.text import PAY_SCHEMA

_NOTHING_KNOWN = dict.fromkeys(
    [*PAY_SCHEMA, "salary_text", "salary_is_estimate", "description", "title", "country_code", "pay_date"]
)


def compared(part: str) -> pl.DataFrame:
    """Each labelled text with the parser's answer and whether that is right."""
    rows = pl.DataFrame(labelled("pay_passages", part))
    expected = rows.select(pl.col(name).replace("", None).cast(dtype) for name, dtype in PAY_SCHEMA.items())
    postings = pl.DataFrame([_NOTHING_KNOWN | {"description": text} for text in rows["text"]])
    answers = pay_columns(postings).select(pl.col(name).cast(dtype) for name, dtype in PAY_SCHEMA.items())
    is_right = pl.Series([answer == label for answer, label in zip(answers.rows(), expected.rows(), strict=True)])
    return answers.with_columns(rows["text"], is_right=is_right)


def scores() -> list[Score]:
    hits = compared("held_out")["is_right"].to_list()
    measure = "amounts, currency and period all right"
    return [Score("Pay in real descriptions", measure, sum(hits) / len(hits), 0.97, len(hits))]
