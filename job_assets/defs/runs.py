"""Makes a command one Dagster run. Dagster takes longer to start than most commands to work, so they overlap."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, count
from queue import SimpleQueue
from tempfile import TemporaryFile
from typing import Self

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.defs.events import Event, Failed
from job_assets.storage.lake import Lake
from job_assets.storage.locks import LockBusyError, hold_lock

COMMAND_TAG = "job-assets/command"
_runs_so_far = count()


@contextmanager
def catching_up(home: Home) -> Iterator[bool]:
    """Tells the sensors to leave what is pending to this process. Yields False if another has told them already."""
    with ExitStack() as held:
        try:
            held.enter_context(hold_lock(home, "catching-up", wait=False))
        except LockBusyError:
            is_alone = False
        else:
            is_alone = True
        yield is_alone


def is_catching_up(home: Home) -> bool:
    with catching_up(home) as is_alone:
        return not is_alone


class Runner:
    """Enter it as early as possible. A command that records nothing leaves no run."""

    def __init__(self, lake: Lake, command: str) -> None:
        self.lake, self.command = lake, command
        self.failures: list[str] = []
        self._events: SimpleQueue[Event | None] = SimpleQueue()
        self._has_events = False
        self._held = ExitStack()
        self._recording: Future[None] | None = None

    def __enter__(self) -> Self:
        self._held.enter_context(catching_up(self.lake.home))
        # A program that loads again and again imports Dagster once.
        record = _record_here if next(_runs_so_far) or "dagster" in sys.modules else _record_in_another_process
        pool = self._held.enter_context(ThreadPoolExecutor(1))
        self._recording = pool.submit(record, self.lake.home, self.command, iter(self._events.get, None))
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        """Raises the failures that were recorded, unless the command has raised its own."""
        assert self._recording
        if error and self._has_events:
            self._events.put(Failed(str(error) or "The command was interrupted."))
        self._events.put(None)
        self._held.close()
        if isinstance(error, JobAssetsError) or (self.failures and not error):
            said = [line for text in (*self.failures, str(error or "")) for line in text.splitlines()]
            raise JobAssetsError("\n".join(dict.fromkeys(said))) from error
        if not error:
            self._recording.result()

    def record(self, events: Iterable[Event]) -> None:
        for event in events:
            self._has_events = True
            self._events.put(event)
            if isinstance(event, Failed):
                self.failures.append(event.text)

    def catch_up(self) -> None:
        """Stages every partition that has changed, and commits the star. Outside a `with`, it is the whole run."""
        with ExitStack() as run:
            if self._recording is None:
                run.enter_context(self)
            from job_assets.defs.steps import catch_up

            self.record(catch_up(self.lake))


def _record_here(home: Home, command: str, events: Iterator[Event]) -> None:
    from job_assets.defs.recording import record_run

    record_run(home, command, events)


def _record_in_another_process(home: Home, command: str, events: Iterator[Event]) -> None:
    """A thread would share one core with the work. In a session of its own, it outlives a kill and fails the run."""
    arguments = [sys.executable, "-P", "-m", "job_assets.defs.recording", str(home.path), command]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    with TemporaryFile() as log:
        recorder = subprocess.Popen(
            arguments, stdin=subprocess.PIPE, stdout=log, stderr=log, env=environment, start_new_session=True
        )
        assert recorder.stdin
        if (first := next(events, None)) is None:
            recorder.kill()
            recorder.communicate()
            return
        with suppress(BrokenPipeError), recorder.stdin as pipe:
            for event in chain([first], events, [None]):
                pickle.dump(event, pipe)
                pipe.flush()
        if recorder.wait():
            log.seek(0)
            cause = log.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise OSError(f"The work is done, but Dagster could not record its run: {cause}")
