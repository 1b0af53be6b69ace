"""Whose ids a table has. An edited version updates its table's postings, and an unrelated table keeps its own.

It is decided when a table enters raw, by the rows that share its ids, and is kept in the mapping.
"""

from functools import cached_property

import polars as pl
from msgspec.structs import replace

from job_assets.core.errors import InputError
from job_assets.ingest.fields import FieldReader
from job_assets.ingest.mapping.inference import ID
from job_assets.ingest.mapping.layouts import POSTINGS_SOURCE, layout_of
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.values import identifier, tidied
from job_assets.ingest.recognition import Match, match_with
from job_assets.ingest.registry import source_named
from job_assets.storage.lake import Lake
from job_assets.storage.raw import ColumnMapping, RawInput, read_inputs
from job_assets.storage.staged import put_changed_input

# What it says for two rows with one id being one posting, if the field is equal and if it differs.
_WEIGHTS = {"company_name": (1, -2), "location": (0.5, -0.5), "description": (2, 0), "remote_url": (2, 0)}
_SAME_FILE_NAME = 1.5
_COMPARED = (ID, "title", *_WEIGHTS)
# Nobody numbers a table with these, so two tables that share one mean the same posting.
_UNIVERSAL = r"(?i)^([0-9a-f-]{16,}|https?://.*)$"
_TOLERATED_CONFLICTS, _TOLERATED_SHARE = 2, 0.01
_SCOPE_LENGTH = 8


class TableIds:
    def __init__(self, lake: Lake) -> None:
        self.lake, self.source = lake, source_named(POSTINGS_SOURCE)
        self._rows: dict[str, pl.DataFrame] = {}
        self._pool, self._pooled = _NO_ROWS.with_columns(input_id=pl.lit("")), set[str]()

    @cached_property
    def _inputs(self) -> dict[str, RawInput]:
        inputs = sorted(read_inputs(self.lake, self.source.name), key=lambda raw: (raw.loaded_at, raw.id))
        return {raw.id: raw for raw in inputs}

    def add(self, raw: RawInput) -> None:
        if raw.source == self.source.name:
            self._inputs[raw.id] = raw

    def settled(self, document: Document, match: Match, input_id: str, file: str) -> ColumnMapping | None:
        """The match's mapping, with its ids set apart from any other table's that they would overwrite."""
        mapping = match.layout.mapping
        if mapping is None or match.source is not self.source or ID not in mapping.columns:
            return mapping
        rows = _id_rows(document, match)
        if ID not in mapping.corrections and _is_no_id(rows):
            columns = {name: found for name, found in mapping.columns.items() if name != ID}
            return replace(mapping, columns=columns, left=(*mapping.columns[ID], *mapping.left))
        self._rows[input_id] = rows.unique(ID, keep="last")
        if input_id in self._pooled:
            self._pool, self._pooled = self._pool.remove(input_id=input_id), self._pooled - {input_id}
        if (itself := self._inputs.get(input_id)) and ID in layout_of(self.source, itself).fields:
            before = itself.mapping or mapping
            return replace(mapping, id_scope=before.id_scope, scoped_ids=before.scoped_ids)
        others = [raw for raw in self._inputs.values() if raw.id != input_id]
        return self._scoped(mapping, input_id, file, others)

    def settle_those_without_a_mapping(self) -> None:
        """Gives a scope to each of them whose ids overwrite an earlier table's. The others keep their ids."""
        earlier: list[RawInput] = []
        for raw in list(self._inputs.values()):
            if raw.mapping is None and earlier:
                self._rows_of(raw)
                if (mapping := self._scoped(ColumnMapping({}, ""), raw.id, raw.file, earlier)).id_scope:
                    self.add(put_changed_input(self.lake, replace(raw, mapping=mapping)))
            earlier.append(self._inputs[raw.id])

    def _scoped(self, mapping: ColumnMapping, input_id: str, file: str, others: list[RawInput]) -> ColumnMapping:
        rows = self._rows[input_id].filter(~pl.col(ID).str.contains(_UNIVERSAL))
        versions: list[tuple[int, RawInput]] = []
        ours: set[str] = set()
        theirs: set[str] = set()
        for other, ids, unlike in self._sharing(rows, file, others) if rows.height else ():
            if len(unlike) * 2 <= len(ids):
                versions.append((len(ids) - len(unlike), other))
                ours |= _unscoped(other, ids)
            else:
                theirs |= _unscoped(other, unlike)
        # Of equally like versions the latest counts, as it knows every id that was set apart before.
        earlier = max(reversed(versions), key=lambda version: version[0])[1].mapping if versions else None
        scope = (earlier and earlier.id_scope) or input_id[:_SCOPE_LENGTH]
        is_apart = earlier and earlier.id_scope and not earlier.scoped_ids
        # An input that raw held without a mapping keeps each id that does not collide.
        if is_apart or (theirs and not versions and mapping.columns):
            return replace(mapping, id_scope=scope)
        apart = (theirs - ours) | set(earlier.scoped_ids if earlier else ())
        return replace(mapping, id_scope=scope, scoped_ids=tuple(sorted(apart))) if apart else mapping

    def _sharing(
        self, rows: pl.DataFrame, file: str, others: list[RawInput]
    ) -> list[tuple[RawInput, list[str], list[str]]]:
        """Each table that has some of the rows' ids, with those ids, and with those that it gives to another job."""
        # One join for all of them, or thousands of small files would take quadratic time.
        added = [
            self._rows_of(raw).with_columns(input_id=pl.lit(raw.id)) for raw in others if raw.id not in self._pooled
        ]
        self._pool = pl.concat([self._pool, *added], rechunk=True)
        self._pooled.update(raw.id for raw in others)
        has_same_name = pl.col("input_id").is_in([raw.id for raw in others if raw.file == file])
        agrees = _likeness() + _SAME_FILE_NAME * has_same_name > 0
        shared = rows.join(self._pool, on=ID).with_columns(agrees=agrees)
        by_input = shared.group_by("input_id").agg(ID, unlike=pl.col(ID).filter(~pl.col("agrees")))
        found = {input_id: (ids, unlike) for input_id, ids, unlike in by_input.iter_rows()}
        return [(raw, *found[raw.id]) for raw in others if raw.id in found]

    def _rows_of(self, raw: RawInput) -> pl.DataFrame:
        if raw.id not in self._rows:
            layout, frames = layout_of(self.source, raw), [_NO_ROWS]
            for key in raw.data_keys if ID in layout.fields else ():
                document = Document(self.lake.store.fetch(key), raw.encoding)
                try:
                    frames.append(_id_rows(document, match_with(document, self.source, layout)))
                except InputError:
                    continue  # It is held back, and so has no postings to overwrite.
            self._rows[raw.id] = pl.concat(frames).unique(ID, keep="last")
        return self._rows[raw.id]


def _comparable(fields: pl.DataFrame) -> pl.DataFrame:
    fields = fields.with_columns(pl.lit(None, pl.String).alias(n) for n in _COMPARED if n not in fields.columns)
    return fields.select(
        identifier(fields[ID], fields[ID].is_null()).alias(ID),
        pl.col("title").str.to_lowercase().str.extract_all(r"\pL+"),
        # These hashes are never stored.
        *(pl.when(pl.col(name).is_not_null()).then(pl.col(name).str.to_lowercase().hash()) for name in _WEIGHTS),
    ).drop_nulls(ID)


_NO_ROWS = _comparable(pl.DataFrame(schema=dict.fromkeys(_COMPARED, pl.String)))


def _id_rows(document: Document, match: Match) -> pl.DataFrame:
    reader = FieldReader(document, match, only=_COMPARED)
    return pl.concat([_NO_ROWS, *(_comparable(tidied(batch, reader.names, match.layout.missing)) for batch in reader)])


def _is_no_id(rows: pl.DataFrame) -> bool:
    """Different jobs share it, as they do an advertiser's number, or a count that starts again on each page."""
    conflicts = rows.n_unique([ID, "title", "company_name"]) - rows[ID].n_unique()
    return conflicts > max(_TOLERATED_CONFLICTS, _TOLERATED_SHARE * rows.height)


def _likeness() -> pl.Expr:
    title, other = pl.col("title"), pl.col("title_right")
    is_reworded = (title.list.set_difference(other).list.len() == 0) | (
        other.list.set_difference(title).list.len() == 0
    )
    points = (
        pl.when(pl.col(name) == pl.col(f"{name}_right"))
        .then(same)
        .when(pl.col(name) != pl.col(f"{name}_right"))
        .then(not_)
        for name, (same, not_) in _WEIGHTS.items()
    )
    return pl.sum_horizontal(pl.when(is_reworded).then(1).otherwise(-1), *points)


def _unscoped(raw: RawInput, ids: list[str]) -> set[str]:
    if raw.mapping and raw.mapping.id_scope:
        return set(ids) - set(raw.mapping.scoped_ids) if raw.mapping.scoped_ids else set()
    return set(ids)
