"""Narrows long texts down to the few sentences that a parser has to look at."""

from collections.abc import Callable

import polars as pl

LONGEST_PASSAGE = 20_000
_ABBREVIATION = r"(U\.S|U\.K|e\.g|i\.e|z\.B|p\.a|incl|inkl|approx)\.\n"


def passages_with(texts: pl.Series, is_anchored: Callable[[pl.Expr], pl.Expr]) -> pl.DataFrame:
    """`row`, `previous` and `passage` for each anchored line or sentence, in the order of the texts.

    `is_anchored` reads all the text, so it sets the speed. A pattern runs at memory speed while it starts with
    about 16 rare, case-sensitive literals of four bytes or more, and up to 20 times slower otherwise.
    """
    passage, previous = pl.col("passage"), pl.col("previous")
    broken = passage.str.replace_all(r"\. +([A-ZÅÄÖ])", ".\n$1").str.replace_all(_ABBREVIATION, "$1. ")

    def anchored_pieces(whole: pl.DataFrame, text: pl.Expr) -> pl.DataFrame:
        pieces = whole.with_row_index("whole").with_columns(text.str.split("\n")).explode("passage")
        is_first = pl.col("whole").ne_missing(pl.col("whole").shift())
        return (
            pieces.filter(passage.str.len_bytes() > 1)
            .select("row", previous=pl.when(is_first).then(previous).otherwise(passage.shift()), passage=passage)
            .filter(is_anchored(passage))
        )

    whole = pl.DataFrame({"passage": texts.cast(pl.String)}).with_row_index("row").filter(is_anchored(passage))
    # Finding sentences is slow, so only the anchored lines are cut into them.
    lines = anchored_pieces(whole.with_columns(previous=pl.lit("")), passage)
    return anchored_pieces(lines, broken).with_columns(
        previous.str.strip_chars().str.tail(200).str.replace(r"^.*[a-z]{2}\. +([A-ZÅÄÖ])", "$1"),
        passage.str.head(LONGEST_PASSAGE).str.strip_chars(),
    )


def distinct_passages(found: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Employers repeat their wording. Gives the distinct passages with a `key`, and the `row` and `key` of each."""
    distinct, keys = numbered(found.drop("row"))
    return distinct.with_row_index("key"), found.select("row", key=keys)


def numbered(frame: pl.DataFrame) -> tuple[pl.DataFrame, pl.Series]:
    """The distinct rows, and for each row of the frame its number among them."""
    places = frame.with_row_index("place").select("place", first=pl.col("place").first().over(frame.columns))
    is_first = places["first"] == places["place"]
    return frame.filter(is_first), (is_first.cum_sum() - 1).gather(places["first"])


def ascii_boundaries(pattern: str) -> str:
    """Polars' fast regex engine gives up on Unicode word boundaries at the first letter outside ASCII."""
    return pattern.replace(r"\b", r"(?-u:\b)")


def scanned(pattern: str) -> str:
    """For `contains`: the same test, made byte by byte.

    Polars otherwise stops wherever a match could start. With many everyday beginnings that takes three times as long.
    """
    return f"^(?s:.)*?(?:{pattern})"
