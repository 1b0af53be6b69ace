"""How each source stands, from the lake's manifests and the records of its live reads alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from job_assets.core.model import tables
from job_assets.ingest.feeds.health import BoardHealth, State, board_health, board_problems, feed_state
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import read_manifest
from job_assets.storage.raw import RawInput
from job_assets.storage.staged import (
    USABLE,
    Batch,
    Check,
    Finding,
    Held,
    Load,
    StagedPartition,
    all_staged,
    read_staged,
)

LISTED_PARTITIONS = 6
LISTED_REASONS = 3


@dataclass(frozen=True)
class SourceHealth:
    source: str
    partitions: str
    inputs: int
    last_observed_at: datetime | None
    rows_loaded: int
    rows_rejected: int
    failing_checks: str
    problems: list[str]
    state: State
    boards: list[BoardHealth]  # of its feed, if that is on

    def row(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in COLUMNS}


COLUMNS = [field.name for field in fields(SourceHealth) if field.name != "boards"]


def source_health(lake: Lake) -> list[SourceHealth]:
    """Of each source that has inputs, or whose feed is on."""
    committed, boards = read_manifest(lake).staged, _boards_by_source(lake)
    staged: dict[str, dict[str, StagedPartition]] = defaultdict(dict)
    for (source, key), partition in all_staged(lake).items():
        if partition.input_ids:
            staged[source][key] = partition
    return [_health(name, staged[name], boards.get(name, []), committed) for name in sorted({*staged, *boards})]


def _boards_by_source(lake: Lake) -> dict[str, list[BoardHealth]]:
    if not lake.home.section("feeds", dict[str, Any]):
        return {}
    from job_assets.ingest.feeds.settings import subscriptions  # which imports every source

    return {name: list(board_health(lake, each)) for name, each in subscriptions(lake.home).items()}


def _health(
    source: str, staged: Mapping[str, StagedPartition], boards: list[BoardHealth], committed: Mapping[str, str]
) -> SourceHealth:
    loads = [load for partition in staged.values() for load in partition.loads]
    held = [each for partition in staged.values() for each in partition.held]
    findings = _findings([batch for partition in staged.values() for batch in partition.batches])
    problems = [f"{each.load.raw.file} ({each.load.raw.id[:12]}) is held back. {each.reason}" for each in held]
    # One without a version waits to be staged again, as after an upgrade, and its rows in the star are sound.
    current = {key: each for key, each in staged.items() if each.loads and each.code_version}
    if behind := [key for key, each in current.items() if committed.get(f"{source}/{key}") != each.version]:
        problems.append(f"{source} {listed(behind)} is staged, and not yet in the star.")
    own_state = State.FAILING if problems else State.WARNING if findings else State.HEALTHY
    return SourceHealth(
        source,
        listed(list(staged)),
        len(loads),
        max((load.raw.sightings[-1].replace(microsecond=0) for load in loads), default=None),
        sum(load.rows_loaded for load in loads),
        sum(load.rows_rejected for load in loads),
        ", ".join([USABLE] * bool(held) + findings),
        board_problems(boards) + problems,
        min(own_state, feed_state(boards), key=list(State).index),
        boards,
    )


def _findings(batches: Sequence[Batch]) -> list[str]:
    """The commonest reasons for which rows were rejected or lost a value, and then the other checks that warn."""
    reasons = _reasons(batches)
    checks = {
        f"{f.check} (warning)"
        for b in batches
        for load in b.loads
        for f in load.findings
        if f.check is not Check.SCHEMA
    }
    worst = [f"{reason} ({count:,} {outcome})" for (reason, outcome), count in reasons.most_common(LISTED_REASONS)]
    more = [f"{len(reasons) - len(worst)} more"] * (len(reasons) > len(worst))
    return [*worst, *more, *sorted(checks)]


def _reasons(batches: Iterable[Batch]) -> Counter[tuple[str, str]]:
    reasons: Counter[tuple[str, str]] = Counter()
    for batch in batches:
        for finding in (finding for load in batch.loads for finding in load.findings):
            if finding.check is Check.SCHEMA:
                outcome = "rejected" if is_rejection(finding, batch) else "left empty"
                reasons[f"{finding.column} {finding.problem}", outcome] += finding.count
    return reasons


def is_rejection(finding: Finding, batch: Batch) -> bool:
    """Whether it cost whole rows, and not only a value."""
    columns = (column for name in batch.files if name in tables() for column in tables()[name].columns)
    optional = (column.name for column in columns if not (column.required or column.most_items))
    return finding.check is Check.SCHEMA and (finding.column == "record" or finding.column not in optional)


def counts_of(loads: Sequence[Load]) -> dict[str, int]:
    names = ("rows_read", "rows_loaded", "rows_repeated", "rows_rejected")
    return {name: sum(getattr(load, name) for load in loads) for name in names}


def staged_as(lake: Lake, inputs: Iterable[RawInput]) -> tuple[dict[str, Batch], dict[str, Held]]:
    """By id, all that these inputs' partitions hold: each that is loaded as a batch of its own, and those held back."""
    staged = [read_staged(lake, *key) for key in {(raw.source, raw.partition) for raw in inputs}]
    batches = {load.raw.id: Batch([load], b.files) for each in staged for b in each.batches for load in b.loads}
    return batches, {held.load.raw.id: held for each in staged for held in each.held}


def held_back(held: Held) -> str:
    raw = held.load.raw
    return f"{raw.file} was held back. {held.reason} To drop it: job-assets unload {raw.id[:12]}"


def rejection_of(batches: Sequence[Batch]) -> str | None:
    """How many rows were rejected and why, and the command that shows them."""
    loads = [load for batch in batches for load in batch.loads if load.rows_rejected]
    if not loads:
        return None
    reasons = _reasons(batches)
    worst = [f"{reason} ({count:,})" for (reason, outcome), count in reasons.most_common() if outcome == "rejected"]
    emptied = sum(count for (_, outcome), count in reasons.items() if outcome != "rejected")
    ids = ", ".join(f"'{load.raw.id}'" for load in loads)
    which = f" WHERE load_id IN ({ids})" if len(loads) <= LISTED_REASONS else ""
    return (
        f"{sum(load.rows_rejected for load in loads):,} rejected: {'; '.join(worst[:LISTED_REASONS])}. "
        + f"{emptied:,} more kept with a bad value left empty. " * bool(emptied)
        + f'See them with: job-assets sql "FROM rejects{which}"'
    )


def listed(keys: Sequence[str]) -> str:
    return ", ".join(keys) if len(keys) <= LISTED_PARTITIONS else f"{keys[0]} to {keys[-1]} ({len(keys)})"
