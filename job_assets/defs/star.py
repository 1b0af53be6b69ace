"""The star's tables, which one step commits together."""

from collections.abc import Iterator
from typing import Any

import dagster as dg

from job_assets.core.home import Home
from job_assets.core.model.audit import LOADS, REJECTS
from job_assets.core.model.declaration import Merged, Table
from job_assets.defs.conventions import explained_failures, staged_key, table_key, table_spec
from job_assets.ingest.registry import sources
from job_assets.storage.lake import Lake
from job_assets.warehouse.checks import checks_of
from job_assets.warehouse.star import commit_star, star_tables


def _staged_inputs(table: Table) -> list[dg.AssetKey]:
    rows_of = (isinstance(table.build, Merged) and table.build.rows_of) or table
    feeding = (s for s in sources().values() if table in (LOADS, REJECTS) or rows_of in (k.table for k in s.kinds))
    return list(map(staged_key, feeding))


def star_assets(home: Home) -> dg.AssetsDefinition:
    @dg.multi_asset(
        name="star",
        specs=[table_spec(table, "star", _staged_inputs(table), skippable=True) for table in star_tables()],
        check_specs=[
            dg.AssetCheckSpec(name, asset=table_key(table), description=description, blocking=True)
            for table in star_tables()
            for name, description in checks_of(table).items()
        ],
        can_subset=True,
    )
    def star(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult[Any] | dg.AssetCheckResult]:
        with explained_failures():
            commit = commit_star(Lake(home))
        for table in star_tables():
            key, state = table_key(table), commit.tables[table.name]
            if key in context.selected_asset_keys and not commit.failures:
                metadata = {"dagster/row_count": state.rows, "files": len(state.files)}
                yield dg.MaterializeResult(
                    asset_key=key, metadata=metadata, data_version=dg.DataVersion(state.version or "empty")
                )
            for check in state.checks:
                if dg.AssetCheckKey(key, check.name) in context.selected_asset_check_keys:
                    yield dg.AssetCheckResult(
                        asset_key=key,
                        check_name=check.name,
                        passed=check.passed,
                        description=check.detail,
                        metadata={"samples": "; ".join(check.samples)} if check.samples else {},
                    )
        if commit.failures:
            raise dg.Failure(f"The star was left as it was. Failed: {'; '.join(commit.failures)}.")

    return star


def definitions(home: Home) -> dg.Definitions:
    return dg.Definitions(assets=[star_assets(home)])
