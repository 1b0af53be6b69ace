"""An asset for each feed that is on, which stands for its live reads and has their freshness and their check.

Dagster counts any materialization as fresh, and raw is also materialized by a saved reply or a replay.
"""

from datetime import timedelta
from typing import Any

import dagster as dg

from job_assets.core.home import Home
from job_assets.defs.conventions import rows_metadata
from job_assets.ingest.feeds.health import State, board_health, feed_state
from job_assets.ingest.feeds.records import Sync
from job_assets.ingest.feeds.settings import Subscription, subscriptions
from job_assets.storage.lake import Lake

CHECK = "boards_healthy"
LISTED_BOARDS = 50
_DESCRIBED_BOARDS = 3


def feed_key(subscription: Subscription) -> dg.AssetKey:
    return dg.AssetKey(["feed", subscription.name])


def report_sync(instance: dg.DagsterInstance, lake: Lake, subscription: Subscription, sync: Sync) -> None:
    key = feed_key(subscription)
    if boards_read := len(sync.outcomes) - len(sync.failures):
        instance.report_runless_asset_event(dg.AssetMaterialization(key, metadata={"boards_read": boards_read}))
    instance.report_runless_asset_event(dg.AssetCheckEvaluation(key, CHECK, **_verdict(lake, subscription)))


def _verdict(lake: Lake, subscription: Subscription) -> dict[str, Any]:
    boards = list(board_health(lake, subscription))
    unwell = [board for board in boards if board.state is not State.HEALTHY]
    unwell.sort(key=lambda board: board.state is not State.FAILING)
    is_failing = feed_state(boards) is State.FAILING
    listed = [{"board": board.board, "state": board.state, "error": board.error} for board in unwell[:LISTED_BOARDS]]
    return {
        "passed": not unwell,
        "severity": dg.AssetCheckSeverity.ERROR if is_failing else dg.AssetCheckSeverity.WARN,
        "description": " ".join(map(str, unwell[:_DESCRIBED_BOARDS])) or None,
        "metadata": {"unhealthy_boards": dg.MetadataValue.int(len(unwell)), "boards": rows_metadata(listed)},
    }


def _spec(subscription: Subscription) -> dg.AssetSpec:
    hours = min(map(subscription.feed.fresh_hours_of, subscription.boards))
    return dg.AssetSpec(
        feed_key(subscription),
        group_name="raw",
        description=f"The live reads of {subscription.name}. Each one in which a board answers is a materialization.",
        freshness_policy=dg.FreshnessPolicy.time_window(fail_window=timedelta(hours=hours)),
    )


def _check(home: Home, subscription: Subscription) -> dg.AssetChecksDefinition:
    @dg.asset_check(asset=feed_key(subscription), name=CHECK, description="Each board's last read was good and recent.")
    def check() -> dg.AssetCheckResult:
        return dg.AssetCheckResult(**_verdict(Lake(home), subscriptions(home).get(subscription.name, subscription)))

    return check


def definitions(home: Home) -> dg.Definitions:
    on = subscriptions(home).values()
    return dg.Definitions(assets=list(map(_spec, on)), asset_checks=[_check(home, each) for each in on])
