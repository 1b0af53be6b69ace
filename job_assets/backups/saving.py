"""Takes a backup. Only what is new is copied, and each copy is read back."""

from dataclasses import dataclass
from typing import Annotated

import msgspec
import tomlkit

from job_assets import audit, clock
from job_assets.backups.destination import BACKUP_LOCK, Backup, Destination, copy_logs
from job_assets.errors import JobAssetsError
from job_assets.home import Home
from job_assets.ingest.inbox import all_inboxes
from job_assets.lake import FORMAT_VERSION, Lake
from job_assets.lake.raw import Unit, read_units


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
    """`verify_all` also reads the files of earlier backups, and copies again any that are damaged."""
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
        digests = {key: earlier[key] for key in destination.store.keys("raw") if key in earlier}
        if verify_all:
            digests = {key: digest for key, digest in digests.items() if destination.digest_of(key) == digest}
        before = len(digests)
        units = [unit for unit in read_units(lake) if _copy(lake, destination, unit, digests)]
        saved = Saved(destination.url, f"{clock.now():%Y-%m-%dT%H%M%S.%f}"[:-3], len(units), len(digests) - before)
        overrides = {path.name: path.read_bytes() for path in sorted(lake.home.overrides.glob("*.csv"))}
        listed = {key: digests[key] for unit in units for key in unit.data_keys}
        destination.write(saved.snapshot, Backup(FORMAT_VERSION, units, listed, _settings(lake.home), overrides))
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


def _copy(lake: Lake, destination: Destination, unit: Unit, digests: dict[str, str]) -> bool:
    """False if the input was unloaded meanwhile."""
    for key in (key for key in unit.data_keys if key not in digests):
        with lake.home.scratch() as scratch:
            try:
                lake.store.download(key, scratch / "copy")
            except FileNotFoundError as error:
                if lake.store.read(unit.record_key) is None:
                    return False
                raise JobAssetsError(f"The lake has lost {key}. Unload {unit.id[:12]}, or restore it.") from error
            digests[key] = destination.put(scratch / "copy", key)
    return True


def _settings(home: Home) -> str:
    """Without the addresses of servers, which may hold passwords and would tie a restored home to the old ones."""
    settings = tomlkit.parse(home.settings_file.read_text(encoding="utf-8-sig"))
    for name in [name for name in settings if name.endswith("_url")]:
        del settings[name]
    return tomlkit.dumps(settings)
