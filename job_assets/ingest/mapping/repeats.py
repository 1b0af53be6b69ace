"""Keeps a row without an id apart from an earlier input's, unless the two records are wholly equal.

It is decided when a table enters raw, and is kept in the mapping. The earlier posting keeps its id.
"""

from contextlib import suppress

import polars as pl
from msgspec.structs import replace

from job_assets.core.errors import InputError
from job_assets.ingest.declaration import Source
from job_assets.ingest.fields import FieldReader
from job_assets.ingest.mapping.choosing import supplied_fields
from job_assets.ingest.mapping.inference import ID
from job_assets.ingest.mapping.layouts import layout_of
from job_assets.ingest.postings import POSTINGS
from job_assets.ingest.reading.document import Document
from job_assets.ingest.recognition import Match, match_with
from job_assets.ingest.whole_records import VARIANT
from job_assets.storage.lake import Lake
from job_assets.storage.raw import ColumnMapping, RawInput, read_inputs

_SCHEMA = pl.Schema({"key": pl.UInt64, "record": pl.Int64, VARIANT: pl.Int64})


class Repeats:
    def __init__(self, lake: Lake) -> None:
        self.lake = lake
        self._unread: dict[str, list[RawInput]] = {}
        self._known: dict[str, pl.DataFrame] = {}

    def settled(self, document: Document, match: Match, raw: RawInput) -> RawInput:
        """For a new input, which is about to be stored."""
        source = match.source
        if source.feed or source.kind_of(match.layout) is not POSTINGS or ID in supplied_fields(match):
            return raw
        if source.name not in self._unread:
            self._unread[source.name], self._known[source.name] = list(read_inputs(self.lake, source.name)), _none()
        unread = self._unread[source.name]
        if not unread and self._known[source.name].is_empty():
            unread.append(raw)
            return raw
        if (own := _records(document, source, raw)).is_empty():
            return raw
        known = pl.concat([self._known[source.name], *(self._stored_records(source, other) for other in unread)])
        unread.clear()
        alike = known.join(own, on="key", how="semi")
        rows = own.join(
            alike.group_by("key", "record").agg(same=pl.min(VARIANT)), ["key", "record"], "left", maintain_order="left"
        ).join(alike.group_by("key").agg(last=pl.max(VARIANT)), "key", "left", maintain_order="left")
        following = pl.col("last").fill_null(0) + pl.col("same").is_null().cum_sum().over("key")
        numbered = rows.select("key", "record", pl.coalesce("same", following).alias(VARIANT))
        self._known[source.name] = pl.concat([known, numbered])
        changed = numbered.filter(numbered[VARIANT] != own[VARIANT])
        if changed.is_empty():
            return raw
        variants = dict(changed.select(pl.col("record").cast(pl.String), VARIANT).iter_rows())
        return replace(raw, mapping=replace(raw.mapping or ColumnMapping({}, ""), variants=variants))

    def _stored_records(self, source: Source, raw: RawInput) -> pl.DataFrame:
        frames = [_none()]
        # A damaged input is held back, and so has no postings to overwrite.
        with suppress(FileNotFoundError, InputError):
            frames += (
                _records(Document(self.lake.store.fetch(key), raw.encoding), source, raw) for key in raw.data_keys
            )
        return pl.concat(frames)


def _none() -> pl.DataFrame:
    return _SCHEMA.to_frame()


def _records(document: Document, source: Source, raw: RawInput) -> pl.DataFrame:
    """None of a table that has ids."""
    with suppress(InputError):
        match = match_with(document, source, layout_of(source, raw))
        reader = FieldReader(document, match)
        if ID not in supplied_fields(match) and reader.variants and sum(batch.height for batch in reader):
            return reader.variants.seen
    return _none()
