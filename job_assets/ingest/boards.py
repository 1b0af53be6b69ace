"""Postings from an employer's own board in an applicant tracking system."""

from collections.abc import Callable
from dataclasses import replace

import polars as pl

from job_assets.ingest.declaration import Context
from job_assets.ingest.postings import POSTINGS, derive
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record, under


def _derive(frame: pl.DataFrame, context: Context) -> pl.DataFrame:
    """Where neither the settings nor the reply name the employer, its board does."""
    names = {board.lower(): name for board, name in context.home.section("company_names", dict[str, str]).items()}
    # What comes before a colon says which of the service's hosts has the board.
    board = pl.coalesce(pl.col("read_board").str.replace(r"^\w+:", ""), "board").str.to_lowercase()
    named = (
        key.replace_strict(names, default=None, return_dtype=pl.String)
        for key in (pl.lit(f"{context.source.name} ") + board, board)
    )
    # A board that is an address, as Oracle's are, is no name.
    from_board = pl.when(~board.str.contains("/")).then(board.str.replace_all(r"[-_]+", " ").str.to_titlecase())
    return derive(
        frame.with_columns(board=board, company_name=pl.coalesce(*named, "company_name", from_board)), context
    )


BOARD_POSTINGS = replace(POSTINGS, derive=_derive, settings=(*POSTINGS.settings, "company_names"))


def board_in_url(pattern: str) -> Callable[[pl.DataFrame], pl.DataFrame]:
    """A saved reply names its board only in its postings' addresses."""
    board = pl.col("remote_url").str.extract(pattern).str.replace_all("%20", " ", literal=True)
    return lambda fields: fields.with_columns(board=board)


def list_or_one(*path: str, mark: str) -> Callable[[Document], list[Record] | None]:
    """The list at this path, or else the document itself if it is one posting, which the key `mark` shows."""

    def unwrap(document: Document) -> list[Record] | None:
        is_one = isinstance(document.json, dict) and mark in document.json
        return [document.json] if is_one else under(document.json, *path)

    return unwrap
