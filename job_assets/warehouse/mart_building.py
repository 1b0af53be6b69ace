"""Builds a mart. Where it can, it starts from the last build and redoes only the postings that a change bears on."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

from job_assets.core.errors import JobAssetsError
from job_assets.core.model import parents_of
from job_assets.core.model.declaration import Mart, Table
from job_assets.core.model.postings import JOB_VACANCIES
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import GRACE, TableState
from job_assets.storage.parquet import DataFile, copy_to_files
from job_assets.storage.views import create_view, files_holding, select_files, select_some
from job_assets.warehouse.changes import changed_since, delete_older_changes, record_changes
from job_assets.warehouse.checks import KEYS, run_checks
from job_assets.warehouse.deriving import derived_rows

if TYPE_CHECKING:
    import duckdb

# Smaller files are joined at each build, so that they do not pile up.
_SMALLEST_FILE_ROWS = 20_000
_CHANGED_POSTINGS = "SELECT id AS vacancy_id FROM changed_job_vacancies"


def state_key(table: Table, version: str) -> str:
    return f"marts/{table.name}/{version}.json"


@dataclass(frozen=True)
class MartBuild:
    """The connection shows the mart's parents and the tables that it refers to. The caller holds the mart's lock."""

    lake: Lake
    connection: "duckdb.DuckDBPyConnection"
    scratch: Path
    table: Table
    parents: Mapping[str, TableState | None]

    def run(self, state: TableState) -> TableState:
        """Fills in the state, which has the versions, and stores it."""
        lake, table = self.lake, self.table
        earlier = next(reversed(_built(lake, table).values()), None)
        earlier = earlier if earlier and earlier.code_version == state.code_version else None
        kept = self._without_stale_rows(earlier) if earlier and self._find_stale(earlier) else []
        new = [file for _ in self._passes() for file in self._written(derived_rows(lake.home, self.connection, table))]
        state.files = kept + new
        state.checks = run_checks(lake, self.connection, table, state, new)
        # A reference only warns: after an upgrade, the star may lack a code that the new vocabulary gives.
        for check in state.checks:
            if check.name == KEYS and not check.passed:
                raise MartCheckError(f"{table.name} was not built, since it would have {check.detail}.", state)
        state.changes = record_changes(lake, self.connection, table, earlier, state, self.scratch)
        lake.write(state_key(table, state.version), state)
        delete_older_changes(lake, table, state)
        delete_superseded(lake, table)
        return state

    def _passes(self) -> Iterator[None]:
        """Narrows the parents to the postings of each pass in turn."""
        numbers = []
        if script := self.table.scripts.get("passes"):
            self.connection.execute(f"CREATE TABLE passes AS {script}")
            numbers = self.connection.execute("SELECT DISTINCT pass FROM passes ORDER BY 1").fetchall()
        for (number,) in numbers:
            self.connection.execute(
                f"CREATE OR REPLACE TABLE pass AS SELECT vacancy_id FROM passes WHERE pass = {number}"
            )
            self._narrow_to("pass")
            yield
        if not numbers:
            yield

    def _find_stale(self, earlier: TableState) -> bool:
        """Makes the table `stale`, and narrows the parents to its postings. False if all must be built."""
        assert isinstance(self.table.build, Mart)
        if not self.table.build.by_posting:
            return False
        for parent in parents_of(self.table):
            changed = changed_since(self.lake, parent, self.parents[parent.name], earlier.parents.get(parent.name))
            if changed is None:
                return False
            self.connection.execute(f"CREATE VIEW changed_{parent.name} AS {changed}")
        scripts = {"shared": "", "stale": _CHANGED_POSTINGS} | self.table.scripts
        self.connection.execute(f"""
            CREATE VIEW earlier AS {select_files(self.lake, self.table.columns, earlier)};
            {scripts["shared"]};
            CREATE TABLE stale AS SELECT DISTINCT vacancy_id FROM ({scripts["stale"]}\n)
        """)
        self._narrow_to("stale")
        return True

    def _narrow_to(self, postings: str) -> None:
        for parent in parents_of(self.table):
            if state := self.parents[parent.name]:
                column = "id" if parent is JOB_VACANCIES else "vacancy_id"
                files = files_holding(self.lake, self.connection, state, column, postings)
                rows = select_some(self.lake, parent.columns, state, files)
                create_view(self.connection, parent, f"FROM ({rows}) WHERE {column} IN (FROM {postings})")

    def _without_stale_rows(self, earlier: TableState) -> list[DataFile]:
        touched = files_holding(self.lake, self.connection, earlier, "vacancy_id", "stale")
        small = [file for file in earlier.files if file.rows < _SMALLEST_FILE_ROWS]
        retired = [file for file in earlier.files if file in touched or (file in small and len(small) > 2)]
        rows = select_some(self.lake, self.table.columns, earlier, retired)
        survivors = self._written(f"FROM ({rows}) ANTI JOIN stale USING (vacancy_id)") if retired else []
        return [file for file in earlier.files if file not in retired] + survivors

    def _written(self, query: str) -> list[DataFile]:
        files = []
        for path, rows in copy_to_files(self.connection, query, self.scratch / uuid4().hex):
            files.append(DataFile(f"marts/{self.table.name}/{uuid4().hex}.parquet", rows))
            self.lake.store.put(path, files[-1].key)
        return files


class MartCheckError(JobAssetsError):
    def __init__(self, message: str, state: TableState) -> None:
        super().__init__(message)
        self.state = state


def _built(lake: Lake, table: Table) -> dict[str, TableState]:
    """By key, oldest first."""
    keys = sorted(
        (key for key in lake.store.keys(f"marts/{table.name}") if key.endswith(".json")), key=lake.store.modified
    )
    return {key: state for key in keys if (state := lake.read(key, TableState))}


def delete_superseded(lake: Lake, table: Table, all_but: str | None = None) -> None:
    """Those that no query can still be reading, or all but one version. The caller holds the mart's lock."""
    built, store = _built(lake, table), lake.store
    expired = {old for old, new in pairwise(built) if time.time() - store.modified(new) > GRACE.total_seconds()}
    kept = {key: state for key, state in built.items() if (state.version == all_but if all_but else key not in expired)}
    in_use = {*kept, *(file.key for state in kept.values() for file in state.files)}
    # Records go before their files, so that a kill leaves none that lists a missing file.
    store.delete(sorted({*store.keys(f"marts/{table.name}")} - in_use, key=lambda key: key not in built))
