"""Sponsorship: yes, no or unknown for sentences that use its words."""

import polars as pl

from benchmarks.accuracy import Score
from benchmarks.posting_texts import labelled
from job_assets.parsers.parts.statements import statements_of
from job_assets.parsers.sponsorship.sponsorship import sponsorship_columns


def compared() -> pl.DataFrame:
    rows = pl.DataFrame(labelled("sponsorship", "tuning"))
    answers = sponsorship_columns(statements_of(rows["text"]))["visa_sponsorship"]
    return rows.select("text", label="visa_sponsorship", answer=answers.fill_null(""))


def scores() -> list[Score]:
    task, rows = "Sponsorship, real sentences (tuned on)", compared()
    refusals = rows.filter(label="no")
    never_yes = len(refusals.filter(pl.col("answer") != "yes"))
    return [
        Score(task, "three classes right", len(rows.filter(label=pl.col("answer"))) / len(rows), 0.95, len(rows)),
        Score(task, '"no" not read as "yes"', never_yes / len(refusals), 1, len(refusals)),
    ]
