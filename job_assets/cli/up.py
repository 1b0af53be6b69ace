"""`up` and `web`."""

import errno
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.serve.access.settings import HOW_TO_ADD_A_LOGIN, Access, is_loopback

if TYPE_CHECKING:
    from job_assets.serve.web.app import Server
    from job_assets.serve.web.workers import Workers

HOST = "127.0.0.1"
_PORT = click.IntRange(1, 65535)
_WEB_PORT = 8000
_STOP_SECONDS = 30
_SHOWN_LOG_LINES = 30
_MOST_DEFAULT_WORKERS = 4

_host_option = click.option(
    "--host",
    default=HOST,
    show_default=True,
    callback=lambda _context, _option, host: host.strip("[]"),
    help="The address that the web app listens on, such as 0.0.0.0 for all. Off loopback it needs a login.",
)
_workers_option = click.option(
    "--workers",
    type=click.IntRange(1, 64),
    help=f"Processes of the web app: by default 1, or with a login one for each core, up to {_MOST_DEFAULT_WORKERS}.",
)


def _listen(host: str, port: int, option: str) -> socket.socket:
    if not is_loopback(host) and not Access.of(Home.open()).has_login:
        raise JobAssetsError(
            f"On {host} the web app would be open to others, so it needs a login. {HOW_TO_ADD_A_LOGIN}"
        )
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise JobAssetsError(f"{host} is not an address of this machine. Choose another with --host.") from error
        reason = os.strerror(error.errno or 0)
        raise JobAssetsError(f"Port {port} cannot be used ({reason}). Choose another with {option}.") from error


def _server(home: Home, listener: socket.socket, workers: int | None, dagster_url: str | None) -> "Server | Workers":
    from job_assets.serve.web.app import Server
    from job_assets.serve.web.workers import Workers
    from job_assets.storage.lake import Lake

    lake, has_login = Lake(home), Access.of(home).has_login
    count = workers or (min(os.cpu_count() or 1, _MOST_DEFAULT_WORKERS) if has_login else 1)
    link = None if has_login else dagster_url  # others cannot follow a link to this machine's loopback
    return Server(lake, listener, link) if count == 1 else Workers(home, listener, link, count)


def _announce(label: str, home: Home, host: str, port: int) -> None:
    access, address = Access.of(home), f"http://{f'[{host}]' if ':' in host else host}:{port}"
    click.echo(f"{label}{address}{f', for users at {access.url}' if access.url and access.has_login else ''}")
    if access.has_passwords and not is_loopback(host) and not (access.url or "").startswith("https://"):
        click.echo("Passwords cross the network unencrypted. docs/team.md shows how to add HTTPS.", err=True)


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
def _alone(home: Home) -> Iterator[None]:
    """Two daemons would do everything twice. That of an `up` which was killed stops by itself, and is waited for."""
    from job_assets.defs.instance import DAEMON_LOCK
    from job_assets.storage.locks import LockBusyError, hold_lock

    with ExitStack() as held:
        try:
            held.enter_context(hold_lock(home, "up", wait=False))
        except LockBusyError:
            raise JobAssetsError(f"`job-assets up` is running already for {home.path}. Stop that one first.") from None
        with hold_lock(home, DAEMON_LOCK):
            pass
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
    command = [sys.executable, "-m", "job_assets.defs.daemon", HOST, str(port)]
    with log.open("wb") as output:
        # A session of its own, so that Ctrl-C reaches it once, from here, and it shuts its processes down in order.
        process = subprocess.Popen(
            command, env=environment, stdin=subprocess.PIPE, stdout=output, stderr=output, start_new_session=True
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
@_host_option
@_workers_option
def up(port: int, web_port: int, host: str, workers: int | None) -> None:
    """Serve the web app, and the Dagster UI with its sensors and schedules, until Ctrl-C.

    The Dagster UI has no login, so it stays on this machine whatever --host says.
    """
    with _listen(host, web_port, "--web-port") as listener, _until_interrupted(), _alone(Home.open()):
        _listen(HOST, port, "--port").close()
        from job_assets.ingest.inbox import open_inbox

        home, dagster_url = Home.open(), f"http://{HOST}:{port}"
        log = home.path / "dagster" / "up.log"
        server = _server(home, listener, workers, dagster_url)
        with _dagster(home, port, log) as dagster:
            _announce("Web app:     ", home, host, web_port)
            click.echo(f"Dagster UI:  {dagster_url} (ready in a few seconds)")
            click.echo(f"Inbox:       {open_inbox(home).store.url}\nDagster log: {log}\nCtrl-C stops them.")

            def stop_with_dagster() -> None:
                dagster.wait()
                server.stop()

            threading.Thread(target=stop_with_dagster, daemon=True).start()
            server.serve_until_stopped()
        ending = "\n".join(log.read_text(errors="replace").splitlines()[-_SHOWN_LOG_LINES:])
        raise JobAssetsError(f"Dagster stopped with exit code {dagster.returncode}. The end of {log}:\n{ending}")


@click.command()
@click.option("--port", type=_PORT, default=_WEB_PORT, show_default=True)
@_host_option
@_workers_option
def web(port: int, host: str, workers: int | None) -> None:
    """Serve the web app alone, until Ctrl-C. Nothing is loaded or fetched meanwhile."""
    with _listen(host, port, "--port") as listener, _until_interrupted():
        home = Home.open()
        server = _server(home, listener, workers, None)
        _announce("Web app: ", home, host, port)
        click.echo("Ctrl-C stops it.")
        server.serve_until_stopped()
