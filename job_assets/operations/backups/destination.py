"""The folder or s3:// prefix that holds a lake's backups.

backup.json                 marks it, so that an unmounted disk is not taken for an empty one
snapshots/<time>.json.gz    one backup: the inputs' records, their files' digests, the settings, the overrides and
                            the saved searches
raw/                        the inputs' files, once for all snapshots
audit/ privacy/ published/  as in the lake, at their newest
watches/reported/           likewise
"""

import gzip
import re
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from job_assets.core.errors import JobAssetsError
from job_assets.ingest.erasure.inputs import is_covered, rewritten_from
from job_assets.ingest.erasure.selections import People, Selection
from job_assets.operations.privacy.outcome import Outcome
from job_assets.serve.watches.saved import Watch
from job_assets.storage.erasure_list import ErasureList
from job_assets.storage.lake import FORMAT_VERSION, Lake, require_known_format
from job_assets.storage.ownership import is_own
from job_assets.storage.raw import RawInput
from job_assets.storage.store import FolderStore, Store, file_digest, store_at

BACKUP_LOCK = "backup"
LOGS = ("audit", "published")
_MARK = "backup.json"
_MARK_TEXT, _MARKED = b'{"format":%d}' % FORMAT_VERSION, re.compile(rb'\{"format":\d+\}')
_KNOWN = "privacy/backups.json"
# Present from when the erasure list here grows until the snapshots are known to be clean of everyone on it.
_ERASURE_DUE = "privacy/erasure-due"
_SUFFIX = ".json.gz"


class _Versioned(msgspec.Struct):
    format: int


class Backup(_Versioned):
    inputs: list[RawInput] = msgspec.field(name="units")
    digests: dict[str, str]  # by data key
    settings: str
    overrides: dict[str, bytes]
    watches: list[Watch] = []
    own_sql: dict[str, bytes] = {}  # by the path in the home


class _Known(msgspec.Struct):
    urls: set[str] = set()


def known_destinations(lake: Lake) -> list[str]:
    """Every one that this lake was backed up to or restored from, or that such a backup knew. Erasure visits all."""
    return sorted((lake.read(_KNOWN, _Known) or _Known()).urls)


def disown(lake: Lake, url: str) -> None:
    with lake.lock(BACKUP_LOCK):
        known, url = set(known_destinations(lake)), store_at(lake.home, url).url
        if url not in known:
            raise JobAssetsError(f"This warehouse has no backups in {url}. It knows: {', '.join(known) or 'none'}.")
        _set_known(lake, known - {url})


def _set_known(lake: Lake, urls: set[str]) -> None:
    """Each destination holds the list too, so that a restore from any one learns of the others."""
    lake.write(_KNOWN, _Known(urls))
    for url in urls:
        # One that is out of reach gets the list with its next backup.
        with suppress(JobAssetsError, OSError):
            if (destination := Destination(lake, url)).is_there():
                destination.write_known()


class Destination:
    """Its user holds the backup lock."""

    def __init__(self, lake: Lake, url: str) -> None:
        self.lake, self.store = lake, store_at(lake.home, url, is_own)
        self.url = self.store.url

    def is_there(self) -> bool:
        return self.store.read(_MARK) is not None or bool(self.names())

    def claim(self) -> None:
        """Readies it for a backup of this lake."""
        known = known_destinations(self.lake)
        if self.url in known and not self.is_there():
            # A new folder in its place would hide the real one from erasure.
            raise JobAssetsError(
                f"The earlier backups in {self.url} are not there. Mount its disk. "
                f"If they are gone for good, first run: job-assets backup --disown {self.url}"
            )
        if self.url not in known and any(map(self.store.keys, ("snapshots", "raw", "published"))):
            # An empty new home would otherwise push the good backups out, one each day.
            raise JobAssetsError(
                f"{self.url} holds another warehouse's files. Restore them, or choose another destination."
            )
        if not _MARKED.fullmatch(self.store.read(_MARK) or _MARK_TEXT):
            raise JobAssetsError(f"{self.url}/{_MARK} is not a file of job-assets. Choose another destination.")
        if isinstance(self.store, FolderStore):
            self.store.root.mkdir(0o700, parents=True, exist_ok=True)
            for name in ("snapshots", "raw", "privacy", "watches", *LOGS):
                (self.store.root / name).mkdir(0o700, exist_ok=True)
        self.store.write(_MARK, _MARK_TEXT)
        if self.url not in known:
            _set_known(self.lake, {*known, self.url})
        self.write_known()

    def write_known(self) -> None:
        write_checked(self.store, _KNOWN, msgspec.json.encode(_Known(set(known_destinations(self.lake)))))

    def remember(self) -> None:
        """With the other destinations of the lake that it is a backup of."""
        theirs = msgspec.json.decode(self.store.read(_KNOWN) or b"{}", type=_Known).urls
        self.lake.write(_KNOWN, _Known({*known_destinations(self.lake), *theirs, self.url}))

    def names(self) -> list[str]:
        """Of the snapshots, oldest first."""
        return [Path(key).name.removesuffix(_SUFFIX) for key in self.store.keys("snapshots")]

    def read(self, name: str) -> Backup:
        try:
            data = gzip.decompress(self.store.read(_key(name)) or b"")
            require_known_format("backup", msgspec.json.decode(data, type=_Versioned).format)
            return msgspec.json.decode(data, type=Backup)
        except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.MsgspecError) as error:
            raise JobAssetsError(
                f"{self.url}/{_key(name)} is damaged. Delete it; the others do not need it."
            ) from error

    def write(self, name: str, backup: Backup) -> None:
        write_checked(self.store, _key(name), gzip.compress(msgspec.json.encode(backup)))

    def put(self, path: Path, key: str) -> str:
        """Reads the file back, and returns its digest."""
        digest = file_digest(path)
        self.store.put(path, key)
        if self.digest_of(key) != digest:
            self.store.delete([key])
            raise JobAssetsError(f"{self.url}/{key} did not read back as it was written. Check that storage.")
        return digest

    def digest_of(self, key: str) -> str | None:
        with suppress(FileNotFoundError), self.lake.home.scratch() as scratch:
            self.store.download(key, scratch / "copy")
            return file_digest(scratch / "copy")
        return None

    def keep_only(self, names: list[str]) -> None:
        """Deletes the other snapshots, and the files that these do not need."""
        needed = {key for name in names for key in self.read(name).digests}
        self.store.delete(_key(name) for name in self.names() if name not in names)
        self.store.delete(set(self.store.keys("raw")) - needed)

    def catch_up_with_erasures(self) -> Outcome:
        """It may have been out of reach when someone was forgotten, or the rewriting may have failed."""
        erasures, outcome = self._join_erasure_lists(), Outcome()
        if self.store.read(_ERASURE_DUE):
            self.erase(People(erasures.holds), outcome)
            if not outcome.unreached:
                self.store.delete([_ERASURE_DUE])
        return outcome

    def _join_erasure_lists(self) -> ErasureList:
        """Done before any rewriting, so that a restore leaves out the forgotten even if that fails."""
        theirs = ErasureList.read(self.store)
        joined = ErasureList.read(self.lake.store).joined(theirs)
        if joined.hashes != theirs.hashes:
            self.store.write(_ERASURE_DUE, b"yes")
        if joined != theirs:
            joined.write(self.store)
        return joined

    def erase(self, selection: Selection, outcome: Outcome) -> None:
        """From every snapshot, which includes inputs that have since been unloaded."""
        if not self.is_there():
            raise JobAssetsError(f"It is not there. If it is gone for good: job-assets backup --disown {self.url}")
        if not outcome.is_dry_run:
            self._join_erasure_lists()
        done: dict[RawInput, RawInput] = {}
        digests: dict[str, str] = {}
        for name in self.names():
            backup = self.read(name)
            for raw in backup.inputs:
                if raw not in done and is_covered(raw, selection):
                    done[raw] = raw
                    with outcome.attempt(f"The input {raw.id[:12]} in {self.url}"):
                        done[raw] = self._erased(raw, selection, outcome, digests)
            inputs = [done.get(raw, raw) for raw in backup.inputs]
            watches = [watch for watch in backup.watches if not watch.names_someone(selection.scrubbed)]
            if (inputs, watches) != (backup.inputs, backup.watches) and not outcome.is_dry_run:
                known, backup.watches = backup.digests | digests, watches
                backup.inputs, backup.digests = inputs, {key: known[key] for raw in inputs for key in raw.data_keys}
                self.write(name, backup)
        if not outcome.is_dry_run:
            self.keep_only(self.names())
            for folder in ("snapshots", *{f"raw/{raw.source}" for raw in done}):
                self.store.purge(folder)

    def _erased(self, raw: RawInput, selection: Selection, outcome: Outcome, digests: dict[str, str]) -> RawInput:
        with self.lake.home.scratch() as scratch:
            changed = rewritten_from(self.store, raw, selection, scratch)
            if changed is None:
                return raw
            if not outcome.is_dry_run:
                digests |= {
                    key: self.put(page, key) for page, key in zip(changed.pages, changed.raw.data_keys, strict=True)
                }
        outcome.count(self.url, changed.removed)
        return changed.raw


def _key(name: str) -> str:
    return f"snapshots/{name}{_SUFFIX}"


def write_checked(store: Store, key: str, data: bytes) -> None:
    store.write(key, data)
    if store.read(key) != data:
        raise JobAssetsError(f"{store.url}/{key} did not read back as it was written. Check that storage.")


def copy_logs(source: Store, target: Store) -> None:
    """The audit log, whose entries never change, and the list of published targets."""
    present = set(target.keys("audit"))
    for key in (key for folder in LOGS for key in source.keys(folder) if key not in present):
        if data := source.read(key):
            write_checked(target, key, data)
