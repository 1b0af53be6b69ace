"""Fits the title model to examples: a logistic regression, by AdaGrad in seeded orders."""

import numpy as np
import polars as pl

from job_assets.parsers.occupation.model import WEIGHT_UNIT, Matrix, Model, by_group, outputs
from job_assets.parsers.occupation.titles import ROLE, read_words, title_features

_ROUNDS, _BATCH, _STEP = 4, 1024, 0.35
# One run favours the examples that it met first, so the weights are the mean of runs in several orders.
_RUNS = 4
# AdaGrad's head start: a feature that is seen once, in a light example, moves little.
_INERTIA = 0.1
# A feature has weights for this many of the targets that it is seen with most.
_MOST_TARGETS = 64
# Smaller weights are dropped, except a role's, which also say that the word is one.
_LEAST_WEIGHT = 0.25


def fit(examples: pl.DataFrame, roles: list[str]) -> pl.DataFrame:
    """The model's table, from `key, code, weight`. A key with several codes is shared among them by weight."""
    codes, groups = outputs()
    keys = examples["key"].unique().sort()
    truths = (
        examples.join(keys.to_frame().with_row_index("row"), on="key")
        .join(codes.to_frame().with_row_index("target"), on="code")
        .group_by("row", "target")
        .agg(pl.col("weight").sort().sum())
        .sort("row", "target")
    )
    features = title_features(read_words(keys, roles))
    of_groups = truths.with_columns(target=pl.lit(pl.Series(groups + len(codes), dtype=pl.UInt32)).gather("target"))
    table = (
        features.join(pl.concat([truths, of_groups]), on="row")
        .group_by("feature", "target")
        .agg((pl.col("weight") * 1000).cast(pl.Int64).sum())
        .sort("feature", -pl.col("weight"), "target")
        .group_by("feature", maintain_order=True)
        .agg(targets=pl.col("target").head(_MOST_TARGETS).sort())
        .with_columns(weights=pl.col("targets") * 0)
    )
    model = Model.of(table)
    known = model.known(features)
    orders = (pl.int_range(len(keys), dtype=pl.UInt32, eager=True).shuffle(seed) for seed in range(_RUNS))
    weights = np.mean([_descended(model, known, truths, order) for order in orders], axis=0)
    return (
        table.select("feature", "targets")
        .explode("targets")
        .with_columns(weights=weights)
        .filter(
            pl.col("weights").abs() >= pl.when(pl.col("feature").str.starts_with(ROLE)).then(0).otherwise(_LEAST_WEIGHT)
        )
        .with_columns(pl.col("targets").cast(pl.UInt16), (pl.col("weights") / WEIGHT_UNIT).round().cast(pl.Int16))
        .group_by("feature", maintain_order=True)
        .agg("targets", "weights")
    )


def _descended(model: Model, known: pl.DataFrame, truths: pl.DataFrame, order: pl.Series) -> Matrix:
    model.weights[:] = 0
    place = pl.lit(order).gather(pl.col("row"))
    squares = np.full_like(model.weights, _INERTIA)
    slopes = np.zeros_like(model.weights)
    known_batches, truth_batches = (
        frame.with_columns(batch=place // _BATCH, row=place % _BATCH)
        .sort("batch", maintain_order=True)
        .partition_by("batch")
        for frame in (known, truths)
    )
    for _ in range(_ROUNDS):
        for some, truth in zip(known_batches, truth_batches, strict=True):
            terms = cells, indexes, values = model.terms(some)
            np.add.at(slopes, indexes, _errors(model.odds(terms, _BATCH), truth).ravel()[cells] * values)
            moved = np.flatnonzero(slopes)
            squares[moved] += slopes[moved] ** 2
            model.weights[moved] -= _STEP * slopes[moved] / np.sqrt(squares[moved])
            slopes[moved] = 0
    return model.weights.copy()


def _errors(odds: Matrix, truth: pl.DataFrame) -> Matrix:
    rows, targets, weights = (truth[name].to_numpy() for name in ("row", "target", "weight"))
    odds *= (np.bincount(rows, weights, len(odds)) / odds.sum(axis=1)).astype(np.float32)[:, None]
    odds[rows, targets] -= weights
    return np.hstack([odds, by_group(odds)])
