"""The cells of a Parquet file, as text. A nested column is one column for each leaf, named like `pay.min`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import polars as pl
from polars.datatypes import DataTypeClass

from job_assets.core.errors import InputError
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.headers import Header
from job_assets.ingest.reading.records import BATCH_RECORDS, LIST_SEPARATOR
from job_assets.ingest.reading.rows import LIKE_THOUSANDS

_PANDAS_INDEX = re.compile(r"__index_level_\d+__")


def parquet_header(document: Document) -> Header:
    with _refusing_damage():
        return Header(tuple(name for name, _ in text_columns(_scan(document).collect_schema())))


def parquet_cells(document: Document, header: Header, positions: Sequence[int]) -> Iterator[pl.DataFrame]:
    """The rows, in columns named by their position."""
    with _refusing_damage():
        table = _scan(document)
        columns = text_columns(table.collect_schema())
        wanted = table.select(columns[position][1].alias(str(position)) for position in positions)
        yield from wanted.collect_batches(chunk_size=BATCH_RECORDS)


def parquet_table(document: Document) -> pl.DataFrame:
    """The file whole, in its own types."""
    with _refusing_damage():
        return _scan(document).collect()


def text_columns(schema: pl.Schema) -> list[tuple[str, pl.Expr]]:
    """The name and the text of each leaf. A list gives all its values, as it does in JSON."""
    # By position, since Polars takes some names for patterns.
    return [
        leaf
        for position, (name, dtype) in enumerate(schema.items())
        if not _PANDAS_INDEX.fullmatch(name)
        for leaf in _leaves(name, pl.nth(position), dtype)
    ]


def _leaves(name: str, value: pl.Expr, dtype: pl.DataType | DataTypeClass) -> Iterator[tuple[str, pl.Expr]]:
    if isinstance(dtype, pl.Struct):
        for position, field in enumerate(dtype.fields):
            yield from _leaves(f"{name}.{field.name}", value.struct[position], field.dtype)
    elif isinstance(dtype, pl.List | pl.Array):
        items = value.cast(pl.List(dtype.inner))
        for inner, text in _leaves(name, pl.element(), dtype.inner):
            yield inner, items.list.eval(text).list.join(LIST_SEPARATOR)
    elif dtype.is_float() or dtype.is_decimal():
        yield name, value.cast(pl.String).str.replace(LIKE_THOUSANDS, "${0}0")
    elif dtype == pl.Duration:
        yield name, value.dt.to_string("iso")
    elif dtype == pl.Binary:
        yield name, value.map_elements(lambda data: data.decode(errors="replace"), pl.String)
    else:
        yield name, value.cast(pl.String)


def _scan(document: Document) -> pl.LazyFrame:
    return pl.scan_parquet(document.path, glob=False)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise InputError("The Parquet file is cut short or damaged. Save it again.") from error
