"""The warehouse as of one commit: the star, the marts that follow from it, and the views."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from job_assets.core.model import inputs_of, referred_to_by, tables
from job_assets.core.model.declaration import Column, Mart, Table, View
from job_assets.core.versions import fingerprint
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import Manifest, TableState, read_manifest
from job_assets.storage.views import create_view, select_files, typed_select, use_all_schemas
from job_assets.warehouse.graph import code_version
from job_assets.warehouse.mart_building import MartBuild, state_key

if TYPE_CHECKING:
    import duckdb


class Snapshot:
    def __init__(self, lake: Lake, manifest: Manifest | None = None) -> None:
        self.lake = lake
        self.manifest = manifest or read_manifest(lake)
        self._versions: dict[Table, str] = {}
        self.tables = tables()

    def version(self, table: Table) -> str:
        """Changes whenever the table's rows may have."""
        if not isinstance(table.build, Mart | View):
            return self.manifest.tables[table.name].version if table.name in self.manifest.tables else ""
        if table not in self._versions:
            inputs = list(map(self.version, inputs_of(table)))
            self._versions[table] = fingerprint(code_version(self.lake.home, table), inputs)
        return self._versions[table]

    def state(self, table: Table) -> TableState | None:
        """The table's files. A mart is built first if nobody has built it for this commit. A view has none."""
        return self._mart(table) if isinstance(table.build, Mart) else self.manifest.tables.get(table.name)

    @contextmanager
    def connect(self, wanted: Iterable[Table], with_private: bool = False) -> Iterator["duckdb.DuckDBPyConnection"]:
        """A connection on which these tables, and those that their views read, have their public columns."""
        with self.lake.engine(memory_limit=None) as connection:
            self.show(connection, wanted, lambda t: t.queryable_columns if with_private else t.public_columns)
            yield connection

    def show(
        self,
        connection: "duckdb.DuckDBPyConnection",
        wanted: Iterable[Table],
        columns_of: Callable[[Table], Sequence[Column]] = lambda table: table.columns,
    ) -> None:
        use_all_schemas(connection)
        needed = set(wanted)
        for table in reversed(tables().values()):
            if table in needed and isinstance(table.build, View):
                needed.update(inputs_of(table))
        for table in filter(needed.__contains__, tables().values()):
            columns = columns_of(table)
            if isinstance(table.build, View):
                create_view(connection, table, typed_select(columns, f"({table.sql}\n)"))
            else:
                create_view(connection, table, select_files(self.lake, columns, self.state(table)))

    def _mart(self, table: Table) -> TableState:
        lake, version = self.lake, self.version(table)
        if state := lake.read(state_key(table, version), TableState):
            return state
        inputs = {parent.name: self.state(parent) for parent in inputs_of(table)}
        # Its own lock, not the star's: a query never waits for a load, and two queries build a mart once.
        with lake.lock(f"mart-{table.name}"):
            if state := lake.read(state_key(table, version), TableState):
                return state
            state = TableState(version, table.column_names, [], code_version=code_version(lake.home, table))
            state.inputs = {parent.name: self.version(parent) for parent in inputs_of(table)}
            with lake.engine() as connection, lake.home.scratch() as scratch:
                self.show(connection, [*inputs_of(table), *referred_to_by(table)])
                return MartBuild(lake, connection, scratch, table, inputs).run(state)
