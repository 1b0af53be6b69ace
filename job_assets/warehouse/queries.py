"""Runs a user's SQL on the warehouse as it stands."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import Any

import duckdb

from job_assets.core.errors import JobAssetsError
from job_assets.core.model.declaration import Table
from job_assets.storage import audit
from job_assets.storage.views import create_view, select_files
from job_assets.warehouse.graph import lists_tables
from job_assets.warehouse.snapshot import Snapshot

_READS = {"SELECT", "EXPLAIN", "PRAGMA", "CALL", "SET", "VARIABLE_SET", "PREPARE", "EXECUTE", "TRANSACTION", "COPY"}
_WRITE = re.compile(r"(?im)^\s*(create|insert|update|delete)\s")
_TEMPORARY = re.compile(r"(?i)\bcreate\s+(or\s+replace\s+)?(temp|temporary|macro|function)\b")


@contextmanager
def executed(
    snapshot: Snapshot, sql: str, parameters: Mapping[str, Any] | None = None
) -> Iterator[duckdb.DuckDBPyConnection]:
    """A connection with the result ready to fetch."""
    if not sql.strip():
        raise JobAssetsError("The query is empty.")
    named = snapshot.read_by(sql)
    _log_if_private(snapshot, sql, named)
    with snapshot.connect(named, with_private=True) as connection:
        for table in snapshot.tables.values() if lists_tables(sql) else ():
            # Its name and columns are enough, so no mart is built for it.
            create_view(connection, table, select_files(snapshot.lake, table.queryable_columns, None), keep=True)
        try:
            _refuse_writes(connection.extract_statements(sql))
            yield connection.execute(sql, parameters or {})
        except duckdb.Error as error:
            message = str(error)
            if isinstance(error, duckdb.CatalogException) and "Table with name" in message:
                names = ", ".join(sorted(table.qualified_name for table in snapshot.tables.values()))
                message = f"{message.splitlines()[0]} The tables are: {names}."
            raise JobAssetsError(message) from error


def _refuse_writes(statements: list[duckdb.Statement]) -> None:
    """The database is in memory, so a write would seem to succeed and then be gone. A later statement may use one."""
    for statement in statements:
        # A PIVOT is several statements in one, whatever it is part of.
        is_pivot = statement.type.name == "MULTI" and not _WRITE.search(statement.query)
        is_step = statement is not statements[-1] and _TEMPORARY.search(statement.query)
        if not (statement.type.name in _READS or is_pivot or is_step):
            raise JobAssetsError(
                "Queries only read: the tables are built from the inputs, and nothing that a query writes is kept. "
                "To change the data, use `job-assets load` or `unload`. To keep a result, use --format csv or "
                "COPY (…) TO 'FILE'. For tables of your own, `job-assets publish` to PostgreSQL and create them there."
            )


def _log_if_private(snapshot: Snapshot, sql: str, named: list[Table]) -> None:
    """Only the model's own names are logged, since any other part of a query can name a person."""
    words = set(re.findall(r"\w+", sql.lower()))
    if private := [t for t in named if t.private or any(c.private and c.name in words for c in t.columns)]:
        columns = sorted(words & {name for table in private for name in table.column_names})
        audit.record(snapshot.lake, "query", tables=[table.qualified_name for table in private], columns=columns)


def column_names(result: duckdb.DuckDBPyConnection) -> list[str]:
    """Made distinct, as `id` and `id_1`, so that no column of a join is lost in a JSON object."""
    names: list[str] = []
    for name, *_ in result.description or ():
        candidates = (f"{name}_{number}" if number else name for number in count())
        names.append(next(candidate for candidate in candidates if candidate not in names))
    return names


def fetch_records(result: duckdb.DuckDBPyConnection) -> list[dict[str, Any]]:
    names = column_names(result)
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]
