"""Publishes the star, the marts and the views to PostgreSQL, in one transaction."""

from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor

from job_assets.core.errors import JobAssetsError
from job_assets.core.model import parents_of, tables
from job_assets.core.model.declaration import Mart, Table
from job_assets.storage.lake import Lake
from job_assets.storage.parquet import DataFile
from job_assets.targets import ledger
from job_assets.targets.batches import files_of, stored_tables
from job_assets.targets.migration import Migration
from job_assets.targets.names import server_name
from job_assets.targets.outcome import NO_READER_ROLE, UNCHANGED, Outcome, TableOutcome
from job_assets.targets.privileges import ensure_reader_role, keep_to_owner
from job_assets.targets.reconciling import count_rows, require_count
from job_assets.targets.refusals import refuse_other_lake, refuse_strangers
from job_assets.targets.relations import relation_of
from job_assets.targets.server import Address, Session, connected
from job_assets.targets.transfer import Sent, Transfer
from job_assets.warehouse.snapshot import Snapshot

# A table that grows or shrinks by this many rows, and by a tenth, has its foreign keys checked in bulk.
BULK_ROWS = 50_000
_LOCK_ID = int.from_bytes(b"jobasset")
# Where the server has them: lz4 compresses descriptions far faster, and a killed client's work ends at once.
_SETTINGS = """
    SELECT set_config(name, value, false)
    FROM pg_settings JOIN (VALUES
        ('default_toast_compression', 'lz4'), ('client_connection_check_interval', '1s'),
        ('standard_conforming_strings', 'on'), ('default_transaction_isolation', 'read committed'),
        ('idle_in_transaction_session_timeout', '0'), ('work_mem', '64MB'), ('jit', 'off')
    ) AS wanted (name, value) USING (name)
    WHERE enumvals IS NULL OR value = ANY(enumvals)
"""


def publish_to_postgres(
    lake: Lake, address: Address, lake_id: str, is_full: bool, before_sending: Callable[[], None]
) -> Outcome:
    with connected(address, UNCHANGED) as session:
        session.run(_SETTINGS)
        if (encoding := session.value("SHOW server_encoding")) != "UTF8":
            raise JobAssetsError(f"{address} is in {encoding}. Publish to a database created with ENCODING 'UTF8'.")
        session.commit()
        # The snapshot is taken under the lock, so of two publishes the later one sends the later star.
        session.run("SELECT pg_advisory_lock(%s)", [_LOCK_ID])
        publication = ledger.read_publication(session)
        if publication and not is_full:
            refuse_other_lake(publication.lake_id, lake_id)
        publisher = _Publisher(session, Snapshot(lake), publication is None, is_full)
        before_sending()
        return publisher.publish(lake_id)


class _Publisher:
    def __init__(self, session: Session, snapshot: Snapshot, is_first: bool, is_full: bool) -> None:
        self.session, self.snapshot, self.is_first, self.is_full = session, snapshot, is_first, is_full
        self.relations = {server_name(table): relation_of(table) for table in tables().values()}
        self.files = {} if is_first else ledger.read_files(session)
        self.migration = Migration(session, {} if is_first else ledger.read_relations(session), self.relations)
        refuse_strangers(session.existing_names() & self.relations.keys() - self.migration.held.keys())

    def publish(self, lake_id: str) -> Outcome:
        session, migration = self.session, self.migration
        has_reader_role = ensure_reader_role(session)
        builder = ThreadPoolExecutor(1)
        try:
            files = {table: builder.submit(files_of, self.snapshot, table) for table in stored_tables()}
            migration.prepare(self._bulk_tables())
            if self.is_first:
                session.run_all(ledger.CREATE)
                keep_to_owner(session, ledger.DIGESTS)
            migration.create_tables()
            outcomes = self._send_all(files)
        finally:
            builder.shutdown(cancel_futures=True)
        migration.finish(has_reader_role)
        ledger.write_relations(session, self.relations.values())
        ledger.write_publication(session, self.relations.values(), lake_id, self.snapshot.manifest.committed_at)
        session.commit()
        self._vacuum([t for t in stored_tables() if t.private and outcomes[t.qualified_name].is_changed])
        return Outcome(outcomes, [] if has_reader_role else [NO_READER_ROLE])

    def _vacuum(self, private: list[Table]) -> None:
        """Frees the old versions of private rows now, rather than when autovacuum finds enough of them."""
        self.session.connection.execution_options(isolation_level="AUTOCOMMIT")
        if private and not self.is_first:
            names = ", ".join([*map(server_name, private), ledger.DIGESTS])
            self.session.run(f"VACUUM (SKIP_LOCKED, TRUNCATE false) {names}")

    def _held(self, table: Table) -> Collection[DataFile]:
        name = server_name(table)
        return self.files.get(name, ()) if name in self.migration.kept else ()

    def _bulk_tables(self) -> set[str]:
        bulk = set()
        for table in stored_tables():
            if isinstance(table.build, Mart):  # its size is not known yet
                is_bulk = any(server_name(parent) in bulk for parent in parents_of(table))
            else:
                before, after = (sum(f.rows for f in fs) for fs in (self._held(table), files_of(self.snapshot, table)))
                is_bulk = abs(after - before) >= max(BULK_ROWS, before // 10)
            if is_bulk:
                bulk.add(server_name(table))
        return bulk

    def _send_all(self, coming: dict[Table, Future[list[DataFile]]]) -> dict[str, TableOutcome]:
        outcomes = {}
        created: set[str] = set()
        for table, future in coming.items():
            name, files = server_name(table), future.result()
            rows, sent = sum(file.rows for file in files), self._send(table, files)
            if changed := sent.written + sent.deleted:
                require_count(self.session, table, rows)
                # Statistics hold sample values, so those of a private table must not outlive its rows.
                if changed * 10 > rows or table.private:
                    self.session.run(f"ANALYZE {name}")
            if name not in self.migration.kept:
                created.add(name)
                self.migration.add_keys(created)
            outcomes[table.qualified_name] = TableOutcome(rows, sent.written, sent.deleted)
        return outcomes

    def _send(self, table: Table, files: list[DataFile]) -> Sent:
        migration, relation, held = self.migration, self.relations[server_name(table)], self._held(table)
        transfer = Transfer(self.snapshot.lake, self.session, table, relation, migration.stored_columns(relation))
        found = count_rows(self.session, table)
        is_as_left = relation.sql_name in migration.kept and found == sum(file.rows for file in held)
        is_trusted = is_as_left and not self.is_full and relation.sql_name not in migration.reshaped
        if is_trusted and {*files} == {*held}:
            return Sent()
        if not found or not migration.has_key(relation):
            return transfer.replace(files)
        return transfer.update(files, held) if is_trusted else transfer.overwrite(files)
