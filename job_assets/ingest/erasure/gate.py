"""Keeps forgotten people out of what enters raw, by a load, a live read or a restore."""

from collections.abc import Sequence
from pathlib import Path

from job_assets.ingest.erasure.inputs import rewritten
from job_assets.ingest.erasure.selections import People
from job_assets.storage.erasure_list import ERASURE_LIST_LOCK, ErasureList
from job_assets.storage.lake import Lake
from job_assets.storage.raw import RawInput, put_input


def store_input(lake: Lake, raw: RawInput, pages: Sequence[Path | str]) -> RawInput:
    """The way into raw. A page is a file to take over, or the key of the same page in raw.

    Returns the input as it was stored. Nobody can be added to the list until it is.
    """
    with lake.lock(ERASURE_LIST_LOCK):
        erasures = ErasureList.read(lake.store)
        if erasures.hashes:
            files = [page if isinstance(page, Path) else lake.store.fetch(page) for page in pages]
            with lake.home.scratch() as scratch:
                if changed := rewritten(raw, files, People(erasures.holds), scratch):
                    return put_input(lake, changed.raw, changed.pages)
        return put_input(lake, raw, pages)
