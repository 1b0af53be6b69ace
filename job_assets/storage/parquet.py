"""The lake's data files."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from job_assets.core.sql_files import quoted

if TYPE_CHECKING:
    import duckdb
    import polars as pl


class DataFile(msgspec.Struct, frozen=True):
    key: str
    rows: int


def write_parquet(frame: "pl.DataFrame", path: Path) -> Path:
    frame.write_parquet(path, compression="zstd", compression_level=1)
    return path


def copy_to_parquet(connection: "duckdb.DuckDBPyConnection", query: str, path: Path) -> int:
    """Returns the number of rows."""
    options = "FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1"
    rows: int = connection.execute(f"COPY ({query}\n) TO {quoted(str(path))} ({options})").fetchall()[0][0]
    return rows


def scan(paths: Iterable[Path], by_name: bool = False) -> str:
    """DuckDB's table function for these files. `by_name` is for files that may differ in their columns."""
    # DuckDB reads each path as a pattern.
    patterns = (str(path).translate({ord(mark): f"[{mark}]" for mark in "[*?"}) for path in paths)
    options = f"hive_partitioning = false, union_by_name = {by_name}"
    return f"read_parquet([{', '.join(map(quoted, patterns))}], {options})"
