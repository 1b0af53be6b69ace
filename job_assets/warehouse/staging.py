"""Brings staged partitions into line with their raw inputs, redoing only what has changed."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import groupby
from pathlib import Path

from job_assets.core.errors import InputError
from job_assets.core.home import Home
from job_assets.core.model.audit import REJECTS
from job_assets.core.model.declaration import Table
from job_assets.core.model.postings import JOB_VACANCIES
from job_assets.core.versions import fingerprint, step_version
from job_assets.ingest.declaration import Context, Source
from job_assets.ingest.mapping.choosing import PeopleTableError
from job_assets.ingest.mapping.layouts import POSTINGS_SOURCE, layout_of
from job_assets.ingest.mapping.table_ids import TableIds
from job_assets.ingest.overrides import vocabularies_of
from job_assets.ingest.periods import Period
from job_assets.ingest.reading import limits
from job_assets.ingest.registry import module_of
from job_assets.storage.lake import Lake
from job_assets.storage.raw import RawInput, raw_ids, read_inputs
from job_assets.storage.staged import (
    Batch,
    Held,
    Load,
    StagedPartition,
    read_staged,
    staged_keys,
    write_staged,
)
from job_assets.warehouse.batch import MassRejectionError, stage_batch
from job_assets.warehouse.parsing import parsing_steps
from job_assets.warehouse.reparsing import reparsed

# Enough for reading and cleaning to overlap, and few enough that unloading one input redoes little.
_BATCHES_IN_A_GROUP = 8
# A day of a feed has too few new contents to repay the fixed cost of parsing. Each day that is staged holds a lock.
DAYS_AT_ONCE = 31


def step_versions(home: Home, source: Source) -> dict[str, str]:
    """The version of reading the source's inputs, and of each step that parses its contents."""
    sections = ["checks", *(name for kind in source.kinds for name in kind.settings)]
    settings = {name: home.section(name, dict) for name in sections}
    has_contents = any(kind.table is JOB_VACANCIES for kind in source.kinds)
    return {
        **dict(map(columns_step, (REJECTS, *(kind.table for kind in source.kinds)))),
        "reading": step_version(home, [module_of(source), layout_of.__module__, stage_batch.__module__], settings),
        **{name: step_version(home, [module]) for name, module in parsing_steps().items() if has_contents},
    }


def columns_step(table: Table) -> tuple[str, str]:
    """A name and a version, by which the star knows files that have other columns than the table."""
    return f"columns of {table.name}", fingerprint(table.shape)


def staging_version(home: Home, source: Source) -> str:
    return fingerprint(step_versions(home, source))


def pending_partitions(lake: Lake, source: Source) -> list[str]:
    """Those whose raw inputs, vocabularies, settings or code have changed since they were staged."""
    raw = raw_ids(lake, source.name)
    partitions = sorted({*raw, *(partition for _, partition in staged_keys(lake, source.name))})
    current = staging_version(lake.home, source) if partitions else ""
    staged = {partition: read_staged(lake, source.name, partition) for partition in partitions}
    return [
        key for key, done in staged.items() if (done.code_version, done.input_ids) != (current, raw.get(key, set()))
    ]


def stage_partitions(
    lake: Lake, source: Source, partitions: Iterable[str], read_again: Collection[str] = ()
) -> dict[str, StagedPartition]:
    """`read_again` has the ids of inputs to read even if they have not changed."""
    keys, size = sorted(partitions), DAYS_AT_ONCE if source.period is Period.DAY else 1
    staged: dict[str, StagedPartition] = {}
    if source.name == POSTINGS_SOURCE and keys:
        TableIds(lake).settle_those_without_a_mapping()
    for start in range(0, len(keys), size):
        with ExitStack() as locks:
            for key in keys[start : start + size]:
                locks.enter_context(lake.lock(f"staged-{source.name}-{key}"))
            staged |= _Staging(lake, source, keys[start : start + size]).run(read_again)
    return staged


class _Staging:
    def __init__(self, lake: Lake, source: Source, partitions: Sequence[str]) -> None:
        self.lake, self.source, self.versions = lake, source, step_versions(lake.home, source)
        self.after = {key: StagedPartition(fingerprint(self.versions)) for key in partitions}
        self._of_people: set[str] = set()

    def run(self, read_again: Collection[str]) -> dict[str, StagedPartition]:
        lake, name = self.lake, self.source.name
        inputs = {raw.id: raw for key in self.after for raw in read_inputs(lake, name, key)}
        whole = [
            batch
            for key in self.after
            for batch in read_staged(lake, name, key).batches
            if all(inputs.get(load.raw.id) == load.raw and load.raw.id not in read_again for load in batch.loads)
        ]
        stale = [batch for batch in whole if batch.versions != self.versions]
        self._add(batch for batch in whole if batch.versions == self.versions)
        with suppress(InputError):
            self._add(reparsed(lake, list(filter(self._is_read, stale)), self.versions))
        done = {input_id for partition in self.after.values() for input_id in partition.input_ids}
        for group in _groups([raw for raw in inputs.values() if raw.id not in done]):
            self._read(group)
        for batch in stale:
            self._keep_if_now_unreadable(batch)
        for key, partition in self.after.items():
            write_staged(lake, name, key, partition)
        return self.after

    def _is_read(self, batch: Batch) -> bool:
        return all(batch.versions.get(step) == self.versions[step] for step in self.versions.keys() - parsing_steps())

    def _add(self, batches: Iterable[Batch]) -> None:
        for batch in batches:
            self.after[batch.partition].batches.append(batch)

    def _read(self, inputs: list[RawInput]) -> None:
        """A group that fails is halved until the inputs at fault stand alone."""
        home = self.lake.home
        context = Context(self.source, layout_of(self.source, inputs[0]), home, vocabularies_of(home))
        try:
            self._add(stage_batch(self.lake, context, inputs, self.versions, self._files_of_contents()))
        except InputError as error:
            if len(inputs) == 1:
                load = error.load if isinstance(error, MassRejectionError) else Load(inputs[0])
                self.after[inputs[0].partition].held.append(Held(load, str(error)))
                if isinstance(error, PeopleTableError):
                    self._of_people.add(inputs[0].id)
            else:
                self._read(inputs[: len(inputs) // 2])
                self._read(inputs[len(inputs) // 2 :])

    def _files_of_contents(self) -> list[Path]:
        """A feed repeats itself from day to day. A data set's years do not, and are staged side by side."""
        others = staged_keys(self.lake, self.source.name) if self.source.period is Period.DAY else []
        partitions = [
            *self.after.values(),
            *(read_staged(self.lake, *key) for key in others if key[1] not in self.after),
        ]
        batches = (batch for partition in partitions for batch in partition.batches if self._is_read(batch))
        return [
            self.lake.store.fetch(file.key) for batch in batches for file in batch.files.get(JOB_VACANCIES.name, ())
        ]

    def _keep_if_now_unreadable(self, old: Batch) -> None:
        """Rows that were good under the old rules stay until the new rules can read them, unless they are people."""
        partition, ids = self.after[old.partition], old.input_ids
        if not ids & self._of_people and any(held.load.raw.id in ids for held in partition.held):
            replaced = [batch for batch in partition.batches if batch.input_ids & ids]
            partition.batches = [old, *(batch for batch in partition.batches if batch not in replaced)]
            for batch in replaced:
                for group in _groups([load.raw for load in batch.loads if load.raw.id not in ids]):
                    self._read(group)


def _groups(inputs: Sequence[RawInput]) -> Iterator[list[RawInput]]:
    def read_with(raw: RawInput) -> tuple[str, bytes]:
        return raw.layout, raw.mapping.encoded if raw.mapping else b""

    for _, alike in groupby(sorted(inputs, key=lambda raw: (read_with(raw), raw.partition, raw.id)), key=read_with):
        group: list[RawInput] = []
        size = 0
        for raw in alike:
            if group and size + raw.size > _BATCHES_IN_A_GROUP * limits.BATCH_BYTES:
                yield group
                group, size = [], 0
            group.append(raw)
            size += raw.size
        yield group
