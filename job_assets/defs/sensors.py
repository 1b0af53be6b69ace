"""The sensors that take files from the inbox into raw, and from raw into staged. They only list; runs do the work."""

import json
from collections import defaultdict
from collections.abc import Iterator

import dagster as dg

from job_assets.core.home import Home
from job_assets.core.versions import fingerprint
from job_assets.defs.conventions import explained_failures, raw_key, staged_key
from job_assets.ingest.declaration import Source
from job_assets.ingest.inbox import fetched, open_inbox
from job_assets.ingest.intake import Intake, Options, Refused
from job_assets.ingest.registry import sources
from job_assets.storage.lake import Lake
from job_assets.storage.raw import raw_ids
from job_assets.storage.staged import read_staged
from job_assets.warehouse.staging import pending_partitions, staging_version

SENSOR_SECONDS = 5
S3_SENSOR_SECONDS = 30  # each listing is billed
ATTEMPTS = 3
WORK_TAG = "job-assets/work"
_UNFINISHED = [
    dg.DagsterRunStatus.QUEUED,
    dg.DagsterRunStatus.NOT_STARTED,
    dg.DagsterRunStatus.STARTING,
    dg.DagsterRunStatus.STARTED,
]


class InboxFiles(dg.Config):
    names: list[str]


def _interval(home: Home, setting: str) -> int:
    return S3_SENSOR_SECONDS if (home.setting(setting) or "").startswith("s3://") else SENSOR_SECONDS


def _next_attempt(instance: dg.DagsterInstance, work: str) -> str | None:
    """A run key for this work, unless it is under way or has failed too often. A failed run uses up its key."""
    runs = instance.get_runs(dg.RunsFilter(tags={WORK_TAG: work}))
    return f"{work}-{len(runs)}" if len(runs) < ATTEMPTS and all(run.is_finished for run in runs) else None


def _inbox_sensor(home: Home) -> dg.SensorDefinition:
    @dg.op(
        description="Unpacks and recognises each file, and files it in raw.", retry_policy=dg.RetryPolicy(2, delay=5)
    )
    def take_files(context: dg.OpExecutionContext, config: InboxFiles) -> None:
        with explained_failures():
            outcomes = Intake(Lake(home), Options()).take(fetched(home, config.names))
        refused = [o for o in outcomes if isinstance(o, Refused) and not o.is_harmless]
        for outcome in outcomes:
            if not isinstance(outcome, Refused):
                context.log.info(
                    f"{outcome.unit.file} is in raw/{outcome.unit.source}, partition {outcome.unit.partition}."
                )
        if refused:
            raise dg.Failure("\n".join(f"{o.file} was refused. {o.reason}" for o in refused), allow_retries=False)

    @dg.job(
        description="Takes files from the inbox into raw. They stay in the inbox until you remove them.",
        executor_def=dg.in_process_executor,  # a worker on another machine cannot see an inbox that is a folder
    )
    def take_inbox_files() -> None:
        take_files()

    @dg.sensor(
        job=take_inbox_files,
        minimum_interval_seconds=_interval(home, "inbox_url"),
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def inbox(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        """Picks up each file in the inbox once it has stopped changing."""
        cursor = json.loads(context.cursor or '{"seen": {}, "taken": {}}')
        seen = open_inbox(home).settled_files()
        ready = {name: stamp for name, stamp in seen.items() if cursor["seen"].get(name) == stamp}
        new = sorted(name for name, stamp in ready.items() if cursor["taken"].get(name) != stamp)
        requests = [dg.RunRequest(run_config=dg.RunConfig({"take_files": InboxFiles(names=new)}))] if new else []
        return dg.SensorResult(requests, cursor=json.dumps({"seen": seen, "taken": ready}))

    return inbox


def _states(lake: Lake) -> dict[str, str]:
    """For each source that has files, a hash of all that could make it pending. Two listings serve all sources."""
    listed = defaultdict(list)
    # Only the names in raw count, and after years of feeds they are too many to stat every few seconds.
    for key, stamp in (dict.fromkeys(lake.store.keys("raw")) | lake.store.stamps("staged")).items():
        listed[key.split("/")[1]].append((key, stamp))
    known = listed.keys() & sources()
    return {name: fingerprint(listed[name], staging_version(lake.home, sources()[name])) for name in known}


def _staging_sensor(home: Home) -> dg.SensorDefinition:
    def requests(
        instance: dg.DagsterInstance, lake: Lake, source: Source, partitions: list[str]
    ) -> Iterator[dg.RunRequest]:
        ids = raw_ids(lake, source.name) if partitions else {}
        for partition in partitions:
            running = dg.RunsFilter(statuses=_UNFINISHED, tags={"dagster/partition": partition})
            if any(staged_key(source) in (run.asset_selection or ()) for run in instance.get_runs(running)):
                continue
            wanted = (sorted(ids.get(partition, ())), staging_version(home, source))
            work = fingerprint(source.name, partition, wanted, read_staged(lake, source.name, partition).version)
            if run_key := _next_attempt(instance, work):
                keys = [raw_key(source), staged_key(source)]
                yield dg.RunRequest(run_key, asset_selection=keys, partition_key=partition, tags={WORK_TAG: work})

    @dg.sensor(
        asset_selection=dg.AssetSelection.groups("raw", "staged"),
        minimum_interval_seconds=_interval(home, "lake_url"),
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def stage_changes(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        """Stages each partition whose raw inputs, vocabularies, settings or code have changed."""
        lake, settled = Lake(home), json.loads(context.cursor or "{}")
        states = _states(lake)
        pending = {
            name: pending_partitions(lake, sources()[name]) for name in states if states[name] != settled.get(name)
        }
        runs = [
            run for name, keys in pending.items() for run in requests(context.instance, lake, sources()[name], keys)
        ]
        return dg.SensorResult(
            runs, cursor=json.dumps({name: states[name] for name in states if not pending.get(name)})
        )

    return stage_changes


def definitions(home: Home) -> dg.Definitions:
    return dg.Definitions(sensors=[_inbox_sensor(home), _staging_sensor(home)])
