"""Locks that die with their process: files in the home, or with `database_url` advisory locks across machines."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from typing import Any

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.core.logins import require_clear_login

# A lock may be awaited and held for any time. The server gives up on a silent machine after about a minute.
_SESSION = """
    SELECT set_config(name, wanted, false) FROM pg_settings JOIN (VALUES
        ('statement_timeout', '0'), ('lock_timeout', '0'), ('idle_session_timeout', '0'), ('transaction_timeout', '0'),
        ('tcp_keepalives_idle', '30'), ('tcp_keepalives_interval', '10'), ('tcp_keepalives_count', '3')
    ) AS ours (name, wanted) USING (name)
"""
_CLIENT: dict[str, Any] = {
    "connect_timeout": 10,
    "keepalives_idle": 30,
    "keepalives_interval": 10,
    "keepalives_count": 3,
}


class LockBusyError(Exception):
    pass


class _Held(threading.local):
    def __init__(self) -> None:
        self.sessions: list[Any] = []


_held = _Held()


def database_url(home: Home) -> str | None:
    """The PostgreSQL that holds Dagster's storage and the locks, as libpq spells it whatever driver the user named."""
    url = home.setting("database_url")
    if not url:
        return None
    scheme, _, rest = url.partition("://")
    if not rest or scheme.partition("+")[0] not in ("postgres", "postgresql"):
        raise JobAssetsError("Write JOB_ASSETS_DATABASE_URL as postgresql://USER:PASSWORD@HOST:PORT/DATABASE.")
    require_clear_login(url, "JOB_ASSETS_DATABASE_URL")
    return f"postgresql://{rest}"


@contextmanager
def hold_lock(home: Home, name: str, wait: bool = True) -> Iterator[None]:
    """Without `wait`, raises LockBusyError if another process holds it."""
    url = database_url(home)
    with _advisory_lock(url, name, wait) if url else _file_lock(home, name, wait):
        yield


def confirm_locks() -> None:
    """A server that restarts drops its locks unannounced, so their holder asks before it makes its work count."""
    for session in _held.sessions:
        with _explained("The lock in JOB_ASSETS_DATABASE_URL was lost", "Run this again."):
            session.execute("SELECT 1")


@contextmanager
def _file_lock(home: Home, name: str, wait: bool) -> Iterator[None]:
    from filelock import FileLock, Timeout

    try:
        held = FileLock(home.path / "locks" / f"{name}.lock").acquire(blocking=wait)
    except Timeout as error:
        raise LockBusyError(name) from error
    with held:
        yield


@contextmanager
def _advisory_lock(url: str, name: str, wait: bool) -> Iterator[None]:
    import psycopg2

    number = int.from_bytes(sha256(f"job-assets {name}".encode()).digest()[:8], signed=True)
    failure = ("Cannot take a lock in JOB_ASSETS_DATABASE_URL", "Check the address, and that the server is running.")
    with _explained(*failure):
        connection = psycopg2.connect(url, application_name=f"job-assets lock {name}", **_CLIENT)
    with closing(connection):
        with _explained(*failure):
            connection.autocommit = True
            session = connection.cursor()
            session.execute(_SESSION)
            session.execute(f"SELECT pg_{'' if wait else 'try_'}advisory_lock(%s)", [number])
        if session.fetchall() == [(False,)]:
            raise LockBusyError(name)
        sessions = _held.sessions
        sessions.append(session)
        try:
            yield
        finally:
            sessions.remove(session)


@contextmanager
def _explained(what: str, remedy: str) -> Iterator[None]:
    import psycopg2

    try:
        yield
    except psycopg2.Error as error:
        # libpq quotes a URL that it cannot parse, password and all.
        cause = "it is not a valid URL" if "invalid dsn" in str(error) else str(error).strip().partition("\n")[0]
        raise JobAssetsError(f"{what}: {cause}. {remedy}") from None
