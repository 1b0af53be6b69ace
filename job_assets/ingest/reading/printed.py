"""Values that a program printed into one cell: `{'city': 'Oslo'}`, `['SQL', 'R']`, `b'Baker'`, or the same as JSON."""

import ast
import re
import warnings
from collections import Counter
from contextlib import suppress
from typing import Any

import msgspec
import polars as pl

from job_assets.ingest.reading.records import flattened, record_frame

# Between a column's name and a path inside its cells. No header has it, as many have a dot.
INSIDE = " ▸ "
_PRINTED = r"""(?s)^\s*(\[\s*(u?['"]|\{).*\]|\{\s*u?['"].*\}|b'.*'|b".*")\s*$"""
_MOST_PATHS = 60  # an object may be keyed by data, such as ids
_NOTHING = re.compile(r"(?<=[:,\[] )(nan|NaT|<NA>)(?=[,}\]])")
# NumPy prints a list without commas.
_BETWEEN_ITEMS = re.compile(r"""(?<=['"}])\s+(?=['"{])""")


def opened(cells: pl.Series, only: str | None = None) -> dict[str, pl.Series]:
    """A column for each path inside the cells. The empty path has plain cells, and the items of plain lists."""
    printed = cells.filter(cells.str.contains(_PRINTED)).unique(maintain_order=True)
    if printed.is_empty():
        return {"": cells}
    values = map(_value, printed)
    records = [{path.removeprefix("."): leaf for path, leaf in flattened({"": value}).items()} for value in values]
    commonest = Counter(path for record in records for path in record).most_common(_MOST_PATHS)
    paths = {"": None} | dict(commonest) if only is None else [only]
    leaves = record_frame(records, {f".{path}": (path,) for path in paths})
    return {
        path: cells.replace_strict(printed, leaves[f".{path}"], default=None if path else cells, return_dtype=pl.String)
        for path in paths
    }


def inside(cell: pl.Expr, path: str) -> pl.Expr:
    return cell.map_batches(lambda cells: opened(cells, path).get(path, cells.clear(len(cells))), pl.String)


def _value(text: str) -> Any:
    """Text that only looks printed stays as it is."""
    # Most of Python's literals are JSON but for their quotes, and JSON is far quicker to read.
    with suppress(ValueError, RecursionError):
        return msgspec.json.decode(text if '"' in text else text.replace("'", '"'))
    literal = _NOTHING.sub("None", text.strip())
    literal = _BETWEEN_ITEMS.sub(", ", literal) if literal.startswith("[") else literal
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        with warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(literal)
        if isinstance(value, bytes):
            return value.decode(errors="replace")
        return msgspec.json.decode(msgspec.json.encode(value))
    return text
