"""Runs a parser once per distinct value and spreads its answers back over the rows."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import polars as pl

from job_assets.parsers.text.passages import numbered


def map_distinct(
    arguments: pl.DataFrame,
    parse: Callable[..., Sequence[Any]],
    schema: Mapping[str, pl.DataType | type[pl.DataType]],
) -> pl.DataFrame:
    """One row of `schema` for each row of `arguments`, in order: the tuple that `parse(*row)` returns."""
    arguments = arguments.rename(lambda name: f"argument {name}")
    distinct = arguments.unique()
    answers = pl.DataFrame([tuple(parse(*row)) for row in distinct.iter_rows()], schema=dict(schema), orient="row")
    lookup = distinct.hstack(answers)
    return arguments.join(lookup, on=arguments.columns, how="left", nulls_equal=True, maintain_order="left").select(
        list(schema)
    )


def once_each(texts: pl.Series, *columns: pl.Expr, **named: pl.Expr) -> pl.DataFrame:
    """The columns for each text, worked out on the distinct ones. They read the texts by the series' name."""
    distinct, numbers = numbered(texts.to_frame())
    return distinct.select(*columns, **named)[numbers]


def map_texts(texts: pl.Series, read: Callable[[str], object], kind: type[pl.DataType] = pl.String) -> pl.Series:
    """What `read` makes of each text. A null stays null."""
    distinct = texts.unique().drop_nulls()
    return texts.replace_strict(distinct, pl.Series(map(read, distinct), dtype=kind), default=None, return_dtype=kind)
