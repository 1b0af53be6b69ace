"""The model's tables and views as Redshift defines them. Distribution, sorting and compression are left automatic."""

import sqlalchemy as sa

from job_assets.core.model import parents_of, tables
from job_assets.core.model.declaration import Column, Table, Type, View
from job_assets.core.versions import fingerprint
from job_assets.targets.names import LEDGER_SCHEMA, READER_ROLE, identifier, server_name, server_schema
from job_assets.targets.server_tables import ServerTable, create_schemas, is_key, is_private, references_of
from job_assets.targets.translation import for_redshift, view_query

LONGEST_TEXT_BYTES = 65_535
LONGEST_KEY_BYTES = 1_024
_LONGEST_CHOICE_BYTES = 64

LEDGER = f"{LEDGER_SCHEMA}.redshift_relations"
CREATE_LEDGER = (
    f"CREATE SCHEMA IF NOT EXISTS {LEDGER_SCHEMA}",
    f"""CREATE TABLE {LEDGER} (
    name varchar(512) NOT NULL,
    is_view boolean NOT NULL,
    definition varchar(64) NOT NULL,
    contents varchar(64) NOT NULL,
    lake_id varchar(64) NOT NULL,
    format_version integer NOT NULL
)""",
)
CREATE_READERS = f"CREATE GROUP {READER_ROLE}"


def longest_bytes(table: Table, column: Column) -> int:
    """VARCHAR counts bytes. Narrow ones save memory in joins and groups."""
    if column.choices:
        return max(_LONGEST_CHOICE_BYTES, *(len(choice.encode()) for choice in column.choices))
    return LONGEST_KEY_BYTES if is_key(table, column) else LONGEST_TEXT_BYTES


class Definition:
    def __init__(self, table: Table) -> None:
        self.table, self.is_view = table, isinstance(table.build, View)
        self.declared = ServerTable(table, lambda table, column: sa.String(longest_bytes(table, column)))

    @property
    def version(self) -> str:
        return fingerprint(self.create(), self.foreign_keys(), is_private(self.table))

    @property
    def depends_on(self) -> set[str]:
        """Those that cannot be dropped while this stands."""
        parents = parents_of(self.table) if self.is_view else [p for p, _ in references_of(self.table).values()]
        return {*map(server_name, parents)}

    def create(self) -> str:
        table, types = self.table, self.declared.type_names()
        if not self.is_view:
            # Redshift's planner trusts keys without enforcing them.
            return self.declared.create(with_key=True)
        names = {column: identifier(column.name) for column in table.public_columns}
        values = (n if c.type is Type.TEXT else f"CAST({n} AS {types[c.name]}) AS {n}" for c, n in names.items())
        rows = f"(\n{for_redshift(view_query(table))}\n) AS {identifier(table.name)}"
        return f"CREATE VIEW {server_name(table)} AS\nSELECT {', '.join(values)}\nFROM {rows}"

    def foreign_keys(self) -> list[str]:
        return [*map(self.declared.foreign_key, references_of(self.table))]

    def grant_to_readers(self) -> list[str]:
        privileges = (
            f"USAGE ON SCHEMA {identifier(server_schema(self.table))}",
            f"SELECT ON {server_name(self.table)}",
        )
        return [] if is_private(self.table) else [f"GRANT {each} TO GROUP {READER_ROLE}" for each in privileges]


def creation(definitions: list[Definition]) -> list[str]:
    return [
        *(statement for each in definitions for statement in (each.create(), *each.declared.comments())),
        *(statement for each in definitions for statement in each.foreign_keys()),
    ]


def schema_statements() -> list[str]:
    """What the first publish to an empty database makes."""
    definitions = [*map(Definition, tables().values())]
    return [
        CREATE_READERS,
        *CREATE_LEDGER,
        *create_schemas(map(server_schema, tables().values())),
        *creation(definitions),
        *dict.fromkeys(statement for each in definitions for statement in each.grant_to_readers()),
    ]
