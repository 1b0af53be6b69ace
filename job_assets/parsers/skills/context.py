"""What stands around a found term, and the means to judge terms by it."""

from collections.abc import Sequence

import polars as pl

from job_assets.parsers.skills.search import across_rows, text_after, text_before
from job_assets.parsers.text.passages import ascii_boundaries

Rule = tuple[pl.Expr, bool]
"""A test of a term, which may read the text `before` and `after` it, and whether a term that meets it stays."""

# A skill of these kinds says nothing about whether the word beside it is a technology.
_EVERYDAY_CATEGORIES = [
    *("spoken language", "business", "finance", "marketing", "people", "legal", "health", "trade"),
    *("logistics", "service", "education", "licence", "industry"),
]
_NEAR_BYTES = 45
LIST_GAP_BYTES = 12
WINDOWS = ("before", "after", "lower_before", "lower_after")
_BEFORE_BYTES, _AFTER_BYTES = 120, 60

LINE_END = r"^ *\n"
_SAME_SENTENCE = r"(?:[^\n.!?]|\.[^\n ])*"
ASKED_FOR = (
    r"(?:experience\b|experienced (?:in|with)|knowledge|familiar|understanding|proficien|degree|skill|expertise"
    r"|background|exposure|certif|required|must (?:have|hold|possess)|\bvalid |preferred|a plus|bachelor|master|we use"
    r"|stack\b|years|track record|grasp|comfortable|competen|you know|versed|nice to have|ph\.?d|[bm]\.?sc\b|passion"
    r"|interest(?:ed)? in|worked (?:with|in|on)|bonus points|an advantage|desirable|know-how|fluen|erfarenhet|kunskap"
    r"|utbildning|meriterande|erfahrung|ervaring|kennis|expérience|connaissance|maîtris|experi[eê]ncia|conocimiento"
    r"|esperienza|kenntnis|studium|ausbildung)"
)
# A line of capitalised words alone is a heading or a list of labels: "Banking Financial Services".
_LABELS_BEFORE = r"\n(?:[A-Z/&•·*-][^ \n]* +)*$"
_LABELS_AFTER = r"^,?(?: +[A-Z/&][^ \n]*)*[ .]*\r?\n"


def with_context(found: pl.DataFrame) -> pl.DataFrame:
    """Adds the text `before` and `after` each term, and how far away other technical terms are."""
    return with_windows(_with_neighbours(found.drop_nulls("tag")))


def with_windows(found: pl.DataFrame) -> pl.DataFrame:
    before, after = text_before(pl.col("start"), _BEFORE_BYTES), text_after(pl.col("end"), _AFTER_BYTES)
    lowered = pl.col("before", "after").str.to_lowercase().name.prefix("lower_")
    return found.lazy().with_columns(before=before, after=after).with_columns(lowered).collect(engine="in-memory")


def passing(found: pl.DataFrame, in_doubt: pl.Expr, *rules: Rule, facts: Sequence[pl.Expr] = ()) -> pl.DataFrame:
    """Judges each term in doubt by the first rule that it meets, and drops it if it meets none.

    Each test runs only on the terms still open. `facts` are further columns for the tests.
    """
    is_kept = found.select(~in_doubt.fill_null(False)).to_series()
    if is_kept.all():
        return found
    read = {name for test in (*facts, *(test for test, _ in rules)) for name in test.meta.root_names()}
    undecided = found.select(sorted(read.intersection(found.columns))).with_row_index("position")
    undecided = undecided.filter(~is_kept).with_columns(facts)
    for test, stays in rules:
        if undecided.is_empty():
            break
        is_met = undecided.lazy().select(test.fill_null(False)).collect(engine="in-memory").to_series()
        is_kept.scatter(undecided["position"].filter(is_met), stays)
        undecided = undecided.filter(~is_met)
    return found.filter(is_kept)


def _with_neighbours(found: pl.DataFrame) -> pl.DataFrame:
    """Adds how far away other technical terms are: on either side, and the nearest that is beyond doubt."""
    first, last, tag = pl.col("first"), pl.col("last"), pl.col("tag")
    is_technical, is_sure = pl.col("is_technical"), pl.col("is_technical") & (pl.col("rule") == "aliases")

    def gap(side: int, size: pl.Expr) -> pl.Expr:
        is_akin = is_technical.shift(side) | pl.col("is_topic") | (pl.col("category") == pl.col("category").shift(side))
        return pl.when(is_akin, tag != tag.shift(side), size <= LIST_GAP_BYTES).then(size)

    def nearest(is_wanted: pl.Expr) -> pl.Expr:
        return pl.min_horizontal(
            first - pl.when(is_wanted).then(last).forward_fill(), pl.when(is_wanted).then(first).backward_fill() - last
        )

    found = found.with_columns(
        first=across_rows("start"),
        last=across_rows("end"),
        is_technical=~pl.col("category").is_in(_EVERYDAY_CATEGORIES),
    )
    return found.with_columns(
        to_previous=gap(1, first - last.shift(1)),
        to_next=gap(-1, first.shift(-1) - last),
        to_sure=nearest(is_sure & ~pl.col("is_topic")),
        to_technical=nearest(is_sure),
    ).drop("first", "last")


def has(side: str, words: str, given: pl.Expr | None = None) -> pl.Expr:
    """Whether the text on that side, in lower case, holds the words. False, unread, unless `given`."""
    text = pl.col(f"lower_{side}") if given is None else pl.when(given).then(f"lower_{side}")
    return text.str.contains(ascii_boundaries(words)).fill_null(False)


def earlier(words: str, given: pl.Expr | None = None) -> pl.Expr:
    return has("before", f"{words}{_SAME_SENTENCE}$", given)


def later(words: str) -> pl.Expr:
    return has("after", f"^{_SAME_SENTENCE}{words}")


def is_near(distance: str) -> pl.Expr:
    return (pl.col(distance) <= _NEAR_BYTES).fill_null(False)


def is_among_labels() -> pl.Expr:
    return (
        pl.when(pl.col("after").str.contains(_LABELS_AFTER))
        .then("before")
        .str.contains(_LABELS_BEFORE)
        .fill_null(False)
    )


def stands_alone() -> pl.Expr:
    """Whether the term is a whole line, as in a list of requirements."""
    return has("before", r"\n[ •·*-]*$", has("after", LINE_END))
