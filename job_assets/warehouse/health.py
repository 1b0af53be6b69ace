"""How each source stands, from the lake's manifests and the records of its live reads alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from job_assets.core.model import tables
from job_assets.ingest.feeds.health import BoardHealth, State, board_health, board_problems, feed_state
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import read_manifest
from job_assets.storage.staged import USABLE, Batch, Check, StagedPartition, all_staged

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
        if partition.unit_ids:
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
    findings = _findings(batch for partition in staged.values() for batch in partition.batches)
    problems = [f"{each.load.unit.file} ({each.load.unit.id[:12]}) is held back. {each.reason}" for each in held]
    if behind := [
        key for key, each in staged.items() if each.loads and committed.get(f"{source}/{key}") != each.version
    ]:
        problems.append(f"{source} {_listed(behind)} is staged, and not yet in the star.")
    own_state = State.FAILING if problems else State.WARNING if findings else State.HEALTHY
    return SourceHealth(
        source,
        _listed(list(staged)),
        len(loads),
        max((load.unit.sightings[-1].replace(microsecond=0) for load in loads), default=None),
        sum(load.rows_loaded for load in loads),
        sum(load.rows_rejected for load in loads),
        ", ".join([USABLE] * bool(held) + findings),
        board_problems(boards) + problems,
        min(own_state, feed_state(boards), key=list(State).index),
        boards,
    )


def _findings(batches: Iterable[Batch]) -> list[str]:
    """The commonest reasons for which rows were rejected or lost a value, and then the other checks that warn."""
    reasons: Counter[tuple[str, str]] = Counter()
    checks = set()
    for batch in batches:
        columns = (column for name in batch.files if name in tables() for column in tables()[name].columns)
        optional = {column.name for column in columns if not column.required} - {"record"}
        for finding in (finding for load in batch.loads for finding in load.findings):
            if finding.check is Check.SCHEMA:
                outcome = "left empty" if finding.column in optional else "rejected"
                reasons[f"{finding.column} {finding.problem}", outcome] += finding.count
            else:
                checks.add(f"{finding.check} (warning)")
    listed = [f"{reason} ({count:,} {outcome})" for (reason, outcome), count in reasons.most_common(LISTED_REASONS)]
    more = [f"{len(reasons) - len(listed)} more"] * (len(reasons) > len(listed))
    return [*listed, *more, *sorted(checks)]


def _listed(keys: list[str]) -> str:
    return ", ".join(keys) if len(keys) <= LISTED_PARTITIONS else f"{keys[0]} to {keys[-1]} ({len(keys)})"
