"""Every table and column, declared once. Contracts, DDL, column docs and the data dictionary come from here."""

import re
from functools import cache
from graphlib import TopologicalSorter

from job_assets.core.discovery import declared_in
from job_assets.core.model.declaration import Derived, Merged, Table


@cache
def tables() -> dict[str, Table]:
    """By name, each after the tables that it is made from. Names are unique across schemas."""
    declared = {table.name: table for table in declared_in(__name__, Table)}
    order = TopologicalSorter({name: _inputs(table, declared) for name, table in declared.items()})
    return {name: declared[name] for name in order.static_order()}


def inputs_of(table: Table) -> list[Table]:
    """The tables that `table` is made from. A merged table has none: it is made from staged rows."""
    return [tables()[name] for name in _inputs(table, tables())]


def tables_read_by(sql: str) -> set[str]:
    """The names after FROM and JOIN in one of the project's own SQL files."""
    return set(re.findall(r"\b(?:FROM|JOIN)\s+(?:\w+\.)?(\w+)", sql))


def gathered_by(build: Derived) -> list[Table]:
    return _gathered(build, tables())


def _gathered(build: Derived, declared: dict[str, Table]) -> list[Table]:
    facts = [t for t in declared.values() if isinstance(t.build, Merged) and not t.private and not t.build.rows_of]
    return [table for table in facts if build.gathers and build.gathers[0] in table.column_names]


def _inputs(table: Table, declared: dict[str, Table]) -> list[str]:
    if isinstance(table.build, Merged):
        return []
    gathered = [fact.name for fact in _gathered(table.build, declared)]
    return sorted({*tables_read_by(table.sql), *gathered, *table.build.reads} & declared.keys() - {table.name})
