"""Finds e-mail addresses in text. Each is taken whole, so ann@x.org is not in joann@x.org or ann@x.org.uk."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import chain, islice, pairwise
from typing import NamedTuple

from job_assets.core.errors import JobAssetsError
from job_assets.ingest.erasure.disguises import AT, GAP, TAG, revealed

MASK = "[erased]"
# How far an address may reach on each side of its @, however it is written.
REACH = 512

# Only the text that touches an @ is looked at, which keeps the search linear and quick.
_WORD = re.compile(rf'(?:{TAG}|[^\s",])*+')
# It is matched from the @ backwards, and begins with a letter or a digit.
_REVERSED_LOCAL_PART = re.compile(rf"[\w\u0300-\u036f.+'&#$!*~^{GAP}-]*\w")
_DOMAIN = re.compile(rf"{GAP}*[\w-](?:(?:{GAP}*\.)?{GAP}*[\w-])*")
_GAPS, _GAPS_AND_MARKS = re.compile(f"{GAP}+"), re.compile(f"[{GAP}._-]+")
_MOST_BREAKS = 32


class _Reading(NamedTuple):
    address: str  # in lower case
    start: int
    end: int


def _readings(text: str, breaks: re.Pattern[str]) -> Iterator[Iterator[_Reading]]:
    """For each @, the address around it, and then the shorter ones that begin or end at a break."""
    signs = chain([(0, 0)], (sign.span() for sign in AT.finditer(text)))
    for (_, earliest), (at, after) in pairwise(signs):
        before = max(earliest, at - REACH)
        # The last match is the empty one at the end.
        left = _WORD.findall(text, before, at)[-2:][0]
        right = _WORD.match(text, after, after + REACH)
        if left and right:
            yield _around(left, at - len(left), right[0], after, breaks)


def _around(left: str, left_at: int, right: str, right_at: int, breaks: re.Pattern[str]) -> Iterator[_Reading]:
    (left, left_places), (right, right_places) = revealed(left), revealed(right)
    local_part, domain = _REVERSED_LOCAL_PART.match(left[::-1]), _DOMAIN.match(right)
    if not (local_part and domain):
        return
    first, last = len(left) - local_part.end(), domain.end()
    ends = [last, *(found.start() for found in islice(breaks.finditer(right, 0, last), _MOST_BREAKS))]
    for start in (first, *(found.end() for found in islice(breaks.finditer(left, first), _MOST_BREAKS))):
        for end in ends:
            address = unicodedata.normalize("NFC", f"{left[start:]}@{right[:end]}".replace(GAP, "")).lower()
            yield _Reading(address, left_at + left_places[start], right_at + right_places[end])


def addresses_in(text: str) -> list[str]:
    return [reading.address for readings in _readings(text, _GAPS) for reading in islice(readings, 1)]


def masked(text: str, is_hidden: Callable[[str], bool], breaks: re.Pattern[str] = _GAPS) -> str:
    pieces: list[str] = []
    done = 0
    for readings in _readings(text, breaks):
        if hidden := next((reading for reading in readings if is_hidden(reading.address)), None):
            # Tags within the address stay, since their other halves do.
            pieces += text[done : hidden.start], MASK, *re.findall(TAG, text[hidden.start : hidden.end])
            done = hidden.end
    return "".join([*pieces, text[done:]])


def masked_in_names(text: str, is_hidden: Callable[[str], bool]) -> str:
    """Also where a mark joins the address to other words, as in cv_ann@x.org.csv. That may mask too much."""
    return masked(text, is_hidden, _GAPS_AND_MARKS)


def the_address(text: str) -> str:
    found = addresses_in(text)
    if len(found) != 1 or revealed(masked(text, found[0].__eq__))[0].strip(f" {GAP}") != MASK:
        raise JobAssetsError("That is not one e-mail address. Write it alone, as name@example.org.")
    return found[0]
