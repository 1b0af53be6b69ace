"""What follows from the star: marts, views and reports."""

from collections.abc import Iterator

import dagster as dg

from job_assets.core.code_facts import sql_facts
from job_assets.core.home import Home
from job_assets.core.model import inputs_of
from job_assets.core.model.declaration import Mart, Table, View
from job_assets.defs.conventions import served_data_version, served_version, table_spec
from job_assets.defs.events import Event, Failed, table_key
from job_assets.defs.resources import LakeResource
from job_assets.defs.steps import blocks, table_checks, table_made
from job_assets.defs.telling import Result, explained_failures, shown, told_as_results
from job_assets.storage.lake import Lake
from job_assets.warehouse.checks import checks_of
from job_assets.warehouse.graph import tables_read_by
from job_assets.warehouse.mart_building import MartCheckError
from job_assets.warehouse.queries import executed, fetch_records
from job_assets.warehouse.reports import Report, reports
from job_assets.warehouse.snapshot import Snapshot

PREVIEW_ROWS = 20


def _table_asset(lake: Lake, table: Table) -> dg.AssetsDefinition:
    spec = table_spec(lake, table, "serve")
    checks = [
        dg.AssetCheckSpec(name, asset=spec.key, description=description, blocking=blocks(table, name))
        for name, description in (checks_of(table) if isinstance(table.build, Mart) else {}).items()
    ]

    @dg.multi_asset(name=table.name, specs=[spec], check_specs=checks, can_subset=True)
    def served(context: dg.AssetExecutionContext, job_lake: LakeResource) -> Iterator[Result]:
        yield from told_as_results(context, _build(Snapshot(job_lake.open()), table, spec))

    return served


def _build(snapshot: Snapshot, table: Table, spec: dg.AssetSpec) -> Iterator[Event]:
    for parent in inputs_of(table):
        snapshot.state(parent)  # so that the checks which fail below are this table's own
    try:
        state = snapshot.state(table)
    except MartCheckError as error:
        yield from table_checks(table, error.state)
        yield Failed(str(error))
        return
    with snapshot.connect([table]) as connection:
        ((rows,),) = connection.execute(f"SELECT count(*) FROM {table.qualified_name}").fetchall()
    yield table_made(table, rows, served_version(snapshot, spec))
    yield from table_checks(table, state) if state else ()


def _report_asset(report: Report) -> dg.AssetsDefinition:
    @dg.asset(
        key=["reports", report.name.replace("-", "_")],
        deps=list(map(table_key, tables_read_by(report.sql))),
        description=f"{report.description} In full: `job-assets report {report.name}`.",
        group_name="serve",
        kinds={"sql"},
        code_version=sql_facts(report.sql).digest,
    )
    def preview(context: dg.AssetExecutionContext, job_lake: LakeResource) -> dg.MaterializeResult[None]:
        lake = job_lake.open()
        version = served_data_version(context, lake)
        with explained_failures(), executed(Snapshot(lake), report.sql, report.arguments({})) as result:
            rows = fetch_records(result)
        metadata = {"dagster/row_count": len(rows), "preview": rows[:PREVIEW_ROWS]}
        return dg.MaterializeResult(metadata=shown(metadata), data_version=version)

    return preview


def definitions(home: Home) -> dg.Definitions:
    lake = Lake(home)
    served = [_table_asset(lake, t) for t in Snapshot(lake).tables.values() if isinstance(t.build, Mart | View)]
    return dg.Definitions(assets=[*served, *(_report_asset(r) for r in reports().values() if r.is_headline)])
