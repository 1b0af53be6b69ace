"""Which columns each column is made from, as sqlglot reads it from the table's SQL."""

from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from job_assets.core.code_facts import Facts, python_facts, remembered
from job_assets.core.model import parents_of
from job_assets.core.model.declaration import Derived, Table

if TYPE_CHECKING:
    from sqlglot import exp

_Schema = dict[str, list[str]]


def column_lineage(table: Table) -> dict[str, list[tuple[Table, str]]]:
    """Of the public columns. One that Python computes, or whose SQL sqlglot cannot follow, is left out."""
    parents = {parent.name: parent for parent in parents_of(table)}
    if not isinstance(table.build, Derived) or not parents:
        return {}
    schema = {name: parent.column_names for name, parent in parents.items()}
    columns = [column.name for column in table.public_columns]
    asked = msgspec.json.encode((table.sql, schema, columns, python_facts(Path(__file__)).digest))
    found: dict[str, list[tuple[Table, str]]] = {}
    for column, parent, origin in map(msgspec.json.decode, remembered(asked, _traced).reads):
        if parents[parent].column(origin) in parents[parent].public_columns:
            found.setdefault(column, []).append((parents[parent], origin))
    return found


def _traced(asked: bytes) -> Facts:
    import sqlglot
    from sqlglot import exp
    from sqlglot.lineage import lineage
    from sqlglot.optimizer.qualify import qualify

    sql, schema, columns, _ = msgspec.json.decode(asked, type=tuple[str, _Schema, list[str], str])
    try:
        query = sqlglot.parse_one(sql, "duckdb")
        for table in query.find_all(exp.Table):
            table.set("db", None)  # names are unique across schemas
        types: dict[str, object] = {name: dict.fromkeys(names, "UNKNOWN") for name, names in schema.items()}
        query = qualify(_spelled_out(query), schema=types, dialect="duckdb", validate_qualify_columns=False)
        _line_up_unions(query)
        traced = lineage(None, query, types, dialect="duckdb")
    except (sqlglot.errors.SqlglotError, RecursionError):
        return Facts("", ())
    edges = {
        (column, leaf.source.name, origin)
        for column in traced.keys() & columns
        for leaf in traced[column].walk()
        if isinstance(leaf.source, exp.Table)
        and (origin := leaf.name.rpartition(".")[2].strip('"')) in schema.get(leaf.source.name, ())
    }
    return Facts("", tuple(msgspec.json.encode(edge).decode() for edge in sorted(edges)))


def _spelled_out(query: "exp.Expr") -> "exp.Expr":
    """sqlglot takes `max(COLUMNS(['a', 'b']))` for one column."""
    from sqlglot import exp

    def spelled(projection: exp.Expr) -> list[exp.Expr]:
        columns = projection.find(exp.Columns)
        if not (columns and isinstance(columns.this, exp.Array)):
            return [projection]
        return [
            exp.alias_(projection.transform(lambda n, name=name: exp.column(name) if n == columns else n), name)
            for name in (literal.name for literal in columns.this.expressions)
        ]

    for select in reversed(list(query.find_all(exp.Select))):
        select.set("expressions", [each for projection in select.expressions for each in spelled(projection)])
    return query


def _line_up_unions(query: "exp.Expr") -> None:
    """It follows a UNION BY NAME by position."""
    from sqlglot import exp

    for union in (union for union in query.find_all(exp.Union) if union.args.get("by_name")):
        selects = [select for select in union.flatten() if isinstance(select, exp.Select)]
        names = dict.fromkeys(name for select in selects for name in select.named_selects)
        for select in selects:
            own = dict(zip(select.named_selects, select.expressions, strict=False))
            select.set("expressions", [own.get(name) or exp.alias_(exp.null(), name) for name in names])
