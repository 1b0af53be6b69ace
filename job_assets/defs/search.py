"""The search index, which follows the star."""

import dagster as dg

from job_assets.core.home import Home
from job_assets.defs.conventions import served_data_version
from job_assets.defs.events import table_key
from job_assets.defs.resources import LakeResource
from job_assets.defs.telling import explained_failures
from job_assets.serve.search.generations import index_code_version, indexed_tables


def definitions(home: Home) -> dg.Definitions:
    @dg.asset(
        deps=list(map(table_key, indexed_tables())),
        description="One document for each opening, behind `job-assets search` and the web app.",
        group_name="serve",
        kinds={"tantivy"},
        code_version=index_code_version(home),
    )
    def search_index(context: dg.AssetExecutionContext, job_lake: LakeResource) -> dg.MaterializeResult[None]:
        from job_assets.serve.search.indexing import update_index

        lake = job_lake.open()
        version = served_data_version(context, lake)
        with explained_failures():
            update = update_index(lake)
        return dg.MaterializeResult(
            metadata={
                "dagster/row_count": update.generation.openings,
                "indexed": update.indexed,
            },
            data_version=version,
        )

    return dg.Definitions(assets=[search_index])
