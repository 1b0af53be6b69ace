"""Holds an input's pages against what was recorded when they entered raw."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path

from job_assets.core.errors import InputError
from job_assets.storage.compression import decompressed
from job_assets.storage.erasure_list import ErasureList
from job_assets.storage.lake import Lake
from job_assets.storage.raw import Unit, checksums_of
from job_assets.storage.store import Store, file_digest

REMEDY = "Unload it and load the original again, or restore a backup into a new home."


class DamagedInputError(InputError):
    def __init__(self, store: Store, unit: Unit) -> None:
        super().__init__(f"The copy of {unit.file} ({unit.id[:12]}) in {store.url} is damaged, cut short or missing.")


def downloaded_pages(store: Store, unit: Unit, scratch: Path) -> list[Path]:
    """As they are stored now, past any cache."""
    pages = [scratch / f"stored-{number}" for number in range(unit.pages)]
    try:
        for key, page in zip(unit.data_keys, pages, strict=True):
            store.download(key, page)
    except FileNotFoundError as error:
        raise DamagedInputError(store, unit) from error
    return pages


def plain_pages(lake: Lake, unit: Unit) -> Iterator[Path]:
    """As they arrived. Each lasts until the next is asked for."""
    store = lake.store
    try:
        pages = list(map(store.fetch, unit.data_keys))
        require_whole(store, unit, pages)
    except (FileNotFoundError, DamagedInputError) as error:
        raise InputError(f"{DamagedInputError(store, unit)} {REMEDY}") from error
    if not unit.is_live:
        yield from pages
        return
    for page in pages:
        with lake.home.scratch() as scratch:
            yield decompressed(page, scratch)


def is_intact(store: Store, unit: Unit) -> bool:
    try:
        require_whole(store, unit, list(map(store.fetch, unit.data_keys)))
    except (FileNotFoundError, DamagedInputError):
        return False
    return True


def require_whole(store: Store, unit: Unit, pages: Sequence[Path]) -> None:
    if not (checksums_of(pages) == unit.checksums if unit.checksums else _matches_its_names(store, unit, pages)):
        raise DamagedInputError(store, unit)


def _matches_its_names(store: Store, unit: Unit, pages: Sequence[Path]) -> bool:
    """A record without checksums still has a size, and a hash in its revision or, for a file, in its id."""
    if sum(page.stat().st_size for page in pages) != unit.size:
        return False
    if unit.revision:
        return revision_of(pages) == unit.revision
    if unit.is_live:
        return True
    content_id = file_digest(pages[0])[: len(unit.id)]
    return content_id == unit.id or ErasureList.read(store).identity_of(content_id) == unit.id


def revision_of(pages: Sequence[Path]) -> str:
    return sha256("".join(map(file_digest, pages)).encode()).hexdigest()[:16]
