"""A raw asset for each source. If that is on, it downloads a data set's year, or reads a feed into today."""

from collections.abc import Iterator

import dagster as dg

from job_assets.core.home import Home
from job_assets.defs.conventions import partitions_in_a_run, partitions_of
from job_assets.defs.downloads import fetch_events
from job_assets.defs.events import LISTED_ROWS, Event, Failed, raw_key
from job_assets.defs.feed_events import sync_events
from job_assets.defs.resources import HttpResource, LakeResource
from job_assets.defs.staging_events import raw_made
from job_assets.defs.telling import told_for_partitions
from job_assets.ingest.declaration import Source
from job_assets.ingest.downloads.settings import data_sets
from job_assets.ingest.feeds.settings import subscriptions
from job_assets.ingest.registry import sources
from job_assets.storage.lake import Lake

# Names the one board that a run reads.
BOARD_TAG = "job-assets/board"


def raw_asset(lake: Lake, source: Source) -> dg.AssetsDefinition:
    @dg.asset(
        key=raw_key(source),
        group_name="raw",
        partitions_def=partitions_of(lake, source),
        backfill_policy=dg.BackfillPolicy.multi_run(partitions_in_a_run(lake, source)),
        description=f"{source.description} Each input as it arrived, filed by {source.period.value}.",
        kinds={"file"},
        code_version="1",  # bytes as they came, which no change of code alters
    )
    def raw(context: dg.AssetExecutionContext, job_lake: LakeResource, job_http: HttpResource):  # type: ignore[no-untyped-def]
        yield from told_for_partitions(context, _events(context, job_lake.open(), job_http, source))

    return raw


def _events(context: dg.AssetExecutionContext, lake: Lake, http: HttpResource, source: Source) -> Iterator[Event]:
    keys = context.partition_keys
    if (
        source.feed
        and source.period.current_key in keys
        and (subscription := subscriptions(lake.home).get(source.name))
    ):
        boards = [board for board in subscription.boards if board == context.run.tags.get(BOARD_TAG, "")]
        sync = http.read(lake, subscription, boards)
        yield from sync_events(lake, subscription, sync)
        if len(sync.failures) == len(sync.outcomes):
            yield Failed("\n".join(sync.failures[:LISTED_ROWS]))
            keys = [key for key in keys if key != source.period.current_key]
    if source.download and (data_set := data_sets(lake.home)[source.name]).is_on:
        fetched = http.download(lake, data_set, [*map(int, keys)])
        yield from fetch_events(fetched)
        keys = [key for key in keys if int(key) not in fetched.failed_years]
    # A day without a read is materialized as empty, since a backfill counts a partition that is skipped as failed.
    yield from (raw_made(lake, source, key) for key in keys)


def definitions(home: Home) -> dg.Definitions:
    lake = Lake(home)
    return dg.Definitions(assets=[raw_asset(lake, source) for source in sources().values()])
