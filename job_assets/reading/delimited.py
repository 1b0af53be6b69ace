"""The cells of a CSV file, in bounded batches. Arrow's reader is used because it reports each malformed row."""

import csv
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import IO, Any

import polars as pl

from job_assets.errors import InputError
from job_assets.reading import limits
from job_assets.reading.document import Document
from job_assets.reading.headers import Header
from job_assets.reading.rows import REASON, TEXT

# Added after a block's last line. If it does not come back as a row of its own, the block ended inside quotes.
_END_MARK = "\x1eend of block\x1e"


def delimited_cells(document: Document, header: Header, positions: Sequence[int]) -> Iterator[pl.DataFrame]:
    """The rows below the header, in order, in columns named by their position. A malformed row has a reason."""
    # The last column is always read, since an open quote there would go unnoticed otherwise.
    wanted = [str(position) for position in sorted({*positions, len(header.names) - 1})]
    with document.open_text() as text:
        deque(islice(csv.reader(iter(text.readline, ""), delimiter=header.delimiter), header.rows_above + 1), maxlen=0)
        while block := text.read(limits.BATCH_BYTES) + text.readline(limits.RECORD_BYTES):
            # Counting quotes nearly always finds a record's end. Only the parse can tell, as in `5" disks`.
            block += _to_next_odd_quote(text) if block.count('"') % 2 else ""
            rows, is_whole = _parsed(block, header, wanted)
            longest = len(block) + limits.RECORD_BYTES
            while not is_whole and (more := _to_next_odd_quote(text)):
                block += more
                if len(block) > longest:
                    raise InputError("A record is larger than 8 MiB, which usually means that a quote is never closed.")
                rows, is_whole = _parsed(block, header, wanted)
            yield rows if is_whole else _with_cut_record(rows, header)


def _to_next_odd_quote(text: IO[str]) -> str:
    lines, size = [], 0
    while size <= limits.RECORD_BYTES and (line := text.readline(limits.RECORD_BYTES)):
        lines.append(line)
        size += len(line)
        if line.count('"') % 2:
            break
    return "".join(lines)


def _parsed(block: str, header: Header, wanted: list[str]) -> tuple[pl.DataFrame, bool]:
    import pyarrow
    from pyarrow import csv as arrow_csv

    malformed: list[Any] = []

    def keep_aside(row: Any) -> str:
        malformed.append(row)
        return "skip"

    width = len(header.names)
    data = f"{block}\n{_END_MARK}{header.delimiter * width}\n".encode()
    table = arrow_csv.read_csv(
        pyarrow.py_buffer(data),
        arrow_csv.ReadOptions(column_names=list(map(str, range(width))), block_size=len(data) + 1, use_threads=False),
        arrow_csv.ParseOptions(delimiter=header.delimiter, newlines_in_values=True, invalid_row_handler=keep_aside),
        arrow_csv.ConvertOptions(
            include_columns=wanted, column_types=dict.fromkeys(wanted, pyarrow.string()), check_utf8=False
        ),
    )
    rows = pl.DataFrame(table)
    is_whole = bool(malformed) and malformed[-1].text.startswith(_END_MARK)
    if malformed := malformed[: len(malformed) - is_whole]:
        numbers = pl.int_range(1, rows.height + len(malformed) + 1, eager=True)
        rows = rows.with_columns(number=numbers.filter(~numbers.is_in([row.number for row in malformed])))
        rows = pl.concat([rows, _as_rows(malformed, header)], how="diagonal").sort("number").drop("number")
    return rows, is_whole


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
    swallowed = sum(line.count(header.delimiter) == separators for line in cut.split("\n")[1:] if line)
    if swallowed > 1 and 2 * swallowed > cut.count("\n"):
        raise InputError(f"A quote is never closed, and takes in the {swallowed:,} rows after it. Close it.")
    record = pl.DataFrame({REASON: ["is cut off inside a quoted field"], TEXT: [cut]})
    return pl.concat([rows.head(-1), record], how="diagonal")
