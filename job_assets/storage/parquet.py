"""The lake's data files."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from job_assets.core.sql_files import quoted

if TYPE_CHECKING:
    import duckdb
    import polars as pl

_OPTIONS = "FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1"


class DataFile(msgspec.Struct, frozen=True):
    key: str
    rows: int


def write_parquet(frame: "pl.DataFrame", path: Path) -> Path:
    # Through memory, since Polars may report a full disk as a file that is "out of specification".
    frame.write_parquet(buffer := BytesIO(), compression="zstd", compression_level=1)
    path.write_bytes(buffer.getbuffer())
    return path


def copy_to_parquet(connection: "duckdb.DuckDBPyConnection", query: str, path: Path) -> int:
    """Returns the number of rows."""
    rows: int = connection.execute(f"COPY ({query}\n) TO {quoted(str(path))} ({_OPTIONS})").fetchall()[0][0]
    return rows


def copy_to_files(connection: "duckdb.DuckDBPyConnection", query: str, folder: Path) -> list[tuple[Path, int]]:
    """As files of about a hundred thousand rows, so that a change rewrites little. Each comes with its rows."""
    options = f"{_OPTIONS}, ROW_GROUPS_PER_FILE 1, RETURN_STATS"
    written = connection.execute(f"COPY ({query}\n) TO {quoted(str(folder))} ({options})").fetchall()
    return [(Path(path), rows) for path, rows, *_ in written if rows]


def scan(paths: Iterable[Path], by_name: bool = False) -> str:
    """DuckDB's table function for these files. `by_name` is for files that may differ in their columns."""
    # DuckDB reads each path as a pattern.
    patterns = (str(path).translate({ord(mark): f"[{mark}]" for mark in "[*?"}) for path in paths)
    options = f"hive_partitioning = false, union_by_name = {by_name}"
    return f"read_parquet([{', '.join(map(quoted, patterns))}], {options})"
