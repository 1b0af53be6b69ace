"""Carries the project's SQL from DuckDB to other engines, keeping its meaning where sqlglot keeps only the syntax."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from typing import Any, TypeVar

import sqlglot
from sqlglot import exp
from sqlglot.optimizer.annotate_types import annotate_types
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import traverse_scope
from sqlglot.schema import MappingSchema

from job_assets.core.model import tables
from job_assets.core.model.declaration import Table, Type
from job_assets.targets.names import server_name
from job_assets.warehouse.reports import Report

E = TypeVar("E", bound=exp.Expr)

_PARAMETER_TYPES = {
    **dict.fromkeys(("integer", "fiscal_year", "price_year"), "BIGINT"),
    **dict.fromkeys(("date", "first_day", "last_day"), "DATE"),
    "number": "DOUBLE",
    "boolean": "BOOLEAN",
}


def report_query(report: Report, arguments: Mapping[str, Any]) -> exp.Expr:
    """With the arguments as literals, since engines differ in where they take a parameter and how they type a null."""
    types = {parameter.name: _PARAMETER_TYPES.get(parameter.type, "TEXT") for parameter in report.parameters}
    query = sqlglot.parse_one(report.sql_for(arguments), "duckdb")
    _rewrite(query, exp.Placeholder, lambda node: _literal(arguments[node.name], types[node.name]))
    return _portable(query)


def view_query(view: Table) -> exp.Expr:
    return _portable(sqlglot.parse_one(view.sql, "duckdb"))


def for_postgres(query: exp.Expr, unicode_collation: str = "default") -> str:
    """Text compares by its bytes, as in DuckDB, whatever the database's locale. Case follows `unicode_collation`."""
    query = query.copy()
    for node, used in _model_tables(query):
        table = tables()[node.name]
        columns = [
            _collated(exp.column(c.name, quoted=True), "C").as_(c.name, quoted=True)
            if c.type is Type.TEXT
            else exp.column(c.name, quoted=True)
            for c in table.public_columns
            if c.name in used
        ]
        rows = exp.select(*(columns or [exp.true()])).from_(exp.to_table(server_name(table), dialect="postgres"))
        node.replace(exp.Subquery(this=rows, alias=node.args["alias"]))

    def cased(node: exp.Lower | exp.Upper) -> exp.Expr:
        return exp.paren(_collated(type(node)(this=_collated(node.this, unicode_collation)), "C"))

    _rewrite(query, exp.Lower, cased)
    _rewrite(query, exp.Upper, cased)
    return _written(query, "postgres")


def for_redshift(query: exp.Expr) -> str:
    query = query.copy()
    for node, _ in _model_tables(query):
        named = exp.to_table(server_name(tables()[node.name]), dialect="redshift")
        node.set("db", named.args["db"])
    return _written(query, "redshift")


def for_spark(query: exp.Expr) -> str:
    return _written(query, "spark")


def tables_in(query: exp.Expr) -> list[Table]:
    return [tables()[name] for name in sorted({node.name for node, _ in _model_tables(query)})]


def _written(query: exp.Expr, dialect: str) -> str:
    return query.sql(dialect, pretty=True, comments=False, unsupported_level=sqlglot.ErrorLevel.RAISE)


def _model_tables(query: exp.Expr) -> list[tuple[exp.Table, set[str]]]:
    """Each mention of a table, as opposed to a CTE of the same name, and the columns that may be read from it."""
    sources = (source for scope in traverse_scope(query) for source in scope.sources.values())
    mentions = {id(source): source for source in sources if isinstance(source, exp.Table) and source.name in tables()}
    columns = list(query.find_all(exp.Column))
    return [(node, {c.name for c in columns if c.table in (node.alias, "")}) for node in mentions.values()]


def _schema_of(query: exp.Expr) -> MappingSchema:
    named = {node.name for node in query.find_all(exp.Table)} & tables().keys()
    columns = {name: {c.name: c.type.value for c in tables()[name].public_columns} for name in named}
    return MappingSchema(dict(columns), dialect="duckdb")


def _portable(query: exp.Expr) -> exp.Expr:
    for table in query.find_all(exp.Table):
        table.set("db", None)
    schema = _schema_of(query)
    query = qualify(query, dialect="duckdb", schema=schema)
    for select in query.find_all(exp.Select):
        _spell_out_grouping(select)
    # In DuckDB a quotient and a mean are doubles. Elsewhere they may be whole or decimal, and are rounded early.
    _rewrite(query, exp.Div, lambda node: _quotient(node.this, node.expression))
    for mean in query.find_all(exp.Avg):
        mean.set("this", exp.cast(mean.this, "DOUBLE"))
    _rewrite(query, exp.ILike, _like_in_lower_case)
    # All these engines read 1.5 as a decimal. sqlglot would take it for a double.
    for literal in query.find_all(exp.Literal):
        if literal.is_number and re.fullmatch(r"\d*\.\d*", literal.name):
            literal.type = exp.DataType.build("DECIMAL")
    annotate_types(query, schema=schema, dialect="duckdb", overwrite_types=False)
    _rewrite(query, exp.Round, _rounded)
    return query


def _rewrite(query: exp.Expr, kind: type[E], rule: Callable[[E], exp.Expr]) -> None:
    """Innermost first, so that a rule may copy what it wraps."""
    for node in reversed(list(query.find_all(kind))):
        node.replace(rule(node))


def _literal(value: Any, sql_type: str) -> exp.Expr:
    if isinstance(value, int):  # bare, since Spark's LIMIT takes no BIGINT
        return exp.paren(exp.convert(value)) if value < 0 else exp.convert(value)
    return exp.cast(exp.convert(str(value) if isinstance(value, date | float) else value), sql_type)


def _collated(text: exp.Expr, collation: str) -> exp.Expr:
    operand = text if isinstance(text, exp.Column) else exp.paren(text)
    return exp.Collate(this=operand, expression=exp.to_identifier(collation, quoted=True))


def _spell_out_grouping(select: exp.Select) -> None:
    group = select.args.get("group")
    if group and group.args.get("all"):
        values = (selected.unalias() for selected in select.selects)
        keys = [value.copy() for value in values if value.find(exp.Column) and not value.find(exp.AggFunc, exp.Window)]
        select.set("group", exp.Group(expressions=keys) if keys else None)


def _quotient(dividend: exp.Expr, divisor: exp.Expr) -> exp.Expr:
    # Dividing by zero is an error in the other engines.
    safe_divisor = exp.Nullif(this=divisor, expression=exp.convert(0))
    return exp.Div(this=exp.cast(dividend, "DOUBLE"), expression=safe_divisor, typed=True)


def _like_in_lower_case(node: exp.ILike) -> exp.Expr:
    return exp.Like(**{**node.args, "this": exp.Lower(this=node.this), "expression": exp.Lower(this=node.expression)})


def _rounded(node: exp.Round) -> exp.Expr:
    """DuckDB scales a double and takes halves away from zero. PostgreSQL takes them to even, and Spark rounds text."""
    if node.this.is_type(exp.DataType.Type.DECIMAL, *exp.DataType.INTEGER_TYPES):
        return node
    value = exp.cast(node.this, "DOUBLE")
    digits = node.args.get("decimals") or exp.convert(0)
    scale = exp.cast(exp.convert(10 ** int(digits.sql())), "DOUBLE")
    whole = exp.Floor(this=exp.Abs(this=value.copy()) * scale.copy() + 0.5)
    return exp.paren(exp.Div(this=exp.Sign(this=value) * whole, expression=scale, typed=True))
