"""The rows of a table that could be its header. The layouts decide which one is."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import groupby, islice, pairwise, takewhile, tee
from weakref import WeakKeyDictionary

from job_assets.ingest.reading import limits
from job_assets.ingest.reading.document import Document, Format

DELIMITERS = ",;\t|"
HEADER_ROWS = "header_rows"  # the constant by which a mapping says that its table has none, or two
# How a remark above or below the rows begins.
NOTE = (
    r"(?i)^[\s#*]*((foot)?notes?\b\s*(:|$)|(data )?sources?\s*:|totals?\b\s*(:|$|rows|records|\d)"
    r"|(exported|generated|downloaded|printed|last updated)\s*(:|(on|at|by|from)\b|\d)"
    r"|end of (report|file|data)|```|\(?\d+ (rows|records)\b)"
)
_NOTE = re.compile(NOTE)
_TITLE_LENGTH = 500
# A longer cell is a row's text, and no layout's name for a column.
_LONGEST_NAME = 100
_NOT_NAME = re.compile(r"[\W_]+")


@lru_cache(maxsize=1 << 14)
def plain(name: str) -> str:
    """A column's name without its case, spacing and punctuation."""
    return _NOT_NAME.sub("", name.casefold())


def plain_names(cells: Iterable[str]) -> frozenset[str]:
    return frozenset(plain(cell) for cell in cells if cell and len(cell) <= _LONGEST_NAME)


@dataclass(frozen=True)
class Header:
    names: tuple[str, ...]
    rows_above: int = 0  # above its last row, so -1 if the table has no header
    delimiter: str = ""
    sheet: int = 0
    title: str = ""  # the words in the rows above, without notes such as the day of export
    lines_above: tuple[str, ...] = ()  # those rows, but for blank ones
    height: int = 1  # 0 if the columns are only numbered, and 2 where merged cells head several columns


@dataclass(frozen=True)
class _Top:
    """The first rows of a sheet, or of a text as one delimiter parts them."""

    rows: Sequence[Sequence[str]]
    delimiter: str = ""
    sheet: int = 0

    @cached_property
    def names(self) -> list[frozenset[str]]:
        return list(map(plain_names, self.rows))

    def headers(self, holding: AbstractSet[str] | None) -> Iterator[Header]:
        chosen = [n for n, row in enumerate(self.rows) if any(row) and (holding is None or holding & self.names[n])]
        for above, (row, title, lines) in enumerate(_with_titles(self.rows[: max(chosen, default=-1) + 1])):
            if above in chosen:
                names = _as_wide_as_rows(row, self.rows[above + 1 :]) if self.delimiter else tuple(row)
                yield Header(names, above, self.delimiter, self.sheet, title, lines)


_TOPS: WeakKeyDictionary[Document, list[_Top]] = WeakKeyDictionary()


def possible_headers(document: Document, holding: AbstractSet[str] | None = None) -> list[Header]:
    """Most are rows of data, so `holding` saves making those that have none of these plain names."""
    if document.format is Format.PARQUET:
        from job_assets.ingest.reading.parquet import parquet_header

        return [parquet_header(document)]
    return [header for top in _tops(document) for header in top.headers(holding)]


def headers_of_height(document: Document, height: int) -> list[Header]:
    if height == 1:
        return possible_headers(document)
    if document.format not in (Format.DELIMITED, Format.WORKBOOK):
        return []
    return list(_stacked(possible_headers(document))) if height else _numbered(_tops(document))


def _stacked(rows: Iterable[Header]) -> Iterator[Header]:
    """`Salary` above `Min` and `Max` names `Salary Min` and `Salary Max`."""
    for upper, lower in pairwise(rows):
        is_next = lower.rows_above == upper.rows_above + 1 and len(lower.names) == len(upper.names)
        if not is_next or sum(map(bool, upper.names)) < 2 or all(upper.names) or re.search(r"\d", "".join(lower.names)):
            continue
        groups = (next(filter(None, upper.names[end::-1]), "") for end in range(len(upper.names)))
        cells = zip(groups, upper.names, lower.names, strict=True)
        names = tuple(f"{group} {below}".strip() if below else own for group, own, below in cells)
        if any(below and not own for own, below in zip(upper.names, lower.names, strict=True)):
            yield replace(upper, names=names, rows_above=lower.rows_above, height=2)


def _numbered(tops: Sequence[_Top]) -> list[Header]:
    """The separator or the sheet is the one with the most cells in rows like the first."""

    def size(top: _Top) -> tuple[int, int]:
        widths = [len(row) for row in top.rows if any(row)] or [1]
        return widths.count(widths[0]) * (widths[0] - 1), widths[0]

    top = max(tops, key=size, default=_Top(()))
    names = tuple(f"field {number + 1}" for number in range(size(top)[1]))
    return [Header(names, -1, top.delimiter, top.sheet, height=0)] if any(map(any, top.rows)) else []


def _tops(document: Document) -> list[_Top]:
    if document not in _TOPS:
        _TOPS[document] = _in_workbook(document) if document.format is Format.WORKBOOK else _in_text(document)
    return _TOPS[document]


def sheet_headers(document: Document, header: Header, meaning: Callable[[str], str] = plain) -> list[Header]:
    """The header, and in a workbook that of each other sheet of the same table, such as one a month.

    Its columns may be in another order, and it may add some or lack some. `meaning` is the same for synonyms.
    """
    if document.format is not Format.WORKBOOK or not header.height:
        return [header]
    ours = {*map(meaning, filter(None, header.names))}

    def shared(other: Header) -> int:
        theirs = {*map(meaning, filter(None, other.names))}
        both = len(ours & theirs)
        is_alike = 2 * both > max(len(ours), len(theirs)) or both == min(len(ours), len(theirs)) >= min(2, len(ours))
        return both if is_alike else 0

    sheets = groupby(headers_of_height(document, header.height), key=lambda each: each.sheet)
    best = (max(headers, key=shared) for _, headers in sheets)
    return [header if each.sheet == header.sheet else each for each in best if shared(each)]


def sheets_without(document: Document, headers: Sequence[Header]) -> list[str]:
    """The names of a workbook's sheets that hold something, and none of these headers."""
    if document.format is not Format.WORKBOOK:
        return []
    from job_assets.ingest.reading.workbooks import sheet_tops

    read = {header.sheet for header in headers}
    return [name for index, (name, top) in enumerate(sheet_tops(document).items()) if top.height and index not in read]


def _in_text(document: Document) -> list[_Top]:
    csv.field_size_limit(limits.RECORD_BYTES)
    tops = []
    with document.open_text() as text:
        pieces = iter(lambda: text.readline(limits.RECORD_BYTES), "")
        whole = takewhile(lambda line: len(line) < limits.RECORD_BYTES, pieces)
        for delimiter, lines in zip(DELIMITERS, tee(whole, len(DELIMITERS)), strict=True):
            rows: list[list[str]] = []
            # A row too large to split is reported when the rows are read. The rows above it may still hold the header.
            with suppress(csv.Error):
                rows.extend(islice(csv.reader(lines, delimiter=delimiter), limits.HEADER_ROWS))
            tops.append(_Top(rows, delimiter))
    return tops


def _with_titles(rows: Iterable[Sequence[str]]) -> Iterator[tuple[Sequence[str], str, tuple[str, ...]]]:
    """Each row, with the words and the lines of the rows above it."""
    title, lines = "", list[str]()
    for row in rows:
        yield row, title, tuple(lines)
        first = next(filter(None, row), "")[:_TITLE_LENGTH]
        if not _NOTE.match(first):
            title = f"{title} {first}".strip()
        if line := as_line(row):
            lines.append(line)


def as_line(cells: Iterable[str | None]) -> str:
    """How a row that is skipped is shown."""
    return ", ".join(cell[:_TITLE_LENGTH] for cell in cells if cell and not cell.isspace())[:_TITLE_LENGTH]


def _as_wide_as_rows(names: Sequence[str], below: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """Some exporters end only the header, or only the rows, with a separator."""
    rows = [row for row in below if any(row)]
    widths = {len(row) for row in rows}
    if len(widths) == 1:
        width = widths.pop()
        if not any(names[width:]) and not any(any(row[len(names) :]) for row in rows):
            return (*names, *[""] * width)[:width]
    return tuple(names)


def _in_workbook(document: Document) -> list[_Top]:
    from job_assets.ingest.reading.workbooks import sheet_tops

    return [
        _Top([[cell or "" for cell in row] for row in sheet.head(limits.HEADER_ROWS).iter_rows()], sheet=index)
        for index, sheet in enumerate(sheet_tops(document).values())
    ]
