"""The header and the first rows of a table that no layout describes, whether it is a sheet or nested JSON."""

from collections import Counter
from dataclasses import dataclass

import polars as pl

from job_assets.core.versions import fingerprint
from job_assets.ingest.mapping.names import Names
from job_assets.ingest.reading.document import Document, Format
from job_assets.ingest.reading.headers import Header, plain, possible_headers
from job_assets.ingest.reading.limits import MEBIBYTE
from job_assets.ingest.reading.records import flattened, line_batches, record_frame, record_lists
from job_assets.ingest.reading.rows import REASON
from job_assets.ingest.reading.tables import table_rows
from job_assets.ingest.reading.values import tidied

# What scrapers and statistics programs write for nothing.
MISSING = ("-1", "-1.0", "-1,0", "NA", "[]", "{}", "Unknown", "Not Specified", "Not specified", "Not Available")
_ROWS = 2000
_RECORDS_NAMED = 20


@dataclass(frozen=True)
class Sample:
    columns: dict[str, pl.Series]  # by name, with null for nothing
    records_at: tuple[str, ...] = ()

    @property
    def header(self) -> str:
        """The same for the same columns, in any order and spelling."""
        return fingerprint(sorted({*map(plain, self.columns)} - {""}))


def sample_of(document: Document, names: Names) -> Sample | None:
    """None if nothing in the document has the name of a posting's or a filing's column."""
    if document.format is Format.MARKUP:
        return None
    if document.format is Format.JSON_LINES:
        return _of_records(next(line_batches(document, 4 * MEBIBYTE)))
    if document.format is Format.JSON:
        lists = {path: records for path, records in record_lists(document) if records}
        known = {path: _fields_named(_keys(records[:_RECORDS_NAMED]), names) for path, records in lists.items()}
        # An envelope is no record, though the list inside it lends it all its names and it may have a few more.
        most = max(known.values(), default=0)
        path = max((path for path in known if known[path] * 3 >= most * 2), key=len, default=None)
        return None if path is None else _of_records(lists[path], path)
    header = max(possible_headers(document), key=lambda each: _fields_named(each.names, names), default=None)
    return _of_table(document, header) if header and _fields_named(header.names, names) else None


def _fields_named(columns: tuple[str, ...], names: Names) -> int:
    """A row of data may hold a word such as "Remote" too, but its other cells are not made of known words."""
    known = (names.meanings(column) for column in columns if names.read(column).is_known)
    return len({max(meanings, key=lambda meaning: meaning.rank).field for meanings in known if meanings})


def _keys(records: list[object]) -> tuple[str, ...]:
    return tuple(Counter(key for record in records if isinstance(record, dict) for key in flattened(record)))


def _of_records(records: list[object], path: tuple[str, ...] = ()) -> Sample:
    flat = [flattened(record) for record in records[:_ROWS] if isinstance(record, dict)]
    keys = list(dict.fromkeys(key for record in flat for key in record))
    rows = record_frame(flat, {str(position): (key,) for position, key in enumerate(keys)})
    return Sample(_columns(rows, keys), path)


def _of_table(document: Document, header: Header) -> Sample:
    positions = range(len(header.names))
    nothing = pl.DataFrame(schema=dict.fromkeys([*map(str, positions), REASON], pl.String))
    rows = next((batch for batch in table_rows(document, header, positions) if batch.height), nothing)
    rows = rows.filter(pl.col(REASON).is_null())
    return Sample(_columns(rows.gather_every(rows.height // _ROWS + 1), [name.strip() for name in header.names]))


def _columns(rows: pl.DataFrame, names: list[str]) -> dict[str, pl.Series]:
    rows = tidied(rows, [str(position) for position in range(len(names))], MISSING) if names else rows
    columns: dict[str, pl.Series] = {}
    for position, name in enumerate(names):
        cells = rows[str(position)]
        columns[name] = columns[name].fill_null(cells) if name in columns else cells
    return columns
