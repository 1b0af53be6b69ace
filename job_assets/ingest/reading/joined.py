"""Tables that were joined end to end, where a later header has the columns in another order."""

from collections.abc import Sequence
from functools import lru_cache

import polars as pl

from job_assets.ingest.reading.headers import Header, as_line, plain
from job_assets.ingest.reading.rows import REASON, TEXT, UNREAD


@lru_cache(maxsize=16)
def _positions_by_name(names: tuple[str, ...]) -> dict[str, int]:
    return {key: position for position, name in reversed(list(enumerate(names))) if (key := plain(name))}


def is_another_header(cells: Sequence[str], header: Header) -> bool:
    """Whether most of the cells are names of the header's columns, though the row does not just repeat it."""
    longest = 2 * max(map(len, header.names))
    shared = len(_positions_by_name(header.names).keys() & {plain(cell) for cell in cells if len(cell) <= longest})
    return shared > max(1, min(len(cells), len(header.names)) / 2) and tuple(cells) != header.names


def has_column_name(rows: pl.DataFrame, header: Header, positions: Sequence[int]) -> pl.Series:
    """A quick look at the outermost of the cells that were read, since nearly every batch has no later header."""
    return rows.select(_is_column_name(header.names, min(positions), max(positions))).to_series()


@lru_cache(maxsize=16)
def _is_column_name(names: tuple[str, ...], first: int, last: int) -> pl.Expr:
    spaced = [form for name in names for form in (name, name.replace("_", " "), name.replace(" ", "_"))]
    spellings = {form for name in spaced if name for form in (name, name.lower(), name.upper(), name.title())}
    spellings |= {f"\ufeff{quote}{name}{quote}" for name in spellings for quote in ("", '"')}
    outermost = pl.col([str(position) for position in {first, last}])
    return pl.any_horizontal(outermost.str.head(max(map(len, spellings)) + 1).is_in(spellings)).fill_null(False)


def positions_under(later: Header, first: Header, positions: Sequence[int]) -> dict[int, int]:
    """Where the later header has the first one's columns. One that was only renamed is where it was."""
    old, new = _positions_by_name(first.names), _positions_by_name(later.names)
    if len(later.names) == len(first.names) and all(new[name] == old[name] for name in old.keys() & new.keys()):
        return {position: position for position in positions}
    return {p: new[plain(first.names[p])] for p in positions if plain(first.names[p]) in new}


def in_first_order(rows: pl.DataFrame, later: Header, first: Header, positions: Sequence[int]) -> pl.DataFrame:
    """Rows from under the later header, with each cell in the position that the first header gives it."""
    if later.names == first.names:
        return rows
    found = positions_under(later, first, positions)
    cells = (
        (pl.col(str(found[p])) if p in found else pl.repeat(None, pl.len(), dtype=pl.String)).alias(str(p))
        for p in positions
    )
    return rows.select(*cells, *(name for name in (REASON, TEXT) if name in rows.columns))


def header_notice(later: Header, first: Header) -> pl.DataFrame:
    """A batch that stands for a later header's row, with its text and the columns that only it has."""
    kept = positions_under(later, first, range(len(first.names))).values()
    added = [name for position, name in enumerate(later.names) if name and position not in kept]
    return pl.DataFrame({TEXT: [as_line(later.names)], UNREAD: [added]})
