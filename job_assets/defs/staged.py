"""A staged asset for each source, with the checks of each partition."""

import dagster as dg

from job_assets.core.home import Home
from job_assets.defs.conventions import column_schema, partitions_in_a_run, partitions_of
from job_assets.defs.events import raw_key, staged_key
from job_assets.defs.resources import LakeResource
from job_assets.defs.staging_events import CHECKS
from job_assets.defs.steps import stage
from job_assets.defs.telling import told_for_partitions
from job_assets.ingest.declaration import Source
from job_assets.ingest.registry import sources
from job_assets.storage.lake import Lake
from job_assets.storage.staged import USABLE
from job_assets.warehouse.staging import staging_version


def staged_asset(lake: Lake, source: Source) -> dg.AssetsDefinition:
    key, partitions = dg.AssetKey(staged_key(source)), partitions_of(lake, source)
    grains = "".join(f"\n- `{kind.table.qualified_name}`: {kind.table.description}" for kind in source.kinds)

    @dg.asset(
        key=key,
        deps=[raw_key(source)],
        group_name="staged",
        partitions_def=partitions,
        backfill_policy=dg.BackfillPolicy.multi_run(partitions_in_a_run(lake, source)),
        description=(
            f"{source.description} One row for each usable record, typed, cleaned and checked, "
            f"filed by {source.period.value}. Its rows go to:\n{grains}"
        ),
        metadata=column_schema(source.kind.table),
        kinds={"polars", "parquet"},
        code_version=staging_version(lake.home, source),
        check_specs=[
            dg.AssetCheckSpec(name, asset=key, description=text, blocking=name == USABLE, partitions_def=partitions)
            for name, text in CHECKS.items()
        ],
    )
    def staged(context: dg.AssetExecutionContext, job_lake: LakeResource):  # type: ignore[no-untyped-def]
        yield from told_for_partitions(context, stage(job_lake.open(), source, context.partition_keys))

    return staged


def definitions(home: Home) -> dg.Definitions:
    lake = Lake(home)
    return dg.Definitions(assets=[staged_asset(lake, source) for source in sources().values()])
