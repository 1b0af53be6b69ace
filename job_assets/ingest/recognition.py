"""Tells an input's source and layout from its header or shape, never from its name."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from job_assets.core.errors import InputError
from job_assets.ingest.declaration import Layout, Source
from job_assets.ingest.reading.document import Document, Format
from job_assets.ingest.reading.headers import (
    HEADER_ROWS,
    Header,
    headers_of_height,
    plain,
    plain_names,
    possible_headers,
)
from job_assets.ingest.reading.limits import MEBIBYTE
from job_assets.ingest.reading.records import line_batches, plain_records

# Row numbers that pandas and spreadsheets add.
_INDEX_COLUMN = re.compile(r"(unnamed\d+|index|level0|column1|x|)")
_LOOKS_LIKE_DATA = re.compile(r"@|^[\d\s./:+-]+$")
# A layout that knows this many more of the columns is what the file was meant to be, even if it lacks one.
_CLEAR_LEAD = 3


@dataclass(frozen=True)
class _Vocabulary:
    names: frozenset[str]
    patterns: re.Pattern[str]


@cache
def _vocabulary(layout: Layout) -> _Vocabulary:
    columns = [column for name in (*layout.fields, *layout.signature) for column in layout.columns_for(name)]
    names = {plain(part) for column in columns for part in (column, column.split(".")[0])}
    names |= {plain(name) for name in layout.ignored if "*" not in name}
    patterns = (".*".join(map(plain, pattern.split("*"))) for pattern in layout.ignored if "*" in pattern)
    return _Vocabulary(frozenset(names), re.compile("|".join((*patterns, _INDEX_COLUMN.pattern))))


def unknown_columns(layout: Layout, names: Iterable[str]) -> list[str]:
    known = _vocabulary(layout)
    return [name for name in names if plain(name) not in known.names and not known.patterns.fullmatch(plain(name))]


@dataclass(frozen=True)
class Match:
    source: Source
    layout: Layout
    header: Header
    known: int  # how many of the input's columns the layout names
    missing: tuple[str, ...]

    @property
    def share_of_signature(self) -> float:
        return 1 - len(self.missing) / (len(self.layout.signature) + bool(self.layout.hints))

    @property
    def resembling(self) -> int:
        """How many of the input's columns hold one of the layout's names, as `Required Skills` holds `skills`."""
        names = [name for name in _vocabulary(self.layout).names if len(name) > 4]
        return sum(any(name in column for name in names) for column in map(plain, self.header.names))


class UnknownLayoutError(InputError):
    def __init__(self, message: str, nearest: Match | None = None) -> None:
        super().__init__(message)
        self.nearest = nearest


_names_in = lru_cache(maxsize=256)(plain_names)


# Many small files have the same header.
@lru_cache(maxsize=1024)
def _match(source: Source, layout: Layout, header: Header, is_named: bool) -> Match:
    present = _names_in(header.names)

    def has(name: str) -> bool:
        return any({plain(column), plain(column.split(".")[0])} & present for column in layout.columns_for(name))

    known = len(present & _vocabulary(layout).names)
    missing = [layout.columns_for(name)[0] for name in layout.signature if not (known and has(name))]
    needs_hint = layout.hints and not (is_named or any(map(has, layout.hints)))
    if needs_hint and (not known or unknown_columns(layout, header.names)):
        missing.append(f"one of {' / '.join(layout.columns_for(name)[0].split('.')[0] for name in layout.hints)}")
    return Match(source, layout, header, known, tuple(missing))


def keys_of(records: Iterable[Any]) -> tuple[str, ...]:
    return tuple(sorted(set().union(*(record for record in records if isinstance(record, dict)))))


def _plain_headers(document: Document, known: frozenset[str]) -> list[Header]:
    if document.format.is_table:
        # If all rows are data, the first is kept for the error to describe.
        return possible_headers(document, known) or possible_headers(document)[:1]
    if document.format is Format.JSON_LINES:
        return [Header(keys_of(next(line_batches(document, MEBIBYTE))))]
    return [Header(keys_of(plain_records(document) or ()))]


@lru_cache(maxsize=128)
def _known_names(layouts: tuple[Layout, ...]) -> frozenset[str]:
    return frozenset().union(*(_vocabulary(layout).names for layout in layouts))


def _matches(document: Document, layouts: Sequence[tuple[Source, Layout]], is_named: bool) -> Iterator[Match]:
    headers = _plain_headers(document, _known_names(tuple(layout for _, layout in layouts)))
    for source, layout in layouts:
        records = unwrapped(document, layout)
        if (records is None and layout.is_wrapped) or (layout.claims and not is_named and not layout.claims(document)):
            continue
        if layout.mapping and (height := layout.mapping.constants.get(HEADER_ROWS)):
            yield from (_match(source, layout, header, is_named) for header in headers_of_height(document, int(height)))
        elif records is None:
            # A later row is worth matching only with a layout that knows one of its cells.
            later = [header for header in headers[1:] if _names_in(header.names) & _vocabulary(layout).names]
            yield from (_match(source, layout, header, is_named) for header in headers[:1] + later)
        elif records:
            yield _match(source, layout, Header(keys_of(records)), is_named)
        elif is_named:
            yield Match(source, layout, Header(()), 0, ())


def unwrapped(document: Document, layout: Layout) -> list[Any] | None:
    """Of JSON Lines that hold a page each, only the first records."""
    is_paged = document.format is Format.JSON_LINES and layout.records_at
    if layout.unwrap is None or not (is_paged or document.format in (Format.JSON, Format.MARKUP)):
        return None
    return layout.unwrap(document)


def recognise(document: Document, layouts: Sequence[tuple[Source, Layout]], is_named: bool = False) -> Match:
    """The best of `layouts`. `is_named` says that the user, or the input's record, has already chosen the source."""
    matches = list(_matches(document, layouts, is_named))
    if not any(match.header.names or not match.missing for match in matches):
        raise UnknownLayoutError(
            "It holds no records that any source knows: it is empty, or a page or reply of another kind."
        )
    best = max((m for m in matches if not m.missing), key=lambda m: (m.known, bool(m.layout.claims)), default=None)
    lacking = [match for match in matches if match.missing]
    if best and not any(m.known >= best.known + _CLEAR_LEAD and m.share_of_signature >= 0.5 for m in lacking):
        return best
    most_known = max(match.known for match in lacking)
    nearest = max(
        (match for match in lacking if match.known == most_known),
        key=lambda m: (most_known and m.resembling, m.share_of_signature),
    )
    # In a file without a header the nearest row is data, which may be a person's.
    is_data = not most_known or any(_LOOKS_LIKE_DATA.search(name) for name in nearest.header.names)
    names = [] if is_data else [name[:40] for name in nearest.header.names if name]
    raise UnknownLayoutError(
        f"Its layout is not known. The nearest is {nearest.source.name} ({nearest.layout.name}), "
        f"for which these columns are missing: {', '.join(nearest.missing)}."
        + (f" The file has: {', '.join(names[:8])}{', …' if len(names) > 8 else '.'}" if names else ""),
        nearest,
    )


def match_with(document: Document, source: Source, layout: Layout) -> Match:
    return recognise(document, [(source, layout)], is_named=True)


def layouts_of(sources: Iterable[Source]) -> list[tuple[Source, Layout]]:
    return [(source, layout) for source in sources for layout in source.layouts]
