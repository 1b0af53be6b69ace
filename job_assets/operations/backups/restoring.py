"""Fills an empty lake's raw from a backup. Everything else is then rebuilt from that."""

from pathlib import Path

import tomlkit

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.ingest.erasure.gate import store_input
from job_assets.ingest.settings_file import settings_document
from job_assets.operations.backups.destination import BACKUP_LOCK, Backup, Destination, copy_logs
from job_assets.operations.backups.watches import restore_watches
from job_assets.storage import audit
from job_assets.storage.erasure_list import ERASURE_LIST_LOCK, ErasureList
from job_assets.storage.integrity import DamagedInputError, downloaded_pages, require_whole
from job_assets.storage.lake import Lake
from job_assets.storage.raw import RawInput, read_inputs
from job_assets.storage.store import file_digest
from job_assets.warehouse.own_sql import FOLDERS

_UNFINISHED = "unfinished-restore"


def restore(lake: Lake, url: str, snapshot: str | None = None) -> tuple[str, int]:
    """Returns the snapshot's name and its number of inputs. Until `finish`, it may be run again."""
    with lake.lock(BACKUP_LOCK), lake.lock("raw"):
        destination = Destination(lake, url)
        name = _chosen(destination, snapshot)
        present = {raw.id for raw in read_inputs(lake)}
        if present and lake.store.read(_UNFINISHED) != name.encode():
            raise JobAssetsError(
                "This warehouse has data. Restore into an empty one: set JOB_ASSETS_HOME to a new folder."
            )
        backup = destination.read(name)
        try:
            for raw in backup.inputs:
                _require_whole(destination, backup, raw)
        except DamagedInputError as error:
            raise JobAssetsError(
                f"Nothing was restored. {error} Try another copy, or an earlier --snapshot."
            ) from error
        lake.store.write(_UNFINISHED, name.encode())
        destination.remember()
        with lake.lock(ERASURE_LIST_LOCK):
            ErasureList.read(lake.store).joined(ErasureList.read(destination.store)).write(lake.store)
        copy_logs(destination.store, lake.store)
        _restore_settings(lake.home, backup)
        restore_watches(lake, destination, backup.watches)
        for raw in (raw for raw in backup.inputs if raw.id not in present):
            with lake.home.scratch() as scratch:
                store_input(lake, raw, downloaded_pages(destination.store, raw, scratch))
        audit.record(lake, "restore", source=destination.url, snapshot=name, inputs=len(backup.inputs))
        return name, len(backup.inputs)


def _require_whole(destination: Destination, backup: Backup, raw: RawInput) -> None:
    """As it was backed up, and as it was loaded: the file may have been damaged in between."""
    with destination.lake.home.scratch() as scratch:
        pages = downloaded_pages(destination.store, raw, scratch)
        require_whole(destination.store, raw, pages)
        if list(map(file_digest, pages)) != [backup.digests[key] for key in raw.data_keys]:
            raise DamagedInputError(destination.store, raw)


def finish(lake: Lake) -> None:
    """Call it once the star is rebuilt."""
    lake.store.delete([_UNFINISHED])


def _chosen(destination: Destination, wanted: str | None) -> str:
    names = destination.names()
    if not names:
        raise JobAssetsError(f"There is no backup in {destination.url}. Name the place that `backup` was given.")
    if matching := [name for name in names if name.startswith(wanted or "")]:
        return matching[-1]
    raise JobAssetsError(f"No snapshot begins with {wanted}. There are: {', '.join(names)}.")


def _restore_settings(home: Home, backup: Backup) -> None:
    """What this home has set already stays, and it keeps its own way of reaching S3."""
    settings = tomlkit.parse(backup.settings)
    settings.pop("s3", None)
    settings.update(settings_document(home).unwrap())
    home.settings_file.write_text(tomlkit.dumps(settings), encoding="utf-8")
    files = {home.overrides / Path(name).name: content for name, content in backup.overrides.items()}
    for name, content in backup.own_sql.items():
        if (folder := Path(name).parent.name) in FOLDERS:
            files[home.path / folder / Path(name).name] = content
    for path, content in files.items():
        path.parent.mkdir(exist_ok=True)
        if not path.exists():
            path.write_bytes(content)
