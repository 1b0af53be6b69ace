"""A linear model from the features of a title to the SOC's occupations. `scripts/occupations/train.py` fits it.

A feature has weights only for the few occupations and major groups that it was seen with.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from job_assets.parsers.occupation.codes import built_in_occupations
from job_assets.parsers.occupation.titles import ROLE, WHOLE, read_words, with_compounds_parted

WEIGHTS_FILE = Path(__file__).with_name("occupation_weights.parquet")
# The file holds weights as whole numbers of this size.
WEIGHT_UNIT = 0.05

Matrix = NDArray[np.float32]
Indexes = NDArray[np.int64]


@cache
def outputs() -> tuple[pl.Series, Indexes]:
    """The codes in the model's order, and the place of each one's major group. Groups are numbered after codes."""
    codes = built_in_occupations()["code"]
    return codes, codes.str.head(2).rank("dense").cast(pl.Int64).to_numpy() - 1


@dataclass(frozen=True)
class Model:
    # `feature`, and the `start` and `size` of its stretch of the two arrays.
    features: pl.DataFrame
    targets: Indexes
    weights: Matrix

    @classmethod
    def of(cls, table: pl.DataFrame) -> "Model":
        """From a row for each `feature`, with lists of its `targets` and `weights`."""
        size = pl.col("targets").list.len().cast(pl.Int64)
        targets, weights = (table[name].explode().to_numpy() for name in ("targets", "weights"))
        return cls(
            table.select("feature", start=size.cum_sum() - size, size=size),
            targets.astype(np.int64),
            (weights * WEIGHT_UNIT).astype(np.float32),
        )

    @cached_property
    def _single_words(self) -> pl.Series:
        return self.features.filter(~pl.col("feature").str.contains_any([" ", ">", "-"]))["feature"]

    def read(self, keys: pl.Series) -> pl.DataFrame:
        """`read_words` with the roles and the words that the model knows."""
        words = self._single_words
        roles, job_names = (words.filter(words.str.starts_with(mark)).str.slice(1) for mark in (ROLE, WHOLE))
        has_role = keys.str.split(" ").list.eval(pl.element().is_in(roles.implode())).list.any()
        without_role = (~has_role).arg_true()
        parted = with_compounds_parted(keys.gather(without_role), words, job_names)
        return read_words(keys.clone().scatter(without_role, parted), roles.to_list())

    def known(self, features: pl.DataFrame) -> pl.DataFrame:
        """Those of `row, feature, value` that have weights, by row."""
        return features.join(self.features, on="feature", maintain_order="left").sort("row", maintain_order=True)

    def terms(self, known: pl.DataFrame) -> tuple[Indexes, Indexes, Matrix]:
        """For each term of the sums: its cell in a matrix of rows by targets, its weight's index, and its value."""
        rows, values, starts, sizes = (known[name].to_numpy() for name in ("row", "value", "start", "size"))
        indexes = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
        cells = np.repeat(rows.astype(np.int64) * width(), sizes) + self.targets[indexes]
        return cells, indexes, np.repeat(values.astype(np.float32), sizes)

    def odds(self, terms: tuple[Indexes, Indexes, Matrix], rows: int) -> Matrix:
        """For each row and occupation, a number in proportion to its probability."""
        cells, indexes, values = terms
        codes, groups = outputs()
        sums = np.zeros((rows, width()), np.float32)
        np.add.at(sums.ravel(), cells, self.weights[indexes] * values)
        scores: Matrix = np.repeat(sums[:, len(codes) :], np.bincount(groups), axis=1)
        scores += sums[:, : len(codes)]
        scores -= scores.max(axis=1, keepdims=True)
        return np.exp(scores, out=scores)


def width() -> int:
    codes, groups = outputs()
    return len(codes) + int(groups[-1]) + 1


def by_group(odds: Matrix) -> Matrix:
    return np.add.reduceat(odds, np.unique(outputs()[1], return_index=True)[1], axis=1)


@cache
def packaged_model() -> Model:
    return Model.of(pl.read_parquet(WEIGHTS_FILE))
