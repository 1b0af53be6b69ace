"""Erases records from the inbox. A rewritten file remains the same input, so it is not loaded a second time."""

import gzip
import shutil
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, cast
from uuid import uuid4

from polars.exceptions import PanicException

from job_assets.core.errors import InputError, JobAssetsError
from job_assets.ingest.erasure.rewriting import Rewrite
from job_assets.ingest.erasure.scanning import is_clear_of
from job_assets.ingest.erasure.selections import Selection
from job_assets.ingest.inbox import FolderInbox, S3Inbox, own_inbox_folders
from job_assets.ingest.intake import content_id, copied
from job_assets.ingest.reading.archives import Member, members
from job_assets.ingest.reading.document import Document
from job_assets.ingest.recognition import layouts_of, recognise
from job_assets.ingest.registry import sources
from job_assets.operations.privacy.outcome import Outcome
from job_assets.storage.erasure_list import ERASURE_LIST_LOCK, ErasureList
from job_assets.storage.lake import Lake
from job_assets.storage.raw import raw_ids

_PLACE = "inbox"
_NESTED_ARCHIVES = 3


def erase_from_inbox(lake: Lake, inbox: FolderInbox | S3Inbox, selection: Selection, outcome: Outcome) -> None:
    is_ours = inbox.store.url in map(str, own_inbox_folders(lake.home))
    new_cleaning = partial(_Cleaning, selection, _public_files(lake) if selection.goes_by_address else set())
    for name in inbox.all_files():
        new_name = "/".join(map(partial(_scrubbed_name, selection), name.split("/")))
        with outcome.attempt(f"{new_name} in the inbox"), inbox.opened(name) as path, lake.home.scratch() as scratch:
            cleaning = new_cleaning(scratch, is_ours)
            cleaned = cleaning.cleaned(path)
            if cleaned is None and new_name == name:
                continue
            if not outcome.is_dry_run:
                _remember(lake, cleaning.identities)
                inbox.replace(name, cleaned or Path(shutil.copyfile(path, scratch / "renamed")), new_name)
            outcome.count(_PLACE, cleaning.removed)
    if isinstance(inbox, S3Inbox) and not outcome.is_dry_run:
        _erase_old_versions(lake, inbox, selection, outcome)


def _public_files(lake: Lake) -> set[str]:
    """The ids of those in raw, rewritten or not. A file can have been loaded though no layout recognises it."""
    public = (name for name, source in sources().items() if not source.is_private)
    ids = {input_id for name in public for ids in raw_ids(lake, name).values() for input_id in ids}
    return ids | {new for new, old in ErasureList.read(lake.store).identities.items() if old in ids}


def _scrubbed_name(selection: Selection, name: str) -> str:
    """With a prefix, so that two names cannot become one."""
    scrubbed = selection.scrubbed_name(name)
    return name if scrubbed == name else f"{uuid4().hex[:8]}-{scrubbed}"


def _remember(lake: Lake, identities: dict[str, str]) -> None:
    with lake.lock(ERASURE_LIST_LOCK):
        erasures = ErasureList.read(lake.store)
        erasures.identities |= {new: erasures.identity_of(old) for new, old in identities.items()}
        erasures.write(lake.store)


def _erase_old_versions(lake: Lake, inbox: S3Inbox, selection: Selection, outcome: Outcome) -> None:
    public_files = _public_files(lake)
    for name, version in inbox.store.old_versions(""):
        shown = selection.scrubbed_name(name)
        with outcome.attempt(f"an old version of {shown} in the inbox"), lake.home.scratch() as scratch:
            inbox.store.download(name, scratch / "old", version)
            if shown != name or _Cleaning(selection, public_files, scratch, is_ours=False).cleaned(scratch / "old"):
                inbox.store.delete_versions([(name, version)])


class _Cleaning:
    def __init__(self, selection: Selection, public_files: set[str], scratch: Path, is_ours: bool) -> None:
        """A folder that is not ours may hold the user's other files, so only inputs are rewritten there."""
        self.selection, self.public_files, self.scratch, self.is_ours = selection, public_files, scratch, is_ours
        self.removed = 0
        self.identities: dict[str, str] = {}

    def cleaned(self, path: Path, depth: int = 0) -> Path | None:
        """A copy without the records, or None if the file needs no change."""
        try:
            return self._cleaned(path, depth)
        except (JobAssetsError, OSError):
            raise
        except (Exception, PanicException) as error:
            # Any file can be dropped here, and none may stop the erasure. The library's message may quote it.
            raise InputError(f"It cannot be read ({type(error).__name__}). Remove it.") from error

    def _cleaned(self, path: Path, depth: int) -> Path | None:
        with path.open("rb") as file:
            magic = file.read(4)
        try:
            if magic.startswith(b"\x1f\x8b"):
                return self._gzip(path, depth)
            if magic == b"PK\x03\x04" and not _is_workbook(path):
                return self._zip(path, depth)
        except InputError:
            # An archive that cannot be opened is a file of no known kind.
            if self.selection.covers(None):
                raise
            return None
        return self._plain(path)

    def _new_path(self) -> Path:
        return self.scratch / uuid4().hex

    def _plain(self, path: Path) -> Path | None:
        document, match, target = Document(path), None, self._new_path()
        if is_clear_of(document, self.selection):
            return None
        with suppress(InputError):
            match = recognise(document, layouts_of(sources().values()))
        if not (match or self.selection.covers(None)):
            return None
        is_public = not match.source.kind_of(match.layout).table.private if match else _id_of(path) in self.public_files
        rewrite = Rewrite(document, match, self.selection, is_public)
        if not (self.selection.covers(rewrite.kind) and rewrite.write(target).is_changed):
            return None
        if not (match or is_public or self.is_ours):
            raise InputError("It holds the address but is no input, so it was left as it is. Edit or remove it.")
        self.removed += rewrite.removed
        self.identities[_id_of(target)] = _id_of(path)
        return target

    def _unpacked(self, member: Member, depth: int) -> tuple[Path, bool]:
        """The member as it should be, and whether that is a change."""
        if depth >= _NESTED_ARCHIVES:
            raise InputError(f"It holds archives more than {_NESTED_ARCHIVES} deep. Unpack or remove it.")
        path = self._new_path()
        content_id(copied(member, path))
        cleaned = self.cleaned(path, depth + 1)
        return cleaned or path, cleaned is not None

    def _gzip(self, path: Path, depth: int) -> Path | None:
        content, is_changed = self._unpacked(next(members(path)), depth)
        with path.open("rb") as file:
            stored_name = file.read(1024)[10:].partition(b"\0")[0].decode("latin-1")
        if not is_changed and self.selection.scrubbed_name(stored_name) == stored_name:
            return None
        target = self._new_path()
        with content.open("rb") as source, gzip.open(target, "wb") as packed:
            shutil.copyfileobj(source, packed)
        return target

    def _zip(self, path: Path, depth: int) -> Path | None:
        with zipfile.ZipFile(path) as archive:
            # Unlike a load, this looks at hidden members too.
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            openers = (cast(Callable[[], IO[bytes]], partial(archive.open, entry)) for entry in entries)
            contents = [self._unpacked(Member("", opener, path.stat().st_size), depth) for opener in openers]
        names = [_scrubbed_name(self.selection, entry.filename) for entry in entries]
        if not any(is_changed for _, is_changed in contents) and names == [entry.filename for entry in entries]:
            return None
        target = self._new_path()
        with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as packed:
            for name, (content, _) in zip(names, contents, strict=True):
                packed.write(content, name)
        return target


def _is_workbook(path: Path) -> bool:
    """Refuses a zip that is damaged or past the limits."""
    return next(members(path)).path is not None


def _id_of(path: Path) -> str:
    return content_id(next(members(path)).chunks())
