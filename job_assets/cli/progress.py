"""Shows how far a load or the feeds' reads have come."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from threading import Lock

from job_assets.core.progress import watcher

# Boards differ so much in size that only a long stretch gives a steady estimate.
_ESTIMATE_FROM_SECONDS = 600
_SECONDS_BETWEEN_LINES = 30


@contextmanager
def sync_progress() -> Iterator[Callable[[str, int, int], None]]:
    """Yields what to call with a feed, its boards read and its boards in all. A log gets a line now and then."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TextColumn, TimeRemainingColumn

    console, lock, told_at = Console(stderr=True), Lock(), time.monotonic()
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), "boards", TimeRemainingColumn()
    tasks: dict[str, TaskID] = {}
    with Progress(
        *columns,
        console=console,
        transient=True,
        refresh_per_second=2,
        speed_estimate_period=_ESTIMATE_FROM_SECONDS,
        disable=not console.is_terminal,
    ) as bars:

        def watch(source: str, read: int, boards: int) -> None:
            nonlocal told_at
            with lock:
                if source not in tasks:
                    tasks[source] = bars.add_task(source, total=boards)
                bars.update(tasks[source], completed=read)
                if not console.is_terminal and time.monotonic() - told_at >= _SECONDS_BETWEEN_LINES:
                    told_at, feeds = time.monotonic(), bars.tasks
                    left = timedelta(seconds=max(feed.time_remaining or 0 for feed in feeds))
                    done, total = sum(feed.completed for feed in feeds), sum(feed.total or 0 for feed in feeds)
                    console.print(
                        f"{done:,.0f} of {total:,.0f} boards read" + (f", about {left} left." if left else ".")
                    )

        yield watch


@contextmanager
def progress_bar() -> Iterator[None]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    console = Console(stderr=True)
    columns = (
        TextColumn("{task.description}"),
        BarColumn(),
        TextColumn("{task.fields[rows]:,} rows"),
        TimeElapsedColumn(),
    )
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Reading", total=None, rows=0)

        def advance(source: str, rows: int, share: float) -> None:
            total = bar.tasks[0].fields["rows"] + rows
            bar.update(task, description=f"Staging {source}", total=1.01, completed=share, rows=total)

        token = watcher.set(advance)
        try:
            yield
        finally:
            watcher.reset(token)
