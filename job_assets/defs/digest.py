"""The digest of the saved searches. It is an asset once a mail server or a webhook is set."""

import dagster as dg

from job_assets.core.home import Home
from job_assets.core.versions import step_version
from job_assets.defs.conventions import DAILY, served_data_version
from job_assets.defs.events import table_key
from job_assets.defs.resources import LakeResource
from job_assets.defs.telling import explained_failures
from job_assets.serve.search.generations import indexed_tables
from job_assets.serve.watches.channels import Channels


def definitions(home: Home) -> dg.Definitions:
    @dg.asset(
        deps=["search_index", *map(table_key, indexed_tables())],
        description="One message for each recipient, with the openings that their saved searches have not reported.",
        group_name="serve",
        tags={DAILY: ""},  # for what was refused or did not fit, and for searches that were saved since
        code_version=step_version(home, ["job_assets.serve.watches.channels"]),
        retry_policy=dg.RetryPolicy(2, delay=30, backoff=dg.Backoff.EXPONENTIAL),
    )
    def digest(context: dg.AssetExecutionContext, job_lake: LakeResource) -> dg.MaterializeResult[None]:
        from job_assets.serve.watches.digest import STAYS_NEW, send_digests

        lake = job_lake.open()
        version = served_data_version(context, lake)
        with explained_failures():
            sent = send_digests(lake)
        # One user's mistyped address must not make every run fail.
        for warning in sent.warnings:
            context.log.warning(warning)
        if sent.failures:
            raise dg.Failure("\n".join([*dict.fromkeys(sent.failures), STAYS_NEW]))
        counts = {name: getattr(sent, name) for name in ("searches", "messages", "openings", "waiting")}
        return dg.MaterializeResult(metadata=counts | {"warnings": len(sent.warnings)}, data_version=version)

    return dg.Definitions(assets=[digest] if Channels.of(home).is_on else [])
