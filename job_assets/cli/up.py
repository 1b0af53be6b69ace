"""`up`."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import click

from job_assets.errors import JobAssetsError

HOST = "127.0.0.1"


def _require_free(port: int, option: str) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise JobAssetsError(f"Port {port} cannot be used ({error.strerror}). Choose another with {option}.") from error


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=3000, show_default=True, help="Of the Dagster UI.")
def up(port: int) -> None:
    """Serve the Dagster UI with its sensors and schedules, on this machine only, until Ctrl-C."""
    from job_assets.assets.instance import open_instance
    from job_assets.lake import Lake

    _require_free(port, "--port")
    home = Lake().home
    environment = {
        **os.environ,
        "JOB_ASSETS_HOME": str(home.path),
        "DAGSTER_HOME": open_instance(home).root_directory,
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")]),
    }
    dagster = [
        sys.executable,
        "-m",
        "dagster",
        "dev",
        "--module-name",
        "job_assets.definitions",
        "--log-level",
        "warning",
    ]
    click.echo(f"Dagster UI: http://{HOST}:{port}\nInbox:      {home.inbox}")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # A session of its own, so that Ctrl-C reaches it once, from here, and it shuts its processes down in order.
    with subprocess.Popen(
        [*dagster, "--host", HOST, "--port", str(port)], env=environment, start_new_session=True
    ) as process:
        with suppress(KeyboardInterrupt):
            raise JobAssetsError(f"Dagster stopped with exit code {process.wait()}. Its messages are above.")
        process.send_signal(signal.SIGINT)
        process.wait()
