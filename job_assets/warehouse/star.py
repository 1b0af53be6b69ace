"""Commits the star: builds what has changed, checks it, and only then swaps the manifest."""

from dataclasses import dataclass
from pathlib import Path

import duckdb
import msgspec
import polars as pl

from job_assets.core import clock
from job_assets.core.contracts import conformed
from job_assets.core.model import inputs_of, tables
from job_assets.core.model.audit import LOADS
from job_assets.core.model.declaration import Derived, Merged, Table
from job_assets.core.versions import code_fingerprint, fingerprint, recipe
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import GRACE, MANIFEST_KEY, Manifest, TableState, read_manifest
from job_assets.storage.parquet import DataFile
from job_assets.storage.staged import StagedPartition, all_staged
from job_assets.storage.views import create_view, select_files, use_all_schemas
from job_assets.warehouse.checks import Expected, run_checks
from job_assets.warehouse.deriving import write_derived
from job_assets.warehouse.folding import Folding
from job_assets.warehouse.merging import Merge

Staged = dict[tuple[str, str], StagedPartition]


def star_tables() -> list[Table]:
    return [table for table in tables().values() if table.build.layer == "star"]


@dataclass(frozen=True)
class Commit:
    tables: dict[str, TableState]

    @property
    def failures(self) -> list[str]:
        checks = ((name, check) for name, state in self.tables.items() for check in state.checks)
        return [f"{name}: {check.name} ({check.detail})" for name, check in checks if not check.passed]


def wanted_versions(lake: Lake, staged: Staged) -> dict[str, str]:
    """For each table, a hash of all that it is made from. A table whose hash is in the manifest is up to date."""
    versions: dict[str, str] = {}
    for table in star_tables():
        if isinstance(table.build, Merged):
            name = (table.build.rows_of or table).name
            # A read that lists nothing has no rows, and still closes postings.
            made_from = [p.version for p in staged.values() if any(name in batch.files for batch in p.batches)]
            versions[table.name] = fingerprint(code_fingerprint(), made_from) if made_from else ""
        else:
            inputs = [versions[parent.name] for parent in inputs_of(table)]
            made_from = [p.version for p in staged.values() if p.batches] if table is LOADS else inputs
            own_recipe = recipe(lake.home, table.build.vocabularies)
            versions[table.name] = fingerprint(own_recipe, made_from) if any(made_from) else ""
    return versions


def stale_tables(lake: Lake) -> list[str]:
    committed = {name: state.version for name, state in read_manifest(lake).tables.items()}
    wanted = wanted_versions(lake, all_staged(lake))
    return [name for name, version in wanted.items() if version != committed.get(name, "")]


def commit_star(lake: Lake) -> Commit:
    """If a check fails, the star stays as it was."""
    with lake.lock("star"), lake.engine() as connection, lake.home.scratch() as scratch:
        before, staged = read_manifest(lake), all_staged(lake)
        commit = Commit(_Builder(lake, connection, scratch, before, staged).build())
        if not commit.failures:
            _swap(lake, before, commit.tables, staged)
        return commit


def _swap(lake: Lake, before: Manifest, states: dict[str, TableState], staged: Staged) -> None:
    now = clock.now()
    after = Manifest(now if states != before.tables else before.committed_at, states)
    after.staged = {"/".join(key): partition.version for key, partition in staged.items()}
    unlisted = {*lake.store.keys("star")} - after.file_keys - {MANIFEST_KEY}
    since = {key: before.superseded.get(key, now) for key in unlisted}
    after.superseded = {key: moment for key, moment in since.items() if now - moment < GRACE}
    lake.write(MANIFEST_KEY, after)
    changed = [p for key, p in staged.items() if before.staged.get("/".join(key)) != p.version]
    lake.store.delete([*(unlisted - after.superseded.keys()), *(key for p in changed for key in p.superseded)])


class _Builder:
    def __init__(
        self, lake: Lake, connection: duckdb.DuckDBPyConnection, scratch: Path, before: Manifest, staged: Staged
    ) -> None:
        self.lake, self.connection, self.scratch, self.before, self.staged = lake, connection, scratch, before, staged
        self.existing = before.file_keys
        self.states: dict[str, TableState] = {}
        self.shown: set[str] = set()
        self.notices: dict[str, int] = {}

    def build(self) -> dict[str, TableState]:
        use_all_schemas(self.connection)
        self.connection.register("staged_loads", _staged_loads(self.staged))
        self.partitions = {
            table: Folding(self.lake, self.connection, self.scratch, table).partitions(self.staged)
            for table in star_tables()
            if isinstance(table.build, Merged) and not table.build.rows_of
        }
        changed = []
        for name, version in wanted_versions(self.lake, self.staged).items():
            table, old = tables()[name], self.before.tables.get(name)
            if old and old.version == version:
                self.states[name] = old
                continue
            self.states[name] = state = TableState(version, table.column_names, [])
            if version:
                state.files = self._merged(table) if isinstance(table.build, Merged) else self._derived(table, version)
            changed.append(table)
        for table in changed:
            self._check(table)
        return self.states

    def _show(self, table: Table) -> None:
        if table.name not in self.shown:
            create_view(self.connection, table, select_files(self.lake, table.columns, self.states[table.name]))
            self.shown.add(table.name)

    def _show_only(self, table: Table, files: list[DataFile]) -> None:
        state = msgspec.structs.replace(self.states[table.name], files=files)
        create_view(self.connection, table, select_files(self.lake, table.columns, state))
        self.shown.discard(table.name)

    def _merged(self, table: Table) -> list[DataFile]:
        build = table.build
        assert isinstance(build, Merged)
        staged = build.rows_of or table
        partitions = self.partitions[staged]
        batches = (batch for partition in self.staged.values() for batch in partition.batches)
        is_mixed = any(batch.code != code_fingerprint() for batch in batches if staged.name in batch.files)
        merge = Merge(self.lake, self.connection, self.scratch, table, build, is_mixed)
        files = merge.files(partitions, self.existing)
        self.notices[table.name] = merge.notices() if any(partitions) else 0
        return files

    def _derived(self, table: Table, version: str) -> list[DataFile]:
        if not (isinstance(table.build, Derived) and table.build.per_file):
            for parent in inputs_of(table):
                self._show(parent)
            return [
                write_derived(self.lake, self.connection, table, f"star/{table.name}/{version}.parquet", self.scratch)
            ]
        (parent,) = inputs_of(table)
        old = (
            {file.key: file for file in self.before.tables[table.name].files}
            if table.name in self.before.tables
            else {}
        )
        files = []
        for parent_file in self.states[parent.name].files:
            key = parent_file.key.replace(f"/{parent.name}/", f"/{table.name}/")
            if key not in old:
                self._show_only(parent, [parent_file])
            files.append(old.get(key) or write_derived(self.lake, self.connection, table, key, self.scratch))
        return files

    def _check(self, table: Table) -> None:
        state = self.states[table.name]
        for column in table.columns:
            if column.references and state.files:
                self._show(tables()[column.references.split(".")[0]])
        # Files of a per-file table share no key, and the old ones were checked when they were new.
        is_per_file = isinstance(table.build, Derived) and table.build.per_file
        files = [file for file in state.files if not (is_per_file and file.key in self.existing)]
        relation = (
            select_files(self.lake, table.columns, msgspec.structs.replace(state, files=files)) if files else None
        )
        state.checks = run_checks(self.connection, table, relation, state.rows, self._expected(table))

    def _expected(self, table: Table) -> Expected:
        batches = [batch for partition in self.staged.values() for batch in partition.batches]
        if table is LOADS:
            count = sum(len(batch.loads) for batch in batches)
            return Expected(count, count, count)
        if not isinstance(table.build, Merged):
            rows = sum(self.states[parent.name].rows for parent in inputs_of(table))
            return Expected(rows, 0, max(rows, 1) * table.max_rows_per_input_row)
        name = (table.build.rows_of or table).name
        rows = sum(file.rows for batch in batches for file in batch.files.get(name, ()))
        if table.may_be_empty:
            return Expected(rows, 0, rows)
        loaded = [load.rows_loaded for batch in batches if name in batch.files for load in batch.loads]
        notices = self.notices.get(table.name, 0)
        return Expected(rows - notices, max(max(loaded, default=0) - notices, 0), sum(loaded))


def _staged_loads(staged: Staged) -> pl.DataFrame:
    rows = [
        {
            **msgspec.structs.asdict(load.unit),
            "partition_key": load.unit.partition,
            "last_observed_at": load.unit.sightings[-1],
            "rows_read": load.rows_read,
            "rows_loaded": load.rows_loaded,
            "rows_repeated": load.rows_repeated,
            "rows_rejected": load.rows_rejected,
            "lines_skipped": load.lines_skipped,
        }
        for partition in staged.values()
        for load in partition.loads
    ]
    return conformed(pl.DataFrame(rows, infer_schema_length=None), LOADS).drop_nulls("id")
