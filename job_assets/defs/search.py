"""The search index, which follows the star."""

import dagster as dg

from job_assets.core.home import Home
from job_assets.defs.conventions import WHEN_INPUTS_SETTLE, explained_failures, table_key
from job_assets.serve.search.generations import index_code_version, indexed_tables
from job_assets.storage.lake import Lake


def definitions(home: Home) -> dg.Definitions:
    @dg.asset(
        deps=list(map(table_key, indexed_tables())),
        description="One document for each opening, behind `job-assets search` and the web app.",
        group_name="serve",
        kinds={"tantivy"},
        code_version=index_code_version(home),
        automation_condition=WHEN_INPUTS_SETTLE,
    )
    def search_index() -> dg.MaterializeResult[None]:
        from job_assets.serve.search.indexing import update_index

        with explained_failures():
            update = update_index(Lake(home))
        return dg.MaterializeResult(
            metadata={
                "dagster/row_count": update.generation.openings,
                "indexed": update.indexed,
            },
            data_version=dg.DataVersion(update.generation.version),
        )

    return dg.Definitions(assets=[search_index])
