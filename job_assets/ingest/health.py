"""How each source stands, from the lake's manifests alone."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from job_assets.lake import Lake
from job_assets.lake.manifest import read_manifest
from job_assets.lake.staged import USABLE, all_staged

LISTED_PARTITIONS = 6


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


def source_health(lake: Lake) -> list[SourceHealth]:
    committed, health = read_manifest(lake).staged, []
    for source, group in groupby(all_staged(lake).items(), key=lambda item: item[0][0]):
        staged = {key: partition for (_, key), partition in group}
        keys = [key for key, partition in staged.items() if partition.unit_ids]
        loads = [load for partition in staged.values() for load in partition.loads]
        held = [each for partition in staged.values() for each in partition.held]
        warnings = sorted({f"{finding.check} (warning)" for load in loads for finding in load.findings})
        problems = [f"{each.load.unit.file} ({each.load.unit.id[:12]}) is held back. {each.reason}" for each in held]
        if behind := [
            key for key in keys if staged[key].loads and committed.get(f"{source}/{key}") != staged[key].version
        ]:
            problems.append(f"{source} {_listed(behind)} is staged, and not yet in the star.")
        if keys:
            health.append(
                SourceHealth(
                    source,
                    _listed(keys),
                    len(loads),
                    max((load.unit.observed_at.replace(microsecond=0) for load in loads), default=None),
                    sum(load.rows_loaded for load in loads),
                    sum(load.rows_rejected for load in loads),
                    ", ".join([USABLE] * bool(held) + warnings),
                    problems,
                )
            )
    return health


def _listed(keys: list[str]) -> str:
    return ", ".join(keys) if len(keys) <= LISTED_PARTITIONS else f"{keys[0]} to {keys[-1]} ({len(keys)})"
