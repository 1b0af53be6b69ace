"""Partitions, specs and versions, the same for every layer."""

from datetime import date, timedelta
from typing import Any

import dagster as dg

from job_assets.core import clock
from job_assets.core.model import parents_of
from job_assets.core.model.declaration import OwnMart, Table
from job_assets.core.versions import fingerprint
from job_assets.defs.events import Key, table_key
from job_assets.ingest.declaration import Source
from job_assets.ingest.periods import Period
from job_assets.storage.lake import Lake
from job_assets.storage.raw import raw_ids
from job_assets.warehouse.graph import code_version
from job_assets.warehouse.snapshot import Snapshot

# The tag of an asset that changes with the date, even if nothing is loaded.
DAILY = "daily"
DAYS_IN_A_RUN = 366
_DAYS_BEFORE_THE_FIRST = 7


def partitions_of(lake: Lake, source: Source) -> dg.TimeWindowPartitionsDefinition:
    period = source.period
    if period is Period.DAY:
        return dg.DailyPartitionsDefinition(start_date=first_day(lake, source), end_offset=1)
    # A fiscal year begins three months before the calendar year that names it.
    end_offset = 2 if period is Period.FISCAL_YEAR else 1
    return dg.TimeWindowPartitionsDefinition(
        start=period.first_key, fmt="%Y", cron_schedule="0 0 1 1 *", end_offset=end_offset
    )


def first_day(lake: Lake, source: Source) -> str:
    """Shortly before its first input, so that "Materialize all" does not go through years in which nothing was read."""
    if days := raw_ids(lake, source.name):
        return (date.fromisoformat(min(days)) - timedelta(_DAYS_BEFORE_THE_FIRST)).isoformat()
    return (clock.now().date() - timedelta(1)).isoformat()


def partitions_in_a_run(lake: Lake, source: Source) -> int:
    """A year of a data set is enough work for one worker."""
    return 1 if source.period is not Period.DAY and lake.home.setting("broker_url") else DAYS_IN_A_RUN


def column_schema(table: Table) -> dict[str, Any]:
    columns = [
        dg.TableColumn(c.name, c.type.value, c.description, dg.TableColumnConstraints(nullable=not c.required))
        for c in table.public_columns
    ]
    return {"dagster/column_schema": dg.TableSchema(columns)}


def table_spec(lake: Lake, table: Table, group: str, also_after: list[Key] | None = None) -> dg.AssetSpec:
    return dg.AssetSpec(
        table_key(table),
        deps=[*map(table_key, parents_of(table)), *(also_after or ())],
        description=table.description,
        group_name=group,
        metadata=column_schema(table),
        kinds={"duckdb"},
        tags=dict.fromkeys(["private"] * table.private + [DAILY] * isinstance(table.build, OwnMart), ""),
        code_version=code_version(lake.home, table),
        skippable=True,
    )


def served_version(snapshot: Snapshot, spec: dg.AssetSpec) -> str:
    """The data version that an asset of the group `serve` must report. `follow_updates` runs it until it does."""
    deps = [list(dep.asset_key.path) for dep in spec.deps]
    inputs = {name: snapshot.version(table) for name, table in snapshot.tables.items() if table_key(table) in deps}
    return fingerprint(spec.code_version, inputs, clock.now().date() if DAILY in spec.tags else None)


def served_data_version(context: dg.AssetExecutionContext, lake: Lake) -> dg.DataVersion:
    """Take it before the work, so that a commit meanwhile is not missed."""
    return dg.DataVersion(served_version(Snapshot(lake), context.assets_def.get_asset_spec()))
