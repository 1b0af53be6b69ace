"""Brings the index up to date with the star. Until the last step, searches see the old one untouched."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import duckdb
import msgspec
import polars as pl
from filelock import FileLock

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.serve.search.documents import ROWS_AT_ONCE, Documents, documents_of, for_the_index, names_in
from job_assets.serve.search.generations import (
    CURRENT,
    Generation,
    current_generation,
    index_store,
    layout,
    wanted_version,
)
from job_assets.serve.search.names import NAMES_FILE, Names
from job_assets.serve.search.schema import open_index
from job_assets.storage.lake import Lake
from job_assets.storage.parquet import copy_to_parquet, scan
from job_assets.warehouse.snapshot import Snapshot

_WRITER_BYTES = 400_000_000
_GENERATION = re.compile("[0-9a-f]{32}")
_LEDGER = "ledger.parquet"  # a hash of each document in the index


@dataclass(frozen=True)
class Update:
    generation: Generation
    indexed: int = 0
    removed: int = 0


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


def _delete_unused(home: Home) -> None:
    """A searcher that still has an old generation open keeps its mapped files until it lets go."""
    current = current_generation(home)
    for path in index_store(home).root.iterdir():
        is_generation = _GENERATION.fullmatch(path.name) and (path / "index").is_dir()
        if is_generation and not (current and path.name == current.folder):
            shutil.rmtree(path, ignore_errors=True)


def _build(snapshot: Snapshot, old: Generation | None) -> Update:
    store, name, version = index_store(snapshot.lake.home), uuid4().hex, wanted_version(snapshot)
    folder, purged_at = store.fetch(name), snapshot.lake.purged_at()
    (folder / "index").mkdir(parents=True)
    if old:
        # tantivy never changes a file in place, so generations share theirs as hard links.
        for path in store.fetch(f"{old.folder}/index").iterdir():
            if path.suffix != ".lock":
                store.copy(f"{old.folder}/index/{path.name}", f"{name}/index/{path.name}")
    with documents_of(snapshot) as documents:
        connection = documents.connection
        connection.execute("CREATE TABLE ledger (id VARCHAR, digest UBIGINT, part INTEGER)")
        for part in documents.parts:
            documents.show(part)
            # `content_hash` stands for the description, which then need not be read.
            connection.execute(
                f"INSERT INTO ledger SELECT id, hash(d), {part} FROM (SELECT * EXCLUDE description FROM documents) AS d"
            )
        before = scan([store.fetch(old.folder) / _LEDGER]) if old else "(FROM ledger LIMIT 0)"
        connection.execute(f"""
            CREATE TABLE fresh AS SELECT id, part FROM ledger ANTI JOIN {before} USING (id, digest) ORDER BY part;
            CREATE TABLE stale AS SELECT id FROM {before} ANTI JOIN ledger USING (id, digest);
        """)
        names = names_in(snapshot, connection)
        indexed = _write(documents, folder / "index", names)
        (removed,) = connection.execute("SELECT count(*) FROM stale ANTI JOIN ledger USING (id)").fetchall()[0]
        openings = copy_to_parquet(connection, "SELECT id, digest FROM ledger", folder / "draft")
        store.put(folder / "draft", f"{name}/{_LEDGER}")
        store.write(f"{name}/{NAMES_FILE}", msgspec.json.encode(names))
    return Update(Generation(name, layout(), version, openings, snapshot.manifest, purged_at), indexed, removed)


def _write(documents: Documents, folder: Path, names: Names) -> int:
    connection = documents.connection
    writer = open_index(folder, create=True).writer(_WRITER_BYTES)
    for batch in connection.sql("FROM stale").to_arrow_reader(ROWS_AT_ONCE):
        for stale in batch["id"].to_pylist():
            writer.delete_documents_by_term("id", stale)
    indexed = 0
    parts = [part for (part,) in connection.execute("SELECT DISTINCT part FROM fresh ORDER BY part").fetchall()]
    for batch in documents.batches("FROM documents SEMI JOIN (FROM fresh WHERE part = {part}) USING (id)", parts):
        for document in for_the_index(pl.DataFrame(batch), names):
            writer.add_document(document)
        indexed += len(batch)
    writer.commit()
    writer.wait_merging_threads()
    return indexed
