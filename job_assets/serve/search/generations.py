"""Where the index is kept. Each update makes a folder that never changes again, and one small file names the newest."""

from datetime import date

import msgspec

from job_assets.core.code_facts import sql_facts
from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.core.model.declaration import Table
from job_assets.core.model.dimensions import LOCATIONS, PROVIDERS, TAGS
from job_assets.core.sql_files import SQL
from job_assets.core.versions import fingerprint, step_version
from job_assets.storage.manifest import Manifest
from job_assets.storage.store import FolderStore
from job_assets.warehouse.graph import tables_read_by
from job_assets.warehouse.snapshot import Snapshot

CURRENT = "current.json"
NAMING_TABLES = (LOCATIONS, PROVIDERS, TAGS)
_DOCUMENTS_SQL = SQL / "search" / "documents.sql"


class Generation(msgspec.Struct):
    folder: str
    version: str
    openings: int
    manifest: Manifest  # the commit that it was built from
    code_version: str = ""
    parents: dict[str, str] = {}  # the version of each table that it was built from
    purged_at: str = ""  # the lake's, at that time
    shared_days: dict[str, date] = {}  # by feed, the `open_until` that its stand-in stands for


def index_store(home: Home) -> FolderStore:
    return FolderStore(home.path / "search")


def current_generation(home: Home) -> Generation | None:
    """None if there is no index that this release can read."""
    data = index_store(home).read(CURRENT)
    try:
        generation = msgspec.json.decode(data, type=Generation) if data else None
    except msgspec.DecodeError:
        raise JobAssetsError(f"{index_store(home).fetch(CURRENT)} is not the search index's file. Move it.") from None
    is_usable = generation and generation.code_version == index_code_version(home)
    return generation if generation and is_usable and index_store(home).fetch(generation.folder).is_dir() else None


def index_code_version(home: Home) -> str:
    """Changes with the code that decides what the index holds. An index that other code made is built afresh."""
    modules = (
        "job_assets.serve.search.documents",
        "job_assets.serve.search.renewals",
        "job_assets.warehouse.documents",
    )
    return step_version(home, modules, sql_facts(_DOCUMENTS_SQL.read_text(encoding="utf-8")).digest)


def indexed_tables() -> list[Table]:
    return [*tables_read_by(_DOCUMENTS_SQL.read_text(encoding="utf-8")), *NAMING_TABLES]


def wanted_version(snapshot: Snapshot) -> str:
    return fingerprint([snapshot.version(table) for table in indexed_tables()], snapshot.lake.purged_at())


def is_current(snapshot: Snapshot) -> bool:
    generation = current_generation(snapshot.lake.home)
    return generation is not None and generation.version == wanted_version(snapshot)
