"""Where the lake's files are kept. Keys are paths with slashes. A reader sees a file whole or not at all."""

import errno
import hashlib
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from job_assets.core.errors import JobAssetsError
from job_assets.core.files import draft_beside, move_whole, write_whole
from job_assets.core.home import Home
from job_assets.storage.ownership import is_own

_DRAFTS = "." + "[0-9a-f]" * 32

KeyFilter = Callable[[str], bool]


def any_key(_: str) -> bool:
    return True


class Store(Protocol):
    @property
    def url(self) -> str:
        """What `store_at` opens it by."""

    def keys(self, folder: str) -> list[str]:
        """Every key below the folder that the store was opened to list, in order."""

    def stamps(self, folder: str) -> dict[str, str]:
        """The same keys, each with its size, a dash, and a text that changes when its content does."""

    def modified(self, key: str) -> float:
        """Seconds since the epoch."""

    def read(self, key: str) -> bytes | None: ...

    def write(self, key: str, data: bytes) -> None: ...

    def put(self, path: Path, key: str) -> None:
        """Takes over a finished file from the home's scratch folder."""

    def copy(self, key: str, new_key: str) -> None: ...

    def fetch(self, key: str) -> Path:
        """A local path to read. Only for keys whose content never changes."""

    def download(self, key: str, path: Path) -> None:
        """A copy of what is stored now, past any cache. Raises FileNotFoundError."""

    def delete(self, keys: Iterable[str]) -> None:
        """Keys that are already gone are no error."""

    def purge(self, folder: str) -> None:
        """Destroys what listings do not show: old versions and unfinished writes. The caller keeps writers out."""

    def refresh_cache(self, purged_at: str) -> None:
        """Drops this machine's copies of deleted files, unless it has done so since the purge at that time."""


@dataclass(frozen=True)
class FolderStore:
    root: Path
    lists: KeyFilter = any_key

    @property
    def url(self) -> str:
        return str(self.root)

    def keys(self, folder: str) -> list[str]:
        return sorted(filter(self.lists, self._walk(folder)))

    def _walk(self, folder: str) -> Iterator[str]:
        for parent, _, names in os.walk(self.root / folder):
            prefix = Path(parent).relative_to(self.root).as_posix()
            yield from (f"{prefix}/{name}".removeprefix("./") for name in names if not name.startswith("."))

    def stamps(self, folder: str) -> dict[str, str]:
        found = {}
        for key in self.keys(folder):
            with suppress(FileNotFoundError):
                status = self.fetch(key).stat()
                found[key] = f"{status.st_size}-{status.st_mtime_ns}-{status.st_ino}"
        return found

    def modified(self, key: str) -> float:
        return self.fetch(key).stat().st_mtime

    def read(self, key: str) -> bytes | None:
        try:
            return self.fetch(key).read_bytes()
        except FileNotFoundError:
            return None

    def write(self, key: str, data: bytes) -> None:
        write_whole(self.fetch(key), data)

    def put(self, path: Path, key: str) -> None:
        target = self.fetch(key)
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            move_whole(path, target)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            self.put(Path(shutil.move(path, draft_beside(target))), key)

    def copy(self, key: str, new_key: str) -> None:
        draft = draft_beside(self.fetch(new_key))
        try:
            draft.hardlink_to(self.fetch(key))
        except OSError:  # a file system without hard links
            shutil.copyfile(self.fetch(key), draft)
        self.put(draft, new_key)
        # Renaming one link onto another link of the same file leaves both.
        draft.unlink(missing_ok=True)

    def fetch(self, key: str) -> Path:
        return self.root / key

    def download(self, key: str, path: Path) -> None:
        shutil.copyfile(self.fetch(key), path)

    def delete(self, keys: Iterable[str]) -> None:
        for key in keys:
            self.fetch(key).unlink(missing_ok=True)

    def purge(self, folder: str) -> None:
        for draft in (self.root / folder).rglob(_DRAFTS):
            draft.unlink(missing_ok=True)

    def refresh_cache(self, purged_at: str) -> None:
        """Files are read in place, so there is no cache."""


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def store_at(home: Home, url: str, lists: KeyFilter = any_key) -> Store:
    """`url` is s3://bucket/prefix, or a folder. A relative one is in the home."""
    if url.startswith("s3://"):
        from job_assets.storage.s3 import S3Store

        return S3Store(home, url, lists)
    if "://" in url:
        raise JobAssetsError(f"Files cannot be kept under {url.partition('://')[0]}://. Give s3://BUCKET or a folder.")
    return FolderStore((home.path / Path(url).expanduser()).resolve(), lists)


def open_store(home: Home, lists: KeyFilter = is_own) -> Store:
    return store_at(home, home.setting("lake_url") or "lake", lists)
