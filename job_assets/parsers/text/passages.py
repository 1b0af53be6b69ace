"""Narrows long texts down to the few sentences that a parser has to look at."""

from collections.abc import Callable

import polars as pl

LONGEST_PASSAGE = 20_000
_ABBREVIATION = r"(U\.S|U\.K|e\.g|i\.e|z\.B|p\.a|incl|inkl|approx)\.\n"


def passages_with(texts: pl.Series, is_anchored: Callable[[pl.Expr], pl.Expr]) -> pl.DataFrame:
    """`row`, `previous`, `passage` and `following` for each anchored line or sentence, in the order of the texts.

    `is_anchored` reads all the text, so it sets the speed. A pattern runs at memory speed while it starts with
    about 16 rare, case-sensitive literals of four bytes or more, and up to 20 times slower otherwise.
    """
    passage = pl.col("passage")
    broken = passage.str.replace_all(r"\. +([A-ZÅÄÖ])", ".\n$1").str.replace_all(_ABBREVIATION, "$1. ")
    pieces = (
        pl.DataFrame({"passage": texts.cast(pl.String)})
        .with_row_index("row")
        .filter(is_anchored(passage))
        .with_columns(broken.str.split("\n"))
        .explode("passage")
        .filter(passage.str.len_bytes() > 1)
    )
    found = pieces.with_row_index("place").filter(is_anchored(passage))

    def neighbour(step: int) -> pl.Expr:
        places = found["place"].cast(pl.Int64) + step
        other = pieces[places.clip(0, max(len(pieces) - 1, 0))]
        is_beside = (other["row"] == found["row"]) & places.is_between(0, len(pieces) - 1)
        return pl.when(is_beside).then(other["passage"]).otherwise(pl.lit("")).str.strip_chars()

    return found.select(
        "row",
        previous=neighbour(-1).str.tail(200),
        passage=passage.str.head(LONGEST_PASSAGE).str.strip_chars(),
        following=neighbour(1).str.head(200),
    )


def distinct_passages(found: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Employers repeat their wording. Gives the distinct passages with a `key`, and the `row` and `key` of each."""
    distinct, keys = numbered(found.drop("row"))
    return distinct.with_row_index("key"), found.select("row", key=keys)


def numbered(frame: pl.DataFrame) -> tuple[pl.DataFrame, pl.Series]:
    """The distinct rows, and for each row of the frame its number among them."""
    groups = frame.with_row_index("place").group_by(frame.columns, maintain_order=True).agg("place")
    places = groups.select("place").with_row_index("number").explode("place")
    return groups.drop("place"), pl.zeros(len(frame), pl.UInt32, eager=True).scatter(places["place"], places["number"])


def ascii_boundaries(pattern: str) -> str:
    """Polars' fast regex engine gives up on Unicode word boundaries at the first letter outside ASCII."""
    return pattern.replace(r"\b", r"(?-u:\b)")
