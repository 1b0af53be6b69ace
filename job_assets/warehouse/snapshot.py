"""The warehouse as of one commit: the star, the marts that follow from it, and the views."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from job_assets.core import clock
from job_assets.core.code_facts import sql_facts
from job_assets.core.errors import JobAssetsError
from job_assets.core.model import parents_of, referred_to_by, tables
from job_assets.core.model.declaration import Column, Mart, OwnMart, Table, View
from job_assets.core.versions import fingerprint
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import Manifest, TableState, read_manifest
from job_assets.storage.views import create_view, select_files, typed_select, use_all_schemas
from job_assets.warehouse.graph import code_version, tables_read_by
from job_assets.warehouse.mart_building import MartBuild, state_key
from job_assets.warehouse.own_marts import OwnMarts, own_marts
from job_assets.warehouse.own_sql import problem

if TYPE_CHECKING:
    import duckdb


class Snapshot:
    def __init__(self, lake: Lake, manifest: Manifest | None = None) -> None:
        self.lake = lake
        self.manifest = manifest or read_manifest(lake)
        self._versions: dict[Table, str] = {}

    @cached_property
    def own(self) -> OwnMarts:
        return own_marts(self.lake)

    @property
    def tables(self) -> dict[str, Table]:
        """The model's, and then the user's own marts."""
        return tables() | self.own.tables

    def read_by(self, sql: str) -> list[Table]:
        names_others = {*sql_facts(sql).reads} - tables().keys()
        return [*tables_read_by(sql), *(self.own.read_by(sql) if names_others else ())]

    def version(self, table: Table) -> str:
        """Changes whenever the table's rows may have."""
        if not isinstance(table.build, Mart | View):
            return self.manifest.tables[table.name].version if table.name in self.manifest.tables else ""
        if table not in self._versions:
            parents = list(map(self.version, parents_of(table)))
            parents += [f"{clock.now():%F}"] * isinstance(table.build, OwnMart)
            self._versions[table] = fingerprint(code_version(self.lake.home, table), parents)
        return self._versions[table]

    def state(self, table: Table) -> TableState | None:
        """The table's files. A mart is built first if nobody has built it for this commit. A view has none."""
        return self._mart(table) if isinstance(table.build, Mart) else self.manifest.tables.get(table.name)

    @contextmanager
    def connect(self, wanted: Iterable[Table], with_private: bool = False) -> Iterator["duckdb.DuckDBPyConnection"]:
        """A connection on which these tables, and those that their views read, have their public columns."""
        with self.lake.engine(memory_limit=None) as connection:
            self.attach(connection, wanted, lambda t: t.queryable_columns if with_private else t.public_columns)
            yield connection

    def attach(
        self,
        connection: "duckdb.DuckDBPyConnection",
        wanted: Iterable[Table],
        columns_of: Callable[[Table], Sequence[Column]] = lambda table: table.columns,
    ) -> None:
        use_all_schemas(connection)
        needed = set(wanted)
        for table in reversed(tables().values()):
            if table in needed and isinstance(table.build, View):
                needed.update(parents_of(table))
        for table in [*filter(needed.__contains__, tables().values()), *needed.difference(tables().values())]:
            columns = columns_of(table)
            if isinstance(table.build, View):
                create_view(connection, table, typed_select(columns, f"({table.sql}\n)"))
            else:
                create_view(connection, table, select_files(self.lake, columns, self.state(table)))

    def _mart(self, table: Table) -> TableState:
        lake, version = self.lake, self.version(table)
        if state := lake.read(state_key(table, version), TableState):
            return state
        parents = {parent.name: self.state(parent) for parent in parents_of(table)}
        # Its own lock, not the star's: a query never waits for a load, and two queries build a mart once.
        with lake.lock(f"mart-{table.name}"):
            if state := lake.read(state_key(table, version), TableState):
                return state
            state = TableState(version, table.column_names, [], code_version=code_version(lake.home, table))
            state.parents = {parent.name: self.version(parent) for parent in parents_of(table)}
            with lake.engine() as connection, lake.home.scratch() as scratch:
                build = MartBuild(lake, connection, scratch, table, parents)
                if isinstance(table.build, OwnMart):
                    return self._own_mart(build, table.build.path, state)
                self.attach(connection, [*parents_of(table), *referred_to_by(table)])
                return build.run(state)

    def _own_mart(self, build: MartBuild, path: Path, state: TableState) -> TableState:
        """One that is not private is shown no private column."""
        import duckdb

        is_private = build.table.private
        self.attach(
            build.connection, parents_of(build.table), lambda t: t.queryable_columns if is_private else t.public_columns
        )
        try:
            return build.run(state)
        except duckdb.Error as error:
            # The message may quote a value, and may be logged.
            cause = f"{type(error).__name__}. Run its query with `job-assets sql` to see more." if is_private else error
            raise JobAssetsError(problem(path, cause)) from None
