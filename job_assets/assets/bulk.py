"""Stages many partitions in one run, with the materializations and checks that a run for each would have recorded.

A run over a range of partitions cannot do this: Dagster gives its check results no partition.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import dagster as dg

from job_assets.assets.conventions import explained_failures, raw_key
from job_assets.assets.raw import raw_metadata
from job_assets.assets.staged import staged_result
from job_assets.ingest.declaration import Source
from job_assets.lake import Lake
from job_assets.lake.staged import USABLE


def bulk_job(name: str, lake: Lake, partitions: Sequence[tuple[Source, str]]) -> dg.JobDefinition:
    @dg.op(out={})
    def stage_partitions() -> Iterator[dg.AssetMaterialization | dg.AssetCheckEvaluation]:
        for source, key in partitions:
            yield dg.AssetMaterialization(raw_key(source), metadata=raw_metadata(lake, source, key), partition=key)
            with explained_failures():
                yield from _events(staged_result(lake, source, key), key)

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
