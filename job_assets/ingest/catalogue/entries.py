"""The boards that the catalogue lists. `scripts/build_catalogue.py` writes its file."""

import re
from pathlib import Path

import polars as pl

from job_assets.ingest.feeds.settings import feed_named
from job_assets.ingest.registry import sources

CATALOGUE = Path(__file__).with_name("boards.parquet")
# An IP address, or a name that only a private network resolves. The client checks where the others lead.
_NO_PUBLIC_NAME = re.compile(r"(?i)\.(\d+|0x\w+|localhost|local|localdomain|internal|intranet|lan|home|corp|arpa)$")


def board_of(system: str, text: str) -> str | None:
    """As the settings spell it. None if it is no board of that system, or could be on a private host."""
    boards = feed_named(system)[1].boards
    # The client trusts a board that is a whole site, as something that the user typed.
    if boards is None or boards.are_sites:
        return None
    board = boards.named_by(text)
    return board if re.fullmatch(boards.pattern, board) and not _NO_PUBLIC_NAME.search(board.split("/")[0]) else None


def entries() -> pl.DataFrame:
    """`company, system, board, domain, is_barred`. Where there is a domain, a list's keepers looked the employer up."""
    barred = [name for name, source in sources().items() if source.feed and source.feed.is_barred]
    return pl.read_parquet(CATALOGUE).with_columns(is_barred=pl.col("system").is_in(barred))
