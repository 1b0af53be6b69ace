"""The folder that holds all state, and the settings found there and in the environment."""

import os
import shutil
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

import msgspec
import platformdirs
from dotenv import dotenv_values

from job_assets.core.errors import JobAssetsError

T = TypeVar("T")

NEW_SETTINGS_FILE = "# Settings of this warehouse. Secrets belong in the environment, or in .env beside this file.\n"

FOLDERS = ("inbox", "lake", "lake-cache", "dagster", "scratch", "locks", "overrides", "search", "web", "access")
_OWN_NAMES = {
    *FOLDERS,
    "marts",
    "reports",
    "job-assets.toml",
    ".env",
    "targets.key",
    "demo",
    "samples",
    ".demo",
    ".DS_Store",
}
_SCRATCH_PREFIX = "job-assets-"


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def open(cls, path: Path | str | None = None) -> "Home":
        """The home at `path`, else at JOB_ASSETS_HOME, else in the user's data directory. Made on first use."""
        chosen = path or os.environ.get("JOB_ASSETS_HOME") or dotenv_values(".env").get("JOB_ASSETS_HOME")
        home = cls(Path(chosen or platformdirs.user_data_dir("job-assets")).expanduser().resolve())
        try:
            if not home.settings_file.exists():
                home.path.mkdir(parents=True, exist_ok=True)
                home.settings_file.write_text(NEW_SETTINGS_FILE)
            home._keep_to_owner()
            home.inbox.mkdir(exist_ok=True)
        except OSError as error:
            raise JobAssetsError(
                f"Cannot use {home.path} as the home: {error.strerror}. Set JOB_ASSETS_HOME to a folder of yours."
            ) from error
        return home

    def _keep_to_owner(self) -> None:
        """A folder that also holds other things stays as open as it was, and only our part of it is closed."""
        if not self.path.stat().st_mode & 0o077:
            return
        closed = {self.path: 0o700}
        if not {path.name for path in self.path.iterdir()} <= _OWN_NAMES:
            closed = {self.settings_file: 0o600, **{self.path / name: 0o700 for name in FOLDERS}}
            for name in FOLDERS:
                (self.path / name).mkdir(exist_ok=True)
        for path, mode in closed.items():
            with suppress(PermissionError):  # a mounted volume may belong to another account
                path.chmod(mode)

    @property
    def settings_file(self) -> Path:
        return self.path / "job-assets.toml"

    @property
    def inbox(self) -> Path:
        return self.path / "inbox"

    @property
    def overrides(self) -> Path:
        return self.path / "overrides"

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A temporary folder on the lake's file system, so that files move into the lake by a rename."""
        from filelock import FileLock

        _sweep_once(self)
        folder = self.path / "scratch" / f"{_SCRATCH_PREFIX}{uuid4().hex}"
        # The lock dies with the process, which tells a leftover from a folder in use.
        with FileLock(folder.with_suffix(".lock"), thread_local=False):
            try:
                folder.mkdir(0o700)
                yield folder
            finally:
                _remove_scratch(folder)

    def sweep_scratch(self) -> None:
        """Removes the scratch folders of processes that were killed."""
        from filelock import FileLock, Timeout

        for folder in self.path.glob(f"scratch/{_SCRATCH_PREFIX}{'?' * 32}"):
            with suppress(Timeout), FileLock(folder.with_suffix(".lock"), blocking=False):
                _remove_scratch(folder)

    def environment(self, name: str) -> str | None:
        """A variable from the environment, else from `.env` in the working folder, else from `.env` in the home."""
        return os.environ.get(name) or dotenv_values(".env").get(name) or dotenv_values(self.path / ".env").get(name)

    def setting(self, name: str) -> str | None:
        """JOB_ASSETS_<NAME> from the environment, else the top-level `name` in the settings file."""
        value = self.environment(f"JOB_ASSETS_{name.upper()}") or self._settings().get(name)
        return None if value is None else str(value)

    def section(self, name: str, shape: type[T]) -> T:
        """The table `[name]` of the settings file, checked against `shape`, which also holds the defaults."""
        try:
            return msgspec.convert(self._settings().get(name, {}), shape)
        except msgspec.ValidationError as error:
            raise JobAssetsError(f"Correct [{name}] in {self.settings_file}: {error}.") from error

    def _settings(self) -> dict[str, Any]:
        try:
            return _parsed(self.settings_file.read_text(encoding="utf-8-sig"))
        except ValueError as error:
            raise JobAssetsError(f"Correct {self.settings_file}, which is not valid TOML: {error}.") from error


# Each lock looks a setting up, and the file grows with the number of boards.
_parsed = lru_cache(maxsize=1)(tomllib.loads)
_sweep_once = cache(Home.sweep_scratch)


def _remove_scratch(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        folder.with_suffix(".lock").unlink()
