"""The files of the warehouse: raw inputs, staged rows, the star and the marts."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING, TypeVar

import msgspec

from job_assets.core import clock
from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.storage.locks import confirm_locks, hold_lock
from job_assets.storage.ownership import DATA_FOLDERS, is_own
from job_assets.storage.store import any_key, open_store

if TYPE_CHECKING:
    import duckdb

T = TypeVar("T")

FORMAT_VERSION = 2
_FORMAT_KEY = "format.json"
# What the engine may hold while it builds tables. Beyond this it spills to the home's scratch folder.
BUILD_MEMORY = "700MB"


class _Format(msgspec.Struct, omit_defaults=True):
    version: int
    purged_at: str = ""


def require_known_format(what: str, version: int) -> None:
    if version > FORMAT_VERSION:
        raise JobAssetsError(
            f"This {what} is in format {version}, and this release reads format {FORMAT_VERSION}. Upgrade job-assets."
        )


class Lake:
    def __init__(self, home: Home | None = None) -> None:
        self.home = home or Home.open()
        self.store = open_store(self.home)
        try:
            found = self.read(_FORMAT_KEY, _Format)
        except msgspec.DecodeError:
            raise self._not_a_lake(_FORMAT_KEY) from None
        if found is None:
            everything = open_store(self.home, any_key)
            for key in (key for folder in DATA_FOLDERS for key in everything.keys(folder) if not is_own(key)):
                raise self._not_a_lake(key)
            self.write(_FORMAT_KEY, _Format(FORMAT_VERSION))
        else:
            require_known_format("lake", found.version)
            if found.version < FORMAT_VERSION:
                # Its files stay as they are. This only keeps an earlier release from misreading those that follow.
                self.write(_FORMAT_KEY, _Format(FORMAT_VERSION, found.purged_at))
            self.store.refresh_cache(found.purged_at)

    def _not_a_lake(self, key: str) -> JobAssetsError:
        return JobAssetsError(
            f"{self.store.url} cannot be the lake: it holds {key}, which job-assets did not write. "
            "Set JOB_ASSETS_LAKE_URL to an empty folder or prefix."
        )

    def read(self, key: str, shape: type[T]) -> T | None:
        data = self.store.read(key)
        return None if data is None else msgspec.json.decode(data, type=shape)

    def write(self, key: str, record: msgspec.Struct) -> None:
        confirm_locks()
        self.store.write(key, msgspec.json.encode(record))

    def purged_at(self) -> str:
        """When an erasure last ended. What a machine made from the lake before then may hold what was erased."""
        return (self.read(_FORMAT_KEY, _Format) or _Format(FORMAT_VERSION)).purged_at

    def announce_purge(self) -> None:
        """This machine drops its copies of deleted files now, and every other when it next opens the lake."""
        marked = _Format(FORMAT_VERSION, clock.now().isoformat())
        self.write(_FORMAT_KEY, marked)
        self.store.refresh_cache(marked.purged_at)

    def lock(self, name: str) -> AbstractContextManager[object]:
        """Held by one process at a time, and released if that process dies."""
        return hold_lock(self.home, name)

    @contextmanager
    def engine(self, memory_limit: str | None = BUILD_MEMORY) -> Iterator["duckdb.DuckDBPyConnection"]:
        """An empty DuckDB in memory, which never downloads an extension."""
        import duckdb

        with self.home.scratch() as scratch:
            config: dict[str, str | bool | int | float | list[str]] = {
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "temp_directory": os.fspath(scratch),
                **({"memory_limit": memory_limit} if memory_limit else {}),
            }
            with duckdb.connect(config=config) as connection:
                connection.execute("SET enable_progress_bar = false; SET TimeZone = 'UTC'")
                yield connection
