"""Pay: an answer is right when both amounts, the currency and the period all are."""

import polars as pl

from benchmarks.accuracy import Score
from benchmarks.posting_texts import labelled
from job_assets.parsers.pay.salary import pay_columns
from job_assets.parsers.pay.text import PAY_SCHEMA

_NOTHING_KNOWN = dict.fromkeys(
    [*PAY_SCHEMA, "salary_text", "salary_is_estimate", "description", "country_code", "pay_date"]
)


def compared(labels: str, column: str, part: str) -> pl.DataFrame:
    """Each labelled text, given as `column`, with the parser's answer and whether that is right."""
    rows = pl.DataFrame(labelled(labels, part))
    expected = rows.select(pl.col(name).replace("", None).cast(dtype) for name, dtype in PAY_SCHEMA.items())
    postings = pl.DataFrame([_NOTHING_KNOWN | {column: text} for text in rows["text"]])
    answers = pay_columns(postings).select(pl.col(name).cast(dtype) for name, dtype in PAY_SCHEMA.items())
    is_right = pl.Series([answer == label for answer, label in zip(answers.rows(), expected.rows(), strict=True)])
    return answers.with_columns(rows["text"], is_right=is_right)


def scores() -> list[Score]:
    sets = {
        "Pay strings, model-written": compared("pay_strings", "salary_text", "held_out"),
        "Pay in real descriptions": compared("pay_passages", "description", "held_out"),
    }
    return [
        Score(task, "amounts, currency and period all right", rows["is_right"].sum() / len(rows), 0.97, len(rows))
        for task, rows in sets.items()
    ]
