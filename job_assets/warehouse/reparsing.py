"""Runs the parsing steps that have changed over contents that are staged, without reading raw or running the others."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

import polars as pl
from msgspec.structs import replace

from job_assets.core.contracts import conformed, violations
from job_assets.core.errors import InputError
from job_assets.core.model.postings import JOB_VACANCIES
from job_assets.ingest.overrides import vocabularies_of
from job_assets.ingest.postings import CONTENT_FIELDS
from job_assets.storage.lake import Lake
from job_assets.storage.parquet import DataFile, write_parquet
from job_assets.storage.staged import Batch, new_staged_key
from job_assets.warehouse.parsing import GIVEN, parsed

# Parsing has a fixed cost, so small files share it.
_ROWS_AT_ONCE = 10_000


def reparsed(lake: Lake, batches: Sequence[Batch], versions: Mapping[str, str]) -> list[Batch]:
    """Raises InputError if a new value breaks the contract, since only reading the input again can report that."""
    steps = sorted({step for batch in batches for step in versions if batch.versions.get(step) != versions[step]})
    name, new = JOB_VACANCIES.name, {}
    for files in _groups([file for batch in batches for file in batch.files.get(name, ())]):
        stored = [pl.read_parquet(lake.store.fetch(file.key), glob=False) for file in files]
        rows = parsed(pl.concat(stored, how="diagonal_relaxed"), vocabularies_of(lake.home), steps, CONTENT_FIELDS)
        typed = conformed(rows, JOB_VACANCIES)
        if violations(typed, JOB_VACANCIES):
            raise InputError("A parsed value breaks its column's rules.")
        rows = typed.hstack(rows.select(pl.selectors.starts_with(GIVEN)))
        with lake.home.scratch() as scratch:
            for file, end in zip(files, accumulate(file.rows for file in files), strict=True):
                new[file] = DataFile(new_staged_key(*file.key.split("/")[1:3]), file.rows)
                lake.store.put(write_parquet(rows[end - file.rows : end], scratch / "rows"), new[file].key)
    return [
        replace(
            batch,
            versions=dict(versions),
            files={table: [new.get(file, file) for file in files] for table, files in batch.files.items()},
        )
        for batch in batches
    ]


def _groups(files: Sequence[DataFile]) -> Iterator[list[DataFile]]:
    group: list[DataFile] = []
    for file in files:
        group.append(file)
        if sum(each.rows for each in group) >= _ROWS_AT_ONCE:
            yield group
            group = []
    if group:
        yield group
