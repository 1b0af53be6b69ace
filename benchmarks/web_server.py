"""The web app as a process of its own, for the benchmarks that send it requests."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import httpx
import numpy as np

from benchmarks.harness import JOB_ASSETS
from job_assets.cli.output import print_rows
from job_assets_tests.cluster import free_port

_START_SECONDS = 600


@contextmanager
def web_app(home: Path, workers: int = 1) -> Iterator[httpx.Client]:
    """Once it has caught up with the warehouse."""
    port, environment = free_port(), {**os.environ, "JOB_ASSETS_HOME": str(home)}
    command = [*JOB_ASSETS, "web", "--port", str(port), "--workers", str(workers)]
    with (
        subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as app,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as client,
    ):
        try:
            deadline = time.monotonic() + _START_SECONDS
            while not is_current(client):
                if app.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError("The web app did not get ready.")
                time.sleep(0.5)
            yield client
        finally:
            app.terminate()


def print_latencies(kinds: Mapping[str, Sequence[Callable[[], httpx.Response]]]) -> None:
    """Sends the requests one after another, and prints a row for each kind."""

    def milliseconds(send: Callable[[], httpx.Response]) -> float:
        start = time.perf_counter()
        send().raise_for_status()
        return 1000 * (time.perf_counter() - start)

    rows = [
        (kind, len(requests), *np.percentile([*map(milliseconds, requests)], [50, 95, 100]).round(1).tolist())
        for kind, requests in kinds.items()
    ]
    print_rows(["", "requests", "median ms", "p95 ms", "slowest ms"], rows)


def is_current(client: httpx.Client) -> bool:
    try:
        return bool(client.get("/api/status").json()["is_current"])
    except httpx.ConnectError:
        return False
