"""Lets a command watch the rows go by, in a run that Dagster executes in its process."""

from collections.abc import Callable
from contextvars import ContextVar

watcher: ContextVar[Callable[[str, int, float], None] | None] = ContextVar("watcher", default=None)


def report(source: str, rows: int, share: float) -> None:
    """`rows` more have been read, which makes about this `share` of the inputs at hand."""
    if watch := watcher.get():
        watch(source, rows, share)
