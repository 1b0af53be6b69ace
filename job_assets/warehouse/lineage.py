"""Which columns each column is made from, as sqlglot reads it from the table's SQL."""

import msgspec

from job_assets.core.code_facts import Facts, remembered
from job_assets.core.model import inputs_of
from job_assets.core.model.declaration import Derived, Table

_Schema = dict[str, list[str]]


def column_lineage(table: Table) -> dict[str, list[tuple[Table, str]]]:
    """Of the public columns. One that Python computes, or whose SQL sqlglot cannot follow, is left out."""
    parents = {parent.name: parent for parent in inputs_of(table)}
    if not isinstance(table.build, Derived) or not parents:
        return {}
    schema = {name: parent.column_names for name, parent in parents.items()}
    asked = msgspec.json.encode((table.sql, schema, [column.name for column in table.public_columns]))
    found: dict[str, list[tuple[Table, str]]] = {}
    for column, parent, origin in map(msgspec.json.decode, remembered(asked, _traced).reads):
        if parents[parent].column(origin) in parents[parent].public_columns:
            found.setdefault(column, []).append((parents[parent], origin))
    return found


def _traced(asked: bytes) -> Facts:
    import sqlglot
    from sqlglot import exp
    from sqlglot.lineage import lineage

    sql, schema, columns = msgspec.json.decode(asked, type=tuple[str, _Schema, list[str]])
    try:
        query = sqlglot.parse_one(sql, "duckdb")
        for table in query.find_all(exp.Table):
            table.set("db", None)  # names are unique across schemas
        types = {name: dict.fromkeys(names, "UNKNOWN") for name, names in schema.items()}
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
