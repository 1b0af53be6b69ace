"""Reads a recognised input into batches of its layout's fields, as text."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import polars as pl

from job_assets.ingest.declaration import Layout
from job_assets.ingest.reading.document import Document, Format
from job_assets.ingest.reading.envelopes import records_in
from job_assets.ingest.reading.headers import Header, plain, plain_names, sheet_headers, sheets_without
from job_assets.ingest.reading.printed import INSIDE, inside
from job_assets.ingest.reading.records import (
    BATCH_RECORDS,
    LIST_SEPARATOR,
    Unreadable,
    flattened,
    line_batches,
    plain_records,
    record_frame,
    usable,
)
from job_assets.ingest.reading.rows import REASON, TEXT, TITLE, LeftOut
from job_assets.ingest.reading.tables import table_rows
from job_assets.ingest.reading.values import unless_nothing
from job_assets.ingest.recognition import Match, keys_of, unknown_columns, unwrapped
from job_assets.ingest.whole_records import OTHER_COLUMNS, VARIANT, Variants, as_json

_NO_VARIANT = pl.lit(None, pl.String).alias(VARIANT)


class FieldReader:
    """Iterates over frames with a text column for each field, REASON and TEXT. `only` saves reading the others."""

    def __init__(self, document: Document, match: Match, only: Collection[str] | None = None) -> None:
        self.document, self.match = document, match
        self.names = [name for name in match.layout.fields if only is None or name in only]
        self.unknown_columns = set(self._unknown(match.header.names))
        self.left_out = LeftOut()
        is_whole = only is None and OTHER_COLUMNS in match.source.kind_of(match.layout).fields
        self.variants = Variants(match.layout) if is_whole else None
        # A feed's new key is for its source to map. A file's columns are the user's.
        self._reading = _Reading(match.layout, tuple(self.names), is_whole, is_whole and match.source.feed is None)

    def __iter__(self) -> Iterator[pl.DataFrame]:
        is_table = self.document.format.is_table
        batches = self._from_table() if is_table else map(self._from_records, self._record_batches())
        return _filled_down(batches, [name for name in self.match.layout.fill_down if name in self.names])

    def _from_table(self) -> Iterator[pl.DataFrame]:
        layout = self.match.layout
        headers = sheet_headers(self.document, self.match.header, partial(_meaning, layout))
        headers = [header for header in headers if header is self.match.header or self._has_signature(header)]
        self.left_out.sheets += sheets_without(self.document, headers)
        for header in headers:
            yield from self._under(header)
            self.unknown_columns.update(self._unknown(header.names))

    def _has_signature(self, header: Header) -> bool:
        names, layout = plain_names(header.names), self.match.layout
        return all(names & plain_names(layout.columns_for(name)) for name in layout.signature)

    def _under(self, header: Header) -> Iterator[pl.DataFrame]:
        wanted, columns = _table_columns(self._reading, header.names, header.title)
        names = {str(position): name.strip() for position, name in enumerate(header.names)}
        for batch in table_rows(self.document, header, range(len(names)) if self.variants else wanted, self.left_out):
            rows = batch.select(columns)
            if self.variants:
                is_needed = self.variants.are_needed(rows)
                rows = rows.with_columns(self.variants.of(rows, batch, names) if is_needed else _NO_VARIANT)
            yield rows

    def _record_batches(self) -> Iterator[list[Any]]:
        if self.document.format is Format.JSON_LINES:
            path = self.match.layout.records_at
            for lines in line_batches(self.document, only_keys=self._only_keys()):
                unreadable = (line for line in lines if isinstance(line, Unreadable))
                yield [*(records_in(lines, path) or ()), *unreadable] if path else lines
            return
        records = unwrapped(self.document, self.match.layout)
        if records is None:
            records = plain_records(self.document) or []
        yield from (records[start : start + BATCH_RECORDS] for start in range(0, len(records), BATCH_RECORDS))

    def _only_keys(self) -> list[str] | None:
        layout = self.match.layout
        if layout.prepare or len(self.names) == len(layout.fields):
            return None
        columns = [column for name in self.names for column in layout.columns_for(name)]
        spelled = {path[0] for column in columns for path in _paths(layout, column, self.match.header.names)}
        return sorted(spelled | {column.split(".")[0] for column in columns})

    def _from_records(self, batch: list[Any]) -> pl.DataFrame:
        layout = self.match.layout
        records = [usable(record, layout.prepare) for record in batch]
        keys = keys_of(records)
        self.unknown_columns.update(self._unknown(keys))
        paths, columns = _record_columns(self._reading, keys)
        rows = record_frame(records, paths).select(columns)
        if self.variants and self.variants.are_needed(rows):
            names = {str((key,)): key for key in keys}
            every = {column: (key,) for column, key in names.items()}
            return rows.with_columns(self.variants.of(rows, record_frame(records, every), names))
        return rows.with_columns(_NO_VARIANT) if self.variants else rows

    def _unknown(self, names: Sequence[str]) -> list[str]:
        """A mapping lists the columns that it leaves, so they need no warning."""
        mapping = self.match.layout.mapping
        return [] if mapping and mapping.columns else unknown_columns(self.match.layout, names)


@dataclass(frozen=True)
class _Reading:
    layout: Layout
    names: tuple[str, ...]
    is_whole: bool
    keeps_others: bool

    def is_kept(self, name: str) -> bool:
        return self.keeps_others and (not self.layout.ignored or bool(unknown_columns(self.layout, [name])))

    def others(self, unread: Mapping[str, str]) -> list[pl.Expr]:
        """OTHER_COLUMNS, for the kinds of row that have it. `unread` has the name of each column."""
        cells: dict[str, pl.Expr] = {}
        for column, name in unread.items():
            if self.is_kept(name):
                cells[f"{name} ({column})" if name in cells else name] = pl.col(column)
        return [as_json(cells).alias(OTHER_COLUMNS)] if self.is_whole else []

    def columns(self, name: str) -> list[tuple[str, str | None]]:
        """Each column of the field, with the path to read inside its cells if a mapping chose it."""
        if (mapping := self.layout.mapping) and name in mapping.columns:
            return [column.partition(INSIDE)[::2] for column in mapping.columns[name]]
        return [(column, None) for column in self.layout.columns_for(name)]

    def value(self, name: str, found: Sequence[tuple[object, str | None]]) -> pl.Expr:
        if not found:
            return pl.lit(None, pl.String)
        cells = [pl.col(str(column)) if path is None else inside(pl.col(str(column)), path) for column, path in found]
        *preferred, last = cells
        missing, mapping = self.layout.missing, self.layout.mapping
        if mapping and name in mapping.joined:
            filled = (unless_nothing(cell.str.strip_chars(), missing) for cell in cells)
            return pl.concat_str(filled, separator=LIST_SEPARATOR, ignore_nulls=True)
        return pl.coalesce(*(unless_nothing(cell.str.strip_chars(), missing) for cell in preferred), last)


@lru_cache(maxsize=4096)
def _meaning(layout: Layout, column: str) -> str:
    """The first field that reads the column, or else its plain name."""
    key = plain(column)
    return next((name for name in layout.fields if key in map(plain, layout.columns_for(name))), key)


# Small files and pages come in thousands with the same columns, and these expressions take longer to build than to run.
@lru_cache(maxsize=64)
def _table_columns(reading: _Reading, header: tuple[str, ...], title: str) -> tuple[list[int], list[pl.Expr]]:
    """The positions that the fields are read from, and the columns to make of a table's cells."""
    keys = list(map(plain, header))
    positions = {
        name: [
            (p, path) for column, path in reading.columns(name) for p, key in enumerate(keys) if key == plain(column)
        ]
        for name in reading.names
    }
    fields = [
        (pl.lit(title) if name == TITLE else reading.value(name, found)).alias(name)
        for name, found in positions.items()
    ]
    wanted = [position for found in positions.values() for position, _ in found]
    read_whole = {position for found in positions.values() for position, path in found if not path}
    others = reading.others({str(p): name.strip() for p, name in enumerate(header) if p not in read_whole})
    return wanted, [*fields, *others, pl.col(REASON, TEXT)]


@lru_cache(maxsize=64)
def _record_columns(reading: _Reading, keys: tuple[str, ...]) -> tuple[dict[str, tuple[str, ...]], list[pl.Expr]]:
    """The paths to read in records with these keys, and the columns to make of their values."""
    paths = {
        name: [
            (path, inner) for column, inner in reading.columns(name) for path in _paths(reading.layout, column, keys)
        ]
        for name in reading.names
    }
    read = {str(path): path for found in paths.values() for path, _ in found}
    read_whole = {path for found in paths.values() for path, inner in found if not inner}
    unread = {str((key,)): key for key in keys if (key,) not in read_whole and reading.is_kept(key)}
    fields = [reading.value(name, found).alias(name) for name, found in paths.items()]
    columns = [*fields, *reading.others(unread), pl.col(REASON, TEXT)]
    return read | {column: (key,) for column, key in unread.items()}, columns


def _paths(layout: Layout, column: str, keys: tuple[str, ...]) -> list[tuple[str, ...]]:
    # A mapping's records are flat, with dots in their keys.
    first, *inner = [column] if layout.prepare is flattened else column.split(".")
    return [(key, *inner) for key in keys if plain(key) == plain(first)]


def _filled_down(batches: Iterable[pl.DataFrame], names: list[str]) -> Iterator[pl.DataFrame]:
    above: dict[str, str | None] = dict.fromkeys(names)
    for batch in batches:
        if names and batch.height:
            batch = batch.with_columns(
                pl.coalesce(pl.col(name).str.strip_chars().replace("", None).forward_fill(), pl.lit(value, pl.String))
                for name, value in above.items()
            )
            above = batch.select(names).row(-1, named=True)
        yield batch
