"""The openings in Algolia. It is an asset once an application is set."""

import dagster as dg

from job_assets.core.home import Home
from job_assets.defs.conventions import WHEN_INPUTS_SETTLE, explained_failures, table_key
from job_assets.serve.search.generations import indexed_tables
from job_assets.storage.lake import Lake
from job_assets.targets.algolia_settings import APP_ID

# Postings lapse with the date, even if nothing is loaded.
_EACH_DAY = dg.AutomationCondition.cron_tick_passed("0 0 * * *") & ~dg.AutomationCondition.in_progress()


def definitions(home: Home) -> dg.Definitions:
    @dg.asset(
        key=["published", "algolia"],
        deps=list(map(table_key, indexed_tables())),
        description="One record for each opening whose source allows passing it on.",
        group_name="serve",
        kinds={"algolia"},
        automation_condition=WHEN_INPUTS_SETTLE | _EACH_DAY,
        retry_policy=dg.RetryPolicy(3, delay=10, backoff=dg.Backoff.EXPONENTIAL),
    )
    def published(context: dg.AssetExecutionContext) -> dg.MaterializeResult[None]:
        from job_assets.targets.algolia import AlgoliaUnavailable, export_to_algolia

        with explained_failures():
            try:
                export = export_to_algolia(Lake(home))
            except AlgoliaUnavailable as error:
                raise dg.Failure(str(error)) from error
        for warning in export.warnings:
            context.log.warning(warning)
        counts = {"dagster/row_count": export.records, "records sent": export.sent, "records deleted": export.deleted}
        return dg.MaterializeResult(metadata={"index": export.index, **counts})

    return dg.Definitions(assets=[published] if home.environment(APP_ID) else [])
