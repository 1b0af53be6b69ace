"""The rows of a table that could be its header. The layouts decide which one is."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import TypeVar

from job_assets.reading import limits
from job_assets.reading.document import Document, Format

Row = TypeVar("Row", bound=Sequence[str | None])

DELIMITERS = ",;\t|"
# How a remark above or below the rows begins.
NOTE = (
    r"(?i)^[\s#]*((foot)?notes?\b\s*(:|$)|(data )?sources?\s*:|totals?\b\s*(:|$|rows|records|\d)"
    r"|(exported|generated|downloaded|printed|last updated)\s*(:|(on|at|by|from)\b|\d)"
    r"|end of (report|file|data)|```|\(?\d+ (rows|records)\b)"
)
_TITLE_LENGTH = 500
_NOT_NAME = re.compile(r"[\W_]+")


def plain(name: str) -> str:
    """A column's name without its case, spacing and punctuation."""
    return _NOT_NAME.sub("", name.casefold())


@dataclass(frozen=True)
class Header:
    names: tuple[str, ...]
    rows_above: int = 0
    delimiter: str = ""
    sheet: int = 0
    title: str = ""  # the words in the rows above, without notes such as the day of export


def possible_headers(document: Document) -> list[Header]:
    if document.format is Format.WORKBOOK:
        return _in_workbook(document)
    if document.format is Format.PARQUET:
        from job_assets.reading.parquet import parquet_header

        return [parquet_header(document)]
    return [header for delimiter in DELIMITERS for header in _in_text(document, delimiter)]


def same_headers(document: Document, header: Header) -> list[Header]:
    """The header, and in a workbook the first of each other sheet that has the same columns, such as one a month."""
    if document.format is not Format.WORKBOOK:
        return [header]

    def columns(of: Header) -> str:
        return ",".join(map(plain, of.names)).rstrip(",")

    alike = {each.sheet: each for each in reversed(_in_workbook(document)) if columns(each) == columns(header)}
    return [alike[sheet] for sheet in sorted(alike)]


def _in_text(document: Document, delimiter: str) -> list[Header]:
    csv.field_size_limit(limits.RECORD_BYTES)
    rows: list[list[str]] = []
    with document.open_text() as text:
        pieces = iter(lambda: text.readline(limits.RECORD_BYTES), "")
        lines = takewhile(lambda line: len(line) < limits.RECORD_BYTES, pieces)
        # A row too large to split is reported when the rows are read. The rows above it may still hold the header.
        with suppress(csv.Error):
            rows.extend(islice(csv.reader(lines, delimiter=delimiter), limits.HEADER_ROWS))
    return [
        Header(_as_wide_as_rows(row, rows[above + 1 :]), above, delimiter, title=title)
        for above, (row, title) in enumerate(_with_titles(rows))
        if any(row)
    ]


def _with_titles(rows: Iterable[Row]) -> Iterator[tuple[Row, str]]:
    """Each row, with the words of the rows above it."""
    title = ""
    for row in rows:
        yield row, title
        line = next(filter(None, row), "")[:_TITLE_LENGTH]
        if not re.match(NOTE, line):
            title = f"{title} {line}".strip()


def _as_wide_as_rows(names: list[str], below: list[list[str]]) -> tuple[str, ...]:
    """Some exporters end only the header, or only the rows, with a separator."""
    rows = [row for row in below if any(row)]
    widths = {len(row) for row in rows}
    if len(widths) == 1:
        width = widths.pop()
        if not any(names[width:]) and not any(any(row[len(names) :]) for row in rows):
            return tuple((names + [""] * width)[:width])
    return tuple(names)


def _in_workbook(document: Document) -> list[Header]:
    from job_assets.reading.workbooks import sheet_tops

    return [
        Header(tuple(cell or "" for cell in row), above, sheet=index, title=title)
        for index, sheet in enumerate(sheet_tops(document))
        for above, (row, title) in enumerate(_with_titles(sheet.head(limits.HEADER_ROWS).iter_rows()))
        if any(row)
    ]
