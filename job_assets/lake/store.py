"""Where the lake's files are kept. Keys are paths with slashes. A reader sees a file whole or not at all."""

import os
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol
from uuid import uuid4

from job_assets.home import Home


class Store(Protocol):
    def keys(self, folder: str) -> list[str]:
        """Every key below the folder, in order."""

    def modified(self, key: str) -> float:
        """Seconds since the epoch."""

    def read(self, key: str) -> bytes | None: ...

    def write(self, key: str, data: bytes) -> None: ...

    def put(self, path: Path, key: str) -> None:
        """Takes over a finished file from the home's scratch folder."""

    def copy(self, key: str, new_key: str) -> None: ...

    def fetch(self, key: str) -> Path:
        """A local path to read. Only for keys whose content never changes."""

    def delete(self, keys: Iterable[str]) -> None:
        """Keys that are already gone are no error."""


@dataclass(frozen=True)
class FolderStore:
    root: Path

    def keys(self, folder: str) -> list[str]:
        found = []
        for parent, _, names in os.walk(self.root / folder):
            prefix = Path(parent).relative_to(self.root).as_posix()
            found += [f"{prefix}/{name}".removeprefix("./") for name in names if not name.startswith(".")]
        return sorted(found)

    def modified(self, key: str) -> float:
        return self.fetch(key).stat().st_mtime

    def read(self, key: str) -> bytes | None:
        try:
            return self.fetch(key).read_bytes()
        except FileNotFoundError:
            return None

    def write(self, key: str, data: bytes) -> None:
        draft = self._draft(key)
        try:
            draft.write_bytes(data)
            self.put(draft, key)
        finally:
            draft.unlink(missing_ok=True)

    def put(self, path: Path, key: str) -> None:
        with path.open("rb+") as file:
            os.fsync(file.fileno())
        target = self.fetch(key)
        target.parent.mkdir(parents=True, exist_ok=True)
        path.replace(target)

    def copy(self, key: str, new_key: str) -> None:
        draft = self._draft(new_key)
        try:
            draft.hardlink_to(self.fetch(key))
        except OSError:  # a file system without hard links
            shutil.copyfile(self.fetch(key), draft)
        self.put(draft, new_key)
        # Renaming one link onto another link of the same file leaves both.
        draft.unlink(missing_ok=True)

    def fetch(self, key: str) -> Path:
        return self.root / key

    def delete(self, keys: Iterable[str]) -> None:
        for key in keys:
            self.fetch(key).unlink(missing_ok=True)

    def _draft(self, key: str) -> Path:
        folder = self.fetch(key).parent
        folder.mkdir(parents=True, exist_ok=True)
        return folder / f".{uuid4().hex}"


def open_store(home: Home) -> Store:
    return FolderStore(home.path / "lake")
