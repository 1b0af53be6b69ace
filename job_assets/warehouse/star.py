"""Commits the star: builds what has changed, checks it, and only then swaps the manifest."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import duckdb
import polars as pl

from job_assets.core import clock
from job_assets.core.code_facts import sql_facts
from job_assets.core.contracts import conformed
from job_assets.core.model import parents_of, referred_to_by, tables
from job_assets.core.model.audit import LOADS
from job_assets.core.model.declaration import Derived, Merged, Table
from job_assets.core.model.postings import JOB_VACANCIES, REPEATS
from job_assets.core.versions import fingerprint
from job_assets.ingest.periods import Period
from job_assets.ingest.registry import source_named
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import GRACE, MANIFEST_KEY, Manifest, TableState, read_manifest
from job_assets.storage.parquet import DataFile, copy_to_parquet, scan
from job_assets.storage.staged import StagedPartition, all_staged
from job_assets.storage.views import create_view, select_files, select_some, use_all_schemas
from job_assets.warehouse.changes import delete_older_changes, record_changes
from job_assets.warehouse.checks import Expected, run_checks
from job_assets.warehouse.deriving import derived_rows
from job_assets.warehouse.folding import Folding
from job_assets.warehouse.graph import code_version
from job_assets.warehouse.mentions import counted_mentions
from job_assets.warehouse.merging import LostContentsError, Merge
from job_assets.warehouse.observations import StagedFiles
from job_assets.warehouse.staging import columns_step, stage_partitions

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
    partitions = [
        (partition.version, {name for b in partition.batches for name in b.files}) for partition in staged.values()
    ]
    for table in star_tables():
        inputs = [versions[parent.name] for parent in parents_of(table)]
        made_from = inputs
        if table is LOADS:
            made_from = [version for version, names in partitions if names]
        elif isinstance(table.build, Merged):
            # A read that lists nothing has no rows, and still closes postings.
            made_from = [version for version, names in partitions if (table.build.rows_of or table).name in names]
            inputs.append(sql_facts(LOADS.scripts["closing"]).digest)
        versions[table.name] = fingerprint(code_version(lake.home, table), made_from, inputs) if any(made_from) else ""
    return versions


def stale_tables(lake: Lake) -> list[str]:
    committed = {name: state.version for name, state in read_manifest(lake).tables.items()}
    wanted = wanted_versions(lake, all_staged(lake))
    return [name for name, version in wanted.items() if version != committed.get(name, "")]


def commit_star(lake: Lake) -> Commit:
    """If a check fails, the star stays as it was."""
    with lake.lock("star"):
        staged = all_staged(lake)
        # Format 1 staged removals among the postings, so its batches are read again before they count.
        if first_format := [
            key for key, each in staged.items() if not each.code_version and any(not b.versions for b in each.batches)
        ]:
            staged = _staged_again(lake, first_format, set())
        while True:
            try:
                return _commit(lake, staged)
            except LostContentsError as lost:
                keys = [key for key, partition in staged.items() if partition.input_ids & lost.input_ids]
                staged = _staged_again(lake, keys, lost.input_ids)


def _staged_again(lake: Lake, keys: list[tuple[str, str]], input_ids: set[str]) -> Staged:
    for name in sorted({source for source, _ in keys}):
        stage_partitions(lake, source_named(name), [key for source, key in keys if source == name], input_ids)
    return all_staged(lake)


def _commit(lake: Lake, staged: Staged) -> Commit:
    with lake.engine() as connection, lake.home.scratch() as scratch:
        before = read_manifest(lake)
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
    for name, state in states.items():
        delete_older_changes(lake, tables()[name], state)


class _Builder:
    def __init__(
        self, lake: Lake, connection: duckdb.DuckDBPyConnection, scratch: Path, before: Manifest, staged: Staged
    ) -> None:
        self.lake, self.connection, self.scratch, self.before, self.staged = lake, connection, scratch, before, staged
        self.batches = [batch for partition in staged.values() for batch in partition.batches]
        self.existing = before.file_keys
        self.states: dict[str, TableState] = {}
        self.attached: set[str] = set()

    def build(self) -> dict[str, TableState]:
        use_all_schemas(self.connection)
        self.connection.register("staged_loads", _staged_loads(self.staged))
        self.connection.execute(LOADS.scripts["closing"])
        changed = []
        for name, version in wanted_versions(self.lake, self.staged).items():
            table, old = tables()[name], self.before.tables.get(name)
            if old and old.version == version:
                self.states[name] = old
                continue
            state = TableState(version, table.column_names, [], code_version=code_version(self.lake.home, table))
            self.states[name] = state
            if JOB_VACANCIES in (table, getattr(table.build, "rows_of", None)):
                self._attach_repeats()
            if version:
                self._fill(table, state, old)
            state.changes = record_changes(self.lake, self.connection, table, old, state, self.scratch)
            changed.append(table)
        for table in changed:
            self._check(table)
        return self.states

    def _fill(self, table: Table, state: TableState, old: TableState | None) -> None:
        build = table.build
        # What other code made cannot be built on.
        old = old if old and old.code_version == state.code_version else None
        if isinstance(build, Derived) and build.per_file:
            state.files = self._per_file(table, state, old)
            return
        for parent in parents_of(table):
            self._attach(parent)
        if isinstance(build, Merged):
            state.files = self._merged(table, build, state.code_version)
            return
        if build.gathers:
            query = counted_mentions(self.lake, build, self.states, self.before.tables, old.mentions if old else None)
            state.mentions = self._written(query, f"star/{table.name}/{state.version}.mentions.parquet")
            mentions = scan([self.lake.store.fetch(state.mentions.key)])
            self.connection.execute(f"CREATE OR REPLACE VIEW mentions AS FROM {mentions}")
        rows = derived_rows(self.lake.home, self.connection, table)
        state.files = [self._written(rows, f"star/{table.name}/{state.version}.parquet")]

    def _written(self, query: str, key: str) -> DataFile:
        rows = copy_to_parquet(self.connection, query, self.scratch / "derived.parquet")
        self.lake.store.put(self.scratch / "derived.parquet", key)
        return DataFile(key, rows)

    def _attach(self, table: Table) -> None:
        if table.name not in self.attached:
            create_view(self.connection, table, select_files(self.lake, table.columns, self.states[table.name]))
            self.attached.add(table.name)

    def _staged_files(self, table: Table) -> StagedFiles:
        step, version = columns_step(table)
        is_mixed = any(batch.versions.get(step) != version for batch in self.batches if table.name in batch.files)
        return StagedFiles(self.lake, self.connection, is_mixed)

    def _attach_repeats(self) -> None:
        if REPEATS.name not in self.attached:
            files, version = self._staged_files(JOB_VACANCIES), code_version(self.lake.home, JOB_VACANCIES)
            files.attach(REPEATS.name, REPEATS, Folding(files, self.scratch, version).repeats(self.staged))
            self.attached.add(REPEATS.name)

    def _merged(self, table: Table, build: Merged, version: str) -> list[DataFile]:
        staged = build.rows_of or table
        # A feed's days share files. A year's do not, so that loading one rewrites no other.
        runs: dict[tuple[str, str], list[DataFile]] = defaultdict(list)
        for (source, key), partition in self.staged.items():
            runs[source, "" if Period.DAY.exists(key) else key] += partition.files_of(staged.name)
        return Merge(self._staged_files(staged), self.scratch, table, build, version).files(
            [*runs.values()], self.existing
        )

    def _per_file(self, table: Table, state: TableState, old: TableState | None) -> list[DataFile]:
        (parent,) = parents_of(table)
        built = {file.key: file for file in old.files} if old else {}
        files = []
        for parent_file in self.states[parent.name].files:
            key = f"star/{table.name}/{fingerprint(state.code_version, parent_file.key)}.parquet"
            if key not in built:
                rows = select_some(self.lake, parent.columns, self.states[parent.name], [parent_file])
                create_view(self.connection, parent, rows)
                self.attached.discard(parent.name)
                built[key] = self._written(derived_rows(self.lake.home, self.connection, table), key)
            files.append(built[key])
        return files

    def _check(self, table: Table) -> None:
        state = self.states[table.name]
        for parent in referred_to_by(table) if state.files else ():
            self._attach(parent)
        new = [file for file in state.files if file.key not in self.existing]
        state.checks = run_checks(self.lake, self.connection, table, state, new, self._expected(table))

    def _expected(self, table: Table) -> Expected:
        if table is LOADS:
            count = sum(len(batch.loads) for batch in self.batches)
            return Expected(count, count, count)
        if not isinstance(table.build, Merged):
            rows = sum(self.states[parent.name].rows for parent in parents_of(table))
            return Expected(rows, 0, max(rows, 1) * table.max_rows_per_input_row)
        name = (table.build.rows_of or table).name
        batches = [batch for batch in self.batches if name in batch.files]
        rows = sum(file.rows for batch in batches for file in batch.files[name])
        if table.may_be_empty:
            repeats = sum(file.rows for batch in batches for file in batch.files.get(REPEATS.name, ()))
            return Expected(rows, 0, rows + repeats)
        loaded = [load.rows_loaded for batch in batches for load in batch.loads]
        removals = len(self.connection.sql("FROM repeats WHERE content_key IS NULL")) if table is JOB_VACANCIES else 0
        return Expected(rows, max(max(loaded, default=0) - removals, 0), sum(loaded))


def _staged_loads(staged: Staged) -> pl.DataFrame:
    loads = [load for partition in staged.values() for load in partition.loads]
    rows = [
        {
            **{name: getattr(load.raw, name) for name in LOADS.column_names if hasattr(load.raw, name)},
            **{name: getattr(load, name) for name in LOADS.column_names if hasattr(load, name)},
            "partition_key": load.raw.partition,
            "last_observed_at": load.raw.sightings[-1],
        }
        for load in loads
    ]
    sightings = pl.Series("sightings", [load.raw.sightings for load in loads], pl.List(pl.Datetime("us")))
    rejected = pl.Series("rejected_keys", [load.rejected_keys for load in loads], pl.List(pl.Int64))
    frame = conformed(pl.DataFrame(rows, infer_schema_length=None), LOADS).drop_nulls("id")
    return frame.with_columns(sightings, rejected)
