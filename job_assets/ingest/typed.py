"""A batch of text fields as the typed fields that its kind of row declares."""

from zoneinfo import ZoneInfo

import polars as pl

from job_assets.ingest.declaration import Layout, RowKind, Value
from job_assets.ingest.reading import limits, values
from job_assets.ingest.reading.dates import DateOrders
from job_assets.ingest.reading.rows import REASON


def as_text_fields(batch: pl.DataFrame, layout: Layout, kind: RowKind) -> pl.DataFrame:
    """Tidied and converted by the layout, with every field of the kind."""
    names = list(layout.fields)
    is_oversized = pl.any_horizontal(pl.col(names).str.len_bytes() > limits.FIELD_BYTES)
    if batch.select(is_oversized.any()).item():
        batch = batch.with_columns(
            pl.when(is_oversized).then(pl.lit("has a field larger than 1 MiB")).otherwise(REASON).alias(REASON),
            *(pl.when(is_oversized).then(pl.col(name).str.head(200)).otherwise(name).alias(name) for name in names),
        )
    batch = values.tidied(batch, names, layout.missing)
    batch = layout.convert(batch) if layout.convert else batch
    absent = [pl.lit(None, pl.String).alias(name) for name in kind.fields if name not in batch.columns]
    return batch.with_columns(absent).with_columns(pl.col(list(kind.fields)).cast(pl.String))


def as_typed_fields(texts: pl.DataFrame, layout: Layout, kind: RowKind, orders: DateOrders) -> pl.DataFrame:
    """What cannot be read is null."""
    inputs = texts["load_id"]
    typed: list[pl.Expr | pl.Series] = []
    for name, value in kind.fields.items():
        if value is Value.IDENTIFIER:
            typed.append(values.identifier(texts[name], inputs).alias(name))
        elif value is Value.BOOLEAN:
            typed.append(values.boolean(pl.col(name)).alias(name))
        elif value is Value.NUMBER:
            typed.append(values.number(texts[name], inputs).alias(name))
        elif value is Value.WHOLE_NUMBER:
            number = pl.lit(values.number(texts[name], inputs))
            typed.append(pl.when(number == number.round()).then(number.cast(pl.Int64, strict=False)).alias(name))
    if dated := [name for name, value in kind.fields.items() if value is Value.MOMENT]:
        typed.extend(values.moments(texts.select(dated), inputs, ZoneInfo(layout.zone), orders))
    return texts.with_columns(typed)
