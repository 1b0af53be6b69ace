"""Takes a PostgreSQL database from the relations that it holds to those of the model.

Readers are locked out only for moments: in `prepare`, which commits before any row is sent and changes no value that
they see, and in `finish`, just before the rows are committed. Neither locks anything unless the schema has to change.
"""

from collections.abc import Collection, Iterator, Mapping

from psycopg2.errors import DependentObjectsStillExist

from job_assets.core.errors import JobAssetsError
from job_assets.targets.locking import lock_exclusively
from job_assets.targets.names import READER_ROLE, identifier
from job_assets.targets.privileges import grants_on, keep_to_owner
from job_assets.targets.relations import Relation
from job_assets.targets.server import Session
from job_assets.targets.server_tables import create_schemas

PATIENCE_SECONDS = 60.0
_BULK_PATIENCE_SECONDS = 3.0

_PARTS = """
    SELECT conname FROM pg_constraint WHERE conrelid = to_regclass(%s)
    UNION SELECT relname FROM pg_index JOIN pg_class ON oid = indexrelid WHERE indrelid = to_regclass(%s)
"""


class Migration:
    def __init__(self, session: Session, held: Mapping[str, Relation], wanted: Mapping[str, Relation]) -> None:
        self.session, self.held, self.wanted = session, held, wanted
        self.kept = {name for name in held.keys() & wanted.keys() if held[name].is_view == wanted[name].is_view}
        self.tables = [relation for relation in wanted.values() if not relation.is_view]
        self.reshaped = {t.sql_name for t in self.tables if t.sql_name in self.kept and self._is_reshaped(t)}
        self.parts: dict[str, set[str]] = {}  # the constraints and indexes that each table has

    def stored_columns(self, table: Relation) -> dict[str, str]:
        """Where each column's values go. A retyped one is filled beside the old, which readers see meanwhile."""
        retyped = self._retyped(table)
        return {name: f"{name}__next" if name in retyped else name for name in table.columns}

    def has_key(self, table: Relation) -> bool:
        return table.primary_key_name in self._parts(table)

    def prepare(self, bulk: Collection[str]) -> None:
        """Foreign keys that touch a `bulk` table are dropped too, since one join checks faster than row after row."""
        if changes := list(self._preparations()):
            self._lock()
            for change in changes:
                self._alter(change)
            # A user's view that is in the way shows now, not after all the rows were sent.
            with self.session.connection.begin_nested() as rehearsal:
                self._remove_the_old()
                rehearsal.rollback()
            self._commit()
        slow = [
            (table, column, parent)
            for table in self.tables
            for column, (parent, _) in table.references.items()
            if table.foreign_key_name(column) in self._parts(table) and (table.sql_name in bulk or parent in bulk)
        ]
        names = {name for table, _, parent in slow for name in (table.sql_name, parent)}
        if slow and lock_exclusively(self.session, names, _BULK_PATIENCE_SECONDS):
            self.session.run_all(_drop_constraint(table, table.foreign_key_name(column)) for table, column, _ in slow)
            self._commit()

    def create_tables(self) -> None:
        """From here on, everything is in the transaction of the rows."""
        schemas = {name for (name,) in self.session.rows("SELECT nspname FROM pg_namespace")}
        self.session.run_all(create_schemas({relation.schema for relation in self.wanted.values()} - schemas))
        for table in self.tables:
            if table.sql_name not in self.kept:
                if table.sql_name in self.held:  # it was a view
                    self._lock()
                    self._stub_views()
                    self._alter(f"DROP VIEW {table.sql_name}")
                self.session.run(table.create)

    def add_keys(self, settled: Collection[str]) -> None:
        """Builds what these tables lack, among themselves. They have all their rows, and no pending check."""
        tables = [table for table in self.tables if table.sql_name in settled]
        missing = [(table, name, statement) for table in tables for name, statement in table.indexes.items()]
        missing += [
            (table, table.foreign_key_name(column), table.foreign_keys[column])
            for table in tables
            for column, (parent, _) in table.references.items()
            if parent in settled
        ]
        for table, name, statement in missing:
            if name not in self._parts(table):
                self.session.run(statement)
                self.parts[table.sql_name].add(name)

    def finish(self, has_reader_role: bool) -> None:
        self.session.run("SET CONSTRAINTS ALL IMMEDIATE")
        # Adding a primary key shuts readers out, so a table that they can see gets it under the lock.
        unsettled = self.reshaped | {t.sql_name for t in self.tables if t.key and not self.has_key(t)}
        self.add_keys(self.wanted.keys() - unsettled)
        views = {name for name, view in self.wanted.items() if view.is_view}
        redefined = {name for name in views & self.kept if self.held[name].create != self.wanted[name].create}
        is_altered = bool(unsettled or redefined or self.held.keys() - self.kept)
        grants = []
        if is_altered:
            self._lock()
            grants = self._remove_the_old()
            self.add_keys(self.wanted)
        self.session.run_all(
            r.create for name, r in self.wanted.items() if r.is_view and (is_altered or name not in self.held)
        )
        self.session.run_all(grants)
        for name, relation in self.wanted.items():
            if relation != self.held.get(name):
                self.session.run_all(relation.comments)
            if relation.is_private and not (name in self.kept and self.held[name].is_private):
                keep_to_owner(self.session, name)
            is_readable = f"SELECT has_table_privilege('{READER_ROLE}', %s, 'SELECT')"
            if has_reader_role and not self.session.value(is_readable, [name]):
                self.session.run_all(relation.grant_to_readers())

    def _commit(self) -> None:
        self.session.commit()
        self.parts.clear()

    def _parts(self, table: Relation) -> set[str]:
        if table.sql_name not in self.parts:
            self.parts[table.sql_name] = {name for (name,) in self.session.rows(_PARTS, [table.sql_name] * 2)}
        return self.parts[table.sql_name]

    def _is_reshaped(self, table: Relation) -> bool:
        old = self.held[table.sql_name]
        return (old.columns, old.key, old.references) != (table.columns, table.key, table.references)

    def _retyped(self, table: Relation) -> set[str]:
        old = self.held[table.sql_name].columns if table.sql_name in self.kept else {}
        return {name for name, sql_type in table.columns.items() if old.get(name, sql_type) != sql_type}

    def _is_rekeyed(self, name: str) -> bool:
        """Whether this table, which is held, loses the key that it has."""
        if name not in self.kept:
            return True
        old, new = self.held[name], self.wanted[name]
        return old.key != new.key or bool(self._retyped(new) & {*old.key})

    def _preparations(self) -> Iterator[str]:
        for name, old in self.held.items():
            new = self.wanted[name] if name in self.kept else None
            for column, reference in old.references.items():
                is_same = new and new.references.get(column) == reference and column not in self._retyped(new)
                if not is_same or self._is_rekeyed(reference[0]):
                    yield _drop_constraint(old, old.foreign_key_name(column))
        for name in sorted(self.reshaped):
            old, new = self.held[name], self.wanted[name]
            if self._is_rekeyed(name):
                yield _drop_constraint(old, old.primary_key_name)
                yield from (f"ALTER TABLE {name} ALTER {identifier(column)} DROP NOT NULL" for column in old.key)
            for column, stored in self.stored_columns(new).items():
                if stored not in old.columns:
                    yield f"ALTER TABLE {name} ADD IF NOT EXISTS {identifier(stored)} {new.columns[column]}"

    def _lock(self) -> None:
        if not lock_exclusively(self.session, self.held, PATIENCE_SECONDS):
            raise JobAssetsError(
                "This release changes the published schema, and long queries or open transactions kept its tables busy "
                f"for {PATIENCE_SECONDS:.0f} seconds. The old star is whole. Publish again when they have ended."
            )

    def _stub_views(self) -> None:
        """Our views let go of their tables. Unlike dropping them, that keeps their grants and others' views on them."""
        for name, view in self.held.items():
            if view.is_view and self._is_view(name):
                nulls = (f"CAST(NULL AS {sql_type}) AS {identifier(c)}" for c, sql_type in view.columns.items())
                self.session.run(f"CREATE OR REPLACE VIEW {name} AS SELECT {', '.join(nulls)}")

    def _is_view(self, name: str) -> bool:
        return bool(self.session.value("SELECT relkind = 'v' FROM pg_class WHERE oid = %s::regclass", [name]))

    def _remove_the_old(self) -> list[str]:
        """Returns the grants on the views that had to go, and will be made again with other columns."""
        self._stub_views()
        grants = []
        for name, old in self.held.items():
            new = self.wanted.get(name)
            if new is None or (new.is_view and not old.is_view):
                self._alter(f"DROP {'VIEW' if old.is_view else 'TABLE'} {name}")
            elif new.is_view and list(new.columns.items())[: len(old.columns)] != list(old.columns.items()):
                grants += grants_on(self.session, name)
                self._alter(f"DROP VIEW {name}")
            elif name in self.reshaped:
                for column in old.columns.keys() - new.columns.keys() | self._retyped(new):
                    self._alter(f"ALTER TABLE {name} DROP {identifier(column)}")
                for column in self._retyped(new):
                    stored = self.stored_columns(new)[column]
                    self.session.run(f"ALTER TABLE {name} RENAME {identifier(stored)} TO {identifier(column)}")
        self.parts.clear()
        return grants

    def _alter(self, statement: str) -> None:
        try:
            self.session.run(statement)
        except DependentObjectsStillExist as error:
            dependents = (error.diag.message_detail or "").replace("\n", "; ")
            raise JobAssetsError(
                f"This release removes or retypes something that you have built on: {dependents}. The old star is "
                "whole. Drop what depends on it, publish, and create that again."
            ) from None


def _drop_constraint(table: Relation, name: str) -> str:
    return f"ALTER TABLE {table.sql_name} DROP CONSTRAINT IF EXISTS {identifier(name)}"
