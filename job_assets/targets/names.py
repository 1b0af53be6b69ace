"""What the model's tables are called on a server."""

from collections.abc import Iterable

from job_assets.core.model.declaration import Table

READER_ROLE = "job_assets_reader"
# Holds what the publisher records about its own work.
LEDGER_SCHEMA = "job_assets"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def identifiers(names: Iterable[str]) -> str:
    return ", ".join(map(identifier, names))


def server_schema(table: Table) -> str:
    return "public" if table.schema == "main" else table.schema


def server_name(table: Table) -> str:
    return f"{identifier(server_schema(table))}.{identifier(table.name)}"
