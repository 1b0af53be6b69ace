"""Comments that a crawl adds to a career page, for what the page cannot say of itself."""

import re
from collections.abc import Iterable

from job_assets.reading.document import Document

# The comment that browsers put at the top of a saved page.
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+) -->")
_READ_ELSEWHERE = re.compile(r"<!-- postings read on their own pages: ([\d ]+) -->")


def with_address(page: str, url: str) -> str:
    return f"<!-- saved from url=({len(url):04}){url} -->\n{page}"


def saved_from(document: Document) -> str | None:
    found = _SAVED_FROM.search(document.text[:4096])
    return found[1] if found else None


def with_read_elsewhere(page: str, positions: Iterable[int]) -> str:
    return f"{page}\n<!-- postings read on their own pages: {' '.join(map(str, positions))} -->"


def read_elsewhere(document: Document) -> set[int]:
    """The positions, among a list's postings, of those that the same read holds in full."""
    found = _READ_ELSEWHERE.fullmatch(document.text.rpartition("\n")[2])
    return set(map(int, found[1].split())) if found else set()
