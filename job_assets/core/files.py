"""Writes a file so that a reader, or the next process after a kill, finds it whole or as it was."""

import os
from pathlib import Path
from uuid import uuid4


def draft_beside(path: Path) -> Path:
    """Its name begins with a dot, which listings pass over."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".{uuid4().hex}")


def move_whole(source: Path, target: Path) -> None:
    with source.open("rb+") as file:
        os.fsync(file.fileno())
    source.replace(target)


def write_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    draft = draft_beside(path)
    try:
        draft.touch(mode)
        draft.write_bytes(data)
        move_whole(draft, path)
    finally:
        draft.unlink(missing_ok=True)
