"""Brings one staged partition into line with its raw inputs, redoing only what has changed."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from job_assets.core.errors import InputError
from job_assets.core.home import Home
from job_assets.core.versions import recipe
from job_assets.ingest.declaration import Context, Source
from job_assets.ingest.mapping.layouts import POSTINGS_SOURCE, layout_of
from job_assets.ingest.mapping.table_ids import TableIds
from job_assets.ingest.overrides import vocabularies_of
from job_assets.ingest.reading import limits
from job_assets.storage.lake import Lake
from job_assets.storage.raw import Unit, raw_ids, read_units
from job_assets.storage.staged import Batch, Held, Load, StagedPartition, read_staged, staged_keys, write_staged
from job_assets.warehouse.batch import MassRejectionError, stage_batch

# Enough for reading and cleaning to overlap, and few enough that unloading one input redoes little.
_BATCHES_IN_A_GROUP = 8


def recipe_of(home: Home, source: Source) -> str:
    vocabularies = [pattern for kind in source.kinds for pattern in kind.vocabularies]
    return recipe(home, vocabularies, ["checks", *(name for kind in source.kinds for name in kind.settings)])


def pending_partitions(lake: Lake, source: Source) -> list[str]:
    """Those whose raw inputs, vocabularies, settings or code have changed since they were staged."""
    raw = raw_ids(lake, source.name)
    partitions = sorted({*raw, *(partition for _, partition in staged_keys(lake, source.name))})
    current = recipe_of(lake.home, source) if partitions else ""
    staged = {partition: read_staged(lake, source.name, partition) for partition in partitions}
    return [key for key, done in staged.items() if (done.recipe, done.unit_ids) != (current, raw.get(key, set()))]


def stage_partition(lake: Lake, source: Source, partition: str) -> StagedPartition:
    if source.name == POSTINGS_SOURCE and read_staged(lake, source.name, partition).recipe != recipe_of(
        lake.home, source
    ):
        TableIds(lake).settle_those_without_a_mapping()
    with lake.lock(f"staged-{source.name}-{partition}"):
        current = recipe_of(lake.home, source)
        units = {unit.id: unit for unit in read_units(lake, source.name, partition)}
        before = read_staged(lake, source.name, partition)
        after = StagedPartition(current)
        for batch in before.batches:
            if all(units.get(load.unit.id) == load.unit for load in batch.loads):
                members = [units.pop(load.unit.id) for load in batch.loads]
                redone = [batch] if batch.recipe == current else list(_staged(lake, source, members, current))
                failures = [outcome for outcome in redone if isinstance(outcome, Held)]
                # Rows that were good under the old rules stay until the new rules can read them.
                after.add([batch, *failures] if failures else redone)
        for group in _groups(list(units.values())):
            after.add(_staged(lake, source, group, current))
        write_staged(lake, source.name, partition, after)
        return after


def _groups(units: Sequence[Unit]) -> Iterator[list[Unit]]:
    def read_with(unit: Unit) -> tuple[str, bytes]:
        return unit.layout, unit.mapping.encoded if unit.mapping else b""

    for _, alike in groupby(sorted(units, key=lambda unit: (read_with(unit), unit.id)), key=read_with):
        group: list[Unit] = []
        size = 0
        for unit in alike:
            if group and size + unit.size > _BATCHES_IN_A_GROUP * limits.BATCH_BYTES:
                yield group
                group, size = [], 0
            group.append(unit)
            size += unit.size
        yield group


def _staged(lake: Lake, source: Source, units: list[Unit], current: str) -> Iterator[Batch | Held]:
    """A group that fails is halved until the inputs at fault stand alone."""
    context = Context(source, layout_of(source, units[0]), lake.home, vocabularies_of(lake.home))
    try:
        yield stage_batch(lake, context, units, current)
    except InputError as error:
        if len(units) == 1:
            yield Held(error.load if isinstance(error, MassRejectionError) else Load(units[0]), str(error))
        else:
            yield from _staged(lake, source, units[: len(units) // 2], current)
            yield from _staged(lake, source, units[len(units) // 2 :], current)
