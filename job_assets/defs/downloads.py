"""Schedules that download the new files of the data sets that are on."""

from collections.abc import Iterator

import dagster as dg

from job_assets.core.home import Home
from job_assets.defs.events import Event, Failed, Said
from job_assets.defs.resources import HttpResource, LakeResource
from job_assets.defs.schedules import running_schedule
from job_assets.defs.steps import restage
from job_assets.defs.telling import DagsterEvent, told
from job_assets.ingest.downloads.fetching import Fetch
from job_assets.ingest.downloads.settings import DataSet, data_sets
from job_assets.storage.lake import Lake
from job_assets.warehouse.staging import pending_partitions


def fetch_events(fetched: Fetch) -> Iterator[Event]:
    yield from (Said(f"Downloaded {each.raw.file}.") for each in fetched.taken)
    yield from (Said(f"{name} has not changed.") for name in fetched.unchanged)
    if fetched.problem:
        yield Failed(fetched.problem)


class Chosen(dg.Config):
    source: str


@dg.op(out={})
def download_and_stage(
    context: dg.OpExecutionContext, config: Chosen, job_lake: LakeResource, job_http: HttpResource
) -> Iterator[DagsterEvent]:
    def events(lake: Lake) -> Iterator[Event]:
        data_set = data_sets(lake.home)[config.source]
        yield from fetch_events(job_http.download(lake, data_set, ()))
        if keys := pending_partitions(lake, data_set.source):
            yield from restage(lake, data_set.source, keys)

    yield from told(context, events(job_lake.open()))


# Not a run of the assets, since only the publisher's index shows which years have something new.
@dg.job(description="Downloads and stages a data set's newest complete year and later ones, where they have changed.")
def download_new_files() -> None:
    download_and_stage()


def _schedule(home: Home, data_set: DataSet) -> dg.ScheduleDefinition:
    name, cron = data_set.name, data_set.settings.cron

    def request(_: dg.ScheduleEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        if not data_sets(home)[name].is_on:
            return dg.SkipReason(f"{name} has been turned off.")
        return dg.RunRequest(run_config=dg.RunConfig({download_and_stage.name: Chosen(source=name)}))

    return running_schedule(home, f"downloads.{name}", f"{name}_downloads", download_new_files, cron, request)


def definitions(home: Home) -> dg.Definitions:
    return dg.Definitions(schedules=[_schedule(home, each) for each in data_sets(home).values() if each.is_on])
