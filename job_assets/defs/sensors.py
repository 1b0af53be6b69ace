"""The sensors that update staged, the star and what is served. The lake says what is stale; runs do the work."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence

import dagster as dg

from job_assets.core import clock
from job_assets.core.home import Home
from job_assets.core.versions import fingerprint, override_files
from job_assets.defs.attempts import SOURCE_TAG, WORK_TAG, assets_under_way, interval, next_attempt
from job_assets.defs.conventions import partitions_in_a_run, served_version
from job_assets.defs.events import staged_key, table_key
from job_assets.defs.resources import LakeResource
from job_assets.defs.runs import is_catching_up
from job_assets.defs.steps import restage
from job_assets.defs.telling import DATA_VERSION_TAG, DagsterEvent, told
from job_assets.ingest.declaration import Source
from job_assets.ingest.registry import sources
from job_assets.storage.lake import Lake
from job_assets.storage.raw import raw_ids
from job_assets.storage.staged import read_staged
from job_assets.warehouse.backlog import next_snapshot
from job_assets.warehouse.snapshot import Snapshot
from job_assets.warehouse.staging import pending_partitions, staging_version
from job_assets.warehouse.star import star_tables

_LEFT_TO_ANOTHER = "A command or a run is bringing the lake up to date."


def _states(lake: Lake) -> dict[str, str]:
    """For each source that has files, a hash of all that could make it pending. Two listings serve all sources."""
    listed = defaultdict(list)
    # Only the names in raw count, and after years of feeds they are too many to stat every few seconds.
    for key, stamp in (dict.fromkeys(lake.store.keys("raw")) | lake.store.stamps("staged")).items():
        listed[key.split("/")[1]].append((key, stamp))
    known = listed.keys() & sources()
    return {name: fingerprint(listed[name], staging_version(lake.home, sources()[name])) for name in known}


class Partitions(dg.Config):
    source: str
    partitions: list[str]


@dg.op(out={})
def stage_pending(context: dg.OpExecutionContext, config: Partitions, job_lake: LakeResource) -> Iterator[DagsterEvent]:
    yield from told(context, restage(job_lake.open(), sources()[config.source], config.partitions))


# Not a run of the assets, which takes only a range without gaps, and no day before those that they were defined with.
@dg.job(description="Stages the partitions of a source that have changed. It contacts no feed.")
def stage_changed_partitions() -> None:
    stage_pending()


def _staging_requests(
    instance: dg.DagsterInstance, lake: Lake, source: Source, keys: list[str]
) -> Iterator[dg.RunRequest]:
    ids, version = raw_ids(lake, source.name), staging_version(lake.home, source)
    size = partitions_in_a_run(lake, source)
    for together in (keys[start : start + size] for start in range(0, len(keys), size)):
        states = [(key, sorted(ids.get(key, ())), read_staged(lake, source.name, key).version) for key in together]
        work = fingerprint(source.name, version, states)
        if run_key := next_attempt(instance, work):
            config = dg.RunConfig({stage_pending.name: Partitions(source=source.name, partitions=together)})
            yield dg.RunRequest(run_key, config, tags={WORK_TAG: work, SOURCE_TAG: source.name})


def _staging_sensor(home: Home) -> dg.SensorDefinition:
    @dg.sensor(
        job=stage_changed_partitions,
        minimum_interval_seconds=interval(home, "lake_url"),
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def stage_changes(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        """Stages each partition whose raw inputs, vocabularies, settings or code have changed."""
        if is_catching_up(home):
            return dg.SensorResult(skip_reason=_LEFT_TO_ANOTHER)
        lake, settled = Lake(home), json.loads(context.cursor or "{}")
        states, busy = _states(lake), assets_under_way(context.instance)
        changed = [sources()[name] for name in states if states[name] != settled.get(name)]
        runs: list[dg.RunRequest] = []
        for source in (source for source in changed if dg.AssetKey(staged_key(source)) not in busy):
            if keys := pending_partitions(lake, source):
                runs += _staging_requests(context.instance, lake, source, keys)
            else:
                settled[source.name] = states[source.name]
        if runs and is_catching_up(home):  # a command began meanwhile
            return dg.SensorResult(skip_reason=_LEFT_TO_ANOTHER)
        return dg.SensorResult(runs, cursor=json.dumps(settled))

    return stage_changes


def following_sensor(home: Home, specs: Sequence[dg.AssetSpec]) -> dg.SensorDefinition:
    served = [spec for spec in specs if spec.group_name == "serve"]
    followed = {spec.key for spec in specs if spec.group_name in ("star", "serve")}
    awaited = followed | {spec.key for spec in specs if spec.group_name == "staged"}
    code = sorted(str(spec.code_version) for spec in specs)

    @dg.sensor(
        asset_selection=dg.AssetSelection.assets(*sorted(followed)),
        minimum_interval_seconds=interval(home, "lake_url"),
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def follow_updates(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        """Commits the star once staging has settled, and updates whatever is served from the tables that changed."""
        if is_catching_up(home) or awaited & assets_under_way(context.instance):
            return dg.SensorResult(skip_reason=_LEFT_TO_ANOTHER)
        lake = Lake(home)
        overrides = [digest for _, digest in override_files(home)]
        state = fingerprint(lake.store.stamps("staged"), code, overrides, clock.now().date())
        if state == context.cursor or not (stale := _stale(context.instance, lake, served)):
            return dg.SensorResult(skip_reason="Everything is up to date.", cursor=state)
        work = fingerprint(state, sorted((key.path, version) for key, version in stale.items()))
        # A run that succeeds and changes nothing has other code than this sensor, until the definitions are reloaded.
        latest = context.instance.get_runs(dg.RunsFilter(tags={"dagster/sensor_name": "follow_updates"}), limit=1)
        if any(run.is_success and run.tags.get(WORK_TAG) == work for run in latest):
            return dg.SensorResult(skip_reason="The definitions are out of date. Reload them.")
        if is_catching_up(home) or not (run_key := next_attempt(context.instance, work)):
            return dg.SensorResult(skip_reason="What is stale is under way, or has failed too often today.")
        return dg.SensorResult([dg.RunRequest(run_key, asset_selection=sorted(stale), tags={WORK_TAG: work})])

    return follow_updates


def _stale(instance: dg.DagsterInstance, lake: Lake, served: Sequence[dg.AssetSpec]) -> dict[dg.AssetKey, str]:
    """With the version that each should have."""
    now, after = Snapshot(lake), next_snapshot(lake)
    star = {table: after.version(table) for table in star_tables()}
    stale = {dg.AssetKey(table_key(table)): version for table, version in star.items() if version != now.version(table)}
    events = instance.get_latest_materialization_events([spec.key for spec in served])
    for spec in served if any(star.values()) or now.manifest.committed_at else ():
        event, version = events.get(spec.key), served_version(after, spec)
        made = event and event.asset_materialization
        if not made or (made.tags or {}).get(DATA_VERSION_TAG) != version:
            stale[spec.key] = version
    return stale


def definitions(home: Home) -> dg.Definitions:
    return dg.Definitions(sensors=[_staging_sensor(home)])
