"""Sponsorship: yes, no or unknown for sentences that use its words."""

import polars as pl

from benchmarks.accuracy import Score
from benchmarks.posting_texts import labelled
from job_assets.normalize.sponsorship import sponsorship_columns


def compared(part: str) -> pl.DataFrame:
    rows = pl.DataFrame(labelled("sponsorship", part))
    answers = sponsorship_columns(rows["text"])["visa_sponsorship"]
    return rows.select("text", label="visa_sponsorship", answer=answers.fill_null(""))


def scores() -> list[Score]:
    rows = compared("held_out")
    refusals = rows.filter(label="no")
    right = (rows["label"] == rows["answer"]).sum()
    never_yes = (refusals["answer"] != "yes").sum()
    return [
        Score("Sponsorship", "three classes right", right / len(rows), 0.95, len(rows)),
        Score("Sponsorship", '"no" not read as "yes"', never_yes / len(refusals), 1.0, len(refusals)),
    ]
