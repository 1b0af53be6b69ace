"""What a PostgreSQL database records of the publishes to it. It changes in the same transaction as the rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from importlib.metadata import version

import msgspec

from job_assets.core.versions import fingerprint
from job_assets.storage.parquet import DataFile
from job_assets.targets.names import LEDGER_SCHEMA
from job_assets.targets.refusals import FORMAT_VERSION, refuse_newer_format
from job_assets.targets.relations import Relation
from job_assets.targets.server import Session

PUBLICATION, RELATIONS, DIGESTS = (f"{LEDGER_SCHEMA}.{name}" for name in ("publication", "relations", "digests"))

CREATE = (
    f"CREATE SCHEMA IF NOT EXISTS {LEDGER_SCHEMA}",
    f"""CREATE TABLE {PUBLICATION} (
    format_version integer NOT NULL,
    schema_version text NOT NULL,
    release text NOT NULL,
    lake_id text NOT NULL,
    star_committed_at timestamp,
    published_at timestamp NOT NULL
)""",
    # A regclass follows the very table that was created, also through a dump, and no later one of its name.
    f"CREATE TABLE {RELATIONS} (name text PRIMARY KEY, relation regclass NOT NULL, definition json NOT NULL)",
    f"""CREATE TABLE {DIGESTS} (
    relation text NOT NULL,
    file text NOT NULL,
    file_rows bigint NOT NULL,
    part integer NOT NULL,
    digest bytea NOT NULL,
    PRIMARY KEY (relation, file, file_rows, part)
)""",
    f"ALTER TABLE {DIGESTS} ALTER digest SET STORAGE EXTERNAL",
)


class Publication(msgspec.Struct):
    format_version: int
    schema_version: str
    lake_id: str
    star_committed_at: datetime | None


def read_publication(session: Session) -> Publication | None:
    if not session.has(PUBLICATION):
        return None
    (row,) = session.rows(f"SELECT to_json(p)::text FROM {PUBLICATION} AS p")[0]
    refuse_newer_format(msgspec.json.decode(row)["format_version"])
    return msgspec.json.decode(row, type=Publication)


def write_publication(
    session: Session, relations: Iterable[Relation], lake_id: str, star_committed_at: datetime | None
) -> None:
    values = [FORMAT_VERSION, fingerprint(*relations), version("job-assets"), lake_id, star_committed_at]
    session.run(f"DELETE FROM {PUBLICATION}")
    session.run(f"INSERT INTO {PUBLICATION} VALUES (%s, %s, %s, %s, %s, clock_timestamp() AT TIME ZONE 'UTC')", values)


def read_relations(session: Session) -> dict[str, Relation]:
    """Those that were created by a publish, and are still there under their names."""
    rows = session.rows(f"SELECT name, definition::text FROM {RELATIONS} WHERE relation = to_regclass(name)")
    return {name: msgspec.json.decode(definition, type=Relation) for name, definition in rows}


def write_relations(session: Session, relations: Iterable[Relation]) -> None:
    session.run(f"DELETE FROM {RELATIONS}")
    for relation in relations:
        values = [relation.sql_name, relation.sql_name, msgspec.json.encode(relation).decode()]
        session.run(f"INSERT INTO {RELATIONS} VALUES (%s, %s, %s)", values)
    session.run(f"DELETE FROM {DIGESTS} WHERE relation NOT IN (SELECT name FROM {RELATIONS})")


def read_files(session: Session) -> dict[str, set[DataFile]]:
    """For each table, the lake's files whose rows it holds."""
    files = defaultdict(set)
    for relation, key, rows in session.rows(f"SELECT DISTINCT relation, file, file_rows FROM {DIGESTS}"):
        files[relation].add(DataFile(key, rows))
    return files


def add_digest(session: Session, relation: Relation, file: DataFile, part: int, digest: bytes) -> None:
    values = [relation.sql_name, file.key, file.rows, part, digest]
    session.run(f"INSERT INTO {DIGESTS} VALUES (%s, %s, %s, %s, %s)", values)


def take_digests(session: Session, relation: Relation, file: DataFile) -> Iterator[bytes]:
    """Removes them, one at a time."""
    of_file, values = "relation = %s AND file = %s AND file_rows = %s", [relation.sql_name, file.key, file.rows]
    for (part,) in session.rows(f"SELECT part FROM {DIGESTS} WHERE {of_file}", values):
        yield session.value(f"DELETE FROM {DIGESTS} WHERE {of_file} AND part = %s RETURNING digest", [*values, part])


def clear_digests(session: Session, relation: Relation) -> None:
    session.run(f"DELETE FROM {DIGESTS} WHERE relation = %s", [relation.sql_name])
