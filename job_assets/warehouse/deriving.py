"""Runs a derived table's SQL, for the star and for the marts."""

import pkgutil
from typing import TYPE_CHECKING

from job_assets.core.home import Home
from job_assets.core.model.declaration import Derived, Table
from job_assets.storage.views import typed_select

if TYPE_CHECKING:
    import duckdb


def derived_rows(home: Home, connection: "duckdb.DuckDBPyConnection", table: Table) -> str:
    """A query of them. The tables that it reads must be views on the connection."""
    build = table.build
    assert isinstance(build, Derived)
    if build.compute:
        from job_assets.ingest.overrides import vocabularies_of

        connection.register("computed", pkgutil.resolve_name(build.compute)(connection, vocabularies_of(home)))
    return typed_select(table.columns, f"({table.sql}\n)")
