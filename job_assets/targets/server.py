"""Connections to PostgreSQL and Redshift. No message or name made here holds a password."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

import psycopg2
import psycopg2.extensions
import sqlalchemy as sa
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.postgresql.psycopg2 import PGDialect_psycopg2

from job_assets.core.errors import JobAssetsError
from job_assets.core.logins import HOW_TO_ESCAPE, has_clear_login
from job_assets.targets.names import identifier

_SCHEME = re.compile(r"(postgres(?:ql)?|redshift)(?:\+\w+)?://")
_SECRETS = ("password", "sslpassword")
_REDSHIFT_PORT = "5439"
_DEFAULTS = {"connect_timeout": "10", "application_name": "job-assets", "keepalives_idle": "60"}
_COPY_CHUNK = 1 << 20


class Unreachable(JobAssetsError):
    """The server could not be reached, or went away. Trying again may help."""


@dataclass(frozen=True)
class Address:
    """libpq's connection parameters."""

    scheme: str
    parameters: dict[str, str]
    secrets: dict[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def parse(cls, url: str) -> "Address":
        scheme = _SCHEME.match(url)
        try:
            found = psycopg2.extensions.parse_dsn(f"postgresql://{url[scheme.end() :]}") if scheme else None
        except (psycopg2.Error, ValueError):
            found = None  # libpq's message quotes the URL
        if not (scheme and has_clear_login(url)) or found is None:
            raise JobAssetsError(
                "That is not a database URL. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, or redshift://…, "
                f"{HOW_TO_ESCAPE}."
            )
        secrets = {name: found.pop(name) for name in _SECRETS if name in found}
        if scheme[1] == "redshift":
            return cls("redshift", {"port": _REDSHIFT_PORT, "sslmode": "require", **found}, secrets)
        return cls("postgresql", found, secrets)

    def __str__(self) -> str:
        host, port = self.parameters.get("host", ""), self.parameters.get("port", "5432")
        database = self.parameters.get("dbname", self.parameters.get("user", ""))
        return f"{self.scheme}://{quote(host, safe='')}:{port}/{quote(database, safe='')}"


class Session:
    """Statements run in one transaction until `commit`. Closing the session rolls back."""

    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection

    def execute(self, statement: str, parameters: Sequence[Any] = ()) -> sa.CursorResult[Any]:
        """Parameters are written %s. Without any, a % is just that."""
        return self.connection.exec_driver_sql(statement, tuple(parameters), {"no_parameters": not parameters})

    def run(self, statement: str, parameters: Sequence[Any] = ()) -> int:
        """Returns the number of rows that it changed."""
        return self.execute(statement, parameters).rowcount

    def run_all(self, statements: Iterable[str]) -> None:
        for statement in statements:
            self.run(statement)

    def rows(self, query: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        return [*map(tuple, self.execute(query, parameters))]

    def value(self, query: str, parameters: Sequence[Any] = ()) -> Any:
        return self.rows(query, parameters)[0][0]

    def existing_names(self) -> set[str]:
        """Of all tables, views and the like, quoted. The catalog lists them to any user, in Redshift too."""
        rows = self.rows("SELECT nspname, relname FROM pg_class JOIN pg_namespace AS n ON n.oid = relnamespace")
        return {f"{identifier(schema)}.{identifier(name)}" for schema, name in rows}

    def has(self, plain_name: str) -> bool:
        return ".".join(map(identifier, plain_name.split("."))) in self.existing_names()

    def copy(self, target: str, data: bytes) -> None:
        cursor = self.connection.connection.cursor()
        cursor.copy_expert(f"COPY {target} FROM STDIN (FORMAT binary)", io.BytesIO(data), _COPY_CHUNK)

    def commit(self) -> None:
        self.connection.commit()


class RedshiftDialect(PGDialect_psycopg2):
    supports_statement_cache = True

    def _set_backslash_escapes(self, connection: sa.Connection) -> None:
        """SQLAlchemy's hook for Redshift, which fails when it is asked for standard_conforming_strings."""
        self._backslash_escapes = True


registry.register("job_assets_redshift", __name__, RedshiftDialect.__name__)


@contextmanager
def connected(address: Address, remedy: str = "") -> Iterator[Session]:
    """`remedy` ends the message of any failure after connecting."""
    engine = sa.create_engine(
        "job_assets_redshift://" if address.scheme == "redshift" else "postgresql+psycopg2://",
        connect_args={**_DEFAULTS, **address.parameters, **address.secrets, "client_encoding": "UTF8"},
        poolclass=sa.NullPool,
        use_native_hstore=False,
    )
    # The driver's errors say which failure it was, and unlike SQLAlchemy's they quote no statement.
    sa.event.listen(engine, "handle_error", lambda context: context.original_exception, retval=True)
    try:
        connection = engine.connect()
    except psycopg2.Error as error:
        raise Unreachable(
            f"Cannot connect to {address}: {_cause(error)}. Check the URL, and that the server is running."
        ) from None
    with connection:
        driver: Any = connection.connection.driver_connection
        try:
            yield Session(connection)
        except psycopg2.Error as error:
            kind = Unreachable if driver.closed else JobAssetsError
            connection.invalidate()
            raise kind(f"{address} failed: {_cause(error)}. {remedy}".strip()) from None


def _cause(error: psycopg2.Error) -> str:
    """Without the server's detail and context, which quote rows that may be private."""
    return (error.diag.message_primary or str(error)).strip().partition("\n")[0].rstrip(".")
