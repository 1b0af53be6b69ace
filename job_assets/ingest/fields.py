"""Reads a recognised input into batches of its layout's fields, as text."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import polars as pl

from job_assets.ingest.declaration import Layout
from job_assets.ingest.recognition import Match, keys_of, unknown_columns, unwrapped
from job_assets.reading.document import Document, Format
from job_assets.reading.headers import Header, plain, sheet_headers, sheets_without
from job_assets.reading.records import BATCH_RECORDS, line_batches, plain_records, record_frame, usable
from job_assets.reading.rows import REASON, TEXT, TITLE, LeftOut
from job_assets.reading.tables import table_rows
from job_assets.reading.values import unless_nothing


class FieldReader:
    """Iterates over frames with a text column for each field, REASON and TEXT. `only` saves reading the others."""

    def __init__(self, document: Document, match: Match, only: Collection[str] | None = None) -> None:
        self.document, self.match = document, match
        self.names = [name for name in match.layout.fields if only is None or name in only]
        self.unknown_columns = set(unknown_columns(match.layout, match.header.names))
        self.left_out = LeftOut()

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
            self.unknown_columns.update(unknown_columns(layout, header.names))

    def _has_signature(self, header: Header) -> bool:
        names, layout = {*map(plain, header.names)}, self.match.layout
        wanted = ({*map(plain, layout.columns_for(name))} for name in layout.signature)
        return header is self.match.header or all(names & columns for columns in wanted)

    def _under(self, header: Header) -> Iterator[pl.DataFrame]:
        position_of = {plain(name): position for position, name in reversed(list(enumerate(header.names)))}
        positions = {
            name: [position_of[key] for key in map(plain, self.match.layout.columns_for(name)) if key in position_of]
            for name in self.names
        }
        fields = [
            (pl.lit(header.title) if name == TITLE else self._first_filled(found)).alias(name)
            for name, found in positions.items()
        ]
        wanted = [position for found in positions.values() for position in found]
        for batch in table_rows(self.document, header, wanted, self.left_out):
            yield batch.select(*fields, REASON, TEXT)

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
        self.unknown_columns.update(unknown_columns(layout, keys))
        paths = {name: _paths(layout, name, keys) for name in self.names}
        frame = record_frame(records, {str(path): path for found in paths.values() for path in found})
        fields = [self._first_filled(found).alias(name) for name, found in paths.items()]
        return frame.select(*fields, REASON, TEXT)

    def _first_filled(self, found: Sequence[object]) -> pl.Expr:
        if not found:
            return pl.lit(None, pl.String)
        *preferred, last = (pl.col(str(column)) for column in found)
        missing = self.match.layout.missing
        return pl.coalesce(*(unless_nothing(cell.str.strip_chars(), missing) for cell in preferred), last)


def _paths(layout: Layout, name: str, keys: tuple[str, ...]) -> list[tuple[str, ...]]:
    paths = []
    for column in layout.columns_for(name):
        first, *inner = column.split(".")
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
