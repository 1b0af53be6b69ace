"""An asset for each feed that is on, which stands for its live reads and has their freshness and their check.

Dagster counts any materialization as fresh, and raw is also materialized by a saved reply or a replay.
"""

from datetime import timedelta

import dagster as dg

from job_assets.core.home import Home
from job_assets.defs.events import feed_key
from job_assets.defs.feed_events import BOARDS_CHECK, boards_checked
from job_assets.defs.resources import LakeResource
from job_assets.defs.telling import check_result
from job_assets.ingest.feeds.settings import Subscription, subscriptions


def _spec(subscription: Subscription) -> dg.AssetSpec:
    hours = min(map(subscription.feed.fresh_hours_of, subscription.boards))
    return dg.AssetSpec(
        feed_key(subscription.source),
        group_name="raw",
        description=f"The live reads of {subscription.name}. Each one in which a board answers is a materialization.",
        freshness_policy=dg.FreshnessPolicy.time_window(fail_window=timedelta(hours=hours)),
    )


def _check(subscription: Subscription) -> dg.AssetChecksDefinition:
    @dg.asset_check(
        asset=feed_key(subscription.source),
        name=BOARDS_CHECK,
        description="Each board's last read was good and recent.",
    )
    def check(job_lake: LakeResource) -> dg.AssetCheckResult:
        lake = job_lake.open()
        return check_result(boards_checked(lake, subscriptions(lake.home).get(subscription.name, subscription)))

    return check


def definitions(home: Home) -> dg.Definitions:
    on = subscriptions(home).values()
    return dg.Definitions(assets=list(map(_spec, on)), asset_checks=list(map(_check, on)))
