"""This machine's copies of a remote lake's files, which never change under their keys."""

import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from job_assets.core.home import Home
from job_assets.storage.manifest import GRACE
from job_assets.storage.store import FolderStore

_PURGED_AT = ".purged-at"
# Looking through the cache after every download would be quadratic.
_TRIMS_PER_FILLING = 20


class FileCache:
    def __init__(self, home: Home, origin: str, limit: int) -> None:
        self.home, self.limit = home, limit
        self.files = FolderStore(home.path / "lake-cache" / sha256(origin.encode()).hexdigest()[:16])
        self._bytes_until_trim = 0

    def path_of(self, key: str, download: Callable[[str, Path], None]) -> Path:
        path = self.files.fetch(key)
        try:
            os.utime(path)
        except FileNotFoundError:
            with self.home.scratch() as scratch:
                download(key, scratch / "file")
                self._bytes_until_trim -= (scratch / "file").stat().st_size
                self.files.put(scratch / "file", key)
            if self._bytes_until_trim < 0:
                self._trim()
        return path

    def drop(self, keys: Iterable[str]) -> None:
        self.files.delete(keys)

    def refresh(self, purged_at: str, remote_keys: Callable[[str], list[str]]) -> None:
        if purged_at and self.files.read(_PURGED_AT) != purged_at.encode():
            cached = set(self.files.keys(""))
            folders = {key.partition("/")[0] for key in cached}
            self.drop(cached.difference(*map(remote_keys, folders)))
            self.files.write(_PURGED_AT, purged_at.encode())

    def _trim(self) -> None:
        """Least recently used first. A file used within the grace period stays: a query may still be reading it."""
        used = []
        for key in self.files.keys(""):
            with suppress(FileNotFoundError):
                status = self.files.fetch(key).stat()
                used.append((status.st_mtime, status.st_size, key))
        excess = sum(size for _, size, _ in used) - self.limit
        for used_at, size, key in sorted(used):
            if excess <= 0 or time.time() - used_at < GRACE.total_seconds():
                break
            self.drop([key])
            excess -= size
        self._bytes_until_trim = self.limit // _TRIMS_PER_FILLING
