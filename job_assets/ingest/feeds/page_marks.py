"""What a career page cannot say of itself: the comments that a crawl adds to it, and what its address shows."""

import re
from collections.abc import Iterable

from job_assets.ingest.reading.document import Document

# The comment that browsers put at the top of a saved page.
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+) -->")
_READ_ELSEWHERE = re.compile(r"<!-- postings read on their own pages: ([\d ]+) -->")
# A site's front page or its list of jobs, which some pages give as the address of every job.
_GENERAL_PAGE = re.compile(
    r"https?://[^/?#]+(/[a-z]{2}(-[a-z]{2})?)?"
    r"(/(jobs?|careers?|positions|openings|vacancies|karriere|stellen|emplois?|empleos?|index)(\.\w+)?)*/?",
    re.IGNORECASE,
)


def is_general_page(url: str) -> bool:
    return bool(_GENERAL_PAGE.fullmatch(url))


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
