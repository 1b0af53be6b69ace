"""Serves the web app from several processes, which share one socket."""

import multiprocessing
import signal
import socket
import threading
from functools import partial
from pathlib import Path

from fastapi import FastAPI
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.serve.web.app import create_app, server_config
from job_assets.serve.web.site import Site
from job_assets.storage.lake import Lake


class Workers:
    """Runs until Ctrl-C, SIGTERM or `stop`. A worker that dies is replaced."""

    def __init__(self, home: Home, listener: socket.socket, dagster_url: str | None, count: int) -> None:
        self._home, self._listener, self._dagster_url, self._count = home, listener, dagster_url, count
        self._stopping = threading.Event()

    def serve_until_stopped(self) -> None:
        with self._home.scratch() as shared:
            config = server_config(partial(_worker_app, self._home, self._dagster_url, shared), self._count)
            ours = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)}
            supervisor = Multiprocess(config, [self._listener])
            supervisor.should_exit = self._stopping
            # The supervisor takes all signals, and would restart its workers when the terminal closes.
            for number, handler in ours.items():
                signal.signal(number, handler)
            try:
                supervisor.run()
            finally:
                supervisor.terminate_all()
                supervisor.join_all()
        if any(process.exitcode == STARTUP_FAILURE for process in supervisor.processes):
            raise JobAssetsError("A worker of the web app could not start. Its message is above.")

    def stop(self) -> None:
        self._stopping.set()


def _worker_app(home: Home, dagster_url: str | None, shared: Path) -> FastAPI:
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    return create_app(Site(Lake(home), dagster_url, shared))


def _end_with_supervisor() -> None:
    """If that is killed, its workers would go on holding the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)
