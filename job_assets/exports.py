"""Rows as CSV and JSON, for the command line and the web app."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import msgspec

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_JSON = msgspec.json.Encoder(decimal_format="number", enc_hook=str)


def _cell(value: Any) -> Any:
    """A spreadsheet runs text that begins like a formula, so such text gets the apostrophe that keeps it text."""
    if isinstance(value, bool):
        return str(value).lower()
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def csv_lines(names: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    line = io.StringIO()
    writer = csv.writer(line)
    for row in chain([names], rows):
        writer.writerow(map(_cell, row))
        # The writer quotes both kinds of line break only if its own line ending has both.
        yield line.getvalue().removesuffix("\r\n") + "\n"
        line.seek(0)
        line.truncate()


def json_lines(names: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    """Together, one array of objects."""
    yield "["
    for number, row in enumerate(rows):
        yield ("," if number else "") + "\n" + _JSON.encode(dict(zip(names, row, strict=True))).decode()
    yield "\n]\n"
