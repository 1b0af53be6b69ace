"""Reads a recognised input into batches of its layout's fields, as text."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

import polars as pl

from job_assets.ingest.declaration import Layout
from job_assets.ingest.reading.document import Document, Format
from job_assets.ingest.reading.headers import Header, plain, sheet_headers, sheets_without
from job_assets.ingest.reading.records import (
    BATCH_RECORDS,
    LIST_SEPARATOR,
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
        self._variants = Variants(match.layout) if is_whole else None
        # A feed's new key is for its source to map. A file's columns are the user's.
        self._keeps_others = is_whole and match.source.feed is None

    def __iter__(self) -> Iterator[pl.DataFrame]:
        is_table = self.document.format.is_table
        batches = self._from_table() if is_table else map(self._from_records, self._record_batches())
        return _filled_down(batches, [name for name in self.match.layout.fill_down if name in self.names])

    def _from_table(self) -> Iterator[pl.DataFrame]:
        layout = self.match.layout
        field_of = {plain(column): name for name in reversed([*layout.fields]) for column in layout.columns_for(name)}
        headers = sheet_headers(self.document, self.match.header, lambda name: field_of.get(plain(name), plain(name)))
        headers = [header for header in headers if self._has_signature(header)]
        self.left_out.sheets += sheets_without(self.document, headers)
        for header in headers:
            yield from self._under(header)
            self.unknown_columns.update(self._unknown(header.names))

    def _has_signature(self, header: Header) -> bool:
        names, layout = {*map(plain, header.names)}, self.match.layout
        wanted = ({*map(plain, layout.columns_for(name))} for name in layout.signature)
        return header is self.match.header or all(names & columns for columns in wanted)

    def _under(self, header: Header) -> Iterator[pl.DataFrame]:
        keys, layout = list(map(plain, header.names)), self.match.layout
        positions = {
            name: [p for wanted in map(plain, layout.columns_for(name)) for p, key in enumerate(keys) if key == wanted]
            for name in self.names
        }
        fields = [
            (pl.lit(header.title) if name == TITLE else self._value(name, found)).alias(name)
            for name, found in positions.items()
        ]
        wanted = [position for found in positions.values() for position in found]
        names = {str(position): name.strip() for position, name in enumerate(header.names)}
        others = self._others({column: name for column, name in names.items() if int(column) not in wanted})
        for batch in table_rows(self.document, header, range(len(names)) if self._variants else wanted, self.left_out):
            rows = batch.select(*fields, *others, REASON, TEXT)
            if self._variants:
                is_needed = self._variants.are_needed(rows)
                rows = rows.with_columns(self._variants.of(rows, batch, names) if is_needed else _NO_VARIANT)
            yield rows

    def _record_batches(self) -> Iterator[list[Any]]:
        if self.document.format is Format.JSON_LINES:
            yield from line_batches(self.document, only_keys=self._only_keys())
            return
        records = unwrapped(self.document, self.match.layout)
        if records is None:
            records = plain_records(self.document) or []
        yield from (records[start : start + BATCH_RECORDS] for start in range(0, len(records), BATCH_RECORDS))

    def _only_keys(self) -> list[str] | None:
        layout = self.match.layout
        if layout.prepare or len(self.names) == len(layout.fields):
            return None
        spelled = {path[0] for name in self.names for path in _paths(layout, name, self.match.header.names)}
        return sorted(spelled | {column.split(".")[0] for name in self.names for column in layout.columns_for(name)})

    def _from_records(self, batch: list[Any]) -> pl.DataFrame:
        layout = self.match.layout
        records = [usable(record, layout.prepare) for record in batch]
        keys = keys_of(records)
        self.unknown_columns.update(self._unknown(keys))
        paths = {name: _paths(layout, name, keys) for name in self.names}
        read = {str(path): path for found in paths.values() for path in found}
        every = {str((key,)): (key,) for key in keys}
        unread = {column: key for column, (key,) in every.items() if column not in read and self._is_kept(key)}
        frame = record_frame(records, read | {column: every[column] for column in unread})
        fields = [self._value(name, found).alias(name) for name, found in paths.items()]
        rows = frame.select(*fields, *self._others(unread), REASON, TEXT)
        if self._variants and self._variants.are_needed(rows):
            names = {column: key for column, (key,) in every.items()}
            return rows.with_columns(self._variants.of(rows, record_frame(records, every), names))
        return rows.with_columns(_NO_VARIANT) if self._variants else rows

    def _unknown(self, names: Sequence[str]) -> list[str]:
        """A mapping lists the columns that it leaves, so they need no warning."""
        return [] if self.match.layout.mapping else unknown_columns(self.match.layout, names)

    def _is_kept(self, name: str) -> bool:
        layout = self.match.layout
        return self._keeps_others and (not layout.ignored or bool(unknown_columns(layout, [name])))

    def _others(self, unread: Mapping[str, str]) -> list[pl.Expr]:
        """OTHER_COLUMNS, for the kinds of row that have it. `unread` has the name of each column."""
        cells: dict[str, pl.Expr] = {}
        for column, name in unread.items():
            if self._is_kept(name):
                cells[f"{name} ({column})" if name in cells else name] = pl.col(column)
        return [as_json(cells).alias(OTHER_COLUMNS)] if self._variants else []

    def _value(self, name: str, found: Sequence[object]) -> pl.Expr:
        if not found:
            return pl.lit(None, pl.String)
        *preferred, last = cells = [pl.col(str(column)) for column in found]
        missing, mapping = self.match.layout.missing, self.match.layout.mapping
        if mapping and name in mapping.joined:
            filled = (unless_nothing(cell.str.strip_chars(), missing) for cell in cells)
            return pl.concat_str(filled, separator=LIST_SEPARATOR, ignore_nulls=True)
        return pl.coalesce(*(unless_nothing(cell.str.strip_chars(), missing) for cell in preferred), last)


def _paths(layout: Layout, name: str, keys: tuple[str, ...]) -> list[tuple[str, ...]]:
    paths = []
    for column in layout.columns_for(name):
        # A mapping's records are flat, with dots in their keys.
        first, *inner = [column] if layout.prepare is flattened else column.split(".")
        paths += [(key, *inner) for key in keys if plain(key) == plain(first)]
    return paths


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
