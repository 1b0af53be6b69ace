"""Recognises technologies that the vocabulary lacks by their place in a list of known ones, and by their shape."""

import polars as pl

from job_assets.parsers.skills.search import across_rows, text_after
from job_assets.parsers.skills.terms import Lexicon, term_key

_COLUMNS = ("row", "source", "tag", "start", "end", "is_topic")
_LONGEST_GAP_BYTES = 30
_LIST_GAP_BYTES = 6
_SEPARATOR = r"(?:, ?| ?/ ?| |,? (?:and|or|och|eller|und|oder) )"
# No ordinary word is spelt so: "YourKit", "DHIS2", "Alpine.js", "ECMP".
_COINED = r"[A-Z]?[a-z]{1,8}[A-Z][A-Za-z0-9]{1,7}|[A-Z][A-Za-z]{1,10}[0-9][A-Za-z]*|[A-Za-z]{2,12}\.js|[A-Z]{3,5}"
_NAME = rf"{_COINED}|[A-Z][a-z]{{2,14}}"
_BETWEEN = rf"^(?P<gap>{_SEPARATOR})(?P<name>{_NAME})(?P<rest>{_SEPARATOR})"
_AT_END = rf"^(?P<gap>{_SEPARATOR})(?P<name>{_NAME})(?P<rest> ?[,)\n]| ?\.\s| etc| and | or )"
_NO_NAME = (
    r"(?i)(?:ing|ment|tions?|ence|ity|ers?|ices?|ents?|ies|ous|ive|al|ed|ms|ks|ls|ts|ns|es)$"
    r"|^(?:and|the|etc|usa?|web|core|cloud|data|microsoft|apache|amazon|google|adobe|ibm|native|basic|pro|suite|studio"
    r"|stack|design|strong|good|with|test|online|mobile|enterprise|plus|expert|script|shell|info|knowledge|project|storage|file)$"
)


def with_unlisted_names(found: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """The confirmed terms, and in order among them the unknown names. Each is its own tag, in lower case."""
    end, name = pl.col("end"), pl.col("name")
    is_tool = pl.col("is_technical") & ~pl.col("is_topic")
    to_next = (across_rows("start").shift(-1) - across_rows("end")).fill_null(2**32)
    neighbours = found.select(
        "row",
        "source",
        "end",
        is_tool=is_tool,
        to_next=to_next,
        tool_follows=is_tool.shift(-1) & (to_next <= _LONGEST_GAP_BYTES),
        ends_list=is_tool.shift(1) & (to_next.shift(1) <= _LIST_GAP_BYTES),
    ).filter("is_tool", pl.col("to_next") > _LIST_GAP_BYTES - 2, pl.col("tool_follows") | pl.col("ends_list"))
    if neighbours.is_empty():
        return found.select(_COLUMNS)
    after = neighbours.with_columns(after=text_after(end, _LONGEST_GAP_BYTES))
    gap, size, rest = (pl.col(part).str.len_bytes() for part in ("gap", "name", "rest"))

    def matching(place: str, pattern: str) -> pl.DataFrame:
        return after.filter(place).with_columns(pl.col("after").str.extract_groups(pattern).struct.unnest())

    # A plain word after a space alone is more often part of a longer name: "Azure Blob".
    is_set_off = (pl.col("gap") != " ") | name.str.contains(f"^(?:{_COINED})$")
    names = pl.concat(
        [
            matching("tool_follows", _BETWEEN).filter(gap + size + rest == pl.col("to_next")),
            matching("ends_list", _AT_END).filter(gap + size < pl.col("to_next")),
        ]
    )
    unlisted = (
        names.filter(is_set_off, ~name.str.contains(_NO_NAME), ~term_key(name).is_in(lexicon.terms["key"].implode()))
        .select("row", "source", tag=name.str.to_lowercase(), start=end + gap, end=end + gap + size, is_topic=False)
        .unique(["row", "start"])
    )
    return pl.concat([found.select(_COLUMNS), unlisted]).sort("row", "start")
