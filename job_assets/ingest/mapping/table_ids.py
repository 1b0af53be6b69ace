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
from job_assets.storage.raw import ColumnMapping, Unit, put_unit, read_units
from job_assets.storage.staged import mark_stale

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
        self._pool, self._pooled = _NO_ROWS.with_columns(unit=pl.lit("")), set[str]()

    @cached_property
    def _units(self) -> dict[str, Unit]:
        units = sorted(read_units(self.lake, self.source.name), key=lambda unit: (unit.loaded_at, unit.id))
        return {unit.id: unit for unit in units}

    def add(self, unit: Unit) -> None:
        if unit.source == self.source.name:
            self._units[unit.id] = unit

    def settled(self, document: Document, match: Match, unit_id: str, file: str) -> ColumnMapping | None:
        """The match's mapping, with its ids set apart from any other table's that they would overwrite."""
        mapping = match.layout.mapping
        if mapping is None or match.source is not self.source or ID not in mapping.columns:
            return mapping
        rows = _id_rows(document, match)
        if ID not in mapping.corrections and _is_no_id(rows):
            columns = {name: found for name, found in mapping.columns.items() if name != ID}
            return replace(mapping, columns=columns, left=(*mapping.columns[ID], *mapping.left))
        self._rows[unit_id] = rows.unique(ID, keep="last")
        if unit_id in self._pooled:
            self._pool, self._pooled = self._pool.remove(unit=unit_id), self._pooled - {unit_id}
        if (itself := self._units.get(unit_id)) and ID in layout_of(self.source, itself).fields:
            before = itself.mapping or mapping
            return replace(mapping, id_scope=before.id_scope, scoped_ids=before.scoped_ids)
        others = [unit for unit in self._units.values() if unit.id != unit_id]
        return self._scoped(mapping, unit_id, file, others)

    def settle_those_without_a_mapping(self) -> None:
        """Gives a scope to each of them whose ids overwrite an earlier table's. The others keep their ids."""
        earlier: list[Unit] = []
        for unit in list(self._units.values()):
            if unit.mapping is None and earlier:
                self._rows_of(unit)
                if (mapping := self._scoped(ColumnMapping({}, ""), unit.id, unit.file, earlier)).id_scope:
                    self.add(put_unit(self.lake, replace(unit, mapping=mapping), ()))
                    mark_stale(self.lake, unit.source, unit.partition)
            earlier.append(self._units[unit.id])

    def _scoped(self, mapping: ColumnMapping, unit_id: str, file: str, others: list[Unit]) -> ColumnMapping:
        rows = self._rows[unit_id].filter(~pl.col(ID).str.contains(_UNIVERSAL))
        versions: list[tuple[int, Unit]] = []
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
        scope = (earlier and earlier.id_scope) or unit_id[:_SCOPE_LENGTH]
        is_apart = earlier and earlier.id_scope and not earlier.scoped_ids
        # An input that raw held without a mapping keeps each id that does not collide.
        if is_apart or (theirs and not versions and mapping.columns):
            return replace(mapping, id_scope=scope)
        apart = (theirs - ours) | set(earlier.scoped_ids if earlier else ())
        return replace(mapping, id_scope=scope, scoped_ids=tuple(sorted(apart))) if apart else mapping

    def _sharing(self, rows: pl.DataFrame, file: str, others: list[Unit]) -> list[tuple[Unit, list[str], list[str]]]:
        """Each table that has some of the rows' ids, with those ids, and with those that it gives to another job."""
        # One join for all of them, or thousands of small files would take quadratic time.
        added = [
            self._rows_of(unit).with_columns(unit=pl.lit(unit.id)) for unit in others if unit.id not in self._pooled
        ]
        self._pool = pl.concat([self._pool, *added], rechunk=True)
        self._pooled.update(unit.id for unit in others)
        has_same_name = pl.col("unit").is_in([unit.id for unit in others if unit.file == file])
        agrees = _likeness() + _SAME_FILE_NAME * has_same_name > 0
        shared = rows.join(self._pool, on=ID).with_columns(agrees=agrees)
        by_unit = shared.group_by("unit").agg(ID, unlike=pl.col(ID).filter(~pl.col("agrees")))
        found = {unit_id: (ids, unlike) for unit_id, ids, unlike in by_unit.iter_rows()}
        return [(unit, *found[unit.id]) for unit in others if unit.id in found]

    def _rows_of(self, unit: Unit) -> pl.DataFrame:
        if unit.id not in self._rows:
            layout, frames = layout_of(self.source, unit), [_NO_ROWS]
            for key in unit.data_keys if ID in layout.fields else ():
                document = Document(self.lake.store.fetch(key), unit.encoding)
                try:
                    frames.append(_id_rows(document, match_with(document, self.source, layout)))
                except InputError:
                    continue  # It is held back, and so has no postings to overwrite.
            self._rows[unit.id] = pl.concat(frames).unique(ID, keep="last")
        return self._rows[unit.id]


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


def _unscoped(unit: Unit, ids: list[str]) -> set[str]:
    if unit.mapping and unit.mapping.id_scope:
        return set(ids) - set(unit.mapping.scoped_ids) if unit.mapping.scoped_ids else set()
    return set(ids)
