"""`up` and `web`."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home

HOST = "127.0.0.1"
_PORT = click.IntRange(1, 65535)
_WEB_PORT = 8000
_STOP_SECONDS = 30
_SHOWN_LOG_LINES = 30


def _listen(port: int, option: str) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise JobAssetsError(f"Port {port} cannot be used ({reason}). Choose another with {option}.") from error


@contextmanager
def _until_interrupted() -> Iterator[None]:
    """SIGTERM and a closed terminal end the block as Ctrl-C does, so that everything in it is stopped in order."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        # While it runs, uvicorn handles the other two itself.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    with suppress(KeyboardInterrupt):
        yield


@contextmanager
def _dagster(home: Home, port: int, log: Path) -> Iterator["subprocess.Popen[bytes]"]:
    from job_assets.defs.instance import open_instance

    folder = open_instance(home).root_directory  # first, since it may set a variable that Dagster needs
    environment = {
        **os.environ,
        "JOB_ASSETS_HOME": str(home.path),
        "DAGSTER_HOME": folder,
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")]),
    }
    command = [sys.executable, "-m", "dagster", "dev", "--module-name", "job_assets.definitions"]
    command += ["--log-level", "warning", "--host", HOST, "--port", str(port)]
    with log.open("wb") as output:
        # A session of its own, so that Ctrl-C reaches it once, from here, and it shuts its processes down in order.
        process = subprocess.Popen(
            command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
        )
    try:
        yield process
    finally:
        _stop(process)


def _stop(dagster: "subprocess.Popen[bytes]") -> None:
    """Runs outlive Dagster. Asked to stop, each records that it did. A killed one would keep its place in the queue."""
    with suppress(ProcessLookupError):
        with suppress(KeyboardInterrupt):
            dagster.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                dagster.wait(_STOP_SECONDS)
            os.killpg(dagster.pid, signal.SIGTERM)
            deadline = time.monotonic() + _STOP_SECONDS
            while time.monotonic() < deadline:
                time.sleep(0.1)
                os.killpg(dagster.pid, 0)  # raises once they have all ended
        os.killpg(dagster.pid, signal.SIGKILL)


@click.command()
@click.option("--port", type=_PORT, default=3000, show_default=True, help="Of the Dagster UI.")
@click.option("--web-port", type=_PORT, default=_WEB_PORT, show_default=True, help="Of the web app.")
def up(port: int, web_port: int) -> None:
    """Serve the web app, and the Dagster UI with its sensors and schedules, on this machine only, until Ctrl-C."""
    with _listen(web_port, "--web-port") as listener, _until_interrupted():
        _listen(port, "--port").close()
        from job_assets.ingest.inbox import open_inbox
        from job_assets.serve.web.app import Server
        from job_assets.storage.lake import Lake

        lake, dagster_url = Lake(), f"http://{HOST}:{port}"
        log = lake.home.path / "dagster" / "up.log"
        server = Server(lake, listener, dagster_url)
        with _dagster(lake.home, port, log) as dagster:
            click.echo(f"Web app:     http://{HOST}:{web_port}\nDagster UI:  {dagster_url} (ready in a few seconds)")
            click.echo(f"Inbox:       {open_inbox(lake.home).store.url}\nDagster log: {log}\nCtrl-C stops them.")

            def stop_with_dagster() -> None:
                dagster.wait()
                server.should_exit = True

            threading.Thread(target=stop_with_dagster, daemon=True).start()
            server.serve_until_stopped()
        ending = "\n".join(log.read_text(errors="replace").splitlines()[-_SHOWN_LOG_LINES:])
        raise JobAssetsError(f"Dagster stopped with exit code {dagster.returncode}. The end of {log}:\n{ending}")


@click.command()
@click.option("--port", type=_PORT, default=_WEB_PORT, show_default=True)
def web(port: int) -> None:
    """Serve the web app alone, on this machine only, until Ctrl-C. Nothing is loaded or fetched meanwhile."""
    with _listen(port, "--port") as listener, _until_interrupted():
        from job_assets.serve.web.app import Server
        from job_assets.storage.lake import Lake

        server = Server(Lake(), listener)
        click.echo(f"Web app: http://{HOST}:{port}\nCtrl-C stops it.")
        server.serve_until_stopped()
