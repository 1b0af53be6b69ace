"""Publishes to Redshift: each table that has changed is emptied and copied from S3, all in one transaction."""

import re
from collections.abc import Callable
from typing import NamedTuple

from job_assets.core.model import tables
from job_assets.core.versions import fingerprint
from job_assets.storage.lake import Lake
from job_assets.targets.batches import files_of, stored_tables
from job_assets.targets.names import READER_ROLE, identifier, server_name, server_schema
from job_assets.targets.outcome import NO_READER_ROLE, UNCHANGED, Outcome, TableOutcome
from job_assets.targets.reconciling import count_rows, require_count
from job_assets.targets.redshift_schema import CREATE_LEDGER, CREATE_READERS, LEDGER, Definition, creation
from job_assets.targets.redshift_staging import Staging
from job_assets.targets.refusals import FORMAT_VERSION, refuse_newer_format, refuse_other_lake, refuse_strangers
from job_assets.targets.server import Address, Session, connected
from job_assets.targets.server_tables import create_schemas, is_private
from job_assets.warehouse.snapshot import Snapshot

_GRANTS = "SELECT pg_get_userbyid(relowner), array_to_string(relacl, ',') FROM pg_class WHERE oid = %s::regclass"
# As in `group analysts=r/owner`, `"a user"=r/owner`, or for everyone `=r/owner`.
_GRANTEE = re.compile(r'(?:^|,)(group )?((?:"[^"]*")+|[^=,]*)=')


class _Entry(NamedTuple):
    name: str
    is_view: bool
    definition: str
    contents: str
    lake_id: str
    format_version: int = FORMAT_VERSION


def publish_to_redshift(
    lake: Lake, address: Address, lake_id: str, is_full: bool, before_sending: Callable[[], None]
) -> Outcome:
    target_id = fingerprint(str(address))
    staging = Staging(lake, target_id)
    # Redshift has no advisory lock.
    with lake.lock(f"redshift-{target_id}"), connected(address, UNCHANGED) as session:
        publisher = _Publisher(session, Snapshot(lake), lake_id, is_full)
        before_sending()
        try:
            return publisher.publish(staging)
        finally:
            staging.clear()


class _Publisher:
    def __init__(self, session: Session, snapshot: Snapshot, lake_id: str, is_full: bool) -> None:
        self.session, self.snapshot, self.lake_id, self.is_full = session, snapshot, lake_id, is_full
        self.definitions = {server_name(table): Definition(table) for table in tables().values()}
        existing = session.existing_names()
        self.is_first = not session.has(LEDGER)
        entries = [] if self.is_first else [_Entry(*row) for row in session.rows(f"SELECT * FROM {LEDGER}")]
        for entry in entries:
            refuse_newer_format(entry.format_version)
            if not is_full:
                refuse_other_lake(entry.lake_id, lake_id)
        self.held = {entry.name: entry for entry in entries if entry.name in existing}
        refuse_strangers(existing & self.definitions.keys() - self.held.keys())
        session.commit()

    def publish(self, staging: Staging) -> Outcome:
        session, rebuilt = self.session, self._to_rebuild()
        files = {table: files_of(self.snapshot, table) for table in stored_tables()}
        rows = {table: sum(file.rows for file in files[table]) for table in files}
        contents = {server_name(table): fingerprint(files[table]) for table in files}
        stale = [
            table
            for table in files
            if self.is_full
            or (name := server_name(table)) in rebuilt
            or self.held[name].contents != contents[name]
            or count_rows(session, table) != rows[table]
        ]
        has_readers = self._ensure_readers()
        session.commit()
        copies = {table: staging.upload(table, files[table]) for table in stale if rows[table]}

        self._migrate(rebuilt)
        outcomes = {table.qualified_name: TableOutcome(rows[table]) for table in files}
        for table in stale:
            # TRUNCATE would commit.
            deleted = session.run(f"DELETE FROM {server_name(table)}")
            if table in copies:
                session.run(copies[table])
            require_count(session, table, rows[table])
            outcomes[table.qualified_name] = TableOutcome(rows[table], rows[table], deleted)
        if has_readers:
            session.run_all(dict.fromkeys(s for each in self.definitions.values() for s in each.grant_to_readers()))
        self._record(contents)
        session.commit()
        return Outcome(outcomes, [*staging.warnings, *([] if has_readers else [NO_READER_ROLE])])

    def _to_rebuild(self) -> set[str]:
        """Redshift cannot retype a column in a transaction. So what is redefined is made anew, with its dependents."""
        versions = {name: entry.definition for name, entry in self.held.items()}
        names = {name for name, each in self.definitions.items() if versions.get(name) != each.version}
        while more := {name for name, each in self.definitions.items() if each.depends_on & names} - names:
            names |= more
        return names

    def _migrate(self, rebuilt: set[str]) -> None:
        session = self.session
        if self.is_first:
            session.run_all(CREATE_LEDGER)
        going = [entry for name, entry in self.held.items() if name in rebuilt or name not in self.definitions]
        for kind, is_view in (("VIEW", True), ("TABLE", False)):
            if names := [entry.name for entry in going if entry.is_view == is_view]:
                session.run(f"DROP {kind} {', '.join(names)}")
        definitions = [each for name, each in self.definitions.items() if name in rebuilt]
        session.run_all(create_schemas(server_schema(each.table) for each in definitions))
        session.run_all(creation(definitions))
        for each in definitions:
            if is_private(each.table):
                self._keep_to_owner(server_name(each.table))

    def _keep_to_owner(self, name: str) -> None:
        """The database's default privileges may have opened a new table to others. Redshift has no `aclexplode`."""
        ((owner, grants),) = self.session.rows(_GRANTS, [name])
        for group, holder in _GRANTEE.findall(grants or ""):
            holder = holder[1:-1].replace('""', '"') if holder.startswith('"') else holder
            if group or holder != owner:
                grantee = f"{group.upper()}{identifier(holder)}" if holder else "PUBLIC"
                self.session.run(f"REVOKE ALL ON {name} FROM {grantee}")

    def _ensure_readers(self) -> bool:
        if self.session.rows("SELECT 1 FROM pg_group WHERE groname = %s", [READER_ROLE]):
            return True
        if is_superuser := bool(self.session.value("SELECT usesuper FROM pg_user WHERE usename = current_user")):
            self.session.run(CREATE_READERS)
        return is_superuser

    def _record(self, contents: dict[str, str]) -> None:
        entries = [
            _Entry(name, each.is_view, each.version, contents.get(name, ""), self.lake_id)
            for name, each in self.definitions.items()
        ]
        self.session.run(f"DELETE FROM {LEDGER}")
        self.session.run(f"INSERT INTO {LEDGER} VALUES {', '.join(['%s'] * len(entries))}", [*map(tuple, entries)])
