"""What follows from the star: marts, views and reports."""

import re
from collections.abc import Iterator
from typing import Any

import dagster as dg

from job_assets.core.code_facts import sql_facts
from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.core.model import parents_of
from job_assets.core.model.declaration import Mart, Table, View
from job_assets.defs.conventions import served_data_version, served_version, table_spec
from job_assets.defs.events import Event, Failed, table_key
from job_assets.defs.resources import LakeResource
from job_assets.defs.steps import blocks, table_checks, table_made
from job_assets.defs.telling import Result, as_metadata, explained_failures, told_as_results
from job_assets.storage.lake import Lake
from job_assets.warehouse.checks import checks_of
from job_assets.warehouse.mart_building import MartCheckError
from job_assets.warehouse.own_reports import checked_reports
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

    @dg.multi_asset(name=f"build_{table.name}", specs=[spec], check_specs=checks, can_subset=True)
    def served(context: dg.AssetExecutionContext, job_lake: LakeResource) -> Iterator[Result]:
        yield from told_as_results(context, _build(Snapshot(job_lake.open()), table, spec))

    return served


def _build(snapshot: Snapshot, table: Table, spec: dg.AssetSpec) -> Iterator[Event]:
    for parent in parents_of(table):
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


def _report_asset(snapshot: Snapshot, report: Report, is_private: bool = False) -> dg.AssetsDefinition:
    @dg.asset(
        key=["reports", report.name.replace("-", "_")],
        deps=list(map(table_key, snapshot.read_by(report.sql))),
        description=f"{report.description} In full: `job-assets report {report.name}`.",
        group_name="serve",
        kinds={"sql"},
        tags={"private": ""} if is_private else {},
        code_version=sql_facts(report.sql).digest,
    )
    def preview(context: dg.AssetExecutionContext, job_lake: LakeResource) -> dg.MaterializeResult[None]:
        lake = job_lake.open()
        version = served_data_version(context, lake)
        with explained_failures():
            metadata = _preview(Snapshot(lake), report, is_private)
        return dg.MaterializeResult(metadata=as_metadata(metadata), data_version=version)

    return preview


def _preview(snapshot: Snapshot, report: Report, is_private: bool) -> dict[str, Any]:
    try:
        with executed(snapshot, report.sql, report.read({})) as result:
            rows = fetch_records(result)
    except JobAssetsError:
        if is_private:  # the message may quote a value
            raise JobAssetsError(f"It failed. `job-assets report {report.name}` says why.") from None
        raise
    return {"dagster/row_count": len(rows), "preview": [] if is_private else rows[:PREVIEW_ROWS]}


def _broken(folder: str, name: str, problem: str) -> dg.AssetSpec:
    """It stands in the UI with its error, and nothing runs it."""
    return dg.AssetSpec(
        ["broken", folder, re.sub(r"\W", "_", name, flags=re.ASCII)], description=problem, group_name="broken"
    )


def definitions(home: Home) -> dg.Definitions:
    snapshot = Snapshot(Lake(home))
    own = checked_reports(snapshot)
    shown_reports = [*(report for report in reports().values() if report.is_headline), *own.reports.values()]
    problems = {"marts": snapshot.own.problems, "reports": own.problems}
    broken = [_broken(folder, *each) for folder, found in problems.items() for each in found.items()]
    return dg.Definitions(
        assets=[
            *(_table_asset(snapshot.lake, t) for t in snapshot.tables.values() if isinstance(t.build, Mart | View)),
            *(_report_asset(snapshot, report, report.name in own.private) for report in shown_reports),
            *{spec.key: spec for spec in broken}.values(),
        ]
    )
