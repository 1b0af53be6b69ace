"""Takes a backup. Only what is new is copied, and each copy is read back."""

from dataclasses import dataclass
from typing import Annotated

import msgspec
import tomlkit

from job_assets.core import clock
from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.ingest.inbox import all_inboxes
from job_assets.ingest.settings_file import settings_document
from job_assets.operations.backups.destination import BACKUP_LOCK, Backup, Destination, copy_logs
from job_assets.operations.backups.watches import back_up_reported
from job_assets.serve.watches.saved import all_watches
from job_assets.storage import audit
from job_assets.storage.integrity import REMEDY, DamagedInputError, downloaded_pages, require_whole
from job_assets.storage.lake import FORMAT_VERSION, Lake
from job_assets.storage.raw import RawInput, read_inputs
from job_assets.storage.store import Store, file_digest
from job_assets.warehouse.own_sql import own_files


class Backups(msgspec.Struct, forbid_unknown_fields=True):
    """[backup] in the settings file."""

    keep: Annotated[int, msgspec.Meta(ge=1)] = 30


@dataclass(frozen=True)
class Saved:
    url: str
    snapshot: str
    inputs: int
    files_copied: int


def destination_url(home: Home, given: str | None = None) -> str:
    if url := given or home.setting("backup_url"):
        return url
    raise JobAssetsError("Name a folder or s3://BUCKET/PREFIX for the backups, here or in JOB_ASSETS_BACKUP_URL.")


def back_up(lake: Lake, url: str, verify_all: bool = False) -> Saved:
    """`verify_all` also reads the files that were backed up before, here and there, and mends damaged copies."""
    keep = lake.home.section("backup", Backups).keep
    with lake.lock(BACKUP_LOCK):
        destination = Destination(lake, url)
        for store in (lake.store, *(inbox.store for inbox in all_inboxes(lake.home))):
            if f"{destination.url}/".startswith(f"{store.url}/"):
                raise JobAssetsError(f"Backups cannot be kept inside {store.url}. Choose another destination.")
        destination.claim()
        erased = destination.catch_up_with_erasures()
        earlier = {
            key: digest for name in destination.names() for key, digest in destination.read(name).digests.items()
        }
        copier = _Copier(lake, destination, earlier, verify_all)
        inputs, digests = list(filter(copier.copy, read_inputs(lake))), copier.digests
        saved = Saved(destination.url, f"{clock.now():%Y-%m-%dT%H%M%S.%f}"[:-3], len(inputs), copier.files_copied)
        overrides = {path.name: path.read_bytes() for path in sorted(lake.home.overrides.glob("*.csv"))}
        listed = {key: digests[key] for raw in inputs for key in raw.data_keys}
        backup = Backup(FORMAT_VERSION, inputs, listed, _settings(lake.home), overrides, all_watches(lake))
        backup.own_sql = {f"{path.parent.name}/{path.name}": path.read_bytes() for path in own_files(lake.home)}
        back_up_reported(lake, destination)
        destination.write(saved.snapshot, backup)
        audit.record(lake, "backup", destination=saved.url, snapshot=saved.snapshot, inputs=saved.inputs)
        copy_logs(lake.store, destination.store)
        destination.store.delete({*destination.store.keys("published")} - {*lake.store.keys("published")})
        destination.keep_only(destination.names()[-keep:])
        if verify_all and (
            lost := [n for n in destination.names() if destination.read(n).digests.items() - digests.items()]
        ):
            raise JobAssetsError(
                f"The new backup is whole, but these need files that are damaged and no longer in the lake: "
                f"{', '.join(lost)}. Delete them from {destination.url}/snapshots."
            )
        # Last, so that an old file that cannot be rewritten does not stop new backups.
        erased.require_complete()
        return saved


class _Copier:
    def __init__(self, lake: Lake, destination: Destination, earlier: dict[str, str], verify_all: bool) -> None:
        self.lake, self.destination, self.verify_all = lake, destination, verify_all
        self.sizes, self.sizes_there = _sizes(lake.store), _sizes(destination.store)
        self.digests = {key: earlier[key] for key in self.sizes_there if key in earlier}
        if verify_all:
            self.digests = {key: digest for key, digest in self.digests.items() if destination.digest_of(key) == digest}
        self.files_copied = 0

    def copy(self, raw: RawInput) -> bool:
        """False if the input was unloaded meanwhile. A damaged one ends the backup, so that whole ones stay."""
        is_there = all(key in self.digests and self.sizes.get(key) == self.sizes_there[key] for key in raw.data_keys)
        if is_there and not self.verify_all:
            return True
        with self.lake.home.scratch() as scratch:
            try:
                pages = downloaded_pages(self.lake.store, raw, scratch)
                require_whole(self.lake.store, raw, pages)
            except DamagedInputError as error:
                if self.lake.store.read(raw.record_key) is None:
                    return False
                raise JobAssetsError(f"No backup was taken. {error} {REMEDY}") from error
            for key, page in zip(raw.data_keys, pages, strict=True):
                if self.digests.get(key) != file_digest(page) or self.sizes.get(key) != self.sizes_there.get(key):
                    self.digests[key] = self.destination.put(page, key)
                    self.files_copied += 1
        return True


def _sizes(store: Store) -> dict[str, str]:
    return {key: stamp.partition("-")[0] for key, stamp in store.stamps("raw").items()}


def _settings(home: Home) -> str:
    """Without the addresses of servers, which may hold passwords and would tie a restored home to the old ones."""
    settings = settings_document(home)
    for name in [name for name in settings if name.endswith("_url")]:
        del settings[name]
    return tomlkit.dumps(settings)
