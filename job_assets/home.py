"""The folder that holds all state, and the settings found there and in the environment."""

import os
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import platformdirs
from dotenv import dotenv_values

from job_assets.errors import JobAssetsError

T = TypeVar("T")

NEW_SETTINGS_FILE = "# Settings of this warehouse. Secrets belong in the environment, or in .env beside this file.\n"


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
                home.path.chmod(0o700)
                home.settings_file.write_text(NEW_SETTINGS_FILE)
            home.inbox.mkdir(exist_ok=True)
        except OSError as error:
            raise JobAssetsError(
                f"Cannot use {home.path} as the home: {error.strerror}. Set JOB_ASSETS_HOME to a folder of yours."
            ) from error
        return home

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
        parent = self.path / "scratch"
        parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=parent) as folder:
            yield Path(folder)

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
            return tomllib.loads(self.settings_file.read_text(encoding="utf-8-sig"))
        except ValueError as error:
            raise JobAssetsError(f"Correct {self.settings_file}, which is not valid TOML: {error}.") from error
