"""What raw and staged hold, partition by partition, and what their checks found."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from job_assets.defs.events import LISTED_ROWS, Checked, Made, raw_key, staged_key
from job_assets.defs.feed_events import sync_metadata
from job_assets.ingest.declaration import Source
from job_assets.ingest.feeds.records import latest_syncs
from job_assets.storage.lake import Lake
from job_assets.storage.raw import read_inputs
from job_assets.storage.staged import USABLE, Check, Load, StagedPartition, read_staged, staged_keys
from job_assets.warehouse.health import counts_of, held_back, rejection_of

CHECKS = {
    USABLE: "Each input could be read, and few of its rows were rejected. One that fails is held back.",
    Check.SCHEMA.value: "Rows keep the rules of their table. One that does not is rejected, or loses the value.",
    Check.VALUES.value: "Every optional number, date and flag could be read. One that could not is null.",
    Check.COLUMNS.value: "Every column of the inputs is used or ignored by name.",
}
_DESCRIBED = 3


def raw_made(lake: Lake, source: Source, partition: str) -> Made:
    inputs = read_inputs(lake, source.name, partition)
    metadata: dict[str, Any] = {"inputs": len(inputs), "bytes": sum(raw.size for raw in inputs)}
    metadata["files"] = [
        {"file": raw.file, "layout": raw.layout, "bytes": raw.size, "observed_at": raw.observed_at}
        for raw in inputs[:LISTED_ROWS]
    ]
    for sync in latest_syncs(lake, source.name, 1, partition) if inputs else ():
        metadata |= sync_metadata(sync)
    return Made(raw_key(source), metadata, partition)


def staged_made(source: Source, key: str, staged: StagedPartition) -> Made:
    counts = counts_of(staged.loads)
    metadata: dict[str, Any] = {**counts, "inputs": len(staged.loads)}
    metadata["dagster/partition_row_count"] = counts["rows_loaded"]
    newest = sorted(staged.loads, key=lambda load: load.raw.loaded_at, reverse=True)[:LISTED_ROWS]
    metadata["files"] = [{"file": load.raw.file, **counts_of([load])} for load in newest]
    return Made(staged_key(source), metadata, key, staged.version)


def staged_checks(lake: Lake, source: Source, keys: Sequence[str]) -> Iterator[Checked]:
    """The UI opens a check on its latest result, so the last also reports every other partition that fails."""
    staged = {key: read_staged(lake, source.name, key) for _, key in staged_keys(lake, source.name)}
    for name in CHECKS if keys else ():
        found = {key: rows for key, partition in staged.items() if (rows := _found(name, partition))}
        for key in keys:  # the empty ones too, or the UI counts the check as not passed
            others = {other: rows for other, rows in found.items() if other != key} if key == keys[-1] else {}
            yield _checked(source, name, key, staged.get(key, StagedPartition()), found.get(key, []), others)


def _checked(
    source: Source,
    name: str,
    key: str,
    staged: StagedPartition,
    found: list[dict[str, Any]],
    others: Mapping[str, list[dict[str, Any]]],
) -> Checked:
    description = f"{key}: {_summary(name, staged, found)}"
    metadata: dict[str, Any] = {"samples": found[:LISTED_ROWS]} if found else {}
    if name == Check.SCHEMA:
        metadata["rows_rejected"] = sum(load.rows_rejected for load in staged.loads)
    if others:
        failing = sorted(others, reverse=True)
        more = f" and {len(failing) - _DESCRIBED} more" * (len(failing) > _DESCRIBED)
        description += f" It still fails for {', '.join(failing[:_DESCRIBED])}{more}: see failing_partitions."
        rows = [{"partition": other, **row} for other in failing[:LISTED_ROWS] for row in others[other]]
        metadata["failing_partitions"] = rows[:LISTED_ROWS]
    return Checked(staged_key(source), name, not found, description, metadata, key, only_warns=name != USABLE)


def _found(name: str, staged: StagedPartition) -> list[dict[str, Any]]:
    if name == USABLE:
        return [{"file": each.load.raw.file, "reason": held_back(each)} for each in staged.held]
    loads: list[Load] = [*(each.load for each in staged.held), *staged.loads]
    return [
        {
            "file": load.raw.file,
            "column": f.column,
            "problem": f.problem,
            "count": f.count,
            "samples": "; ".join(f.samples),
        }
        for load in loads
        for f in load.findings
        if f.check == name
    ]


def _summary(name: str, staged: StagedPartition, found: list[dict[str, Any]]) -> str:
    if not found:
        return "passed."
    if name == USABLE:
        return f"{len(staged.held)} held back, {len(staged.loads)} loaded. The samples give each reason and remedy."
    if name == Check.SCHEMA and (rejection := rejection_of(staged.batches)):
        return rejection
    count = sum(f.count for load in staged.loads for f in load.findings if f.check == name)
    if not count:
        return "it fails only for inputs that are held back."
    return f"unknown columns: {count:,}." if name == Check.COLUMNS else f"bad values left empty: {count:,}."
