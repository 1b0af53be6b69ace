"""The header and the first rows of a table that no layout describes, whether it is a sheet or nested JSON."""

import re
from dataclasses import dataclass

import polars as pl

from job_assets.core.versions import fingerprint
from job_assets.ingest.mapping.cells import MISSING
from job_assets.ingest.mapping.evidence import share
from job_assets.ingest.mapping.names import Names
from job_assets.ingest.reading.document import Document, Format
from job_assets.ingest.reading.envelopes import EVERY_LIST, WITH_OUTER, lists_in, records_in, start_of
from job_assets.ingest.reading.headers import Header, headers_of_height, plain, possible_headers
from job_assets.ingest.reading.printed import INSIDE, opened
from job_assets.ingest.reading.records import flattened, plain_records, record_frame
from job_assets.ingest.reading.rows import REASON
from job_assets.ingest.reading.tables import table_rows
from job_assets.ingest.reading.values import tidied

Columns = dict[str, tuple[str, ...]]  # the columns of each field

_ROWS = 2000
_RECORDS_NAMED = 20
_MADE_UP_NAME = re.compile(r"[^\W\d]+ ?\d+\w*|[a-z]\w*[-_][\w-]+( (href|src|\d+))?")
_WORDS = re.compile(r"[^\d@:,;]{1,40}")
_LIST_OF_JOBS = frozenset({"job", "position", "openings", "list", "created"})  # the last as in `open_roles`
_BARE_NAME = 50  # the rank of `name` as a title
_SURELY_A_HEADER = 4  # fields named in one row


@dataclass(frozen=True)
class Sample:
    columns: dict[str, pl.Series]  # by name, with null for nothing
    records_at: tuple[str, ...] = ()
    header_rows: int = 1

    @property
    def header(self) -> str:
        """The same for the same columns, in any order and spelling."""
        return fingerprint(sorted({plain(column.partition(INSIDE)[0]) for column in self.columns} - {""}))


def sample_of(document: Document, names: Names) -> Sample | None:
    """None if nothing in the document has the name of a posting's or a filing's column."""
    if document.format is Format.MARKUP:
        return None
    if not document.format.is_table:
        return _of_json(document, names)
    headers = possible_headers(document)
    # A header may be in an unknown language, or a scraper may name columns after a page's styles or only number them.
    widest = max((header for header in headers if not header.rows_above), key=lambda h: len(h.names), default=None)
    best, most = widest if widest and _has_only_names(widest) else None, 0
    for header in headers:
        named = fields_named(header.names, names)
        # Below the first row, a known word or two among many cells is more likely data.
        enough = 3 if best and not most else min(3, sum(map(bool, header.names)) / 2)
        if named > most and (header.rows_above == 0 or named >= enough):
            best, most = header, named
        if most >= _SURELY_A_HEADER:
            break
    return _of_table(document, _with_second_row(document, best, names)) if best else None


def _with_second_row(document: Document, header: Header, names: Names) -> Header:
    """Either row of a header with merged cells may be the one that names the most fields."""
    here = (header.delimiter, header.sheet)
    for both in headers_of_height(document, 2):
        is_around = (both.delimiter, both.sheet) == here and both.rows_above - header.rows_above in (0, 1)
        if is_around and fields_named(both.names, names) > fields_named(header.names, names):
            return both
    return header


def numbered_sample(document: Document) -> Sample:
    """A table's rows from the very first, in columns that are only numbered. JSON and Parquet give none."""
    return next((_of_table(document, header) for header in headers_of_height(document, 0)), Sample({}, header_rows=0))


def _has_only_names(header: Header) -> bool:
    names = [name for name in header.names if name]
    if len(names) < 3:
        return False
    if names == [str(number) for number in range(len(names))]:
        return True
    is_worded = all(map(_WORDS.fullmatch, names)) and not share("job_title", pl.Series(names))
    return is_worded or all(map(_MADE_UP_NAME.fullmatch, names))


def _of_json(document: Document, names: Names) -> Sample:
    """The list inside, if more of the fields are in it than around it. A posting may list similar ones."""
    envelope, is_in_lines = start_of(document), document.format is Format.JSON_LINES
    lists: dict[tuple[str, ...], list[object]] = {(): envelope if is_in_lines else plain_records(document) or []}
    # Lines come in batches, and only one page alone can be taken apart by its groups.
    lists |= {path: found for path, found in lists_in(envelope) if not (is_in_lines and EVERY_LIST in path)}
    keys = {path: _keys(records[:_RECORDS_NAMED]) for path, records in lists.items()}

    def around(path: tuple[str, ...], depth: int = 0) -> tuple[str, ...]:
        start = ".".join((*(step for step in path[depth:] if step != EVERY_LIST), ""))
        return tuple(key for key in keys.get(path[:depth], ()) if not key.startswith(start))

    def has_title(columns: tuple[str, ...]) -> bool:
        return any(m.field == "title" and m.rank > _BARE_NAME for column in columns for m in names.meanings(column))

    def has_the_titles(path: tuple[str, ...]) -> bool:
        """As an employer's `jobs` has, however much is said of the employer."""
        is_of_jobs = bool(said := names.read(path[-1]).concepts) and said <= _LIST_OF_JOBS
        return is_of_jobs and has_title(keys[path]) and not any(has_title(around(path, n)) for n in range(len(path)))

    inner = max(filter(None, lists), key=lambda p: (has_the_titles(p), fields_named(keys[p], names)), default=())
    has_more = fields_named(keys[inner], names) > fields_named(around(inner), names)
    has_more &= not (is_in_lines and has_title(around(inner)))  # a line is more often a record than a page
    path = inner if inner and (has_more or has_the_titles(inner)) else ()
    # Jobs that are listed under their employer do not name it again.
    if path and "company_name" not in _fields(keys[path], names):
        records = records_in(envelope, (*path, WITH_OUTER)) or []
        if "company_name" in _fields(_keys(records[:_RECORDS_NAMED]), names):
            return _of_records(records, (*path, WITH_OUTER))
    return _of_records(lists[path], path)


def fields_named(columns: tuple[str, ...], names: Names) -> int:
    return len(_fields(columns, names))


def _fields(columns: tuple[str, ...], names: Names) -> set[str]:
    """A row of data may hold a word such as "Remote" too, but its other cells are not made of known words."""
    known = (names.meanings(column) for column in columns if names.read(column).is_known)
    return {max(meanings, key=lambda meaning: meaning.rank).field for meanings in known if meanings}


def _keys(records: list[object]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for record in records if isinstance(record, dict) for key in flattened(record)))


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
    columns = _columns(rows.gather_every(rows.height // _ROWS + 1), [name.strip() for name in header.names])
    return Sample(columns, header_rows=header.height)


def _columns(rows: pl.DataFrame, names: list[str]) -> dict[str, pl.Series]:
    found: dict[str, pl.Series] = {}
    for position, name in enumerate(names):
        cells = rows[str(position)].str.strip_chars().replace("", None)
        found[name] = found[name].fill_null(cells) if name in found else cells
    inner = {path: cells for name, outer in found.items() for path, cells in _with_insides(name, outer).items()}
    frame = pl.DataFrame({str(position): cells for position, cells in enumerate(inner.values())})
    return dict(zip(inner, tidied(frame, frame.columns, MISSING), strict=True)) if inner else {}


def _with_insides(name: str, cells: pl.Series) -> dict[str, pl.Series]:
    """A column of printed objects stands for a column of each of their values."""
    paths = opened(cells)
    own = paths.pop("")
    columns = {f"{name}{INSIDE}{path}": values for path, values in paths.items()}
    if not columns or own.str.contains(r"\w").any():
        columns[name] = own
    return columns
