"""Whether a job asks for a skill that neither its title nor a qualification names.

The prose about a role also names the employer's product, its customers' fields and the teams next door. A linear model
weighs the skill, the words around it and the posting's other skills. `scripts/train_relevance.py` trains it.
"""

from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from job_assets.parsers.parts.wording import WORDINGS, wording_scores
from job_assets.parsers.text.words import MIXER, stems

MODEL = Path(__file__).with_name("relevance.npz")
JUDGED_BY = ("place", "start", "is_topic", "is_broad", "is_ambiguous", "text", "before", "after")
# The least chance that keeps a skill. A missed product costs a seeker more than a missed field of work.
_LEAST_FOR_TOPIC, _LEAST_FOR_NAME = 0.86, 0.6
_NEAR_WORDS = 2
_WORD_BITS = 14
# A word has three weights: for anywhere around the term, for just before it, and for just after it.
WORD_COLUMNS = 3 << _WORD_BITS
_IS_ASKED = pl.col("place").is_in(["title", "qualification"])


def relevant(mentions: pl.DataFrame) -> pl.DataFrame:
    """Those whose `tag` the `posting` asks for. A `passage` numbers the mention's sentence, in the posting's order."""
    doubtful = doubtful_skills(mentions)
    least = doubtful.select(pl.when("is_topic").then(_LEAST_FOR_TOPIC).otherwise(_LEAST_FOR_NAME)).to_series()
    # Outside the job's parts, a product is found only in a sentence that names the stack.
    is_stack = (pl.col("place") == "elsewhere") & ~pl.col("is_topic")
    passing = doubtful.filter(pl.Series(chances(doubtful)) < least, ~is_stack)
    return mentions.filter(pl.repeat(True, len(mentions), eager=True).scatter(passing["mentions"].explode(), False))


def doubtful_skills(mentions: pl.DataFrame) -> pl.DataFrame:
    """The first mention of each skill in doubt, with the indexes of all its `mentions`, and counts of other skills."""
    skills = (
        mentions.select("posting", "passage", "start", "tag", "category", is_asked=_IS_ASKED)
        .with_row_index()
        .with_columns(in_sentence=pl.len().over("posting", "passage"))
        .sort("passage", "start")
        .group_by("posting", "tag")
        .agg(
            pl.col("index", "category", "in_sentence").first(),
            pl.col("is_asked").any(),
            repeats=pl.len(),
            mentions="index",
        )
        .with_columns(
            asked=pl.col("is_asked").sum().over("posting"),
            akin=pl.len().over("posting", "category"),
            asked_akin=pl.col("is_asked").sum().over("posting", "category"),
        )
        .filter(~pl.col("is_asked"))
    )
    return skills.hstack(mentions.select(JUDGED_BY)[skills["index"]])


def chances(doubtful: pl.DataFrame) -> NDArray[np.float64]:
    model = _model()
    rows, columns = words(doubtful)
    odds = np.bincount(rows, model["words"][columns], len(doubtful)) + (measures(doubtful) * model["measures"]).sum(
        axis=1
    )
    for name in ("tag", "category"):
        weights = doubtful[name].replace_strict(model[name], model[f"{name}_weights"], default=0.0)
        odds += weights.to_numpy()
    return np.asarray(1 / (1 + np.exp(-odds)))


def words(doubtful: pl.DataFrame) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The row and the column of each word's weights."""
    rows, columns = [], []
    for block, side in enumerate(("before", "after"), 1):
        found, bounds = stems(doubtful[side])
        hashes = (found * MIXER >> np.uint64(64 - _WORD_BITS)).astype(np.int64)
        row, places = np.repeat(np.arange(len(doubtful)), np.diff(bounds)), np.arange(len(found))
        is_near = (bounds[row + 1] - 1 - places if side == "before" else places - bounds[row]) < _NEAR_WORDS
        rows += [row, row[is_near]]
        columns += [hashes, hashes[is_near] + (block << _WORD_BITS)]
    return np.concatenate(rows), np.concatenate(columns)


def measures(doubtful: pl.DataFrame) -> NDArray[np.float64]:
    """A row for each skill: its kind, its place, its company, and how like each part of a posting its sentence is."""
    text, start = pl.col("text"), pl.col("start")
    own = doubtful.select(
        pl.col("is_topic", "is_broad", "is_ambiguous").fill_null(False),
        pl.col("repeats", "akin", "in_sentence").log(),
        pl.col("asked_akin").log1p(),
        pl.col("asked", "start").log1p() / 2,
        in_duty=pl.col("place") == "duty",
        is_title_case=pl.col("is_topic") & (text < "a") & (start > 4),
        is_capitals=text == text.str.to_uppercase(),
        constant=3,
    ).cast(pl.Float64)
    wording = wording_scores(doubtful["before"] + " " + doubtful["after"])
    return np.hstack([own.to_numpy(), (wording - wording.sum(axis=1, keepdims=True) / len(WORDINGS)) / 4])


@cache
def _model() -> dict[str, NDArray[np.float64]]:
    with np.load(MODEL) as stored:
        return dict(stored)
