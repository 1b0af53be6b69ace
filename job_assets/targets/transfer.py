"""Brings the rows of one PostgreSQL table up to date with the lake's files, a batch at a time.

For each file that it holds, the database keeps digests: the keys, and a hash of each row. Files that are still in the
star are not read. The digests of those that have gone are compared with those of the new ones, so a row that merely
moved to another file is not sent.
"""

import io
from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import polars as pl

from job_assets.core.model.declaration import Table
from job_assets.storage.lake import Lake
from job_assets.storage.parquet import DataFile, scan
from job_assets.targets import ledger
from job_assets.targets.batches import MOST_BATCH_ROWS, read_batches
from job_assets.targets.binary_copy import binary_copy
from job_assets.targets.names import identifier, identifiers
from job_assets.targets.relations import Relation
from job_assets.targets.server import Session

T = TypeVar("T")

_INCOMING, _GONE = "pg_temp.incoming", "pg_temp.gone"


@dataclass
class Sent:
    written: int = 0
    deleted: int = 0


@dataclass(frozen=True)
class _Batch:
    file: DataFile
    part: int
    rows: pl.DataFrame


class Transfer:
    def __init__(
        self, lake: Lake, session: Session, table: Table, relation: Relation, stored: Mapping[str, str]
    ) -> None:
        self.lake, self.session, self.table, self.relation = lake, session, table, relation
        self.name, self.key, self.stored = relation.sql_name, relation.key, list(stored.values())
        self.columns = identifiers(self.stored)
        self.sent = Sent()

    def replace(self, files: Sequence[DataFile]) -> Sent:
        """For a table that is empty, or has no key to match rows by."""
        ledger.clear_digests(self.session, self.relation)
        self.sent.deleted = self.session.run(f"DELETE FROM {self.name}")
        self._append(files, self.name)
        return self.sent

    def overwrite(self, files: Sequence[DataFile]) -> Sent:
        """For a table whose digests cannot be trusted."""
        ledger.clear_digests(self.session, self.relation)
        self._create_temporary(_INCOMING, self.stored)
        self._append(files, _INCOMING)
        self.session.run(f"ANALYZE {_INCOMING} ({identifiers(self.key)})")
        is_kept = f"EXISTS (SELECT FROM {_INCOMING} AS other WHERE {self._same_key()})"
        self.sent.deleted = self.session.run(f"DELETE FROM {self.name} AS held WHERE NOT {is_kept}")
        self._upsert()
        return self.sent

    def update(self, files: Sequence[DataFile], held: Collection[DataFile]) -> Sent:
        fresh = [file for file in files if file not in held]
        if retired := {*held} - {*files}:
            self._send_difference(fresh, retired)
        else:
            self._append(fresh, self.name)
        return self.sent

    def _append(self, files: Sequence[DataFile], target: str) -> None:
        encoded = ((batch, binary_copy(batch.rows), self._digest(batch)) for batch in self._batches(files))
        for batch, data, digest in _one_ahead(encoded):
            self.session.copy(f"{target} ({self.columns})", data)
            ledger.add_digest(self.session, self.relation, batch.file, batch.part, digest)
            self.sent.written += batch.rows.height

    def _send_difference(self, fresh: Sequence[DataFile], retired: Collection[DataFile]) -> None:
        with self.lake.home.scratch() as scratch, self.lake.engine() as engine:
            old: list[Path] = []
            new: list[Path] = []
            for digest in (d for file in retired for d in ledger.take_digests(self.session, self.relation, file)):
                old.append(scratch / f"old-{len(old)}")
                old[-1].write_bytes(digest)
            for batch in self._batches(fresh):
                new.append(scratch / f"new-{len(new)}")
                new[-1].write_bytes(digest := self._digest(batch))
                ledger.add_digest(self.session, self.relation, batch.file, batch.part, digest)
            key = identifiers(self.key)
            # With no new file, the old ones lend their columns.
            new_rows = scan(new) if new else f"{scan(old)} LIMIT 0"
            engine.execute(f"""
                CREATE VIEW held AS FROM {scan(old)};
                CREATE VIEW wanted AS SELECT *, file_index, file_row_number FROM {new_rows};
                CREATE TABLE differing AS
                SELECT file_index, file_row_number, held._hash IS NULL AS is_new
                FROM wanted LEFT JOIN held USING ({key})
                WHERE wanted._hash IS DISTINCT FROM held._hash
                ORDER BY ALL
            """)
            gone = engine.sql(f"SELECT {key} FROM held ANTI JOIN wanted USING ({key})")
            self._delete(pl.DataFrame(keys) for keys in gone.to_arrow_reader(MOST_BATCH_ROWS))
            if engine.execute("FROM differing LIMIT 1").fetchall():
                self._create_temporary(_INCOMING, self.stored)
                for index, batch in enumerate(self._batches(fresh)):
                    self._write(batch, engine.sql(f"FROM differing WHERE file_index = {index}").pl())
                self._upsert()

    def _write(self, batch: _Batch, differing: pl.DataFrame) -> None:
        # Changed rows are updated, never deleted and inserted, which would cascade into users' own tables.
        for (is_new,), numbers in differing.group_by("is_new"):
            rows = batch.rows[numbers["file_row_number"]]
            self.session.copy(f"{self.name if is_new else _INCOMING} ({self.columns})", binary_copy(rows))
            self.sent.written += rows.height

    def _delete(self, keys: Iterator[pl.DataFrame]) -> None:
        for some in keys:
            self._create_temporary(_GONE, self.key)
            self.session.copy(_GONE, binary_copy(some))
            self.session.run(f"ANALYZE {_GONE}")
            statement = f"DELETE FROM {self.name} AS held USING {_GONE} AS other WHERE {self._same_key()}"
            self.sent.deleted += self.session.run(statement)
            self.session.run(f"DROP TABLE {_GONE}")

    def _create_temporary(self, name: str, columns: Sequence[str]) -> None:
        self.session.run(f"CREATE TEMP TABLE {name} AS SELECT {identifiers(columns)} FROM {self.name} WITH NO DATA")

    def _upsert(self) -> None:
        values = [identifier(name) for name in self.stored if name not in self.key]
        held, incoming = (", ".join(f"{row}.{name}" for name in values) for row in ("held", "excluded"))
        update = (
            f"UPDATE SET ({', '.join(values)}) = ROW({incoming}) WHERE ROW({held}) IS DISTINCT FROM ROW({incoming})"
        )
        self.session.run(f"""
            INSERT INTO {self.name} AS held ({self.columns}) SELECT * FROM {_INCOMING}
            ON CONFLICT ({identifiers(self.key)}) DO {update if values else "NOTHING"};
            DROP TABLE {_INCOMING}
        """)

    def _same_key(self) -> str:
        return " AND ".join(f"held.{name} = other.{name}" for name in map(identifier, self.key))

    def _batches(self, files: Sequence[DataFile]) -> Iterator[_Batch]:
        for file in files:
            for part, rows in enumerate(read_batches(self.lake, self.table, file)):
                yield _Batch(file, part, rows)

    def _digest(self, batch: _Batch) -> bytes:
        # Another version of Polars may hash differently. That only sends some rows again.
        rows = batch.rows
        hashes = pl.lit(0, pl.UInt64) if rows.width == len(self.key) else rows.hash_rows()
        digest = io.BytesIO()
        rows.with_columns(_hash=hashes).select(*self.key, "_hash").write_parquet(digest, compression_level=1)
        return digest.getvalue()


def _one_ahead(items: Iterator[T]) -> Iterator[T]:
    """Makes each item while the server takes the one before."""
    with ThreadPoolExecutor(1) as worker:
        coming = worker.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = worker.submit(next, items, None)
            yield item
