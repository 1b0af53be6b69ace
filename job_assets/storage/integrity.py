"""Holds an input's pages against what was recorded when they entered raw."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path

from job_assets.core.errors import InputError
from job_assets.storage.compression import decompressed
from job_assets.storage.erasure_list import ErasureList
from job_assets.storage.lake import Lake
from job_assets.storage.raw import RawInput, checksums_of
from job_assets.storage.store import Store, file_digest

REMEDY = "Unload it and load the original again, or restore a backup into a new home."


class DamagedInputError(InputError):
    def __init__(self, store: Store, raw: RawInput) -> None:
        super().__init__(f"The copy of {raw.file} ({raw.id[:12]}) in {store.url} is damaged, cut short or missing.")


def downloaded_pages(store: Store, raw: RawInput, scratch: Path) -> list[Path]:
    """As they are stored now, past any cache."""
    pages = [scratch / f"stored-{number}" for number in range(raw.pages)]
    try:
        for key, page in zip(raw.data_keys, pages, strict=True):
            store.download(key, page)
    except FileNotFoundError as error:
        raise DamagedInputError(store, raw) from error
    return pages


def plain_pages(lake: Lake, raw: RawInput) -> Iterator[Path]:
    """As they arrived. Each lasts until the next is asked for."""
    store = lake.store
    try:
        pages = list(map(store.fetch, raw.data_keys))
        require_whole(store, raw, pages)
    except (FileNotFoundError, DamagedInputError) as error:
        raise InputError(f"{DamagedInputError(store, raw)} {REMEDY}") from error
    if not raw.is_live:
        yield from pages
        return
    for page in pages:
        with lake.home.scratch() as scratch:
            yield decompressed(page, scratch)


def is_intact(store: Store, raw: RawInput) -> bool:
    try:
        require_whole(store, raw, list(map(store.fetch, raw.data_keys)))
    except (FileNotFoundError, DamagedInputError):
        return False
    return True


def require_whole(store: Store, raw: RawInput, pages: Sequence[Path]) -> None:
    if not (checksums_of(pages) == raw.checksums if raw.checksums else _matches_its_names(store, raw, pages)):
        raise DamagedInputError(store, raw)


def _matches_its_names(store: Store, raw: RawInput, pages: Sequence[Path]) -> bool:
    """A record without checksums still has a size, and a hash in its revision or, for a file, in its id."""
    if sum(page.stat().st_size for page in pages) != raw.size:
        return False
    if raw.revision:
        return revision_of(pages) == raw.revision
    if raw.is_live:
        return True
    content_id = file_digest(pages[0])[: len(raw.id)]
    return content_id == raw.id or ErasureList.read(store).identity_of(content_id) == raw.id


def revision_of(pages: Sequence[Path]) -> str:
    return sha256("".join(map(file_digest, pages)).encode()).hexdigest()[:16]
