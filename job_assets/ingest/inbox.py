"""The folder where users drop files."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from job_assets.home import Home
from job_assets.ingest.intake import files_under

# What browsers and copy tools call a file until it is whole.
_UNFINISHED_SUFFIXES = {".part", ".partial", ".crdownload", ".download", ".tmp", ".filepart"}
QUIET_SECONDS = 5


@dataclass(frozen=True)
class FolderInbox:
    folder: Path

    def settled_files(self) -> dict[str, str]:
        """The name of each file that is not being written, and a stamp that changes with it."""
        stamps = {}
        for path in files_under([self.folder]):
            with suppress(FileNotFoundError):
                status = path.stat()
                # Copy tools set the modification time as they please, but each write moves the change time.
                if path.suffix.lower() not in _UNFINISHED_SUFFIXES and time.time() - status.st_ctime >= QUIET_SECONDS:
                    stamps[path.relative_to(self.folder).as_posix()] = f"{status.st_size}-{status.st_mtime_ns}"
        return stamps

    def fetch(self, name: str) -> Path:
        return self.folder / name


def open_inbox(home: Home) -> FolderInbox:
    return FolderInbox(home.inbox)
