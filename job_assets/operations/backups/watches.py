"""Backs up and restores what the saved searches have reported. The searches themselves are in each snapshot."""

from collections.abc import Iterable

from job_assets.ingest.erasure.selections import People
from job_assets.operations.backups.destination import Destination, write_checked
from job_assets.serve.watches.reported import REPORTED
from job_assets.serve.watches.saved import FILES_LOCK, Watch, all_watches, save
from job_assets.storage.erasure_list import ErasureList
from job_assets.storage.lake import Lake
from job_assets.storage.store import Store


def back_up_reported(lake: Lake, destination: Destination) -> None:
    with lake.lock(FILES_LOCK):
        copied = _copy_reported(lake.store, destination.store)
    destination.store.delete({*destination.store.keys(REPORTED)} - copied)


def restore_watches(lake: Lake, destination: Destination, watches: Iterable[Watch]) -> None:
    """A search that this home has under the same name stays. Those of people who were forgotten are left out."""
    _copy_reported(destination.store, lake.store)
    forgotten = People(ErasureList.read(lake.store).holds)
    taken = {(watch.user, watch.name.casefold()) for watch in all_watches(lake)}
    wanted = (watch for watch in watches if (watch.user, watch.name.casefold()) not in taken)
    if kept := [watch for watch in wanted if not watch.names_someone(forgotten.scrubbed)]:
        save(lake, *kept)


def _copy_reported(source: Store, target: Store) -> set[str]:
    keys = set(source.keys(REPORTED))
    for key in keys - {*target.keys(REPORTED)}:
        write_checked(target, key, source.read(key) or b"")
    return keys
