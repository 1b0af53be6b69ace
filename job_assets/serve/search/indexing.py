"""Brings the index up to date with the star. Until the last step, searches see the old one untouched."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import duckdb
import msgspec
import polars as pl
import tantivy
from filelock import FileLock

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.core.model.audit import LOADS
from job_assets.core.model.openings import OPENINGS
from job_assets.core.model.sponsorship import COMPANY_SPONSORSHIP
from job_assets.serve.search.documents import for_the_index, names_in
from job_assets.serve.search.generations import (
    CURRENT,
    NAMING_TABLES,
    Generation,
    current_generation,
    index_code_version,
    index_store,
    indexed_tables,
    wanted_version,
)
from job_assets.serve.search.names import NAMES_FILE, Names
from job_assets.serve.search.renewals import beyond_renewal, find_renewable
from job_assets.serve.search.schema import open_index
from job_assets.storage.lake import Lake
from job_assets.warehouse.changes import changed_since
from job_assets.warehouse.documents import ROWS_AT_ONCE, Documents, documents_of
from job_assets.warehouse.snapshot import Snapshot

_WRITER_BYTES = 400_000_000
_GENERATION = re.compile("[0-9a-f]{32}")


@dataclass(frozen=True)
class Update:
    generation: Generation
    indexed: int = 0


def update_index(lake: Lake) -> Update:
    """Waits for any other update. Does nothing if the index is current."""
    store = index_store(lake.home)
    store.root.mkdir(exist_ok=True)
    # Not the lake's lock, which may span machines: each machine has an index of its own.
    with FileLock(store.root / "update.lock"):
        snapshot, old = Snapshot(lake), current_generation(lake.home)
        _delete_unused(lake.home)
        if old and old.version == wanted_version(snapshot):
            return Update(old)
        try:
            # An index keeps the words of deleted documents, so none is built on after an erasure.
            update = _build(snapshot, old if old and old.purged_at == lake.purged_at() else None)
            store.write(CURRENT, msgspec.json.encode(update.generation))
        except (OSError, ValueError, duckdb.IOException) as error:  # tantivy raises ValueError for all its failures
            raise JobAssetsError(
                f"The search index could not be updated, and is as it was: {error}. "
                f"Check the free space in {store.root}, or delete {CURRENT} there to have the index built afresh."
            ) from error
        finally:
            _delete_unused(lake.home)
        return update


@contextmanager
def index_of_some(snapshot: Snapshot, names: Names, openings: pl.DataFrame) -> Iterator[tantivy.Searcher]:
    """A passing index of the openings with these ids alone, on which the full index's queries run."""
    with snapshot.lake.home.scratch() as folder:
        with documents_of(snapshot) as documents:
            documents.connection.register("stale", openings)
            documents.connection.execute("CREATE TABLE renewable (id TEXT, stand_in INT)")
            _write(documents, folder, names, is_update=True)
        yield open_index(folder).searcher()


def _delete_unused(home: Home) -> None:
    """A searcher that still has an old generation open keeps its mapped files until it lets go."""
    current = current_generation(home)
    for path in index_store(home).root.iterdir():
        is_generation = _GENERATION.fullmatch(path.name) and (path / "index").is_dir()
        if is_generation and not (current and path.name == current.folder):
            shutil.rmtree(path, ignore_errors=True)


def _build(snapshot: Snapshot, old: Generation | None) -> Update:
    lake, store, name = snapshot.lake, index_store(snapshot.lake.home), uuid4().hex
    folder, purged_at = store.fetch(name), lake.purged_at()
    (folder / "index").mkdir(parents=True)
    with documents_of(snapshot, LOADS, *NAMING_TABLES) as documents:
        connection = documents.connection
        shared_days = find_renewable(connection, old.shared_days if old else {}, folder)
        is_update = old is not None and _find_stale(documents, old)
        if old and is_update:
            # tantivy never changes a file in place, so generations share theirs as hard links.
            for path in store.fetch(f"{old.folder}/index").iterdir():
                if path.suffix != ".lock":
                    store.copy(f"{old.folder}/index/{path.name}", f"{name}/index/{path.name}")
        names = names_in(snapshot, connection)
        indexed = _write(documents, folder / "index", names, is_update)
    store.write(f"{name}/{NAMES_FILE}", msgspec.json.encode(names))
    state = snapshot.state(OPENINGS)
    generation = Generation(
        name,
        wanted_version(snapshot),
        state.rows if state else 0,
        snapshot.manifest,
        index_code_version(lake.home),
        {table.name: snapshot.version(table) for table in indexed_tables()},
        purged_at,
        shared_days,
    )
    return Update(generation, indexed)


def _find_stale(documents: Documents, old: Generation) -> bool:
    """Makes the table `stale`, of the openings to index again. False if what has changed is not known."""
    snapshot = documents.snapshot
    openings, employers = (
        changed_since(snapshot.lake, table, snapshot.state(table), old.parents.get(table.name))
        for table in (OPENINGS, COMPANY_SPONSORSHIP)
    )
    if openings and employers:
        changed = beyond_renewal(openings, index_store(snapshot.lake.home).fetch(old.folder))
        query = f"{changed} UNION SELECT id FROM openings WHERE company_id IN ({employers})"
        documents.connection.execute(f"CREATE TABLE stale AS {query}")
    return bool(openings and employers)


def _write(documents: Documents, folder: Path, names: Names, is_update: bool) -> int:
    writer = open_index(folder, create=True).writer(_WRITER_BYTES)
    for batch in documents.connection.sql("FROM stale").to_arrow_reader(ROWS_AT_ONCE) if is_update else ():
        for stale in batch["id"].to_pylist():
            writer.delete_documents_by_term("opening_id", stale)
    indexed = 0
    query = "SELECT documents.*, stand_in FROM documents LEFT JOIN renewable ON renewable.id = opening_id"
    for batch in documents.batches(query, "id IN (FROM stale)" if is_update else "true"):
        for document in for_the_index(pl.DataFrame(batch), names):
            writer.add_json(document)
        indexed += len(batch)
    writer.commit()
    writer.wait_merging_threads()
    return indexed
