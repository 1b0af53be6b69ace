"""Builds a merged table from staged files, rewriting only the star files whose rows have changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import duckdb
import polars as pl

from job_assets.core.contracts import conformed
from job_assets.core.model.declaration import Merged, Table
from job_assets.core.sql_files import SQL
from job_assets.core.versions import code_fingerprint, fingerprint
from job_assets.storage.lake import Lake
from job_assets.storage.parquet import DataFile, scan, write_parquet
from job_assets.storage.views import select_files

# A partition's staged files are joined until they have this many rows, since a query pays for each file it opens.
_SMALLEST_FILE_ROWS = 4_000

# Newest first, by the data's own time, then by observation, then by content.
_RECENCY = "(coalesce(updated_at, observed_at), observed_at, coalesce(saved_at, observed_at), load_id, record_number)"


@dataclass(frozen=True)
class _Part:
    """One staged file, and what has been decided about its contested rows."""

    index: int
    file: DataFile
    rows: int  # that stay
    decisions: int | None  # a hash of them; None if no row is contested


@dataclass(frozen=True)
class Merge:
    lake: Lake
    connection: duckdb.DuckDBPyConnection
    scratch: Path
    table: Table
    build: Merged
    is_mixed: bool  # some files were staged by another release, and may have other columns

    def files(self, partitions: Sequence[Sequence[DataFile]], existing: set[str]) -> list[DataFile]:
        staged = [file for files in partitions for file in files]
        if not staged:
            return []
        parts = dict(zip(staged, self._decide(staged), strict=True))
        built = []
        for files in partitions:
            for group in _groups([parts[file] for file in files if parts[file].rows]):
                version = fingerprint(code_fingerprint(), [(part.file.key, part.decisions) for part in group])
                file = DataFile(f"star/{self.table.name}/{version}.parquet", sum(part.rows for part in group))
                if file.key not in existing:
                    self._write(group, file.key)
                built.append(file)
        return built

    def notices(self) -> int:
        """How many of the staged rows that `files` read only say something about other rows, and so are in no table."""
        if "notice" not in self.table.column_names:
            return 0
        count: int = self.connection.execute("SELECT count(notice) FROM observations").fetchall()[0][0]
        return count

    def _find_contested(self, staged: Sequence[DataFile]) -> None:
        """Tables that choose among the same staged rows share this work, and that of `<table>.shared.sql`."""
        table = self.build.rows_of or self.table
        assert isinstance(table.build, Merged)
        show_observations(self.lake, self.connection, table, staged, self.is_mixed)
        keys, positions = f"repeated_{table.name}", f"contested_{table.name}"
        is_done = self.connection.execute("FROM duckdb_tables() WHERE table_name = ?", [keys]).fetchall()
        self.connection.execute(f"""
            {script("closing_reads")};

            CREATE TABLE IF NOT EXISTS {keys} AS
            SELECT row_key FROM observations GROUP BY row_key HAVING count(*) > 1 OR bool_or({table.build.revisit});

            CREATE OR REPLACE VIEW contested AS SELECT * FROM observations SEMI JOIN {keys} USING (row_key);

            CREATE TABLE IF NOT EXISTS {positions} AS SELECT file_index, file_row_number FROM contested;

            CREATE OR REPLACE VIEW contested_rows AS FROM {positions};

            {"" if is_done else script(f"{table.name}.shared")}
        """)

    def _decide(self, staged: Sequence[DataFile]) -> Iterator[_Part]:
        self._find_contested(staged)
        self.connection.execute(f"CREATE OR REPLACE TABLE chosen AS {self.table.sql}")
        contested, chosen = self._summary("contested_rows"), self._summary("chosen")
        for index, file in enumerate(staged):
            kept, choices = chosen.get(index, (0, 0))
            disputed, which = (file.rows, 0) if self.build.rows_of else contested.get(index, (0, 0))
            decisions = hash((choices, which)) if index in contested else None
            yield _Part(index, file, file.rows - disputed + kept, decisions)

    def _summary(self, relation: str) -> dict[int, tuple[int, int]]:
        """For each staged file, how many rows the relation has of it, and a hash of them."""
        query = f"SELECT file_index, count(*), sum(hash(*COLUMNS(* EXCLUDE file_index))) FROM {relation} GROUP BY ALL"
        return {index: (rows, digest) for index, rows, digest in self.connection.execute(query).fetchall()}

    def _write(self, group: Sequence[_Part], key: str) -> None:
        if len(group) == 1 and group[0].decisions is None and not self.is_mixed:
            self.lake.store.copy(group[0].file.key, key)
        else:
            rows = pl.concat(conformed(self._rows(part), self.table) for part in group)
            self.lake.store.put(write_parquet(rows, self.scratch / "merged.parquet"), key)

    def _rows(self, part: _Part) -> pl.DataFrame:
        rows = read_staged_file(self.lake, self.table, part.file)
        if part.decisions is None:
            return rows
        of_file = f"SELECT * EXCLUDE file_index FROM {{}} WHERE file_index = {part.index}"
        chosen: pl.DataFrame = self.connection.sql(of_file.format("chosen")).pl()
        kept = rows[chosen["file_row_number"]].with_columns(*chosen)
        if part.rows == kept.height:
            return kept.sort("file_row_number")
        contested = self.connection.sql(of_file.format("contested_rows")).pl()["file_row_number"]
        rows = rows.with_columns(file_row_number=pl.int_range(pl.len()))
        untouched = rows.filter(~pl.col("file_row_number").is_in(contested.implode()))
        return pl.concat([untouched, kept], how="diagonal_relaxed").sort("file_row_number")


def show_observations(
    lake: Lake, connection: duckdb.DuckDBPyConnection, table: Table, staged: Sequence[DataFile], is_mixed: bool
) -> None:
    """Creates the view `observations`: the files' rows, each with its position, its key and its recency."""
    rows = f"SELECT *, file_index, file_row_number FROM {scan((lake.store.fetch(f.key) for f in staged), is_mixed)}"
    if is_mixed:
        rows += f" UNION ALL BY NAME {select_files(lake, table.columns, None)}"
    row_key = table.key[0] if len(table.key) == 1 else f"struct_pack({', '.join(table.key)})"
    connection.execute(f"""
        CREATE OR REPLACE VIEW observations AS
        SELECT *, {row_key} AS row_key, {_RECENCY} AS recency
        FROM ({rows}) LEFT JOIN (SELECT id AS load_id, saved_at FROM staged_loads) USING (load_id)
    """)


def read_staged_file(lake: Lake, table: Table, file: DataFile) -> pl.DataFrame:
    """Those of the table's columns that the file has."""
    staged = pl.scan_parquet(lake.store.fetch(file.key), glob=False, hive_partitioning=False)
    return staged.select(pl.selectors.by_name(table.column_names, require_all=False)).collect()


def script(name: str) -> str:
    path = SQL / Merged.folder / f"{name}.sql"
    return path.read_text(encoding="utf-8") if path.exists() else ""


def _groups(parts: Sequence[_Part]) -> Iterator[list[_Part]]:
    group: list[_Part] = []
    for part in parts:
        if group and max(part.rows, sum(each.rows for each in group)) >= _SMALLEST_FILE_ROWS:
            yield group
            group = []
        group.append(part)
    if group:
        yield group
