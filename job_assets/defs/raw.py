"""A raw asset for each source. That of a feed which is on also reads the feed, but only into today's partition."""

from collections.abc import Iterator
from typing import Any

import dagster as dg
import msgspec

from job_assets.core.home import Home
from job_assets.defs.conventions import explained_failures, partitions_of, raw_key, rows_metadata
from job_assets.defs.feed_health import report_sync
from job_assets.ingest.declaration import Source
from job_assets.ingest.feeds.records import Sync, latest_syncs
from job_assets.ingest.feeds.settings import subscriptions
from job_assets.ingest.registry import sources
from job_assets.storage.lake import Lake
from job_assets.storage.raw import read_units
from job_assets.storage.staged import read_staged

LISTED_INPUTS = 50
# Names the one board that a run reads.
BOARD_TAG = "job-assets/board"


def raw_asset(home: Home, source: Source, reads_feed: bool = False) -> dg.AssetsDefinition:
    """Without `reads_feed` it only ever reports what raw holds, as the commands need it to."""

    @dg.asset(
        key=raw_key(source),
        group_name="raw",
        partitions_def=partitions_of(source.period),
        description=f"{source.description} Each input as it arrived, filed by {source.period.value}.",
        kinds={"file"},
        output_required=source.feed is None,
    )
    def raw(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult[None]]:
        lake, partition = Lake(home), context.partition_key
        if reads_feed and source.feed and partition == source.period.current_key:
            with explained_failures():
                _read_feed(context, lake, source)
        metadata = raw_metadata(lake, source, partition)
        # A day whose last input was unloaded is not skipped, since its staged rows have to go too.
        if source.feed and not metadata["inputs"] and not read_staged(lake, source.name, partition).unit_ids:
            context.log.info(f"Raw holds nothing for {partition}, so the day is skipped.")
            return
        yield dg.MaterializeResult(metadata=metadata)

    return raw


def raw_metadata(lake: Lake, source: Source, partition: str) -> dict[str, Any]:
    units = read_units(lake, source.name, partition)
    listed = [
        {"file": unit.file, "layout": unit.layout, "bytes": unit.size, "observed_at": unit.observed_at}
        for unit in units[:LISTED_INPUTS]
    ]
    metadata: dict[str, Any] = {"inputs": len(units), "bytes": sum(unit.size for unit in units)}
    metadata["files"] = rows_metadata(listed)
    for sync in latest_syncs(lake, source.name, 1, partition):
        metadata |= _sync_metadata(sync)
    return metadata


def _read_feed(context: dg.AssetExecutionContext, lake: Lake, source: Source) -> None:
    from job_assets.defs.sensors import WORK_TAG
    from job_assets.ingest.feeds.syncing import sync_feed

    subscription, tags = subscriptions(lake.home).get(source.name), context.run.tags
    # The sensor that stages changes asks for raw too, and a saved reply is no reason to contact a service.
    if subscription is None or WORK_TAG in tags:
        return
    sync = sync_feed(lake, subscription, [board for board in subscription.boards if board == tags.get(BOARD_TAG, "")])
    report_sync(context.instance, lake, subscription, sync)
    if len(sync.failures) == len(sync.outcomes):
        raise dg.Failure("\n".join(sync.failures[:LISTED_INPUTS]), _sync_metadata(sync), allow_retries=False)
    for failure in sync.failures:
        context.log.warning(failure)


def _sync_metadata(sync: Sync) -> dict[str, Any]:
    failed = [{"board": each.board, "error": each.error} for each in sync.outcomes if each.error]
    return {
        **{f"http/{name}": value for name, value in msgspec.structs.asdict(sync.traffic).items()},
        "http/error_rate": round(sync.traffic.error_rate, 4),
        **{f"quota_used/{span}": share for span, share in sync.quota_used.items()},
        "sync_seconds": ((sync.finished_at or sync.started_at) - sync.started_at).total_seconds(),
        "boards_read": len(sync.outcomes) - len(failed),
        "boards_failed": len(failed),
        "failures": rows_metadata(failed[:LISTED_INPUTS]),
    }


def definitions(home: Home) -> dg.Definitions:
    return dg.Definitions(assets=[raw_asset(home, source, reads_feed=True) for source in sources().values()])
