"""Shows staged files to the star's SQL."""

from collections.abc import Sequence
from dataclasses import dataclass

import duckdb
import polars as pl

from job_assets.core.model.declaration import Table
from job_assets.storage.lake import Lake
from job_assets.storage.parquet import DataFile, scan
from job_assets.storage.views import select_files

# Newest first, by the data's own time, then by observation, then by content.
_RECENCY = "(coalesce(updated_at, observed_at), observed_at, coalesce(saved_at, observed_at), load_id, record_number)"


@dataclass(frozen=True)
class StagedFiles:
    lake: Lake
    connection: duckdb.DuckDBPyConnection
    is_mixed: bool  # some were staged by another release, and may have other columns

    def attach(self, view: str, table: Table, files: Sequence[DataFile]) -> None:
        """The files' rows, each with its position, its key and its recency."""
        no_rows = (
            f"SELECT *, 0 AS file_index, 0 AS file_row_number FROM ({select_files(self.lake, table.columns, None)})"
        )
        rows = no_rows
        if files:
            paths = (self.lake.store.fetch(file.key) for file in files)
            rows = f"SELECT *, file_index, file_row_number FROM {scan(paths, self.is_mixed)}"
            rows += f" UNION ALL BY NAME {no_rows}" if self.is_mixed else ""
        row_key = table.key[0] if len(table.key) == 1 else f"struct_pack({', '.join(table.key)})"
        self.connection.execute(f"""
            CREATE OR REPLACE VIEW {view} AS
            SELECT *, {row_key} AS row_key, {_RECENCY} AS recency
            FROM ({rows}) LEFT JOIN (SELECT id AS load_id, saved_at FROM staged_loads) USING (load_id)
        """)

    def read(self, table: Table, file: DataFile) -> pl.DataFrame:
        """Those of the table's columns that the file has."""
        staged = pl.scan_parquet(self.lake.store.fetch(file.key), glob=False, hive_partitioning=False)
        return staged.select(pl.selectors.by_name(table.column_names, require_all=False)).collect()
