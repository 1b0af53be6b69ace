"""The model's tables and views as PostgreSQL defines them."""

import msgspec
import sqlalchemy as sa

from job_assets.core.model import tables
from job_assets.core.model.declaration import Column, Table, Type, View
from job_assets.targets.names import READER_ROLE, identifier, server_name, server_schema
from job_assets.targets.server_tables import ServerTable, create_schemas, is_key, is_private, part_name, references_of
from job_assets.targets.translation import for_postgres, view_query


class Relation(msgspec.Struct, frozen=True):
    """Kept in the database too, where it tells a later release what there is to migrate."""

    schema: str
    name: str
    is_view: bool
    is_private: bool
    columns: dict[str, str]  # the type of each
    key: tuple[str, ...]
    references: dict[str, tuple[str, str]]  # for a column: the parent's `sql_name` and column
    # The statements that make it.
    create: str
    indexes: dict[str, str]  # by their names: the primary key, and one for each foreign key
    foreign_keys: dict[str, str]  # by their columns
    comments: list[str]

    @property
    def sql_name(self) -> str:
        return f"{identifier(self.schema)}.{identifier(self.name)}"

    @property
    def primary_key_name(self) -> str:
        return part_name(self.name, "pkey")

    def foreign_key_name(self, column: str) -> str:
        return part_name(self.name, column, "fkey")

    def grant_to_readers(self) -> list[str]:
        privileges = (f"USAGE ON SCHEMA {identifier(self.schema)}", f"SELECT ON {self.sql_name}")
        return [] if self.is_private else [f"GRANT {privilege} TO {READER_ROLE}" for privilege in privileges]


def _text_type(table: Table, column: Column) -> sa.Text:
    # Keys are identifiers, not prose: comparing their bytes is faster than following a locale.
    return sa.Text(collation="C" if is_key(table, column) else None)


def relation_of(table: Table) -> Relation:
    declared, is_view = ServerTable(table, _text_type), isinstance(table.build, View)
    references = {name: (server_name(parent), column) for name, (parent, column) in references_of(table).items()}
    key = () if is_view else table.key
    indexes = {part_name(table.name, "pkey"): declared.primary_key()} if key else {}
    indexes |= {part_name(table.name, name, "idx"): declared.index(name) for name in references if name not in key[:1]}
    return Relation(
        schema=server_schema(table),
        name=table.name,
        is_view=is_view,
        is_private=is_private(table),
        columns=declared.type_names(),
        key=key,
        references=references,
        create=_create_view(table, declared.type_names()) if is_view else declared.create(with_key=False),
        indexes=indexes,
        foreign_keys={name: declared.foreign_key(name, deferrable=True, initially="DEFERRED") for name in references},
        comments=declared.comments(),
    )


def _create_view(view: Table, types: dict[str, str]) -> str:
    collations = {Type.TEXT: ' COLLATE "default"'}
    values = ",\n".join(
        f"  CAST({identifier(c.name)} AS {types[c.name]}){collations.get(c.type, '')} AS {identifier(c.name)}"
        for c in view.public_columns
    )
    rows = f"(\n{for_postgres(view_query(view))}\n) AS {identifier(view.name)}"
    return f"CREATE OR REPLACE VIEW {server_name(view)} AS\nSELECT\n{values}\nFROM {rows}"


def schema_statements() -> list[str]:
    """What the first publish to an empty database makes."""
    relations = [relation_of(table) for table in tables().values()]
    return [
        f"CREATE ROLE {READER_ROLE} NOLOGIN",
        *create_schemas(relation.schema for relation in relations),
        *(s for r in relations for s in (r.create, *r.indexes.values(), *r.comments, *r.grant_to_readers())),
        *(statement for relation in relations for statement in relation.foreign_keys.values()),
    ]
