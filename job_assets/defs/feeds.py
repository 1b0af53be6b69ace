"""Schedules for the feeds that are on, the sensor that raises their alerts, and the check of Jboard's categories."""

import json
from collections.abc import Iterator

import dagster as dg

from job_assets.core.home import Home
from job_assets.core.model.jboard import CATEGORIES
from job_assets.defs.events import raw_key, staged_key, table_key
from job_assets.defs.raw import BOARD_TAG
from job_assets.defs.resources import LakeResource
from job_assets.defs.schedules import running_schedule
from job_assets.ingest.feeds.alerts import WEBHOOK_VARIABLE, current_alerts, send
from job_assets.ingest.feeds.settings import Subscription, subscriptions
from job_assets.storage.lake import Lake
from job_assets.warehouse.hierarchy import broken_categories

ALERT_SECONDS = 60


def _schedules(home: Home, subscription: Subscription) -> Iterator[dg.ScheduleDefinition]:
    source = subscription.source
    job = dg.define_asset_job(
        f"read_{source.name}",
        dg.AssetSelection.assets(raw_key(source), staged_key(source)),
        description=f"Reads {source.name} into today's partition, or replays a past day from raw.",
    )

    def schedule(name: str, cron: str, tags: dict[str, str]) -> dg.ScheduleDefinition:
        def request(_: dg.ScheduleEvaluationContext) -> dg.RunRequest | dg.SkipReason:
            if source.name not in subscriptions(home):
                return dg.SkipReason(f"{source.name} has been turned off.")
            # Today rather than the tick's day: after an outage, only today can still be read.
            return dg.RunRequest(partition_key=source.period.current_key, tags=tags)

        return running_schedule(home, f"feeds.{source.name}", name, job, cron, request)

    yield schedule(f"{source.name}_daily", subscription.settings.cron, {})
    for board, hours in subscription.feed.every_hours.items():
        if board in subscription.boards:
            yield schedule(f"{source.name}_{board}", f"0 */{hours} * * *", {BOARD_TAG: board})


def _alert_sensor(home: Home) -> dg.SensorDefinition:
    @dg.sensor(minimum_interval_seconds=ALERT_SECONDS, default_status=dg.DefaultSensorStatus.RUNNING)
    def feed_alerts(context: dg.SensorEvaluationContext) -> dg.SkipReason:
        """Calls the webhook once for each failing board, high error rate, slow sync and sudden drop in rows."""
        webhook = home.environment(WEBHOOK_VARIABLE)
        if not webhook:
            return dg.SkipReason(f"{WEBHOOK_VARIABLE} is not set.")
        alerts, sent = current_alerts(Lake(home), list(subscriptions(home))), set(json.loads(context.cursor or "[]"))
        if new := [alert for alert in alerts if alert.id not in sent]:
            send(webhook, new)
        context.update_cursor(json.dumps([alert.id for alert in alerts]))
        return dg.SkipReason(f"Sent {len(new)} alerts.")

    return feed_alerts


def _hierarchy_check() -> dg.AssetChecksDefinition:
    @dg.asset_check(asset=table_key(CATEGORIES), description="Every category's parents exist, and lead to the top.")
    def hierarchy_is_a_tree(job_lake: LakeResource) -> dg.AssetCheckResult:
        problems = broken_categories(job_lake.open())
        return dg.AssetCheckResult(passed=not problems, metadata={"problems": " ".join(problems)})

    return hierarchy_is_a_tree


def definitions(home: Home) -> dg.Definitions:
    schedules = [schedule for each in subscriptions(home).values() for schedule in _schedules(home, each)]
    return dg.Definitions(schedules=schedules, sensors=[_alert_sensor(home)], asset_checks=[_hierarchy_check()])
