"""Rows as CSV and JSON, for the command line and the web app."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any

import msgspec

if TYPE_CHECKING:
    import pyarrow as pa

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
# What could drive a terminal that shows the file. Tabs and line breaks stay.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_JSON = msgspec.json.Encoder(decimal_format="number", enc_hook=str)


def csv_cell(value: Any) -> Any:
    """A spreadsheet runs text that begins like a formula, so such text gets the apostrophe that keeps it text."""
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    text = _CONTROL.sub(" ", value)
    return f"'{text}" if _FORMULA.match(text) else text


def json_text(value: Any) -> str:
    """The encoder escapes only the control characters below the space."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", _JSON.encode(value).decode())


def csv_lines(names: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    line = io.StringIO()
    writer = csv.writer(line)
    for row in chain([names], rows):
        writer.writerow(map(csv_cell, row))
        # The writer quotes both kinds of line break only if its own line ending has both.
        yield line.getvalue().removesuffix("\r\n") + "\n"
        line.seek(0)
        line.truncate()


def csv_chunks(batches: Iterable["pa.RecordBatch"]) -> Iterator[bytes]:
    """As `csv_lines`, a batch at a time, for millions of rows. The first batch gives the heading."""
    import polars as pl

    cleaned = pl.col(pl.String).str.replace_all(_CONTROL.pattern, " ").str.replace(f"^(?:{_FORMULA.pattern})", "'$0")
    for number, batch in enumerate(batches):
        yield pl.DataFrame(batch).with_columns(cleaned).write_csv(include_header=not number).encode()


def json_lines(names: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    """Together, one array of objects."""
    yield "["
    for number, row in enumerate(rows):
        yield ("," if number else "") + "\n" + json_text(dict(zip(names, row, strict=True)))
    yield "\n]\n"
