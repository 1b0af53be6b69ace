"""Stands one file in for the repeats of each finished month and year of a feed, so that commits stay quick.

A feed lists the same posting day after day. The files under `folded/` keep only the sightings that make a difference.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path

import msgspec

from job_assets.core.model.postings import JOB_VACANCIES, REPEATS
from job_assets.core.versions import fingerprint
from job_assets.storage.parquet import DataFile, copy_to_parquet
from job_assets.storage.staged import StagedPartition
from job_assets.storage.views import typed_select
from job_assets.warehouse.observations import StagedFiles

Days = Mapping[str, StagedPartition]

_YEAR, _MONTH = len("2024"), len("2024-05")
_FOLDER = "folded"


class _Fold(msgspec.Struct):
    files: list[DataFile]


@dataclass(frozen=True)
class Folding:
    staged: StagedFiles
    scratch: Path
    code_version: str

    def repeats(self, partitions: Mapping[tuple[str, str], StagedPartition]) -> list[DataFile]:
        """The caller holds the star's lock."""
        found, store = [], self.staged.lake.store
        for _, keys in groupby(sorted(partitions), key=lambda key: key[0]):
            days = {day: partitions[source, day] for source, day in keys}
            inputs = (load.raw for day in days.values() for load in day.loads)
            saved = sorted(str(moment) for raw in inputs if not raw.is_live for moment in raw.sightings)
            for span in _spans(days, partial(_span_of, latest=max(days))):
                found += self._files(span, saved)
        in_use = {_stem(file.key) for file in found}
        store.delete(key for key in store.keys(_FOLDER) if _stem(key) not in in_use)
        return found

    def _files(self, days: Days, saved: list[str]) -> list[DataFile]:
        """`saved` has the times of the source's saved replies, on which a fold depends wherever they are filed."""
        unfolded = [file for day in days.values() for file in day.files_of(REPEATS.name)]
        if len(days) == 1 or not unfolded:
            return unfolded
        lake, first, last = self.staged.lake, min(days), max(days)
        saved = [moment for moment in saved if first <= moment[: len(last)] <= last]
        # Not the days' versions, which also change when their contents are parsed again.
        inputs = [[load.raw.id for load in day.loads] for day in days.values()]
        stem = f"{_FOLDER}/{REPEATS.name}/{fingerprint(self.code_version, unfolded, inputs, saved)}"
        fold = lake.read(f"{stem}.json", _Fold)
        if fold is None:
            months = _spans(days, lambda day: day[:_MONTH])
            files = [file for month in months for file in self._files(month, saved)] if len(months) > 1 else unfolded
            contents = [file for day in days.values() for file in day.files_of(JOB_VACANCIES.name)]
            self.staged.attach("observations", JOB_VACANCIES, contents)
            self.staged.attach("repeats", REPEATS, files)
            kept = typed_select(REPEATS.columns, f"({JOB_VACANCIES.scripts['folded']}\n)")
            path = self.scratch / "folded.parquet"
            fold = _Fold([DataFile(f"{stem}.parquet", copy_to_parquet(self.staged.connection, kept, path))])
            lake.store.put(path, f"{stem}.parquet")
            lake.write(f"{stem}.json", fold)
        return fold.files


def _spans(days: Days, name_of: Callable[[str], str]) -> list[Days]:
    return [{day: days[day] for day in some} for _, some in groupby(days, name_of)]


def _span_of(day: str, latest: str) -> str:
    """Its year if that is over, else its month if that is, else itself. A yearly partition stands alone."""
    return next((day[:length] for length in (_YEAR, _MONTH) if day[:length] != latest[:length]), day)


def _stem(key: str) -> str:
    return key.partition(".")[0]
