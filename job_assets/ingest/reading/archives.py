"""Opens the files inside zip and gzip archives, and plain files alike."""

import gzip
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, cast

from job_assets.core.clock import as_utc
from job_assets.core.errors import InputError
from job_assets.ingest.reading import limits

# What only an Excel or an OpenDocument workbook holds.
_WORKBOOK_PART = re.compile(r"xl/workbook\.\w+|META-INF/manifest\.xml")
_DAMAGE = (EOFError, zlib.error, zipfile.BadZipFile, gzip.BadGzipFile)
_DAMAGED = "The archive is cut short or damaged ({}). Download or copy it again."


@dataclass(frozen=True)
class Member:
    name: str
    open: Callable[[], IO[bytes]]
    packed_bytes: int
    modified_at: datetime | None = None  # where a zip records it
    path: Path | None = None  # where it is a file of its own, and not packed

    def chunks(self) -> Iterator[bytes]:
        allowed = max(limits.ARCHIVE_FREE_BYTES, limits.ARCHIVE_RATIO * self.packed_bytes)
        try:
            with self.open() as stream:
                while chunk := stream.read(4 * limits.MEBIBYTE):
                    allowed -= len(chunk)
                    if allowed < 0:
                        raise _expands_too_far()
                    yield chunk
        except _DAMAGE as error:
            raise InputError(_DAMAGED.format(error)) from error
        except RuntimeError as error:  # how zipfile reports a password or an unknown compression method
            raise InputError(f"The archive cannot be opened ({error}). Unpack it and load what it holds.") from error


def _expands_too_far() -> InputError:
    return InputError(
        f"The archive expands to more than {limits.ARCHIVE_RATIO} times its size. If it is genuine, unpack it first."
    )


def is_clutter(name: str) -> bool:
    """What operating systems and office programs leave beside real files."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in PurePosixPath(name).parts)


def members(path: Path) -> Iterator[Member]:
    """The archive's files, or the file itself. A workbook is a zip too, and is left whole."""
    size = path.stat().st_size
    with path.open("rb") as file:
        magic = file.read(4)
    itself = Member(path.name, lambda: path.open("rb"), size, path=path)
    if magic.startswith(b"\x1f\x8b"):
        yield Member(path.name, lambda: cast(IO[bytes], gzip.open(path)), size)  # noqa: SIM115
    elif magic == b"PK\x03\x04":
        yield from _zip_members(path, itself)
    else:
        yield itself


def _zip_members(path: Path, itself: Member) -> Iterator[Member]:
    try:
        archive = zipfile.ZipFile(path)
    except _DAMAGE as error:
        raise InputError(_DAMAGED.format(error)) from error
    with archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir() and not is_clutter(entry.filename)]
        expanded = sum(entry.file_size for entry in entries)
        if expanded > max(limits.ARCHIVE_FREE_BYTES, limits.ARCHIVE_RATIO * itself.packed_bytes):
            raise _expands_too_far()
        if any(_WORKBOOK_PART.fullmatch(entry.filename) for entry in entries):
            if expanded > limits.WORKBOOK_BYTES:
                raise InputError("The workbook expands to more than 8 GiB. Save it as CSV.")
            yield itself
            return
        if not 0 < len(entries) <= limits.ARCHIVE_MEMBERS:
            raise InputError(f"The archive holds {len(entries):,} files, not 1 to {limits.ARCHIVE_MEMBERS:,}.")
        for entry in entries:
            name = path.name if len(entries) == 1 else f"{path.name}/{entry.filename}"
            yield Member(name, partial(archive.open, entry), itself.packed_bytes, _modified_at(entry))


def _modified_at(entry: zipfile.ZipInfo) -> datetime | None:
    """A zip names no zone, and has 1980 for an unknown time."""
    try:
        return as_utc(datetime(*entry.date_time, tzinfo=UTC)) if entry.date_time[0] > 1980 else None
    except ValueError:
        return None
