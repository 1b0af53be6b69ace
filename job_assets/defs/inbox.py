"""Loads the files in the inbox. Their run goes through to the star, and says what became of each."""

import json
from collections.abc import Iterator

import dagster as dg

from job_assets.core import clock
from job_assets.core.home import Home
from job_assets.core.versions import fingerprint
from job_assets.defs.attempts import WORK_TAG, interval, next_attempt, runs_for
from job_assets.defs.events import Event, Failed, Said
from job_assets.defs.resources import LakeResource
from job_assets.defs.runs import catching_up
from job_assets.defs.steps import catch_up
from job_assets.defs.telling import DagsterEvent, told
from job_assets.ingest.inbox import fetched, open_inbox
from job_assets.ingest.intake import Intake, Options, Refused, Taken
from job_assets.storage.lake import Lake
from job_assets.warehouse.health import held_back, rejection_of, staged_as

# On a run that has come to an answer for each file, even if that is a refusal.
ANSWERED_TAG = "job-assets/answered"


class InboxFiles(dg.Config):
    names: list[str]


@dg.op(description="Files each input in raw, stages it, and commits the star.", out={})
def take_files(context: dg.OpExecutionContext, config: InboxFiles, job_lake: LakeResource) -> Iterator[DagsterEvent]:
    def events(lake: Lake) -> Iterator[Event]:
        with catching_up(lake.home):
            outcomes = Intake(lake, Options()).take(fetched(lake.home, config.names))
            yield from catch_up(lake)
        yield from _answers(lake, outcomes)
        context.instance.add_run_tags(context.run_id, {ANSWERED_TAG: "true"})

    yield from told(context, events(job_lake.open()))


def _answers(lake: Lake, outcomes: list[Taken | Refused]) -> Iterator[Event]:
    batches, held = staged_as(lake, [each.raw for each in outcomes if isinstance(each, Taken)])
    for each in outcomes:
        if isinstance(each, Refused):
            yield Said(f"Skipped {each.file}, which holds no data.") if each.is_harmless else Failed(str(each))
        elif each.raw.id in held:
            yield Failed(held_back(held[each.raw.id]))
        elif each.filed_by is None:
            yield Said(f"{each.offered_as} adds no rows: the same bytes are loaded already, as {each.raw.file}.")
        elif batch := batches.get(each.raw.id):
            (load,), rejection = batch.loads, rejection_of([batch])
            yield Said(
                f"{each.raw.file} is in {each.raw.source} {each.raw.partition}: {load.rows_read:,} read, "
                f"{load.rows_loaded:,} loaded, {load.rows_repeated:,} repeated, {rejection or '0 rejected.'}",
                "WARNING" if rejection else "INFO",
            )


@dg.job(
    description="Loads files from the inbox. They stay there until you remove them.",
    executor_def=dg.in_process_executor,  # a worker on another machine cannot see an inbox that is a folder
)
def take_inbox_files() -> None:
    take_files()


def definitions(home: Home) -> dg.Definitions:
    @dg.sensor(
        job=take_inbox_files,
        minimum_interval_seconds=interval(home, "inbox_url"),
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def inbox(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        """Picks up each file in the inbox once it has stopped changing, and again until a run has answered for it."""
        cursor = {"seen": {}, "taken": {}, "asked": {}} | json.loads(context.cursor or "{}")
        seen = open_inbox(home).settled_files()
        ready = {name: stamp for name, stamp in seen.items() if cursor["seen"].get(name) == stamp}
        asked = {
            work: left
            for work, names in cursor["asked"].items()
            if (left := [name for name in names if name in ready])
            and not any(ANSWERED_TAG in run.dagster_run.tags for run in runs_for(context.instance, work))
        }
        if new := {name: stamp for name, stamp in ready.items() if cursor["taken"].get(name) != stamp}:
            asked[fingerprint(new, clock.now())] = sorted(new)
        requests = [
            dg.RunRequest(key, dg.RunConfig({take_files.name: InboxFiles(names=names)}), tags={WORK_TAG: work})
            for work, names in asked.items()
            if (key := next_attempt(context.instance, work))
        ]
        return dg.SensorResult(requests, cursor=json.dumps({"seen": seen, "taken": ready, "asked": asked}))

    return dg.Definitions(sensors=[inbox])
