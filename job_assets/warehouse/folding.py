"""Stands a few files in for each finished month and year of a feed, so that a commit need not read every day again.

A feed lists the same posting day after day. The files under `folded/` keep only the sightings that make a difference.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path

import duckdb
import msgspec
import polars as pl

from job_assets.core.contracts import conformed
from job_assets.core.model.declaration import Table
from job_assets.core.versions import code_fingerprint, fingerprint
from job_assets.storage.lake import Lake
from job_assets.storage.parquet import DataFile, write_parquet
from job_assets.storage.staged import StagedPartition
from job_assets.warehouse.merging import read_staged_file, script, show_observations

Days = Mapping[str, StagedPartition]

_YEAR, _MONTH = len("2024"), len("2024-05")
_ROWS_IN_A_FILE = 20_000


class _Fold(msgspec.Struct):
    files: list[DataFile]


@dataclass(frozen=True)
class Folding:
    lake: Lake
    connection: duckdb.DuckDBPyConnection
    scratch: Path
    table: Table

    def partitions(self, staged: Mapping[tuple[str, str], StagedPartition]) -> list[list[DataFile]]:
        """The table's files in each partition, or in each span of days. The caller holds the star's lock."""
        if not self._sql:
            return [partition.files_of(self.table.name) for partition in staged.values()]
        found = []
        for _, keys in groupby(sorted(staged), key=lambda key: key[0]):
            days = {day: staged[source, day] for source, day in keys}
            units = (load.unit for day in days.values() for load in day.loads)
            saved = sorted(str(unit.observed_at) for unit in units if not unit.is_live)
            found += [self._files(span, saved) for span in _spans(days, partial(_span_of, latest=max(days)))]
        in_use = {_stem(file.key) for files in found for file in files}
        self.lake.store.delete(key for key in self.lake.store.keys(self._folder) if _stem(key) not in in_use)
        return found

    @property
    def _sql(self) -> str:
        return script(f"{self.table.name}.folded")

    @property
    def _folder(self) -> str:
        return f"folded/{self.table.name}"

    def _files(self, days: Days, saved: list[str]) -> list[DataFile]:
        """`saved` has the times of the source's saved replies, on which a fold depends wherever they are filed."""
        if len(days) == 1:
            return next(iter(days.values())).files_of(self.table.name)
        first, last = min(days), max(days)
        saved = [moment for moment in saved if first <= moment[: len(last)] <= last]
        stem = f"{self._folder}/{fingerprint(code_fingerprint(), [day.version for day in days.values()], saved)}"
        fold = self.lake.read(f"{stem}.json", _Fold)
        if fold is None:
            months = _spans(days, lambda day: day[:_MONTH])
            parts = months if len(months) > 1 else _spans(days, str)
            files = [file for part in parts for file in self._files(part, saved)]
            fold = _Fold([self._stored(rows, f"{stem}.{n}.parquet") for n, rows in enumerate(self._kept(files))])
            self.lake.write(f"{stem}.json", fold)
        return fold.files

    def _kept(self, files: list[DataFile]) -> Iterator[pl.DataFrame]:
        if not files:
            return
        show_observations(self.lake, self.connection, self.table, files, is_mixed=True)
        kept: pl.DataFrame = self.connection.sql(self._sql).pl().sort("file_index", "file_row_number")
        gathered: list[pl.DataFrame] = []
        for of_file in kept.partition_by("file_index"):
            rows = read_staged_file(self.lake, self.table, files[of_file["file_index"][0]])
            gathered.append(conformed(rows[of_file["file_row_number"]].with_columns(*of_file), self.table))
            if sum(map(len, gathered)) >= _ROWS_IN_A_FILE:
                yield pl.concat(gathered)
                gathered = []
        if gathered:
            yield pl.concat(gathered)

    def _stored(self, rows: pl.DataFrame, key: str) -> DataFile:
        self.lake.store.put(write_parquet(rows, self.scratch / "folded.parquet"), key)
        return DataFile(key, rows.height)


def _spans(days: Days, name_of: Callable[[str], str]) -> list[Days]:
    return [{day: days[day] for day in some} for _, some in groupby(days, name_of)]


def _span_of(day: str, latest: str) -> str:
    """Its year if that is over, else its month if that is, else itself. A yearly partition stands alone."""
    return next((day[:length] for length in (_YEAR, _MONTH) if day[:length] != latest[:length]), day)


def _stem(key: str) -> str:
    return key.partition(".")[0]
