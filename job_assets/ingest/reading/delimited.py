"""The cells of a CSV file, in bounded batches. Arrow's reader is used because it reports each malformed row."""

import csv
import re
from array import array
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from io import SEEK_END, BufferedReader
from itertools import islice
from types import SimpleNamespace
from typing import Any, cast

import numpy as np
import polars as pl
import pyarrow
from pyarrow import csv as arrow_csv

from job_assets.core.errors import InputError
from job_assets.ingest.reading import limits
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.headers import Header
from job_assets.ingest.reading.joined import (
    has_column_name,
    header_notice,
    in_first_order,
    is_another_header,
    positions_under,
)
from job_assets.ingest.reading.rows import REASON, TEXT

# Added after a block's last line. If it does not come back as a row of its own, the block ended inside quotes.
_END_MARK = "\x1eend of block\x1e"
_OPEN_QUOTE = "A quote is never closed, and takes in the rows after it. Close it."
_TOO_LARGE = "A record is larger than 8 MiB, which usually means that a quote is never closed."
_LINE_END = re.compile(rb"[\r\n]")
_BLOCKS_AT_ONCE = 2
# A file this small may have been typed, and is always searched for quotes that were left open.
_TYPED_FILE_BYTES = 1 << 18


def delimited_cells(document: Document, header: Header, positions: Sequence[int]) -> Iterator[pl.DataFrame]:
    """The rows below the header, in order, in columns named by their position. A malformed row has a reason."""
    ahead: deque[tuple[bytes, int, Callable[[], tuple[pl.DataFrame, bool]]]] = deque()
    with cast(BufferedReader, document.open_utf8()) as file, ThreadPoolExecutor(_BLOCKS_AT_ONCE) as pool:
        size = file.seek(0, SEEK_END)
        file.seek(0)
        lines = (_tidied(line).decode() for line in iter(lambda: _line(file), b""))
        deque(islice(csv.reader(lines, delimiter=header.delimiter), header.rows_above + 1), maxlen=0)
        current = header
        while ahead or file.tell() < size:
            wanted = _wanted(current, header, positions)
            while len(ahead) < _BLOCKS_AT_ONCE and (block := _block(file)):
                parse = partial(_parsed, block, current, wanted)
                # Starting a thread takes longer than parsing a small file.
                ahead.append((block, file.tell(), pool.submit(parse).result if size > _TYPED_FILE_BYTES else parse))
            block, end, parsed = ahead.popleft()
            rows, is_whole = parsed()
            if not is_whole:
                # The blocks that were read ahead begin in the middle of a record.
                ahead.clear()
                file.seek(end)
                block, rows = _completed(block, rows, file, current, wanted)
                end = file.tell()
            if not _may_hold_header(rows, current, wanted):
                yield in_first_order(rows, current, header, positions)
                continue
            ahead.clear()
            file.seek(end)
            for number, (current, part) in enumerate(_joined_parts(block, current)):  # noqa: B020
                if number:
                    yield header_notice(current, header)
                rows, is_whole = _parsed(part, current, _wanted(current, header, positions))
                rows = rows if is_whole else _with_cut_record(rows, current)
                yield in_first_order(rows, current, header, positions)


def _wanted(current: Header, first: Header, positions: Sequence[int]) -> list[int]:
    # The last column is always read, since an open quote there would go unnoticed otherwise.
    return sorted({0, *positions_under(current, first, positions).values(), len(current.names) - 1})


def _may_hold_header(rows: pl.DataFrame, header: Header, positions: Sequence[int]) -> bool:
    malformed = rows[TEXT].drop_nulls() if TEXT in rows.columns else ()
    is_named = has_column_name(rows, header, positions)
    named = rows.filter(is_named).select(map(str, positions)).iter_rows() if is_named.any() else ()
    repeated = tuple(header.names[position] for position in positions)
    return any(cells != repeated for cells in named) or any(
        is_another_header(text.split(header.delimiter), header) for text in malformed
    )


def _joined_parts(block: bytes, header: Header) -> Iterator[tuple[Header, bytes]]:
    """The block's rows, parted at each header that differs from the one before it."""
    lines = _tidied(block).splitlines(keepends=True)
    records = csv.reader(map(bytes.decode, lines), delimiter=header.delimiter)
    start = end = 0
    # A record too large to split is reported when its part is parsed.
    with suppress(csv.Error):
        for cells in records:
            if is_another_header(cells, header):
                yield header, b"".join(lines[start:end])
                header, start = replace(header, names=tuple(cells)), records.line_num
            end = records.line_num
    yield header, b"".join(lines[start:])


def _line(file: BufferedReader) -> bytes:
    """`readline` for all three kinds of line end."""
    line = bytearray()
    while buffered := file.peek():
        if len(line) > limits.RECORD_BYTES:
            raise InputError(_TOO_LARGE)
        end = _LINE_END.search(buffered)
        line += file.read(end.end() if end else len(buffered))
        if end:
            line += file.read(1) if end[0] == b"\r" and file.peek().startswith(b"\n") else b""
            break
    return bytes(line)


def _block(file: BufferedReader) -> bytes:
    # Finding the end first saves copying the block to add its last line.
    start = file.tell()
    file.seek(start + limits.BLOCK_BYTES)
    length = limits.BLOCK_BYTES + len(_line(file))
    file.seek(start)
    block = file.read(length)
    # Counting quotes nearly always finds a record's end. Only the parse can tell, as in `5" disks`.
    return block + _to_next_odd_quote(file) if _has_odd_quotes(block) else block


def _has_odd_quotes(block: bytes) -> bool:
    # `bytes.count` takes several times as long, and holds up the other threads.
    data = np.frombuffer(block, np.uint8)
    windows = (data[start : start + _TYPED_FILE_BYTES] for start in range(0, len(data), _TYPED_FILE_BYTES))
    return b'"' in block and bool(sum(np.count_nonzero(window == ord('"')) for window in windows) % 2)


def _to_next_odd_quote(file: BufferedReader) -> bytes:
    lines = bytearray()
    while len(lines) <= limits.RECORD_BYTES and (line := _line(file)):
        lines += line
        if line.count(b'"') % 2:
            break
    return bytes(lines)


def _tidied(block: bytes) -> bytes:
    """Valid UTF-8, with a line feed at the end of every line."""
    if b"\r" in block:
        # Replacing two bytes takes twice as long as splitting at one.
        first, *others = block.split(b"\r")
        block = b"".join([first, *(rest if rest.startswith(b"\n") else b"\n" + rest for rest in others)])
    offsets = pyarrow.py_buffer(array("q", [0, len(block)]))
    try:
        pyarrow.LargeStringArray.from_buffers(1, offsets, pyarrow.py_buffer(block)).validate(full=True)
    except pyarrow.ArrowInvalid:
        block = block.decode(errors="replace").encode()
    return block if block.endswith(b"\n") else block + b"\n"


def _completed(
    block: bytes, rows: pl.DataFrame, file: BufferedReader, header: Header, positions: Sequence[int]
) -> tuple[bytes, pl.DataFrame]:
    """A block that ended inside quotes with the rest of its last record, and its rows."""
    longest = len(block) + limits.RECORD_BYTES
    while more := _to_next_odd_quote(file):
        block += more
        if len(block) > longest:
            raise InputError(_TOO_LARGE)
        rows, is_whole = _parsed(block, header, positions)
        if is_whole:
            return block, rows
    return block, _with_cut_record(rows, header)


def _parsed(block: bytes, header: Header, positions: Sequence[int]) -> tuple[pl.DataFrame, bool]:
    malformed: list[Any] = []

    def keep_aside(row: Any) -> str:
        malformed.append(row)
        return "skip"

    width = len(header.names)
    wanted = list(map(str, positions))
    block = _tidied(block)
    if width > 1 and all(name.startswith(" ") for name in header.names[1:]):
        # Typed by hand with a space after each separator, where Arrow would take a quote for text.
        block = re.sub(rb'(%b) +"' % re.escape(header.delimiter.encode()), rb'\1"', block)
    data = block + f"{_END_MARK}{header.delimiter * width}\n".encode()
    table = arrow_csv.read_csv(
        pyarrow.py_buffer(data),
        arrow_csv.ReadOptions(column_names=list(map(str, range(width))), block_size=len(data) + 1, use_threads=False),
        arrow_csv.ParseOptions(delimiter=header.delimiter, newlines_in_values=True, invalid_row_handler=keep_aside),
        arrow_csv.ConvertOptions(
            include_columns=wanted, column_types=dict.fromkeys(wanted, pyarrow.string()), check_utf8=False
        ),
    )
    # Given the table itself, Polars imports pyarrow.compute, which takes as long as parsing 50 MB.
    rows = pl.DataFrame(SimpleNamespace(__arrow_c_stream__=table.__arrow_c_stream__))
    is_whole = bool(malformed) and malformed[-1].text.startswith(_END_MARK)
    if is_whole and b'"' in block and (len(block) < _TYPED_FILE_BYTES or _has_odd_quotes(block)):
        _refuse_open_quotes(block.decode(), header)
    if malformed := malformed[: len(malformed) - is_whole]:
        numbers = pl.int_range(1, rows.height + len(malformed) + 1, eager=True)
        rows = rows.with_columns(number=numbers.filter(~numbers.is_in([row.number for row in malformed])))
        rows = pl.concat([rows, _as_rows(malformed, header)], how="diagonal").sort("number").drop("number")
    return rows, is_whole


def _refuse_open_quotes(block: str, header: Header) -> None:
    """Arrow lets an open quote run on to the first quote of a later row, and may take both rows for one."""
    lines = block.split("\n")
    records = csv.reader(lines, delimiter=header.delimiter, strict=True)
    while (start := records.line_num) < len(lines):
        try:
            next(records)
        except csv.Error:
            if _rows_among(lines[start + 1 : records.line_num], header):
                raise InputError(_OPEN_QUOTE) from None


def _rows_among(lines: Sequence[str], header: Header) -> int:
    """How many of these lines of one field look like rows of their own. None do, unless most do."""
    cells = (next(csv.reader([line], delimiter=header.delimiter)) for line in lines if line)
    rows = sum(len(row) == len(header.names) for row in cells)
    return rows if 2 * rows >= len(lines) else 0


def _as_rows(malformed: list[Any], header: Header) -> pl.DataFrame:
    rows = []
    for row in malformed:
        first, *others = next(
            csv.reader([row.text[: limits.FIELD_BYTES].replace("\n", " ")], delimiter=header.delimiter)
        )
        # A line with no cell, or with a first cell alone, may be a blank row or a footnote.
        is_lone = not any(cell.strip() for cell in others)
        reason = f"has {row.actual_columns} fields where the header has {row.expected_columns}"
        rows.append(
            (row.number, first if is_lone else None, None if is_lone and not first.strip() else reason, row.text)
        )
    return pl.DataFrame(rows, {"number": pl.Int64, "0": pl.String, REASON: pl.String, TEXT: pl.String}, orient="row")


def _with_cut_record(rows: pl.DataFrame, header: Header) -> pl.DataFrame:
    last, separators = rows.row(-1, named=True), len(header.names) - 1
    cut = (last.get(TEXT) or last[str(separators)]).partition(f"\n{_END_MARK}")[0]
    if _rows_among(cut.split("\n")[1:], header) > 1:
        raise InputError(_OPEN_QUOTE)
    record = pl.DataFrame({REASON: ["is cut off inside a quoted field"], TEXT: [cut]})
    return pl.concat([rows.head(-1), record], how="diagonal")
