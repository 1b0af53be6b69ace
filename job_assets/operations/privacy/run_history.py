"""Masks an address in Dagster's storage. No row goes there, but a file's name or a refused file's first line can."""

from pathlib import Path

import sqlalchemy as sa

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.ingest.erasure.selections import People
from job_assets.storage.locks import database_url

# The database may hold other tables, which are not ours to change.
_TABLES = {
    *("runs", "run_tags", "bulk_actions", "backfill_tags", "daemon_heartbeats", "jobs", "instigators", "job_ticks"),
    *("event_logs", "asset_keys", "asset_event_tags", "asset_check_executions"),
}
_BUSY_SECONDS = 60


def erase_from_run_history(home: Home, address: str) -> None:
    people = People(address.__eq__)
    try:
        for path in home.path.glob("dagster/**/*"):
            if path.name.endswith(".db") and _may_hold(address, path, path.with_name(f"{path.name}-wal")):
                url = sa.URL.create("sqlite", database=str(path))
                _mask(url, address, people, timeout=_BUSY_SECONDS)
            elif path.suffix in (".out", ".err", ".log") and _may_hold(address, path):
                text = path.read_bytes().decode(errors="surrogateescape")
                path.write_bytes(people.scrubbed_name(text).encode(errors="surrogateescape"))
        if server := database_url(home):
            _mask(sa.make_url(server).set(drivername="postgresql+psycopg2"), address, people)
    except sa.exc.DBAPIError as error:
        raise JobAssetsError(str(error.orig).partition("\n")[0]) from None


def _may_hold(address: str, *paths: Path) -> bool:
    """By halves, since the end of a database page can cut the address in two."""
    whole = address.encode()
    halves = whole[: len(whole) // 2], whole[len(whole) // 2 :]
    contents = (path.read_bytes().lower() for path in paths if path.is_file())
    return any(half in content for content in contents for half in halves)


def _mask(url: sa.URL, address: str, people: People, **connect_args: int) -> None:
    engine = sa.create_engine(url, poolclass=sa.NullPool, isolation_level="AUTOCOMMIT", connect_args=connect_args)
    with engine.connect() as connection:
        schema = sa.MetaData()
        schema.reflect(connection, only=lambda name, _: name in _TABLES)
        for column in (c for table in schema.tables.values() for c in table.columns if isinstance(c.type, sa.String)):
            holding = sa.select(column).distinct().where(column.icontains(address, autoescape=True))
            for text in connection.scalars(holding).all():
                connection.execute(
                    column.table.update().where(column == text).values({column: people.scrubbed_name(text)})
                )
        if engine.name == "sqlite":
            # Free pages and the write-ahead log keep old rows.
            connection.exec_driver_sql("VACUUM")
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                raise JobAssetsError("It is in use. Stop `job-assets up` first.")
