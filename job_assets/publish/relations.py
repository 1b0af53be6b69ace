"""The model's tables and views as PostgreSQL defines them."""

from collections.abc import Iterable

import msgspec

from job_assets.model import inputs_of, tables
from job_assets.model.declaration import Table, Type, View
from job_assets.publish.names import READER_ROLE, identifier, identifiers, server_name, server_schema
from job_assets.publish.translation import for_postgres, view_query
from job_assets.sql_files import quoted

SERVER_TYPES = {
    Type.TEXT: "text",
    Type.INTEGER: "bigint",
    Type.FLOAT: "double precision",
    Type.MONEY: "numeric(18,2)",
    Type.BOOLEAN: "boolean",
    Type.DATE: "date",
    Type.TIMESTAMP: "timestamp",
}
_LONGEST_NAME = 63


class Relation(msgspec.Struct, frozen=True):
    """Kept in the database too, where it tells a later release what there is to migrate."""

    schema: str
    name: str
    description: str
    columns: dict[str, str]  # the type of each
    comments: dict[str, str]
    key: tuple[str, ...]
    references: dict[str, tuple[str, str]]  # for a column: the parent's `sql_name` and column
    query: str | None  # of a view
    is_private: bool

    @property
    def sql_name(self) -> str:
        return f"{identifier(self.schema)}.{identifier(self.name)}"

    @property
    def kind(self) -> str:
        return "VIEW" if self.query else "TABLE"

    @property
    def primary_key_name(self) -> str:
        return self._part_name("pkey")

    def foreign_key_name(self, column: str) -> str:
        return self._part_name(f"{column}_fkey")

    def index_name(self, column: str) -> str:
        return self._part_name(f"{column}_idx")

    def _part_name(self, suffix: str) -> str:
        return f"{self.name[: _LONGEST_NAME - len(suffix) - 1]}_{suffix}"

    def create(self) -> str:
        if self.query:
            return f"CREATE OR REPLACE VIEW {self.sql_name} AS\n{self.query}"
        columns = ",\n".join(f"    {identifier(name)} {sql_type}" for name, sql_type in self.columns.items())
        return f"CREATE TABLE {self.sql_name} (\n{columns}\n)"

    def indexes(self) -> dict[str, str]:
        """Statements by the name of what they make: the primary key, and an index for each foreign key."""
        statements = {}
        if self.key:
            constraint = f"CONSTRAINT {identifier(self.primary_key_name)} PRIMARY KEY ({identifiers(self.key)})"
            statements[self.primary_key_name] = f"ALTER TABLE {self.sql_name} ADD {constraint}"
        for column in self.references:
            if column not in self.key[:1]:
                name = self.index_name(column)
                statements[name] = f"CREATE INDEX {identifier(name)} ON {self.sql_name} ({identifier(column)})"
        return statements

    def foreign_key(self, column: str) -> str:
        parent, parent_column = self.references[column]
        return (
            f"ALTER TABLE {self.sql_name} ADD CONSTRAINT {identifier(self.foreign_key_name(column))}\n"
            f"    FOREIGN KEY ({identifier(column)}) REFERENCES {parent} ({identifier(parent_column)})"
            " DEFERRABLE INITIALLY DEFERRED"
        )

    def describe(self) -> list[str]:
        return comments_on(self.kind, self.sql_name, self.description, self.comments)

    def grant_to_readers(self) -> list[str]:
        privileges = (
            () if self.is_private else (f"USAGE ON SCHEMA {identifier(self.schema)}", f"SELECT ON {self.sql_name}")
        )
        return [f"GRANT {privilege} TO {READER_ROLE}" for privilege in privileges]


def comments_on(kind: str, name: str, description: str, comments: dict[str, str]) -> list[str]:
    texts = {f"{kind} {name}": description, **{f"COLUMN {name}.{identifier(c)}": text for c, text in comments.items()}}
    return [f"COMMENT ON {what} IS {quoted(text)}" for what, text in texts.items()]


def is_private(table: Table) -> bool:
    """A view runs with its owner's rights, so it would show what it reads."""
    return table.private or (isinstance(table.build, View) and any(map(is_private, inputs_of(table))))


def references_of(table: Table) -> dict[str, tuple[Table, str]]:
    """Those that a server can hold as foreign keys: from a table to the whole key of another."""
    named = {c.name: c.references.split(".") for c in table.public_columns if c.references}
    found = {name: (tables()[parent], column) for name, (parent, column) in named.items()}
    return {
        name: (parent, column)
        for name, (parent, column) in found.items()
        if parent.key == (column,) and not isinstance(table.build, View) and not isinstance(parent.build, View)
    }


def relation_of(table: Table) -> Relation:
    is_view = isinstance(table.build, View)
    columns = {column.name: SERVER_TYPES[column.type] for column in table.public_columns}
    references = {name: (server_name(parent), column) for name, (parent, column) in references_of(table).items()}
    key = () if is_view else table.key
    # Keys are identifiers, not prose: comparing their bytes is several times faster than following a locale.
    columns |= {name: 'text COLLATE "C"' for name in (*key, *references) if columns[name] == "text"}
    return Relation(
        schema=server_schema(table),
        name=table.name,
        description=table.description,
        columns=columns,
        comments={column.name: column.description for column in table.public_columns},
        key=key,
        references=references,
        query=_view_definition(table, columns) if is_view else None,
        is_private=is_private(table),
    )


def _view_definition(view: Table, columns: dict[str, str]) -> str:
    collations = {"text": ' COLLATE "default"'}
    values = ",\n".join(
        f"  CAST({identifier(name)} AS {sql_type}){collations.get(sql_type, '')} AS {identifier(name)}"
        for name, sql_type in columns.items()
    )
    return f"SELECT\n{values}\nFROM (\n{for_postgres(view_query(view))}\n) AS {identifier(view.name)}"


def create_schemas(schemas: Iterable[str]) -> list[str]:
    return [f"CREATE SCHEMA IF NOT EXISTS {identifier(name)}" for name in sorted(set(schemas) - {"public"})]


def schema_statements() -> list[str]:
    """What the first publish to an empty database makes."""
    relations = [relation_of(table) for table in tables().values()]
    return [
        f"CREATE ROLE {READER_ROLE} NOLOGIN",
        *create_schemas(relation.schema for relation in relations),
        *(s for r in relations for s in (r.create(), *r.indexes().values(), *r.describe(), *r.grant_to_readers())),
        *(relation.foreign_key(column) for relation in relations for column in relation.references),
    ]
