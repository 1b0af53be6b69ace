"""Which postings each saved search has reported.

Postings, not openings: an opening's id changes when an earlier posting joins it. Each report adds a file.
"""

from uuid import uuid4

import duckdb
import polars as pl

from job_assets.serve.watches.saved import FILES_LOCK, FOLDER, all_watches
from job_assets.storage.lake import Lake
from job_assets.storage.parquet import copy_to_parquet, scan, write_parquet

REPORTED = f"{FOLDER}/reported"
# How a posting is recorded: a number that is stable and small, and cannot hold anything that `forget` must find.
POSTING = "md5_number_lower(vacancy_id)"
_MOST_FILES = 32


def attach_reported(lake: Lake, connection: duckdb.DuckDBPyConnection) -> None:
    """Makes the view `reported`. The caller holds the lock while it reads that."""
    keys = lake.store.keys(REPORTED)
    rows = scan(map(lake.store.fetch, keys)) if keys else "(SELECT '' AS watch, 0::UBIGINT AS posting LIMIT 0)"
    connection.execute(f"CREATE VIEW reported AS SELECT watch, posting FROM {rows}")


def record(lake: Lake, rows: pl.DataFrame) -> None:
    if len(rows):
        with lake.home.scratch() as scratch:
            lake.store.put(write_parquet(rows.select("watch", "posting"), scratch / "rows"), _new_key())


def compact(lake: Lake) -> None:
    """Joins the files once they are many, without the rows of removed searches. A kill leaves only repeated rows."""
    with lake.lock(FILES_LOCK):
        if len(keys := lake.store.keys(REPORTED)) <= _MOST_FILES:
            return
        with lake.engine() as connection, lake.home.scratch() as scratch:
            connection.register("saved", pl.Series("id", [w.id for w in all_watches(lake)], pl.String).to_frame())
            rows = f"FROM {scan(map(lake.store.fetch, keys))} WHERE watch IN (FROM saved)"
            copy_to_parquet(connection, rows, scratch / "rows")
            lake.store.put(scratch / "rows", _new_key())
        lake.store.delete(keys)


def _new_key() -> str:
    return f"{REPORTED}/{uuid4().hex}.parquet"
