"""Sponsorship: yes, no or unknown for sentences that use its words."""

import polars as pl

from benchmarks.accuracy import Score
from benchmarks.posting_texts import labelled
from job_assets.parsers.sponsorship.sponsorship import sponsorship_columns


def compared(labels: str, part: str) -> pl.DataFrame:
    rows = pl.DataFrame(labelled(labels, part))
    answers = sponsorship_columns(rows["text"])["visa_sponsorship"]
    return rows.select("text", label="visa_sponsorship", answer=answers.fill_null(""))


def scores() -> list[Score]:
    sets = {
        "Sponsorship, model-written sentences": compared("sponsorship_written", "held_out"),
        "Sponsorship, real sentences (tuned on)": compared("sponsorship", "tuning"),
    }
    found = []
    for task, rows in sets.items():
        refusals = rows.filter(label="no")
        never_yes = len(refusals.filter(pl.col("answer") != "yes"))
        found += [
            Score(task, "three classes right", len(rows.filter(label=pl.col("answer"))) / len(rows), 0.95, len(rows)),
            Score(task, '"no" not read as "yes"', never_yes / len(refusals), 1, len(refusals)),
        ]
    return found
