"""Rows in the binary format of PostgreSQL's COPY, which the server takes in much less time than CSV.

psycopg encodes it row by row in Python, and ADBC only on a connection of its own. Here it is done a column at a time.
"""

import struct
from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

_HEADER, _TRAILER = b"PGCOPY\n\xff\r\n\0" + bytes(8), b"\xff\xff"
# The server counts from 2000, and Arrow from 1970.
_EPOCH_DAYS = 10_957
_EPOCH_MICROSECONDS = _EPOCH_DAYS * 86_400_000_000
_NEGATIVE = 0x4000


def binary_copy(rows: pl.DataFrame) -> bytes:
    """The columns have the model's types, and the frame has at least one row and no NUL in its text."""
    fields = [piece for column in rows for piece in _length_and_value(column)]
    count, nothing = (pa.scalar(data, pa.large_binary()) for data in (struct.pack(">h", rows.width), b""))
    tuples = pc.binary_join_element_wise(count, *fields, nothing, null_handling="skip")
    _, offsets, data = tuples.buffers()
    return b"".join([_HEADER, data[: np.frombuffer(offsets, np.int64)[rows.height]], _TRAILER])


def _length_and_value(column: pl.Series) -> tuple[pa.Array, pa.Array]:
    if column.dtype == pl.String:
        values = column.rechunk().to_arrow(compat_level=pl.CompatLevel.oldest()).cast(pa.large_binary())
    else:
        values = pc.if_else(column.is_null().to_numpy(), None, _as_binary(_big_endian(column)))
    return _as_binary(pc.binary_length(values).fill_null(-1).to_numpy().astype(">i4")), values


def _big_endian(column: pl.Series) -> NDArray[Any]:
    physical = column.to_physical().cast(pl.Float64 if column.dtype.is_float() else pl.Int64).fill_null(0).to_numpy()
    if column.dtype == pl.Decimal:
        return _numeric(physical)
    if column.dtype == pl.Date:
        return np.asarray(physical - _EPOCH_DAYS, ">i4")
    if column.dtype == pl.Datetime:
        return np.asarray(physical - _EPOCH_MICROSECONDS, ">i8")
    return physical.astype("u1" if column.dtype == pl.Boolean else physical.dtype.newbyteorder(">"))


def _numeric(cents: NDArray[Any]) -> NDArray[Any]:
    """Five digits in base 10,000, of which the last is the fraction. The server strips the zeros."""
    whole, fraction = np.divmod(np.abs(cents), 100)
    digits = [*(whole // 10_000**power % 10_000 for power in (3, 2, 1, 0)), fraction * 100]
    weight, scale = 3, 2
    words = np.broadcast_arrays(len(digits), weight, np.where(cents < 0, _NEGATIVE, 0), scale, *digits)
    return np.column_stack(words).astype(">u2")


def _as_binary(values: NDArray[Any]) -> pa.Array:
    """One string of bytes for each row of `values`."""
    offsets = np.arange(len(values) + 1, dtype=np.int64) * (values.nbytes // len(values))
    return pa.Array.from_buffers(
        pa.large_binary(), len(values), [None, *map(pa.py_buffer, (offsets, values.tobytes()))]
    )
