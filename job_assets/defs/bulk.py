"""Stages many partitions in one run, with the materializations and checks that a run for each would have recorded.

A run over a range of partitions cannot do this: Dagster gives its check results no partition.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import dagster as dg

from job_assets.core.errors import JobAssetsError
from job_assets.defs.conventions import explained_failures, raw_key
from job_assets.defs.raw import raw_metadata
from job_assets.defs.staged import staged_result
from job_assets.ingest.declaration import Source
from job_assets.storage.lake import Lake
from job_assets.storage.staged import USABLE


def bulk_job(name: str, lake: Lake, partitions: Sequence[tuple[Source, str]]) -> dg.JobDefinition:
    @dg.op(out={})
    def stage_partitions() -> Iterator[dg.AssetMaterialization | dg.AssetCheckEvaluation]:
        failed: dict[str, list[str]] = defaultdict(list)
        for source, key in partitions:
            try:
                raw, staged = raw_metadata(lake, source, key), staged_result(lake, source, key)
            except Exception as error:  # as with a run for each, one that fails holds up no other
                failed[str(error)].append(f"{source.name} {key}")
                continue
            yield dg.AssetMaterialization(raw_key(source), metadata=raw, partition=key)
            yield from _events(staged, key)
        if failed:
            with explained_failures():
                raise JobAssetsError("\n".join(f"{', '.join(names)}: {cause}" for cause, names in failed.items()))

    return dg.GraphDefinition(name, node_defs=[stage_partitions]).to_job()


def _events(result: dg.MaterializeResult[Any], key: str) -> Iterator[dg.AssetMaterialization | dg.AssetCheckEvaluation]:
    assert result.asset_key and result.data_version
    tags = {"dagster/data_version": result.data_version.value}
    yield dg.AssetMaterialization(result.asset_key, metadata=result.metadata, partition=key, tags=tags)
    for check in result.check_results:
        yield dg.AssetCheckEvaluation(
            result.asset_key,
            str(check.check_name),
            check.passed,
            check.metadata,
            severity=check.severity,
            description=check.description,
            blocking=check.check_name == USABLE,
            partition=key,
        )
