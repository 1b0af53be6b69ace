"""The small SQLite file that the web app's processes share."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from job_assets.core.home import Home

_SCHEMA = """
    PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS secret (value TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS failures (counter TEXT NOT NULL, at REAL NOT NULL);
    CREATE TABLE IF NOT EXISTS tokens (
        digest TEXT PRIMARY KEY, user TEXT NOT NULL, name TEXT NOT NULL, stamp TEXT NOT NULL, created_on TEXT NOT NULL,
        UNIQUE (user, name)
    );
"""
_WAIT_SECONDS = 30


def database_path(home: Home) -> Path:
    return home.path / "access" / "logins.sqlite"


@contextmanager
def transaction(home: Home, writes: bool = True) -> Iterator[sqlite3.Connection]:
    """Those that write go one at a time, across processes."""
    path = database_path(home)
    path.parent.mkdir(0o700, exist_ok=True)
    with closing(sqlite3.connect(path, _WAIT_SECONDS, isolation_level=None)) as connection:
        connection.executescript(_SCHEMA)
        connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
        with connection:
            yield connection
