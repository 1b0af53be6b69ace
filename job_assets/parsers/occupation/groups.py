"""How likely each SOC major group is for a title: a logistic regression on its words, fitted to the filings.

The built-in rule gives its group a head start, so the filings teach only corrections, and without filings it wins.
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from job_assets.parsers.occupation.titles import MOST_WORDS

GROUPS = [str(number) for number in range(11, 56, 2)]
_FIELD_RULE_START, _ROLE_RULE_START = 5.0, 3.0
_SHRINKAGE, _STEP, _ROUNDS = 2.0, 0.3, 60
# Fitting takes time in proportion to the titles, and the rarest add little.
_MOST_EXAMPLES = 50_000

_Matrix = NDArray[np.float64]


class GroupModel:
    """Titles come as one row for each key, from `read_titles`, with the `field` and `rule_code` of their rule."""

    def __init__(self, examples: pl.DataFrame) -> None:
        """The examples also have a column for each of `GROUPS`: how much the title was filed under it."""
        examples = examples.sort(-pl.sum_horizontal(GROUPS), "key").head(_MOST_EXAMPLES)
        features = _features(examples)
        self._known = features.select(pl.col("feature").unique().sort()).with_row_index("column")
        observed = examples.select(GROUPS).to_numpy().T
        self._weights = _fitted(_positions(features, self._known), _head_starts(examples), observed)

    def probabilities(self, titles: pl.DataFrame) -> pl.DataFrame:
        """`key, group, probability`, for the groups with at least one chance in a hundred."""
        chances = _probabilities(self._weights, _positions(_features(titles), self._known), _head_starts(titles))
        groups, rows = np.nonzero(chances >= 0.01)
        return titles.select(pl.col("key").gather(rows)).with_columns(
            group=pl.Series(GROUPS).gather(groups), probability=chances[groups, rows]
        )


def _features(titles: pl.DataFrame) -> pl.DataFrame:
    word, has_field = pl.col("word"), pl.col("field").is_not_null()
    titles = titles.with_row_index("row")
    words = titles.select("row", "role", word=pl.col("name").str.split(" ").list.head(MOST_WORDS)).explode("word")
    following = pl.when(pl.col("row") == pl.col("row").shift(-1)).then(word.shift(-1))
    kinds = [
        *((titles, pl.col(column)) for column in ("name", "stem", "role")),
        (titles, pl.format("{} {}", "rule_code", has_field)),
        (titles, pl.format("{} {}", pl.col("rule_code").str.head(2), has_field)),
        (words, word),
        (words, pl.format("{} {}", word, following)),
        (words, pl.format("{} {}", word, "role")),
        # A word's start and end carry over to its kin and its misspellings: "pediatr…", "…ogist".
        (words, word.str.head(4)),
        (words, pl.when(word.str.len_chars() > 6).then(word.str.tail(5))),
    ]
    return pl.concat(
        frame.select("row", feature=pl.format(f"{kind} {{}}", text)).drop_nulls()
        for kind, (frame, text) in enumerate(kinds)
    ).unique(maintain_order=True)


def _positions(features: pl.DataFrame, known: pl.DataFrame) -> NDArray[np.int64]:
    """The rows and the columns of the ones in a matrix of titles by features."""
    found = features.join(known, on="feature", maintain_order="left")
    return found.select(pl.col("row", "column").cast(pl.Int64)).to_numpy().T


def _head_starts(titles: pl.DataFrame) -> _Matrix:
    start = pl.when(pl.col("field").is_null()).then(_ROLE_RULE_START).otherwise(_FIELD_RULE_START)
    is_ruled = (pl.col("rule_code").str.starts_with(group).fill_null(False).alias(group) for group in GROUPS)
    return titles.select(each * start for each in is_ruled).to_numpy().T


def _probabilities(weights: _Matrix, positions: NDArray[np.int64], starts: _Matrix) -> _Matrix:
    rows, columns = positions
    scores = starts + np.stack([np.bincount(rows, group[columns], starts.shape[1]) for group in weights])
    odds: _Matrix = np.exp(scores - scores.max(axis=0))
    odds /= odds.sum(axis=0)
    return odds


def _fitted(positions: NDArray[np.int64], starts: _Matrix, observed: _Matrix) -> _Matrix:
    """AdaGrad over all the examples at once, which needs no random order and so always gives the same weights."""
    rows, columns = positions
    weights = np.zeros((len(GROUPS), columns.max(initial=-1) + 1))
    squares = np.full_like(weights, 1e-3)
    for _ in range(_ROUNDS):
        errors = _probabilities(weights, positions, starts) * observed.sum(axis=0) - observed
        slopes = np.stack([np.bincount(columns, group[rows]) for group in errors]) + _SHRINKAGE * weights
        squares += slopes**2
        weights -= _STEP * slopes / np.sqrt(squares)
    return weights
