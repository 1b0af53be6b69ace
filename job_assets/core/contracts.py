"""The model's tables as Polars types and pandera schemas."""

import sys
from functools import cache, partial
from importlib.abc import MetaPathFinder
from threading import get_ident
from typing import TYPE_CHECKING, Any

import polars as pl

from job_assets.core.model.declaration import Column, Table, Type

if TYPE_CHECKING:
    import pandera.polars as pa

# One longer key would stop every publish to PostgreSQL or Redshift.
KEY_BYTES = 1024
# pandera imports each of these that is installed, which takes longer than staging a thousand postings.
_UNUSED_BY_CONTRACTS = ("pandas", "pyspark", "hypothesis")

PLACE = pl.Struct(
    {
        "id": pl.Int64,
        **dict.fromkeys(("city", "region", "country_code"), pl.String),
        **dict.fromkeys(("latitude", "longitude"), pl.Float64),
    }
)
POLARS_TYPES: dict[Type, Any] = {
    Type.TEXT: pl.String,
    Type.INTEGER: pl.Int64,
    Type.FLOAT: pl.Float64,
    Type.MONEY: pl.Decimal(18, 2),
    Type.BOOLEAN: pl.Boolean,
    Type.DATE: pl.Date,
    Type.TIMESTAMP: pl.Datetime("us"),
    Type.PLACES: pl.List(PLACE),
}


def conformed(frame: pl.DataFrame, table: Table) -> pl.DataFrame:
    """Exactly the table's columns, in its order and types. Those that the frame lacks are null."""
    absent = [pl.lit(None).alias(name) for name in table.column_names if name not in frame.columns]
    typed = [pl.col(column.name).cast(POLARS_TYPES[column.type], strict=False) for column in table.columns]
    return frame.with_columns(absent).select(typed)


class _Hiding(MetaPathFinder):
    """Makes those packages look absent to one thread, unless the process has imported them already."""

    def __init__(self) -> None:
        self._thread = get_ident()

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name in _UNUSED_BY_CONTRACTS and get_ident() == self._thread:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


@cache
def _import_pandera() -> None:
    """Late, since only staging needs it."""
    sys.meta_path.insert(0, hiding := _Hiding())
    try:
        import pandera.polars as pa

        # Its first check looks for them again.
        pa.Column(pl.Int64, pa.Check.gt(0), name="one").validate(pl.DataFrame({"one": [1]}))
    finally:
        sys.meta_path.remove(hiding)


def _rules(column: Column, table: Table) -> list["pa.Check"]:
    import pandera.polars as pa

    rules = []
    if column.choices:
        rules.append(pa.Check.isin(column.choices, error=f"is not one of {', '.join(column.choices)}"))
    if column.bounds:
        low, high = column.bounds
        rules.append(pa.Check.in_range(low, high, error=f"is outside {low:g} to {high:g}"))
    if column.pattern:
        rules.append(pa.Check.str_contains(column.pattern, error="is not in the expected form"))
    if column.type is Type.TEXT and (column.name in table.key or column.references):
        rules.append(pa.Check(_fits_an_index, error=f"is longer than {KEY_BYTES:,} bytes"))
    if column.most_items:
        rules.append(pa.Check(partial(_has_few_items, column), error=f"has more than {column.most_items:,} items"))
    return rules


def _has_few_items(column: Column, data: "pa.PolarsData") -> pl.LazyFrame:
    values = pl.col(data.key)
    count = values.str.count_matches(",", literal=True) + 1 if column.type is Type.TEXT else values.list.len()
    return data.lazyframe.select(count.fill_null(0) <= column.most_items)


def _fits_an_index(data: "pa.PolarsData") -> pl.LazyFrame:
    return data.lazyframe.select(pl.col(data.key).str.len_bytes() <= KEY_BYTES)


@cache
def _pandera_columns(table: Table) -> dict[str, "pa.Column"]:
    """Those that have a rule. `conformed` gives the others all that is asked of them, their type."""
    _import_pandera()
    import pandera.polars as pa

    return {
        column.name: pa.Column(POLARS_TYPES[column.type], rules, nullable=not column.required)
        for column in table.columns
        if (rules := _rules(column, table)) or column.required
    }


def violations(frame: pl.DataFrame, table: Table) -> list[tuple[Column, str, pl.Series]]:
    """For each rule that `conformed` rows break: the column, the problem, and a mask of those rows."""
    # A column costs pandera a millisecond, and an optional one that is empty can break no rule.
    columns = {
        name: column
        for name, column in _pandera_columns(table).items()
        if not column.nullable or frame[name].null_count() < frame.height
    }
    import pandera.polars as pa
    from pandera.errors import SchemaErrors

    try:
        pa.DataFrameSchema(columns, name=table.name).validate(frame.select(list(columns)), lazy=True)
    except SchemaErrors as errors:
        broken = []
        for error in errors.schema_errors:
            if error.check_output is None:
                raise
            problem = "is missing" if error.check == "not_nullable" else error.check.error
            passed = error.check_output.lazy().collect().to_series()
            broken.append((table.column(error.schema.name), problem, ~passed.fill_null(True)))
        return broken
    return []
