"""The warehouse as of one commit: the star, the marts that follow from it, and the views."""

import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import TYPE_CHECKING

from job_assets.core.model import inputs_of, tables
from job_assets.core.model.declaration import Column, Mart, Table, View
from job_assets.core.versions import fingerprint, recipe
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import GRACE, Manifest, TableState, read_manifest
from job_assets.storage.views import create_view, select_files, typed_select, use_all_schemas
from job_assets.warehouse.deriving import write_derived

if TYPE_CHECKING:
    import duckdb


def tables_named_in(sql: str) -> list[Table]:
    """A superset of the tables that the query reads: any whose name occurs in it as a word."""
    words = set(re.findall(r"\w+", sql.lower()))
    lists_tables = words & {"show", "information_schema", "duckdb_views", "duckdb_columns"}
    return [table for name, table in tables().items() if name in words or lists_tables]


class Snapshot:
    def __init__(self, lake: Lake, manifest: Manifest | None = None) -> None:
        self.lake = lake
        self.manifest = manifest or read_manifest(lake)

    def version(self, table: Table) -> str:
        """Changes whenever the table's rows may have."""
        if isinstance(table.build, Mart | View):
            return fingerprint(recipe(self.lake.home, table.build.vocabularies), [*map(self.version, inputs_of(table))])
        return self.manifest.tables[table.name].version if table.name in self.manifest.tables else ""

    def state(self, table: Table) -> TableState | None:
        """The table's files. A mart is built first if nobody has built it for this commit. A view has none."""
        return self._mart(table) if isinstance(table.build, Mart) else self.manifest.tables.get(table.name)

    @contextmanager
    def connect(self, wanted: Iterable[Table], with_private: bool = False) -> Iterator["duckdb.DuckDBPyConnection"]:
        """A connection on which these tables, and those that their views read, have their public columns."""
        with self.lake.engine(memory_limit=None) as connection:
            self._show(connection, wanted, lambda t: t.queryable_columns if with_private else t.public_columns)
            yield connection

    def _show(
        self,
        connection: "duckdb.DuckDBPyConnection",
        wanted: Iterable[Table],
        columns_of: Callable[[Table], Sequence[Column]],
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
        assert isinstance(table.build, Mart)
        version = self.version(table)
        same_recipe = f"marts/{table.name}/{recipe(self.lake.home, table.build.vocabularies)}"
        stem = f"{same_recipe}/{version}"
        if state := self.lake.read(f"{stem}.json", TableState):
            return state
        # Its own lock, not the star's: a query never waits for a load, and two queries build a mart once.
        with self.lake.lock(f"mart-{table.name}"):
            if state := self.lake.read(f"{stem}.json", TableState):
                return state
            with self.lake.engine() as connection, self.lake.home.scratch() as scratch:
                self._show(connection, inputs_of(table), lambda each: each.columns)
                if "earlier" in table.build.reads:
                    earlier = select_files(self.lake, table.columns, self._last_built(same_recipe))
                    connection.execute(f"CREATE VIEW earlier AS {earlier}")
                file = write_derived(self.lake, connection, table, f"{stem}.parquet", scratch)
            state = TableState(version, table.column_names, [file])
            self.lake.write(f"{stem}.json", state)
            self._delete_superseded(table)
            return state

    def _last_built(self, folder: str) -> TableState | None:
        keys = [key for key in self.lake.store.keys(folder) if key.endswith(".json")]
        return self.lake.read(max(keys, key=self.lake.store.modified), TableState) if keys else None

    def _delete_superseded(self, table: Table) -> None:
        store = self.lake.store
        built = sorted(
            (store.modified(key), key) for key in store.keys(f"marts/{table.name}") if key.endswith(".parquet")
        )
        for (_, key), (superseded_at, _) in pairwise(built):
            if time.time() - superseded_at > GRACE.total_seconds():
                store.delete([key.removesuffix(".parquet") + ".json", key])
