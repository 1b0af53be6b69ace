"""The Dagster side of a command's run: one step, which passes on what the command reports."""

import gc

if __name__ == "__main__":
    gc.disable()  # imports make many objects and no garbage

import os
import pickle
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import chain
from pathlib import Path
from uuid import uuid4

import dagster as dg

from job_assets.core.home import Home
from job_assets.defs.events import Event, Failed
from job_assets.defs.instance import open_instance
from job_assets.defs.runs import COMMAND_TAG
from job_assets.defs.telling import DagsterEvent, told

# To copy a run's output Dagster starts four processes, and takes the terminal away from the progress bar.
_NO_CAPTURE = {
    "compute_logs": {"module": "dagster._core.storage.noop_compute_log_manager", "class": "NoOpComputeLogManager"}
}
_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def record_run(home: Home, command: str, events: Iterator[Event]) -> None:
    if (first := next(events, None)) is None:
        return
    name = command.replace("-", "_")  # what the UI lists the run under

    @dg.op(name=f"run_{name}", out={})
    def step(context: dg.OpExecutionContext) -> Iterator[DagsterEvent]:
        yield from told(context, chain([first], events))

    job, run_id = dg.GraphDefinition(name, node_defs=[step]).to_job(), str(uuid4())
    with open_instance(home, _NO_CAPTURE) as instance, _event_logs_held_open(instance, run_id):
        job.execute_in_process(_QUIET, instance, raise_on_error=False, run_id=run_id, tags={COMMAND_TAG: command})


@contextmanager
def _event_logs_held_open(instance: dg.DagsterInstance, run_id: str) -> Iterator[None]:
    """Dagster opens SQLite for each event, and closing the last connection rewrites and syncs the whole log."""
    folder = Path(instance.root_directory, "history", "runs")
    with ExitStack() as held:
        for name in ("index", run_id) if folder.is_dir() else ():
            connection = held.enter_context(closing(sqlite3.connect(folder / f"{name}.db", timeout=30)))
            connection.executescript("PRAGMA journal_mode = WAL; SELECT count(*) FROM sqlite_master")
        yield


def _from_the_command() -> Iterator[Event]:
    try:
        yield from iter(lambda: pickle.load(sys.stdin.buffer), None)
    except (EOFError, pickle.UnpicklingError):
        yield Failed("The command was killed. The next one, or the daemon, takes up what it left.")


if __name__ == "__main__":
    gc.freeze()
    gc.set_threshold(100_000)
    gc.enable()
    try:
        record_run(Home(Path(sys.argv[1])), sys.argv[2], _from_the_command())
    except Exception as error:
        sys.exit(" ".join(str(error).split()))
    os._exit(0)  # the command is waiting, and all is stored
