"""Every table and column, declared once. Contracts, DDL, column docs and the data dictionary come from here."""

from functools import cache
from graphlib import TopologicalSorter

from job_assets.core.code_facts import sql_facts
from job_assets.core.discovery import declared_in
from job_assets.core.model.declaration import Derived, Merged, OwnMart, Staged, Table


@cache
def tables() -> dict[str, Table]:
    """By name, each after the tables that it is made from. Names are unique across schemas."""
    declared = {table.name: table for table in declared_in(__name__, Table) if not isinstance(table.build, Staged)}
    order = TopologicalSorter({name: _parents(table, declared) for name, table in declared.items()})
    return {name: declared[name] for name in order.static_order()}


def parents_of(table: Table) -> list[Table]:
    """The tables that `table` is made from. A merged table is made from staged rows besides."""
    if isinstance(table.build, OwnMart):
        return list(table.build.parents)
    return [tables()[name] for name in _parents(table, tables())]


def referred_to_by(table: Table) -> list[Table]:
    return [tables()[column.references.partition(".")[0]] for column in table.columns if column.references]


def gathered_by(build: Derived) -> list[Table]:
    return _gathered(build, tables())


def _gathered(build: Derived, declared: dict[str, Table]) -> list[Table]:
    facts = [t for t in declared.values() if isinstance(t.build, Merged) and not t.private and not t.build.rows_of]
    return [table for table in facts if build.gathers and build.gathers[0] in table.column_names]


def _parents(table: Table, declared: dict[str, Table]) -> list[str]:
    names = {name for sql in table.scripts.values() for name in sql_facts(sql).reads}
    if isinstance(table.build, Derived):
        names.update(table.build.reads, (fact.name for fact in _gathered(table.build, declared)))
    return sorted(names & declared.keys() - {table.name})
