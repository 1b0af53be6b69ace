"""Decides which postings of one title are the same opening, comparing each with a bounded number."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from job_assets.parsers.duplicates.places import Site
from job_assets.parsers.duplicates.text_sketch import BINS, resemblance

WINDOW_DAYS = 60
SNIPPET_LETTERS = 250
NEARLY_IDENTICAL_TEXT = 0.8
# A board may cut a text short or wrap it in its own, so what counts is how much of the shorter is in the longer.
CONTAINED_TEXT = 0.75
LEAST_RESEMBLANCE = 0.2

_LATEST_IN_PLACE = 16
_LATEST_IN_BAND = 2
_BAND_BINS = 4
# Shelves for what no one place stands for. Location ids are never negative.
_ANYWHERE, _NOWHERE, _WIDE = -1, -2, -3


class Posting(NamedTuple):
    row: int
    company: int | None
    is_agency: bool
    title: int
    is_plain_title: bool
    board: int | None
    requisition: int | None
    is_requisition_repeated: bool
    day: int | None
    letters: int
    site: Site
    sketch: int


@dataclass(slots=True)
class _Opening:
    row: int
    requisition_by_board: dict[int | None, int] = field(default_factory=dict)


@dataclass(slots=True)
class _Group:
    """An opening under one title. Newcomers meet its first posting, so that small differences cannot add up.

    It keeps the narrowest title and place that it has met, so that a vague posting cannot bridge two openings.
    """

    opening: _Opening
    first: Posting
    site: Site
    companies: set[int | None] = field(default_factory=set)
    full_text: Posting | None = None
    snippet: Posting | None = None
    first_day: int | None = None
    last_day: int | None = None

    def add(self, posting: Posting) -> None:
        self.companies.add(posting.company)
        if posting.letters > SNIPPET_LETTERS:
            self.full_text = self.full_text or posting
        elif posting.sketch:
            self.snippet = self.snippet or posting
        if posting.is_plain_title < self.first.is_plain_title:
            self.first = posting
        if posting.site.is_narrower_than(self.site):
            self.site = posting.site
        if posting.day is not None:
            self.first_day = posting.day if self.first_day is None else min(self.first_day, posting.day)
            self.last_day = posting.day if self.last_day is None else max(self.last_day, posting.day)
        if posting.requisition is not None:
            self.opening.requisition_by_board[posting.board] = posting.requisition

    def fit(self, posting: Posting) -> float:
        """0 when the posting is another opening; otherwise higher for better evidence."""
        if self._contradicts(posting):
            return 0
        site = posting.site
        is_same_place = site.shares_place(self.site)
        is_nested = not is_same_place and (site.contains(self.site) or self.site.contains(site))
        if not (is_same_place or is_nested or site.is_unknown_beside(self.site)):
            return 0
        is_likely = posting.company is not None and posting.title == self.first.title and (is_same_place or is_nested)
        if posting.letters > SNIPPET_LETTERS and self.full_text:
            return _text_fit(posting, self.full_text, is_likely)
        if not is_likely or posting.company not in self.companies:
            return 0
        if posting.sketch and posting.letters <= SNIPPET_LETTERS and self.snippet:
            return _text_fit(posting, self.snippet, is_likely)
        return LEAST_RESEMBLANCE if is_same_place else 0

    def _contradicts(self, posting: Posting) -> bool:
        first, day, requisition = self.first, posting.day, posting.requisition
        if requisition is not None and self.opening.requisition_by_board.get(posting.board, requisition) != requisition:
            return True
        if posting.title != first.title and not (posting.is_plain_title or first.is_plain_title):
            return True
        if day is None or self.first_day is None or self.last_day is None:
            return False
        return day - self.first_day > WINDOW_DAYS or self.last_day - day > WINDOW_DAYS


def _text_fit(posting: Posting, other: Posting, is_likely: bool) -> float:
    share = resemblance(posting.sketch, other.sketch) if posting.sketch else 0
    if share >= NEARLY_IDENTICAL_TEXT:
        return share
    if not is_likely or share < LEAST_RESEMBLANCE:
        return 0
    shared_letters = share / (1 + share) * (posting.letters + other.letters)
    return share if shared_letters >= CONTAINED_TEXT * min(posting.letters, other.letters) else 0


class _Shelves:
    """The groups of one title so far, by place and, once a place is crowded, by bands of their text."""

    def __init__(self) -> None:
        self._by_place: defaultdict[int, list[_Group]] = defaultdict(list)
        self._by_band: defaultdict[int, dict[int, tuple[_Group, ...]]] = defaultdict(dict)
        self._banded: defaultdict[int, int] = defaultdict(int)

    def add(self, group: _Group, site: Site) -> None:
        for place in (*(site.ids or [_NOWHERE]), _ANYWHERE, *[_WIDE] * site.is_wide):
            self._by_place[place].append(group)

    def best_for(self, posting: Posting) -> _Group | None:
        """A group in the posting's own place comes before one that only might hold it."""
        site = posting.site
        if site.is_wide:
            return self._best(posting, site.ids) or self._best(posting, [_ANYWHERE])
        if site.ids:
            return self._best(posting, site.ids) or self._best(posting, [_WIDE, _NOWHERE])
        return self._best(posting, [_ANYWHERE])

    def _best(self, posting: Posting, places: Iterable[int]) -> _Group | None:
        best, best_fit = None, 0.0
        for group in self._candidates(posting, places):
            if (fit := group.fit(posting)) > best_fit:
                best, best_fit = group, fit
                if fit == 1:
                    break
        return best

    def _candidates(self, posting: Posting, places: Iterable[int]) -> Iterator[_Group]:
        for place in places:
            groups = self._by_place.get(place, [])
            yield from groups[: -_LATEST_IN_PLACE - 1 : -1]
            if len(groups) > _LATEST_IN_PLACE and posting.sketch:
                by_band = self._bands_of(place)
                found = {id(group): group for band in _bands(posting.sketch) for group in by_band.get(band, ())}
                yield from found.values()

    def _bands_of(self, place: int) -> dict[int, tuple[_Group, ...]]:
        by_band, older = self._by_band[place], len(self._by_place[place]) - _LATEST_IN_PLACE
        for group in self._by_place[place][self._banded[place] : older]:
            if text := group.full_text or group.snippet:
                for band in _bands(text.sketch):
                    by_band[band] = (group, *by_band.get(band, ()))[:_LATEST_IN_BAND]
        self._banded[place] = older
        return by_band


def _bands(sketch: int) -> list[int]:
    """Texts that resemble each other very likely agree on a whole band. The last band is the whole sketch."""
    bands = memoryview(sketch.to_bytes(BINS)).cast("I")
    return [*(band * (BINS // _BAND_BINS) + number for number, band in enumerate(bands) if band), sketch]


def match_blocks(blocks: Iterable[Iterable[Posting]]) -> Iterator[tuple[int, int]]:
    """Each posting's row, with the row that stands for its opening. A block is one employer's, or all agencies'."""
    by_requisition: dict[int | None, _Opening] = {}
    for postings in blocks:
        by_company: defaultdict[int | None, _Shelves] = defaultdict(_Shelves)
        of_agencies = _Shelves()
        for posting in postings:
            own = by_company[posting.company]
            known = by_requisition.get(posting.requisition)
            group = None if known else own.best_for(posting)
            may_be_copied = posting.is_agency and posting.letters > SNIPPET_LETTERS
            if group is None and may_be_copied:
                group = of_agencies.best_for(posting)
            if group is None:
                group = _Group(known or _Opening(posting.row), posting, posting.site)
            is_moved = posting.site.is_narrower_than(group.site)
            if is_moved or posting.company not in group.companies:
                own.add(group, posting.site)
            if may_be_copied and (is_moved or not group.full_text):
                of_agencies.add(group, posting.site)
            group.add(posting)
            if posting.is_requisition_repeated:
                by_requisition[posting.requisition] = group.opening
            yield posting.row, group.opening.row
