"""What follows from the star: marts, views and the headline reports."""

import dagster as dg

from job_assets.core.home import Home
from job_assets.core.model import tables
from job_assets.core.model.declaration import Mart, Table, View
from job_assets.defs.conventions import WHEN_INPUTS_SETTLE, explained_failures, rows_metadata, table_key, table_spec
from job_assets.storage.lake import Lake
from job_assets.warehouse.graph import code_version, tables_read_by
from job_assets.warehouse.queries import executed, fetch_records
from job_assets.warehouse.reports import Report, reports
from job_assets.warehouse.snapshot import Snapshot

PREVIEW_ROWS = 20


def _table_asset(home: Home, table: Table) -> dg.AssetsDefinition:
    spec = table_spec(table, "serve", code_version=code_version(home, table))

    @dg.multi_asset(name=table.name, specs=[spec])
    def served() -> dg.MaterializeResult[None]:
        snapshot = Snapshot(Lake(home))
        with explained_failures(), executed(snapshot, f"SELECT count(*) FROM {table.qualified_name}") as result:
            rows = result.fetchall()[0][0]
        return dg.MaterializeResult(
            metadata={"dagster/row_count": rows}, data_version=dg.DataVersion(snapshot.version(table))
        )

    return served


def _report_asset(home: Home, report: Report) -> dg.AssetsDefinition:
    @dg.asset(
        key=["reports", report.name.replace("-", "_")],
        deps=list(map(table_key, tables_read_by(report.sql))),
        description=f"{report.description} In full: `job-assets report {report.name}`.",
        group_name="serve",
        kinds={"sql"},
        automation_condition=WHEN_INPUTS_SETTLE,
    )
    def preview() -> dg.MaterializeResult[None]:
        with explained_failures(), executed(Snapshot(Lake(home)), report.sql, report.arguments({})) as result:
            rows = fetch_records(result)
        return dg.MaterializeResult(
            metadata={"dagster/row_count": len(rows), "preview": rows_metadata(rows[:PREVIEW_ROWS])}
        )

    return preview


def definitions(home: Home) -> dg.Definitions:
    served = [_table_asset(home, t) for t in tables().values() if isinstance(t.build, Mart | View)]
    return dg.Definitions(assets=[*served, *(_report_asset(home, r) for r in reports().values() if r.is_headline)])
