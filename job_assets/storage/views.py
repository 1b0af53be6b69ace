"""Shows the lake's files to DuckDB as the model's tables."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from job_assets.core.model import tables
from job_assets.core.model.declaration import Column, Table
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import TableState
from job_assets.storage.parquet import DataFile, scan

if TYPE_CHECKING:
    import duckdb


def typed_select(columns: Sequence[Column], relation: str, present: Sequence[str] | None = None) -> str:
    """These columns in the model's types. One that is not `present` is null: an older release wrote the files."""
    values = [f'"{c.name}"' if present is None or c.name in present else "NULL" for c in columns]
    casts = (f'CAST({value} AS {c.type.value}) AS "{c.name}"' for value, c in zip(values, columns, strict=True))
    return f"SELECT {', '.join(casts)} FROM {relation}"


def select_files(lake: Lake, columns: Sequence[Column], state: TableState | None) -> str:
    if state is None or not state.files:
        return typed_select(columns, "range(0)", present=())
    return typed_select(columns, scan(lake.store.fetch(file.key) for file in state.files), state.columns)


def select_some(lake: Lake, columns: Sequence[Column], state: TableState, files: Iterable[DataFile]) -> str:
    return select_files(lake, columns, replace(state, files=list(files)))


def files_holding(
    lake: Lake, connection: "duckdb.DuckDBPyConnection", state: TableState, column: str, values: str
) -> list[DataFile]:
    """Those in which the column has a value of the table `values`. Only that column is read."""
    if not state.files:
        return []
    rows = scan(lake.store.fetch(file.key) for file in state.files)
    found = connection.execute(f"SELECT DISTINCT file_index FROM {rows} WHERE {column} IN (FROM {values}) ORDER BY 1")
    return [state.files[index] for (index,) in found.fetchall()]


def create_view(connection: "duckdb.DuckDBPyConnection", table: Table, query: str, keep: bool = False) -> None:
    """With `keep`, one that is there stays."""
    connection.execute(
        f"CREATE {'VIEW IF NOT EXISTS' if keep else 'OR REPLACE VIEW'} {table.schema}.{table.name} AS {query}"
    )


def use_all_schemas(connection: "duckdb.DuckDBPyConnection") -> None:
    """Creates the model's schemas, and lets SQL name their tables without the prefix."""
    schemas = sorted({table.schema for table in tables().values()} - {"main"})
    for schema in schemas:
        connection.execute(f"CREATE SCHEMA {schema}")
    connection.execute(f"SET search_path = '{','.join(['main', *schemas])}'")
