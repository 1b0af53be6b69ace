"""The model's tables as SQLAlchemy's, from which the DDL of PostgreSQL and of Redshift is compiled."""

from collections.abc import Callable, Iterable
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql.base import PGDialect
from sqlalchemy.schema import AddConstraint, CreateIndex, CreateSchema, CreateTable, ExecutableDDLElement

from job_assets.core.model import parents_of, tables
from job_assets.core.model.declaration import Column, Table, Type, View
from job_assets.core.sql_files import quoted
from job_assets.targets.names import identifier, server_name, server_schema

_TYPES: dict[Type, sa.types.TypeEngine[Any]] = {
    Type.INTEGER: sa.BigInteger(),
    Type.FLOAT: sa.Double(),
    Type.MONEY: sa.Numeric(18, 2),
    Type.BOOLEAN: sa.Boolean(),
    Type.DATE: sa.Date(),
    Type.TIMESTAMP: sa.DateTime(),
}
_DIALECT = PGDialect()  # type: ignore[no-untyped-call]
_LONGEST_NAME = 63


def is_private(table: Table) -> bool:
    """A view runs with its owner's rights, so it would show what it reads."""
    return table.private or (isinstance(table.build, View) and any(map(is_private, parents_of(table))))


def is_key(table: Table, column: Column) -> bool:
    return not isinstance(table.build, View) and (column.name in table.key or column.references is not None)


def references_of(table: Table) -> dict[str, tuple[Table, str]]:
    """Those that a server can hold as foreign keys: from a table to the whole key of another."""
    named = {c.name: c.references.split(".") for c in table.public_columns if c.references}
    found = {name: (tables()[parent], column) for name, (parent, column) in named.items()}
    return {
        name: (parent, column)
        for name, (parent, column) in found.items()
        if parent.key == (column,) and not isinstance(table.build, View) and not isinstance(parent.build, View)
    }


def part_name(table_name: str, *suffixes: str) -> str:
    """Of a constraint or an index, as PostgreSQL would name it."""
    suffix = "_".join(suffixes)
    return f"{table_name[: _LONGEST_NAME - len(suffix) - 1]}_{suffix}"


class ServerTable:
    """Keys are statements of their own, so that a table can be filled before they are built."""

    def __init__(self, table: Table, text_type: Callable[[Table, Column], sa.String]) -> None:
        self.table = table
        self.types = {c.name: _TYPES.get(c.type) or text_type(table, c) for c in table.public_columns}

    def type_names(self) -> dict[str, str]:
        return {name: sql_type.compile(_DIALECT) for name, sql_type in self.types.items()}

    def create(self, with_key: bool) -> str:
        return _compiled(CreateTable(self._declared(*([self._key()] if with_key and self.table.key else []))))

    def primary_key(self) -> str:
        self._declared(key := self._key())
        return _compiled(AddConstraint(key))

    def index(self, column: str) -> str:
        self._declared(index := sa.Index(part_name(self.table.name, column, "idx"), column))
        return _compiled(CreateIndex(index))

    def foreign_key(self, column: str, **options: Any) -> str:
        parent, parent_column = references_of(self.table)[column]
        target = _table(parent, sa.Column(parent_column, self.types[column], quote=True)).c[parent_column]
        name = part_name(self.table.name, column, "fkey")
        self._declared(key := sa.ForeignKeyConstraint([column], [target], name, **options))
        return _compiled(AddConstraint(key))

    def comments(self) -> list[str]:
        name, kind = server_name(self.table), "VIEW" if isinstance(self.table.build, View) else "TABLE"
        columns = {f"COLUMN {name}.{identifier(c.name)}": c.description for c in self.table.public_columns}
        texts = {f"{kind} {name}": self.table.description, **columns}
        return [f"COMMENT ON {what} IS {quoted(text)}" for what, text in texts.items()]

    def _key(self) -> sa.PrimaryKeyConstraint:
        return sa.PrimaryKeyConstraint(*self.table.key, name=part_name(self.table.name, "pkey"))

    def _declared(self, *parts: sa.schema.SchemaItem) -> sa.Table:
        # Redshift reserves words that PostgreSQL does not, `tag` among them.
        columns = (sa.Column(name, sql_type, quote=True, autoincrement=False) for name, sql_type in self.types.items())
        return _table(self.table, *columns, *parts)


def create_schemas(schemas: Iterable[str]) -> list[str]:
    return [_compiled(CreateSchema(name, if_not_exists=True)) for name in sorted(set(schemas) - {"public"})]


def _table(table: Table, *parts: sa.schema.SchemaItem) -> sa.Table:
    return sa.Table(table.name, sa.MetaData(), *parts, schema=server_schema(table), quote=True, quote_schema=True)


def _compiled(statement: ExecutableDDLElement) -> str:
    return str(statement.compile(dialect=_DIALECT)).strip().replace(" \n", "\n").expandtabs(4)
