"""The model's tables as Polars types and pandera schemas."""

import sys
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import polars as pl

from job_assets.core.model.declaration import Column, Table, Type

if TYPE_CHECKING:
    import pandera.polars as pa

# One longer key would stop every publish to PostgreSQL or Redshift.
KEY_BYTES = 1024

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


@cache
def _import_pandera() -> None:
    """Late, since only staging needs it. It would also import Spark, if installed: half a second, and a warning."""
    spark = sys.modules.setdefault("pyspark", None)  # type: ignore[arg-type]
    try:
        import pandera.polars  # noqa: F401
    finally:
        if spark is None:
            del sys.modules["pyspark"]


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
def pandera_schema(table: Table) -> "pa.DataFrameSchema":
    _import_pandera()
    import pandera.polars as pa

    columns = {
        c.name: pa.Column(POLARS_TYPES[c.type], _rules(c, table), nullable=not c.required) for c in table.columns
    }
    return pa.DataFrameSchema(columns, name=table.name, strict=True)


def violations(frame: pl.DataFrame, table: Table) -> list[tuple[Column, str, pl.Series]]:
    """For each rule that rows break: the column, the problem, and a mask of those rows."""
    schema = pandera_schema(table)
    from pandera.errors import SchemaErrors

    try:
        schema.validate(frame, lazy=True)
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
