"""Staged: for each partition, checked Parquet files and one manifest that says which of them count."""

from collections.abc import Sequence
from enum import StrEnum
from uuid import uuid4

import msgspec

from job_assets.core.versions import fingerprint
from job_assets.storage.lake import Lake
from job_assets.storage.parquet import DataFile
from job_assets.storage.raw import RawInput, put_input

_MANIFEST = "manifest.json"


USABLE = "inputs_usable"  # the blocking check


class Check(StrEnum):
    """The checks that only warn."""

    SCHEMA = "pandera_schema"
    VALUES = "values_readable"
    COLUMNS = "columns_known"


class Finding(msgspec.Struct):
    check: Check
    column: str
    problem: str
    count: int
    samples: list[str] = []

    def __str__(self) -> str:
        times = f" in {self.count:,} rows" if self.count > 1 else ""
        return f"{self.column} {self.problem}{times}" + (f" ({'; '.join(self.samples[:2])})" if self.samples else "")


class Load(msgspec.Struct, omit_defaults=True):
    raw: RawInput = msgspec.field(name="unit")
    rows_read: int = 0
    rows_loaded: int = 0
    rows_rejected: int = 0
    rejected_keys: list[int] = []  # of a complete read, a hash of what each rejected record calls itself
    findings: list[Finding] = []
    lines_skipped: int = 0
    skipped: list[str] = []  # the first of those lines, unless the input is private

    @property
    def rows_repeated(self) -> int:
        return self.rows_read - self.rows_loaded - self.rows_rejected


class Batch(msgspec.Struct):
    """Inputs that were staged together and share files. If one of them changes, all are staged again."""

    loads: list[Load]
    files: dict[str, list[DataFile]]  # by table
    versions: dict[str, str] = {}  # of each step that made it; format 1 recorded none

    @property
    def partition(self) -> str:
        return self.loads[0].raw.partition

    @property
    def input_ids(self) -> set[str]:
        return {load.raw.id for load in self.loads}


class Held(msgspec.Struct):
    """An input that failed the blocking check. It stays in raw, and is tried again whenever its partition is staged."""

    load: Load
    reason: str


class StagedPartition(msgspec.Struct):
    code_version: str = ""
    batches: list[Batch] = []
    held: list[Held] = []
    # Left for the next star commit to delete, since one may be reading them now.
    superseded: list[str] = []

    @property
    def loads(self) -> list[Load]:
        return [load for batch in self.batches for load in batch.loads]

    @property
    def input_ids(self) -> set[str]:
        return {load.raw.id for load in (*self.loads, *(held.load for held in self.held))}

    @property
    def file_keys(self) -> list[str]:
        return [file.key for batch in self.batches for files in batch.files.values() for file in files]

    @property
    def version(self) -> str:
        return fingerprint(self.file_keys, [(load.raw.id, load.raw.rank) for load in self.loads])

    def files_of(self, table: str) -> list[DataFile]:
        return [file for batch in self.batches for file in batch.files.get(table, ())]


def staged_folder(source: str, partition: str) -> str:
    return f"staged/{source}/{partition}"


def new_staged_key(source: str, partition: str) -> str:
    return f"{staged_folder(source, partition)}/{uuid4().hex}.parquet"


def read_staged(lake: Lake, source: str, partition: str) -> StagedPartition:
    return lake.read(f"{staged_folder(source, partition)}/{_MANIFEST}", StagedPartition) or StagedPartition()


def write_staged(lake: Lake, source: str, partition: str, staged: StagedPartition) -> None:
    """The caller holds the partition's lock, so any other file in the folder is superseded or a crash's leftover."""
    folder = staged_folder(source, partition)
    present = lake.store.keys(folder)
    if present or staged.input_ids:
        staged.superseded = sorted({*present} - {*staged.file_keys, f"{folder}/{_MANIFEST}"})
        lake.write(f"{folder}/{_MANIFEST}", staged)


def mark_stale(lake: Lake, source: str, partition: str) -> None:
    with lake.lock(f"staged-{source}-{partition}"):
        _clear_version(lake, source, partition)


def put_changed_input(lake: Lake, raw: RawInput, pages: Sequence[str] = ()) -> RawInput:
    """For a change that leaves its id as it was. The mark comes first, since after a kill nothing else would tell."""
    with lake.lock(f"staged-{raw.source}-{raw.partition}"):
        _clear_version(lake, raw.source, raw.partition)
        return put_input(lake, raw, pages)


def _clear_version(lake: Lake, source: str, partition: str) -> None:
    staged = read_staged(lake, source, partition)
    write_staged(lake, source, partition, msgspec.structs.replace(staged, code_version=""))


def staged_keys(lake: Lake, source: str | None = None) -> list[tuple[str, str]]:
    """The source and partition of everything that has been staged."""
    keys = (key.split("/") for key in lake.store.keys(f"staged/{source}" if source else "staged"))
    return [(parts[1], parts[2]) for parts in keys if parts[-1] == _MANIFEST]


def all_staged(lake: Lake) -> dict[tuple[str, str], StagedPartition]:
    return {key: read_staged(lake, *key) for key in staged_keys(lake)}
