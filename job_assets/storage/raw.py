"""Raw: each input's bytes, and a small record of when and how it came. Everything else is made from these.

raw/<source>/<partition>/<id>.json       the record; an input exists once this does
raw/<source>/<partition>/<id>.<n>.data   the file, or each page of one read

Erasure gives an input new data files, with a revision in their names, so that no data key ever changes its content.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import count, filterfalse
from pathlib import Path

import msgspec
import xxhash

from job_assets.core.errors import JobAssetsError
from job_assets.storage.lake import Lake


class ColumnMapping(msgspec.Struct, frozen=True, omit_defaults=True):
    """How a table's columns are read, where no source's layout says."""

    columns: dict[str, tuple[str, ...]]  # for each field, of which the first that is filled counts
    header: str  # a hash of the columns' names, by which a later table gets the same corrections
    corrections: dict[str, tuple[str, ...]] = {}  # those of `columns` that the user chose
    constants: dict[str, str] = {}  # what holds for every row, such as the currency in a column's name
    joined: tuple[str, ...] = ()  # the fields whose columns all count
    is_reported_pay: bool = False
    left: tuple[str, ...] = ()  # the columns that are not read
    records_at: tuple[str, ...] = ()  # the path through a JSON envelope
    id_scope: str = ""  # put before its ids, since another table had some of them first
    scoped_ids: tuple[str, ...] = ()  # the only ids that it is put before, if not all
    variants: dict[str, int] = {}  # by its hash, the number of each record that is like one of an earlier input

    def __hash__(self) -> int:
        return hash(self.encoded)

    @property
    def encoded(self) -> bytes:
        return msgspec.json.encode(self, order="deterministic")

    def renamed(self, new_name: Callable[[str], str]) -> "ColumnMapping":
        """For the same table with other names of its columns."""
        return msgspec.structs.replace(
            self,
            columns={field: tuple(map(new_name, names)) for field, names in self.columns.items()},
            corrections={field: tuple(map(new_name, names)) for field, names in self.corrections.items()},
            left=tuple(map(new_name, self.left)),
            records_at=tuple(map(new_name, self.records_at)),
        )


class RawInput(msgspec.Struct, frozen=True, omit_defaults=True):
    """One input: a file, or one read of one board."""

    id: str
    source: str
    partition: str
    file: str
    layout: str
    size: int
    observed_at: datetime
    loaded_at: datetime
    date_order: str | None = None
    encoding: str | None = None  # of a text file, as the user gave it or as it was detected
    mapping: ColumnMapping | None = None
    pages: int = 1
    board: str | None = None
    is_live: bool = False
    is_complete: bool = False
    revision: str = ""  # a hash of the pages, once records have been erased from them
    erased: tuple[int, ...] = ()  # the numbers that those records had
    checksums: tuple[str, ...] = ()  # of each page, as it is stored
    seen_again: tuple[datetime, ...] = ()  # when the same bytes were observed after `observed_at`
    saved_at: datetime | None = None  # the file's own time, where its name or its rows show it to be older

    @property
    def sightings(self) -> tuple[datetime, ...]:
        return self.observed_at, *self.seen_again

    @property
    def rank(self) -> tuple[datetime, datetime]:
        """Of two inputs that hold one key, the higher wins."""
        return self.sightings[-1], self.saved_at or self.sightings[-1]

    def record_numbers(self) -> Iterator[int]:
        """Of the records that are left, in order, and on without end. Erasure renumbers none of them."""
        return filterfalse(set(self.erased).__contains__, count(1))

    @property
    def record_key(self) -> str:
        return f"{_stem(self.source, self.partition, self.id)}.json"

    @property
    def data_keys(self) -> list[str]:
        stem = _stem(self.source, self.partition, f"{self.id}-{self.revision}" if self.revision else self.id)
        return [f"{stem}.{page}.data" for page in range(self.pages)]


def _stem(source: str, partition: str, input_id: str) -> str:
    return f"raw/{source}/{partition}/{input_id}"


def checksums_of(pages: Sequence[Path]) -> tuple[str, ...]:
    """A quick hash, since every staging checks it."""
    found = []
    for page in pages:
        with page.open("rb") as file:
            found.append(hashlib.file_digest(file, xxhash.xxh3_64).hexdigest())
    return tuple(found)


def put_input(lake: Lake, raw: RawInput, pages: Sequence[Path | str]) -> RawInput:
    if pages:
        files = [page if isinstance(page, Path) else lake.store.fetch(page) for page in pages]
        raw = msgspec.structs.replace(raw, checksums=checksums_of(files))
    for page, key in zip(pages, raw.data_keys, strict=bool(pages)):
        if isinstance(page, Path):
            lake.store.put(page, key)
        else:
            lake.store.copy(page, key)
    lake.write(raw.record_key, raw)
    return raw


def remove_input(lake: Lake, raw: RawInput) -> None:
    with lake.lock(f"staged-{raw.source}-{raw.partition}"):
        lake.store.delete([raw.record_key, *raw.data_keys])


def raw_ids(lake: Lake, source: str) -> dict[str, set[str]]:
    """The inputs of each partition, from a listing alone."""
    ids = defaultdict(set)
    for key in lake.store.keys(f"raw/{source}"):
        if key.endswith(".json"):
            _, _, partition, name = key.split("/")
            ids[partition].add(name.removesuffix(".json"))
    return dict(ids)


def read_input(lake: Lake, source: str, partition: str, input_id: str) -> RawInput:
    raw = lake.read(f"{_stem(source, partition, input_id)}.json", RawInput)
    if raw is None:
        raise JobAssetsError(f"The input {input_id} has just been unloaded. Try again.")
    return raw


def read_inputs(lake: Lake, source: str | None = None, partition: str | None = None) -> list[RawInput]:
    keys = lake.store.keys("/".join(filter(None, ("raw", source, partition))))
    return [raw for key in keys if key.endswith(".json") and (raw := lake.read(key, RawInput))]
