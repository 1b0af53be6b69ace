"""A real PostgreSQL server on loopback, for tests and benchmarks."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from uuid import uuid4

import psycopg2
import pytest

from job_assets_tests.warehouses import program

USER, PASSWORD = "owner", "fictional-secret"
_START_SECONDS = 60
# PostgreSQL refuses to run as root.
_ACCOUNT = "nobody" if os.geteuid() == 0 else None


def postgres_program(name):
    """Debian keeps the server's programs off the PATH."""
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return program(name, "apt-get install postgresql, or micromamba install -c conda-forge postgresql", folders)


class PostgresServer:
    def __init__(self, folder, settings):
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.settings = {"listen_addresses": "127.0.0.1", "port": self.port, "unix_socket_directories": "", **settings}
        self.process = None

    def url(self, database="postgres", user=USER, password=PASSWORD):
        return f"postgresql://{user}:{password}@127.0.0.1:{self.port}/{database}"

    def new_database(self, options=""):
        """The URL of an empty database."""
        name = f"test_{uuid4().hex[:12]}"
        run_sql(self.url(), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def create(self):
        (self.folder / "password").write_text(PASSWORD)
        if _ACCOUNT:
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, _ACCOUNT)
        options = ["-U", USER, "--pwfile=password", "--auth=scram-sha-256", "-E", "UTF8", "--locale=C", "--no-sync"]
        command = [postgres_program("initdb"), "-D", "data", *options]
        subprocess.run(command, cwd=self.folder, user=_ACCOUNT, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        command = [postgres_program("postgres"), "-D", "data", *(f"--{k}={v}" for k, v in self.settings.items())]
        log = self.folder / "server.log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(command, cwd=self.folder, user=_ACCOUNT, stdout=output, stderr=output)
        deadline = time.monotonic() + _START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                run_sql(self.url(), "SELECT 1")
                return
            except psycopg2.OperationalError:
                time.sleep(0.05)
        raise RuntimeError(f"PostgreSQL did not start:\n{log.read_text()}")

    def stop(self):
        """Without a checkpoint, as in a crash: the next start recovers from the write-ahead log."""
        if self.process:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()

    def restart(self):
        self.stop()
        self.start()


def run_sql(url, sql, parameters=None):
    """The rows of one statement, run outside any transaction."""
    with closing(psycopg2.connect(url)) as connection:
        connection.autocommit = True
        cursor = connection.cursor()
        cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else []


@contextmanager
def running_postgres(**settings):
    """`settings` are those of postgresql.conf."""
    # Not pytest's temporary folder, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="postgres-") as folder:
        server = PostgresServer(Path(folder), settings)
        server.create()
        try:
            server.start()
            yield server
        finally:
            server.stop()


@pytest.fixture(scope="session")
def postgres():
    """One server for each test process. A test takes `postgres.new_database()`."""
    with running_postgres(fsync="off") as server:
        yield server
