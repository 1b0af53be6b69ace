"""Where the index is kept. Each update makes a folder that never changes again, and one small file names the newest."""

from functools import cache
from importlib.metadata import version
from pathlib import Path

import msgspec

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.core.model import tables, tables_read_by
from job_assets.core.model.declaration import Table
from job_assets.core.sql_files import SQL
from job_assets.core.versions import fingerprint
from job_assets.storage.manifest import Manifest
from job_assets.storage.store import FolderStore
from job_assets.warehouse.snapshot import Snapshot

CURRENT = "current.json"
OPENINGS_SQL = SQL / "search" / "openings.sql"
DOCUMENTS_SQL = SQL / "search" / "documents.sql"


class Generation(msgspec.Struct):
    folder: str
    layout: str
    version: str
    openings: int
    manifest: Manifest  # the commit that it was built from
    purged_at: str = ""  # the lake's, at that time


def index_store(home: Home) -> FolderStore:
    return FolderStore(home.path / "search")


def current_generation(home: Home) -> Generation | None:
    """None if there is no index that this release can read."""
    data = index_store(home).read(CURRENT)
    try:
        generation = msgspec.json.decode(data, type=Generation) if data else None
    except msgspec.DecodeError:
        raise JobAssetsError(f"{index_store(home).fetch(CURRENT)} is not the search index's file. Move it.") from None
    is_usable = generation and generation.layout == layout() and index_store(home).fetch(generation.folder).is_dir()
    return generation if is_usable else None


@cache
def layout() -> str:
    """Changes with the code that decides what the index holds. An index of another layout is built afresh."""
    code = [Path(__file__).with_name(f"{name}.py") for name in ("words", "schema", "documents", "results", "names")]
    return fingerprint(version("tantivy"), [path.read_bytes() for path in (*code, OPENINGS_SQL, DOCUMENTS_SQL)])


def indexed_tables() -> list[Table]:
    names = tables_read_by(DOCUMENTS_SQL.read_text()) | {"vacancy_openings", "locations", "tags", "providers"}
    return [table for name, table in tables().items() if name in names]


def wanted_version(snapshot: Snapshot) -> str:
    return fingerprint([snapshot.version(table) for table in indexed_tables()], snapshot.lake.purged_at())


def is_current(snapshot: Snapshot) -> bool:
    generation = current_generation(snapshot.lake.home)
    return generation is not None and generation.version == wanted_version(snapshot)
