"""Erases records from raw, rebuilds what was made from them, and destroys the files that this supersedes."""

from job_assets.core.errors import JobAssetsError
from job_assets.core.model import parents_of, tables
from job_assets.core.model.declaration import Mart, Table
from job_assets.ingest.declaration import Source
from job_assets.ingest.erasure.inputs import is_covered, rewritten_from
from job_assets.ingest.erasure.selections import Selection
from job_assets.ingest.registry import sources
from job_assets.operations.privacy.outcome import Outcome
from job_assets.storage.erasure_list import ERASURE_LIST_LOCK
from job_assets.storage.lake import Lake
from job_assets.storage.raw import RawInput, put_input, read_inputs
from job_assets.storage.staged import mark_stale, read_staged, staged_folder, staged_keys
from job_assets.warehouse import changes
from job_assets.warehouse.mart_building import delete_superseded
from job_assets.warehouse.snapshot import Snapshot
from job_assets.warehouse.staging import pending_partitions, stage_partitions
from job_assets.warehouse.star import commit_star


def covered_sources(selection: Selection) -> list[Source]:
    return [source for source in sources().values() if any(map(selection.covers, source.kinds))]


def erase_from_raw(lake: Lake, selection: Selection, outcome: Outcome) -> None:
    """The caller holds the lock on raw."""
    for source in covered_sources(selection):
        for raw in read_inputs(lake, source.name):
            if is_covered(raw, selection):
                with outcome.attempt(f"The input {raw.id[:12]}"):
                    _erase_from_input(lake, raw, selection, outcome)
        if not outcome.is_dry_run:
            # Replaced pages, and those of a load that was killed before it wrote its record.
            with lake.lock(ERASURE_LIST_LOCK):
                folder, inputs = f"raw/{source.name}", read_inputs(lake, source.name)
                _keep_only(lake, folder, {key for raw in inputs for key in (raw.record_key, *raw.data_keys)})


def _erase_from_input(lake: Lake, raw: RawInput, selection: Selection, outcome: Outcome) -> None:
    with lake.lock(f"staged-{raw.source}-{raw.partition}"), lake.home.scratch() as scratch:
        is_still_there = lake.store.read(raw.record_key) is not None
        if is_still_there and (changed := rewritten_from(lake.store, raw, selection, scratch)):
            if not outcome.is_dry_run:
                put_input(lake, changed.raw, changed.pages)
            outcome.count("raw", changed.removed)


def rebuild(lake: Lake, selection: Selection) -> None:
    """Goes by what differs from raw, not by what this run rewrote, so it also finishes a run that was killed."""
    for source in covered_sources(selection):
        for _, partition in staged_keys(lake, source.name):
            staged = read_staged(lake, source.name, partition)
            loads = (*staged.loads, *(held.load for held in staged.held))
            if {load.raw for load in loads} != set(read_inputs(lake, source.name, partition)):
                mark_stale(lake, source.name, partition)
        stage_partitions(lake, source, pending_partitions(lake, source))
    if failures := commit_star(lake).failures:
        raise JobAssetsError(f"It was left as it was, since checks failed: {'; '.join(failures)}.")


def destroy_superseded(lake: Lake, selection: Selection) -> None:
    """Without the usual grace period. Retention leaves the files of public tables to that."""
    with lake.lock("star"):
        for source in covered_sources(selection):
            # Not `staged_keys`: a run that was killed leaves files in a partition that has no manifest.
            for partition in {key.split("/")[2] for key in lake.store.keys(f"staged/{source.name}")}:
                with lake.lock(f"staged-{source.name}-{partition}"):
                    folder = staged_folder(source.name, partition)
                    in_use = read_staged(lake, source.name, partition).file_keys
                    _keep_only(lake, folder, {f"{folder}/manifest.json", *in_use})
        snapshot = Snapshot(lake)
        for table in tables().values():
            if not (selection.goes_by_address or _may_name_people(table)):
                continue
            if isinstance(table.build, Mart):
                with lake.lock(f"mart-{table.name}"):
                    delete_superseded(lake, table, all_but=snapshot.version(table))
                    lake.store.purge(f"marts/{table.name}")
            else:
                _keep_only(lake, f"star/{table.name}", snapshot.manifest.file_keys)
            _keep_only(lake, f"{changes.FOLDER}/{table.name}", set())
        # The user's own marts, even those whose SQL is gone. The next query builds them again.
        for name in {key.split("/")[1] for key in lake.store.keys("marts")} - tables().keys():
            with lake.lock(f"mart-{name}"):
                lake.store.delete([key for key in lake.store.keys(f"marts/{name}") if key.endswith(".json")])
                _keep_only(lake, f"marts/{name}", set())
        lake.store.purge("folded")
    lake.announce_purge()
    lake.home.sweep_scratch()


def _may_name_people(table: Table) -> bool:
    return table.private or any(parent.private for parent in parents_of(table))


def _keep_only(lake: Lake, folder: str, keys: set[str]) -> None:
    lake.store.delete(sorted(set(lake.store.keys(folder)) - keys))
    lake.store.purge(folder)
