"""Runs a derived table's SQL, for the star and for the marts."""

import pkgutil
from pathlib import Path
from typing import TYPE_CHECKING

from job_assets.core.model import gathered_by
from job_assets.core.model.declaration import Derived, Table
from job_assets.ingest.overrides import vocabularies_of
from job_assets.storage.lake import Lake
from job_assets.storage.parquet import DataFile, copy_to_parquet
from job_assets.storage.views import typed_select

if TYPE_CHECKING:
    import duckdb


def write_derived(
    lake: Lake, connection: "duckdb.DuckDBPyConnection", table: Table, key: str, scratch: Path
) -> DataFile:
    """The tables that it reads must be views on the connection."""
    build = table.build
    assert isinstance(build, Derived)
    if build.gathers:
        facts = gathered_by(build)
        columns = [next(fact.column(name) for fact in facts if name in fact.column_names) for name in build.gathers]
        selects = (typed_select(columns, fact.qualified_name, fact.column_names) for fact in facts)
        connection.execute(f"CREATE OR REPLACE VIEW mentions AS {' UNION ALL '.join(selects)}")
    if build.compute:
        connection.register("computed", pkgutil.resolve_name(build.compute)(connection, vocabularies_of(lake.home)))
    path = scratch / f"{table.name}.parquet"
    rows = copy_to_parquet(connection, typed_select(table.columns, f"({table.sql}\n)"), path)
    lake.store.put(path, key)
    return DataFile(key, rows)
