"""The data rows of a table: no blank rows, repeated headers, totals or footnotes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import polars as pl

from job_assets.core.errors import InputError, JobAssetsError
from job_assets.ingest.reading.delimited import delimited_cells
from job_assets.ingest.reading.document import Document, Format
from job_assets.ingest.reading.headers import NOTE, Header, as_line, plain, possible_headers
from job_assets.ingest.reading.parquet import parquet_cells
from job_assets.ingest.reading.rows import REASON, TEXT, UNREAD, LeftOut
from job_assets.ingest.reading.workbooks import workbook_cells

_CELLS = {Format.DELIMITED: delimited_cells, Format.WORKBOOK: workbook_cells, Format.PARQUET: parquet_cells}
# Titles begin with marks too, as in "#1 Sales Rep" and "*** Urgent ***". After an asterisk it takes a sentence.
_NOTE_MARK = r"^\s*([†‡©]|#+\s+\D|\*+[^*]*(\s\p{Ll}+\s\p{Ll}{2}|\s\w+\s\w+\.\s*$|\s=\s)[^*]*$)"
# What a total may hold: numbers, each with a currency's code at most.
_SUM = r"^\PL*$|^(\pL{1,3}\s)?\PL*\d\PL*(\s\pL{1,3})?$"
_TOTAL = r"(?i)^\s*(grand )?(totals?|sum):?\s*$"


@lru_cache(maxsize=16)
def _tests(names: tuple[str, ...], positions: tuple[int, ...]) -> tuple[pl.Expr, dict[str, pl.Expr]]:
    """Whether a batch plainly holds only data, and otherwise what each of its rows is."""
    first, cells = pl.col("0"), [pl.col(str(position)) for position in positions]
    filled = pl.sum_horizontal(cell.str.contains(r"\S") for cell in cells)
    is_lone = (filled == 1) & pl.lit(len(names) > 1)
    # In another column a bare word may be a title, so it takes a colon to begin a note there.
    is_note = pl.any_horizontal(
        first.str.contains(_NOTE_MARK) | first.str.contains(NOTE),
        *(cell.str.contains(NOTE) & cell.str.contains(":", literal=True) for cell in cells[1:]),
    )
    is_header = pl.all_horizontal(
        # Files that were joined keep the byte-order mark before each header.
        first.str.strip_chars('\ufeff"').fill_null("") == names[0],
        *(pl.col(str(p)).fill_null("") == names[p] for p in positions[1:]),
    )
    has_words = pl.any_horizontal(False, *(~cell.str.contains(_SUM).fill_null(True) for cell in cells[1:]))
    # Comparing the first bytes of cells shows that most batches hold nothing but data.
    has_two_cells = pl.sum_horizontal(cell.is_between(pl.lit("."), pl.lit("~")) for cell in cells[:4]) > 1
    is_plainly_data = has_two_cells & cells[-1].ne_missing(names[positions[-1]])
    holds_only_data = is_plainly_data.all() & ~first.last().str.contains(_TOTAL).fill_null(False)
    flags = {
        "is_blank": _is_blank(positions) & pl.col(REASON).is_null(),
        "is_lone": is_lone.fill_null(False),
        "is_header": is_header,
        "is_total": (first.str.contains(_TOTAL) & ~has_words).fill_null(False),
        # Footnotes run from a marked lone cell to the next full row.
        "in_footnotes": pl.when(is_lone & is_note).then(True).when(filled > 1).then(False).forward_fill(),
    }
    return holds_only_data, flags


def table_rows(
    document: Document, header: Header, positions: Sequence[int], left_out: LeftOut | None = None
) -> Iterator[pl.DataFrame]:
    """Batches with a text column for each position, named by it, and with REASON and TEXT. `left_out` gets the rest."""
    left_out, is_counted, has_blanks = left_out or LeftOut(), left_out is not None, False
    left_out.lines += header.lines_above
    positions = tuple(sorted({0, *positions}))
    holds_only_data, tests = _tests(header.names, positions)
    in_footnotes = False
    for batch in _CELLS[document.format](document, header, positions):
        if UNREAD in batch.columns:
            left_out.columns.update(batch[UNREAD].item())
            left_out.lines.append(batch[TEXT].item())
            in_footnotes = False
            continue
        nothing = pl.Series(dtype=pl.String).extend_constant(None, batch.height)
        batch = batch.hstack([nothing.alias(name) for name in (REASON, TEXT) if name not in batch.columns])
        if batch.select(holds_only_data).item():
            in_footnotes = False
            yield batch
            continue
        flags = batch.select(**tests).with_columns(pl.col("in_footnotes").fill_null(in_footnotes))
        in_footnotes = flags.height > 0 and flags["in_footnotes"][-1]
        is_row = ~(flags["is_blank"] | flags["is_header"] | (flags["is_lone"] & flags["in_footnotes"]))
        has_blanks |= flags["is_blank"].any()
        last_row = is_row.arg_true().tail(1)
        if flags["is_total"].gather(last_row).any():
            is_row = is_row.scatter(last_row, False)
        skipped = batch.filter(~is_row & ~flags["is_blank"]).select(map(str, positions))
        left_out.lines += map(as_line, skipped.iter_rows())
        yield batch if is_row.all() else batch.filter(is_row)
    if is_counted and has_blanks and len(positions) < len(header.names):
        left_out.lines += _filled_only_elsewhere(document, header, positions)


def _is_blank(positions: Iterable[int]) -> pl.Expr:
    """A row of dashes only rules off the header."""
    return ~pl.any_horizontal(pl.col(str(p)).str.contains(r"[^\s-]").fill_null(False) for p in positions)


def _filled_only_elsewhere(document: Document, header: Header, positions: Sequence[int]) -> Iterator[str]:
    """They are only described, since a column may be left unread because it is personal."""
    every = tuple(range(len(header.names)))
    for batch in _CELLS[document.format](document, header, every):
        if UNREAD not in batch.columns:
            rows = batch.filter(_is_blank(positions)).remove(_is_blank(every))
            for cells in rows.select(map(str, every)).iter_rows():
                filled = (name for name, cell in zip(header.names, cells, strict=True) if cell)
                yield f"A row that is filled only in columns that are not read: {', '.join(filled)}"


def read_small_table(path: Path, columns: Sequence[str]) -> pl.DataFrame:
    """A user's own table, whole, with those of `columns` that it has. A malformed row is an error."""
    document = Document(path)
    named = {plain(column): column for column in columns}
    try:
        header = max(possible_headers(document), key=lambda h: len(named.keys() & map(plain, h.names)), default=None)
        if header is None or not {*map(plain, header.names)} <= {*named, ""}:
            raise InputError(f"Its header must name columns from: {', '.join(columns)}.")
        found = {position: named[plain(name)] for position, name in enumerate(header.names) if plain(name)}
        no_rows = pl.DataFrame(schema=dict.fromkeys([*map(str, found), REASON, TEXT], pl.String))
        rows = pl.concat([no_rows, *table_rows(document, header, list(found))], how="diagonal")
        others = (pl.col(str(position)).fill_null("").str.strip_chars() == "" for position in found if position)
        is_comment = pl.all_horizontal(len(found) > 1, pl.col("0").str.contains(r"^\s*[#*]"), *others)
        rows = rows.remove(is_comment) if "0" in rows.columns else rows
        for reason, text in rows.filter(pl.col(REASON).is_not_null()).select(REASON, TEXT).iter_rows():
            raise InputError(f"The row {text[:80]!r} {reason}.")
    except InputError as error:
        raise JobAssetsError(f"Correct {path}. {error}") from error
    return rows.select(pl.col(str(p)).str.strip_chars().replace("", None).alias(name) for p, name in found.items())
