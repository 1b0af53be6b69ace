"""Locks that die with their process."""

from contextlib import AbstractContextManager

from job_assets.home import Home


def hold_lock(home: Home, name: str) -> AbstractContextManager[object]:
    from filelock import FileLock

    return FileLock(home.path / "locks" / f"{name}.lock")
