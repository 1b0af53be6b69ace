"""Builds a merged table from staged files, rewriting only the star files whose rows have changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from job_assets.core.contracts import conformed
from job_assets.core.model.declaration import Merged, Table
from job_assets.core.versions import fingerprint
from job_assets.storage.parquet import DataFile, write_parquet
from job_assets.warehouse.observations import StagedFiles

# Staged files are joined until they have this many rows, since a query pays for each file that it opens.
_SMALLEST_FILE_ROWS = 4_000
_POSITION = "file_row_number"


class LostContentsError(Exception):
    """The input that brought a content has gone, and these, which only sighted it, must be read again."""

    def __init__(self, input_ids: set[str]) -> None:
        self.input_ids = input_ids


@dataclass(frozen=True)
class _Part:
    """One staged file, and what has been decided about its contested rows."""

    index: int
    file: DataFile
    rows: int  # that stay
    decisions: int | None  # a hash of them; None if no row is contested


@dataclass(frozen=True)
class Merge:
    staged: StagedFiles
    scratch: Path
    table: Table
    build: Merged
    code_version: str

    def files(self, runs: Sequence[Sequence[DataFile]], existing: set[str]) -> list[DataFile]:
        """Files of one run may be joined. The view `repeats` must be there."""
        staged = [file for files in runs for file in files]
        parts = dict(zip(staged, self._decide(staged), strict=True))
        built = []
        for files in runs:
            for group in _groups([parts[file] for file in files if parts[file].rows]):
                version = fingerprint(self.code_version, [(part.file.key, part.decisions) for part in group])
                file = DataFile(f"star/{self.table.name}/{version}.parquet", sum(part.rows for part in group))
                if file.key not in existing:
                    self._write(group, file.key)
                built.append(file)
        return built

    def _find_contested(self, staged: Sequence[DataFile]) -> None:
        """Tables that choose among the same staged rows share this work, and that of `<table>.shared.sql`."""
        table, connection = self.build.rows_of or self.table, self.staged.connection
        assert isinstance(table.build, Merged)
        self.staged.attach("observations", table, staged)
        keys, positions = f"repeated_{table.name}", f"contested_{table.name}"
        is_done = connection.execute("FROM duckdb_tables() WHERE table_name = ?", [keys]).fetchall()
        sighted_again = table.scripts.get("repeated", "")
        connection.execute(f"""
            CREATE TABLE IF NOT EXISTS {keys} AS
            SELECT row_key FROM observations GROUP BY row_key HAVING count(*) > 1 OR bool_or({table.build.revisit})
            {sighted_again and f"UNION {sighted_again}"};

            CREATE OR REPLACE VIEW contested AS SELECT * FROM observations SEMI JOIN {keys} USING (row_key);

            CREATE TABLE IF NOT EXISTS {positions} AS SELECT file_index, file_row_number FROM contested;

            CREATE OR REPLACE VIEW contested_rows AS FROM {positions};

            {"" if is_done else table.scripts.get("shared", "")}
        """)
        if "lost" in table.scripts and (lost := connection.execute(table.scripts["lost"]).fetchall()):
            raise LostContentsError({input_id for (input_id,) in lost})

    def _decide(self, staged: Sequence[DataFile]) -> Iterator[_Part]:
        self._find_contested(staged)
        self.staged.connection.execute(f"CREATE OR REPLACE TABLE chosen AS {self.table.sql}")
        contested, chosen = self._summary("contested_rows"), self._summary("chosen")
        for index, file in enumerate(staged):
            kept, choices = chosen.get(index, (0, 0))
            disputed, which = (file.rows, 0) if self.build.rows_of else contested.get(index, (0, 0))
            decisions = hash((choices, which)) if index in contested else None
            yield _Part(index, file, file.rows - disputed + kept, decisions)

    def _summary(self, relation: str) -> dict[int, tuple[int, int]]:
        """For each staged file, how many rows the relation has of it, and a hash of them."""
        query = f"SELECT file_index, count(*), sum(hash(*COLUMNS(* EXCLUDE file_index))) FROM {relation} GROUP BY ALL"
        return {index: (rows, digest) for index, rows, digest in self.staged.connection.execute(query).fetchall()}

    def _write(self, group: Sequence[_Part], key: str) -> None:
        store = self.staged.lake.store
        if len(group) == 1 and group[0].decisions is None and not self.staged.is_mixed:
            store.copy(group[0].file.key, key)
            return
        of_group = f"WHERE file_index BETWEEN {group[0].index} AND {group[-1].index}"
        chosen, contested = (
            self.staged.connection.sql(f"FROM {name} {of_group}").pl() for name in ("chosen", "contested_rows")
        )
        rows = pl.concat((self._rows(part, chosen, contested) for part in group), how="diagonal_relaxed")
        store.put(write_parquet(conformed(rows, self.table), self.scratch / "merged.parquet"), key)

    def _rows(self, part: _Part, chosen: pl.DataFrame, contested: pl.DataFrame) -> pl.DataFrame:
        rows = self.staged.read(self.table, part.file)
        if part.decisions is None:
            return rows
        chosen, contested = (each.filter(file_index=part.index).drop("file_index") for each in (chosen, contested))
        kept = rows[chosen[_POSITION]].with_columns(*chosen)
        if part.rows == kept.height:
            return kept.sort(_POSITION)
        rows = rows.with_columns(pl.int_range(pl.len()).alias(_POSITION))
        untouched = rows.filter(~pl.col(_POSITION).is_in(contested[_POSITION].implode()))
        return pl.concat([untouched, kept], how="diagonal_relaxed").sort(_POSITION)


def _groups(parts: Sequence[_Part]) -> Iterator[list[_Part]]:
    group: list[_Part] = []
    for part in parts:
        if group and max(part.rows, sum(each.rows for each in group)) >= _SMALLEST_FILE_ROWS:
            yield group
            group = []
        group.append(part)
    if group:
        yield group
