"""Where users drop files: the home's `inbox/`, or the folder or s3:// prefix in the setting `inbox_url`."""

import os
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, cast

from job_assets.core.home import Home
from job_assets.ingest.intake import files_under
from job_assets.ingest.reading.archives import is_clutter
from job_assets.storage.store import FolderStore, store_at

if TYPE_CHECKING:
    from job_assets.storage.s3 import S3Store

# What browsers and copy tools call a file until it is whole.
_UNFINISHED_SUFFIXES = {".part", ".partial", ".crdownload", ".download", ".tmp", ".filepart"}
QUIET_SECONDS = 5
_NAME_BYTES = 255


def _is_unfinished(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in _UNFINISHED_SUFFIXES


@dataclass(frozen=True)
class FolderInbox:
    store: FolderStore

    def all_files(self) -> list[str]:
        """Hidden and unfinished ones too."""
        root = self.store.root
        return sorted(path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file())

    def settled_files(self) -> dict[str, str]:
        """The name of each file that is not being written, and a stamp that changes with it."""
        stamps = {}
        for path in files_under(self.store.root):
            with suppress(FileNotFoundError):
                status = path.stat()
                # Copy tools set the modification time as they please, but each write moves the change time.
                if not _is_unfinished(path.name) and time.time() - status.st_ctime >= QUIET_SECONDS:
                    stamps[path.relative_to(self.store.root).as_posix()] = f"{status.st_size}-{status.st_mtime_ns}"
        return stamps

    def opened(self, name: str) -> AbstractContextManager[Path]:
        return nullcontext(self.store.fetch(name))

    def replace(self, name: str, path: Path, new_name: str) -> None:
        old = self.store.fetch(name)
        # The modification time is the input's `observed_at`.
        shutil.copystat(old, path)
        self.store.put(path, new_name)
        if new_name != name:
            old.unlink()
            with suppress(OSError):  # a folder that was named after the person goes once it is empty
                for folder in (each for each in old.parents if each not in self.store.fetch(new_name).parents):
                    folder.rmdir()


@dataclass(frozen=True)
class S3Inbox:
    store: "S3Store"

    def all_files(self) -> list[str]:
        return self.store.keys("")

    def settled_files(self) -> dict[str, str]:
        """An object is listed only once it is whole."""
        stamps = self.store.stamps("")
        return {name: stamp for name, stamp in stamps.items() if not (is_clutter(name) or _is_unfinished(name))}

    @contextmanager
    def opened(self, name: str) -> Iterator[Path]:
        with self.store.home.scratch() as scratch:
            # A key's last part may be longer than a file system allows.
            path = scratch / name.rpartition("/")[2].encode()[-_NAME_BYTES:].decode(errors="ignore")
            # Like a file that has left a folder, one that has left the bucket is reported by whoever reads the path.
            with suppress(FileNotFoundError):
                modified = self.store.modified(name)
                self.store.download(name, scratch / ".download")
                os.utime((scratch / ".download").rename(path), (modified, modified))
            yield path

    def replace(self, name: str, path: Path, new_name: str) -> None:
        self.store.put(path, new_name)
        self.store.delete({name} - {new_name})


def open_inbox(home: Home) -> FolderInbox | S3Inbox:
    store = store_at(home, home.setting("inbox_url") or home.inbox.name)
    return FolderInbox(store) if isinstance(store, FolderStore) else S3Inbox(cast("S3Store", store))


def own_inbox_folders(home: Home) -> list[Path]:
    """The home's inbox, even where `inbox_url` has taken its place, and a demo's samples."""
    return [home.inbox.resolve(), *([home.path / "samples"] if (home.path / ".demo").exists() else [])]


def all_inboxes(home: Home) -> list[FolderInbox | S3Inbox]:
    inboxes = [*(FolderInbox(FolderStore(folder)) for folder in own_inbox_folders(home)), open_inbox(home)]
    return list({inbox.store.url: inbox for inbox in inboxes}.values())


def fetched(home: Home, names: Iterable[str]) -> Iterator[Path]:
    """Each path lasts until the next is asked for."""
    inbox = open_inbox(home)
    for name in names:
        with inbox.opened(name) as path:
            yield path
