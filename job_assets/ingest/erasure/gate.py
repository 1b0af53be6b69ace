"""Keeps forgotten people out of what enters raw, by a load, a live read or a restore."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from job_assets.ingest.erasure.inputs import rewritten
from job_assets.ingest.erasure.selections import People
from job_assets.storage.erasure_list import ERASURE_LIST_LOCK, ErasureList
from job_assets.storage.lake import Lake
from job_assets.storage.raw import Unit


@contextmanager
def without_the_forgotten(
    lake: Lake, unit: Unit, pages: Sequence[Path | str]
) -> Iterator[tuple[Unit, Sequence[Path | str]]]:
    """The input as it may be stored. Nobody can be added to the list until it is."""
    if not pages:
        yield unit, pages
        return
    with lake.lock(ERASURE_LIST_LOCK), lake.home.scratch() as scratch:
        erasures = ErasureList.read(lake.store)
        people = People(erasures.holds)
        changed = None
        if erasures.hashes:
            files = [page if isinstance(page, Path) else lake.store.fetch(page) for page in pages]
            changed = rewritten(unit, files, people, scratch)
        yield (changed.unit, changed.pages) if changed else (unit, pages)
