"""The openings in Algolia. It is an asset once an application is set."""

import dagster as dg

from job_assets.core.home import Home
from job_assets.core.versions import step_version
from job_assets.defs.conventions import DAILY, served_data_version
from job_assets.defs.events import table_key
from job_assets.defs.resources import AlgoliaResource, LakeResource
from job_assets.defs.telling import explained_failures
from job_assets.serve.search.generations import indexed_tables
from job_assets.targets.algolia_settings import APP_ID


def definitions(home: Home) -> dg.Definitions:
    @dg.asset(
        key=["published", "algolia"],
        deps=list(map(table_key, indexed_tables())),
        description="One record for each opening whose source allows passing it on.",
        group_name="serve",
        kinds={"algolia"},
        tags={DAILY: ""},  # postings lapse with the date
        code_version=step_version(home, ["job_assets.targets.algolia_records"]),
        retry_policy=dg.RetryPolicy(3, delay=10, backoff=dg.Backoff.EXPONENTIAL),
    )
    def published(
        context: dg.AssetExecutionContext, job_lake: LakeResource, job_algolia: AlgoliaResource
    ) -> dg.MaterializeResult[None]:
        from job_assets.targets.algolia import AlgoliaUnavailable

        lake = job_lake.open()
        version = served_data_version(context, lake)
        with explained_failures():
            try:
                export = job_algolia.export(lake)
            except AlgoliaUnavailable as error:
                raise dg.Failure(str(error)) from error
        for warning in export.warnings:
            context.log.warning(warning)
        counts = {"dagster/row_count": export.records, "records sent": export.sent, "records deleted": export.deleted}
        return dg.MaterializeResult(metadata={"index": export.index, **counts}, data_version=version)

    return dg.Definitions(assets=[published] if home.environment(APP_ID) else [])
