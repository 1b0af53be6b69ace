"""The star's tables, which one step commits together."""

from collections.abc import Iterator

import dagster as dg

from job_assets.core.home import Home
from job_assets.defs.conventions import table_spec
from job_assets.defs.events import staged_key, table_key
from job_assets.defs.resources import LakeResource
from job_assets.defs.steps import commit
from job_assets.defs.telling import Result, told_as_results
from job_assets.storage.lake import Lake
from job_assets.warehouse.backlog import sources_of
from job_assets.warehouse.checks import checks_of
from job_assets.warehouse.star import star_tables


def definitions(home: Home) -> dg.Definitions:
    lake = Lake(home)

    @dg.multi_asset(
        specs=[table_spec(lake, table, "star", [*map(staged_key, sources_of(table))]) for table in star_tables()],
        check_specs=[
            dg.AssetCheckSpec(name, asset=table_key(table), description=description, blocking=True)
            for table in star_tables()
            for name, description in checks_of(table).items()
        ],
        can_subset=True,
    )
    def star(context: dg.AssetExecutionContext, job_lake: LakeResource) -> Iterator[Result]:
        yield from told_as_results(context, commit(job_lake.open(), [table.name for table in star_tables()]))

    return dg.Definitions(assets=[star])
