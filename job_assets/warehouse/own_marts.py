"""Declares a mart for each SQL file in the home's `marts/`. One that is broken affects only those that read it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import TYPE_CHECKING

from job_assets.core.code_facts import sql_facts
from job_assets.core.errors import JobAssetsError
from job_assets.core.model import tables
from job_assets.core.model.declaration import Column, OwnMart, Table, Type
from job_assets.storage.lake import Lake
from job_assets.storage.views import create_view, select_files, use_all_schemas
from job_assets.warehouse.own_sql import MARTS, description_in, one_query, own_files, problem, text_of

if TYPE_CHECKING:
    import duckdb

_KEY = re.compile(r"(?im)^--\s*key:?\s+(\w+(?:\s*,\s*\w+)*)\s*$")


@dataclass
class OwnMarts:
    tables: dict[str, Table] = field(default_factory=dict)  # each after those that it reads
    problems: dict[str, str] = field(default_factory=dict)

    def read_by(self, sql: str) -> list[Table]:
        names = sql_facts(sql).reads
        for name in self.problems.keys() & names - tables().keys():
            raise JobAssetsError(self.problems[name])
        return [table for name, table in self.tables.items() if name in names]


def own_marts(lake: Lake) -> OwnMarts:
    found, paths, texts = OwnMarts(), {}, {}
    for path in own_files(lake.home, MARTS):
        name = re.sub(r"[- ]", "_", path.stem.lower())
        try:
            if not re.fullmatch(r"[a-z]\w*", name, re.ASCII) or name in tables() or name in texts:
                raise JobAssetsError("Give it a name that no table has, of letters, digits and underscores.")
            paths[name], texts[name] = path, one_query(text_of(path))
        except JobAssetsError as error:
            found.problems[name] = problem(path, error)
    if texts:
        with lake.engine() as connection:
            use_all_schemas(connection)
            for name in _in_order(texts):
                try:
                    found.tables[name] = _declared(lake, connection, found, name, paths[name], texts[name])
                except JobAssetsError as error:
                    found.problems[name] = problem(paths[name], error)
    return found


def _in_order(texts: dict[str, str]) -> list[str]:
    """The marts of a circle come in any order, and then fail for lack of each other."""
    reads = {name: texts.keys() & sql_facts(text).reads for name, text in texts.items()}
    while True:
        try:
            return list(TopologicalSorter(reads).static_order())
        except CycleError as circle:
            reads |= {name: set() for name in circle.args[1]}


def _declared(
    lake: Lake, connection: "duckdb.DuckDBPyConnection", own: OwnMarts, name: str, path: Path, sql: str
) -> Table:
    reads = sql_facts(sql).reads
    if broken := sorted(own.problems.keys() & reads - tables().keys()):
        raise JobAssetsError(f"It reads {broken[0]}, which is broken.")
    parents = tuple(table for table in (tables() | own.tables).values() if table.name in reads)
    columns, is_private = described(lake, connection, sql, parents)
    key = tuple(re.findall(r"\w+", ",".join(_KEY.findall(sql))))
    if unknown := {*key} - {column.name for column in columns}:
        raise JobAssetsError(f"Its key names {min(unknown)}, which is none of its columns.")
    table = Table(
        name, description_in(sql), columns, OwnMart(path=path, sql=sql, parents=parents), key, private=is_private
    )
    _attach(lake, connection, [table], with_private=True)  # its name may be a word of SQL
    return table


def described(
    lake: Lake,
    connection: "duckdb.DuckDBPyConnection",
    sql: str,
    parents: Sequence[Table],
    parameters: dict[str, object] | None = None,
) -> tuple[tuple[Column, ...], bool]:
    """The query's columns, and whether it is private: it reads a private table, or needs a private column."""
    import duckdb

    def columns(with_private: bool) -> tuple[Column, ...] | str:
        _attach(lake, connection, parents, with_private)
        try:
            rows = connection.execute(f"DESCRIBE FROM ({sql}\n)", parameters).fetchall()
        except duckdb.Error as error:
            return str(error).partition("\n\nLINE")[0]
        return tuple(Column(name, Type.named(kind), "") for name, kind, *_ in rows)

    if isinstance(found := columns(with_private=True), str):
        raise JobAssetsError(found)
    has_private = any(table.public_columns != table.queryable_columns for table in parents)
    return found, any(table.private for table in parents) or (has_private and columns(with_private=False) != found)


def _attach(lake: Lake, connection: "duckdb.DuckDBPyConnection", wanted: Iterable[Table], with_private: bool) -> None:
    import duckdb

    for table in wanted:
        columns = table.queryable_columns if with_private else table.public_columns
        try:
            create_view(connection, table, select_files(lake, columns, None))
            connection.execute(f"FROM {table.qualified_name}")
        except duckdb.Error:
            raise JobAssetsError("Rename it, or its columns: a name is a word of SQL, or has a quote in it.") from None
