"""A staged asset for each source, with the checks of each partition."""

from collections.abc import Iterator

import dagster as dg

from job_assets.core.home import Home
from job_assets.defs.conventions import (
    column_schema,
    explained_failures,
    partitions_of,
    raw_key,
    rows_metadata,
    staged_key,
)
from job_assets.ingest.declaration import Source
from job_assets.ingest.registry import sources
from job_assets.storage.lake import Lake
from job_assets.storage.staged import USABLE, Check, StagedPartition
from job_assets.warehouse.staging import stage_partitions, staging_version

LISTED_FINDINGS = 50

_WARNINGS = {
    Check.SCHEMA: "Rows keep the pandera schema of their table. One that does not is rejected, or loses the value.",
    Check.VALUES: "Every optional number, date and flag could be read. One that could not is null.",
    Check.COLUMNS: "Every column of the inputs is used or ignored by name.",
}


def staged_asset(home: Home, source: Source) -> dg.AssetsDefinition:
    key, partitions = staged_key(source), partitions_of(source.period)
    checks = {USABLE: "Each input could be read, and few of its rows were rejected. One that fails is held back."}

    spec = dg.AssetSpec(
        key,
        deps=[raw_key(source)],
        group_name="staged",
        partitions_def=partitions,
        description=f"One usable record of {source.name}: typed, cleaned and checked.",
        metadata=column_schema(source.kind.table),
        kinds={"polars", "parquet"},
        code_version=staging_version(home, source),
    )

    @dg.multi_asset(
        name=f"staged__{source.name}",
        specs=[spec],
        check_specs=[
            dg.AssetCheckSpec(
                str(name), asset=key, description=text, blocking=name == USABLE, partitions_def=partitions
            )
            for name, text in (checks | _WARNINGS).items()
        ],
    )
    def staged(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult[None]]:
        with explained_failures():
            result = staged_result(Lake(home), source, context.partition_key)
        yield result

    return staged


def staged_result(lake: Lake, source: Source, partition: str) -> dg.MaterializeResult[None]:
    result = stage_partitions(lake, source, [partition])[partition]
    counts = {
        name: sum(getattr(load, name) for load in result.loads)
        for name in ("rows_read", "rows_loaded", "rows_repeated", "rows_rejected")
    }
    return dg.MaterializeResult(
        asset_key=staged_key(source),
        metadata={**counts, "inputs": len(result.loads), "dagster/partition_row_count": counts["rows_loaded"]},
        check_results=list(_check_results(result)),
        data_version=dg.DataVersion(result.version),
    )


def _check_results(result: StagedPartition) -> Iterator[dg.AssetCheckResult]:
    held = [{"file": each.load.unit.file, "reason": each.reason} for each in result.held]
    yield dg.AssetCheckResult(
        check_name=USABLE,
        passed=not held,
        description=f"{len(held)} held back, {len(result.loads)} loaded.",
        metadata={"held_back": len(held), "samples": rows_metadata(held[:LISTED_FINDINGS])},
    )
    loads = [*(each.load for each in result.held), *result.loads]
    for check in _WARNINGS:
        found = [(load.unit.file, finding) for load in loads for finding in load.findings if finding.check is check]
        listed = [
            {"file": file, "column": f.column, "problem": f.problem, "count": f.count, "samples": "; ".join(f.samples)}
            for file, f in found[:LISTED_FINDINGS]
        ]
        counts = {"failures": sum(f.count for _, f in found), "rows_checked": sum(load.rows_read for load in loads)}
        yield dg.AssetCheckResult(
            check_name=str(check),
            passed=not found,
            severity=dg.AssetCheckSeverity.WARN,
            metadata={**counts, "samples": rows_metadata(listed)},
        )


def definitions(home: Home) -> dg.Definitions:
    return dg.Definitions(assets=[staged_asset(home, source) for source in sources().values()])
