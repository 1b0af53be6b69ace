"""The star's manifest. Its files never change, so whoever has read it sees all tables as of one commit."""

from datetime import datetime, timedelta

import msgspec

from job_assets.storage.lake import Lake
from job_assets.storage.parquet import DataFile

MANIFEST_KEY = "star/manifest.json"
# A superseded file stays this long, for queries that began before the commit.
GRACE = timedelta(hours=1)


class CheckOutcome(msgspec.Struct):
    name: str
    passed: bool
    detail: str
    samples: list[str] = []


class Change(msgspec.Struct):
    """The tracked columns of the rows that changed in one step from a table's version to the next."""

    since: str
    key: str


class TableState(msgspec.Struct):
    version: str  # a hash of everything that the table was made from
    columns: list[str]
    files: list[DataFile]
    checks: list[CheckOutcome] = []
    code_version: str = ""
    parents: dict[str, str] = {}  # the versions of the tables that it was made from
    changes: list[Change] = []  # that led to this version, oldest first
    mentions: DataFile | None = None  # of a dimension

    @property
    def rows(self) -> int:
        return sum(file.rows for file in self.files)


class Manifest(msgspec.Struct):
    committed_at: datetime | None = None
    tables: dict[str, TableState] = {}
    staged: dict[str, str] = {}  # the version of each "source/partition" that it holds
    superseded: dict[str, datetime] = {}  # files that no table lists, and since when

    @property
    def file_keys(self) -> set[str]:
        return {file.key for state in self.tables.values() for file in (*state.files, state.mentions) if file}


def read_manifest(lake: Lake) -> Manifest:
    return lake.read(MANIFEST_KEY, Manifest) or Manifest()
