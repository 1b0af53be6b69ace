"""Cuts columns out of a block of CSV in which every record is well formed, without copying or parsing the others.

Polars' reader passes over rows of the wrong length when it reads some columns only, and Arrow's parses every cell.
"""

from collections.abc import Sequence
from types import SimpleNamespace

import numpy as np
import polars as pl
import pyarrow
from numpy.typing import NDArray

_QUOTE, _LINE_END = b'"\n'
# Small enough for the masks to stay in the processor's cache.
_WINDOW_BYTES = 1 << 18


def regular_cells(block: bytes, delimiter: str, width: int, positions: Sequence[int]) -> pl.DataFrame | None:
    """None unless each record has `width` fields and a line end, and quotes stand only where RFC 4180 puts them."""
    data = np.frombuffer(block, np.uint8)
    has_quotes = _QUOTE in block
    found = _cell_ends(data, ord(delimiter), has_quotes)
    if found is None:
        return None
    ends, records = found
    if not records or len(ends) != records * width or ends[-1] != len(data) - 1:
        return None
    ends = ends.reshape(records, width)
    if (data[ends[:, -1]] != _LINE_END).any():
        return None
    line_starts = np.concatenate([[0], ends[:-1, -1] + 1])
    cells = pl.DataFrame(
        {str(p): _texts(block, ends[:, p - 1] + 1 if p else line_starts, ends[:, p]) for p in positions}
    )
    return cells.select(_unquoted(column) for column in cells) if has_quotes else cells


def _cell_ends(data: NDArray[np.uint8], delimiter: int, has_quotes: bool) -> tuple[NDArray[np.int32], int] | None:
    """Where the delimiters and line ends outside quotes are, and how many of them are line ends."""
    ends, records, is_open = [], 0, False
    for start in range(0, len(data), _WINDOW_BYTES):
        window = data[start : start + _WINDOW_BYTES]
        is_line_end = window == _LINE_END
        is_mark = window == delimiter
        is_mark |= is_line_end
        if has_quotes:
            is_mark |= window == _QUOTE
        marks = np.flatnonzero(is_mark).astype(np.int32)
        marks += start
        if has_quotes and len(marks):
            is_quote = data[marks] == _QUOTE
            is_inside = np.logical_xor.accumulate(is_quote) ^ is_open
            # What precedes an opening quote and follows a closing one. The block's last byte stands for its start.
            beside = data.take(marks[is_quote] + np.where(is_inside[is_quote], -1, 1), mode="wrap")
            if not np.isin(beside, (delimiter, _LINE_END, _QUOTE)).all():
                return None
            marks, is_open = marks[~(is_inside | is_quote)], bool(is_inside[-1])
            is_line_end = data[marks] == _LINE_END
        records += int(np.count_nonzero(is_line_end))
        ends.append(marks)
    return np.concatenate(ends), records


def _texts(block: bytes, starts: NDArray[np.integer], ends: NDArray[np.integer]) -> pl.Series:
    # Arrow's strings lie end to end, so the stretches between the cells are strings too, and are then left out.
    offsets = np.empty(2 * len(starts), np.int64)
    offsets[0::2], offsets[1::2] = starts, ends
    buffers = [None, pyarrow.py_buffer(offsets), pyarrow.py_buffer(block)]
    texts = pyarrow.Array.from_buffers(pyarrow.large_string(), len(offsets) - 1, buffers)
    # Given the array itself, Polars imports pyarrow.compute, which takes as long as cutting 100 MB.
    return pl.Series(values=SimpleNamespace(__arrow_c_array__=texts.__arrow_c_array__)).gather_every(2)


def _unquoted(cells: pl.Series) -> pl.Series:
    if not cells.str.starts_with('"').any():
        return cells
    return cells.str.strip_prefix('"').str.strip_suffix('"').str.replace_all('""', '"', literal=True)
