"""Finds where the vocabulary's terms stand in texts, as whole words, the longest first."""

from functools import lru_cache

import polars as pl

from job_assets.parsers.skills.matcher import Matcher
from job_assets.parsers.skills.terms import Lexicon

PLACE = pl.Enum(["title", "qualification", "duty", "narration", "elsewhere"])
"""Where a sentence stands. Narration opens with the employer's name, and elsewhere is outside the job's parts."""
# `source` is the sentence between two line breaks.
FIRST_BYTE = 1
# A shorter term starts too many other words, so its probe includes the end of the word.
_OPEN_ENDED_CHARS = 5
_SHORT_BYTES = 3
# The columns that judge where a word ends, and those that a found term keeps.
_OF_A_FORM = ("spelling", "rule", "is_topic", "takes_suffix", "takes_plural", "is_acronym", "needs_capitals")
_OF_A_TERM = ("key", "spelling", "rule", "tag", "category", "is_topic", "is_broad")
_SLICE_TEXTS = 10_000
_ENDING_BYTES = 16
_COMPOUND = r"s?(?:utveckl|programmer|kunskap|vana|kenntnis|entwickl|programmier|erfahrung)"
_ENDS_ANY_WORD = b" \n,.;:/)-"
_NOT_A_LETTER = r"(?:[^0-9A-Za-zÀ-ɏ]|$)"
_WORD_END = r"^(?:[^0-9A-Za-zÀ-ɏ+#]|$)"
# A longer term may carry a version ("Python3") or start a Swedish or German compound ("Pythonutvecklare").
_LONG_WORD_END = rf"^(?:(?:[0-9]{{1,4}})?{_NOT_A_LETTER}|{_COMPOUND})"
# A list that lost its line breaks runs one item into the next: "PythonWritten".
_NEXT_ITEM = "^[A-Z][A-Za-z]{2}"
_PLURAL_END = rf"^s{_NOT_A_LETTER}"


def find_terms(texts: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """One row for each term in each `sentence`, in order, with the lexicon's columns and the sentence's `place`.

    `start` and `end` are byte offsets into `source`, which all terms of a `row` share.
    """
    matcher, forms = _word_forms(lexicon)
    padded = texts.select("place", source=pl.format("\n{}\n", pl.col("sentence").fill_null(""))).rechunk()
    found = pl.concat(
        matcher.find(padded["source"].slice(first, _SLICE_TEXTS)).with_columns(pl.col("row") + first)
        for first in range(0, max(len(padded), 1), _SLICE_TEXTS)
    )
    # Most are the first letters of a longer word.
    after = pl.col("byte_after")
    may_end = ~after.is_between(ord("a"), ord("z")) | (after == ord("s")) | pl.col("takes_suffix")
    found = found.join(forms.select("hash", "takes_suffix").with_row_index("form"), on="hash").filter(may_end)
    found = found.drop("takes_suffix", "hash").hstack(padded.cast({"source": pl.Binary})[found["row"]])
    words = _longest(_whole_words(found.hstack(forms.select(_OF_A_FORM)[found["form"]])))
    return words.drop("form").hstack(forms.select(_OF_A_TERM)[words["form"]])


def text_between(start: pl.Expr, end: pl.Expr) -> pl.Expr:
    """The text at these offsets of a found term's `source`."""
    return pl.col("source").bin.slice(start, end - start).cast(pl.String)


def text_before(offset: pl.Expr, size: int) -> pl.Expr:
    return text_between(_character_start((offset - size).clip(0)), offset)


def text_after(offset: pl.Expr, size: int) -> pl.Expr:
    return text_between(offset, _character_start(offset + size))


def across_rows(offset: str) -> pl.Expr:
    """An offset that keeps growing from row to row, with so wide a gap that no two rows are neighbours."""
    return pl.col("row").cast(pl.Int64) * 2**32 + pl.col(offset)


def _is_inside_character(offset: pl.Expr) -> pl.Expr:
    return (pl.col("source").bin.get(offset, null_on_oob=True) & 0xC0).eq_missing(0x80)


def _character_start(offset: pl.Expr) -> pl.Expr:
    """The offset, moved back to the first byte of the UTF-8 character that it falls in."""
    first, second, third = (_is_inside_character(offset - back).cast(pl.Int8) for back in range(3))
    return offset - first * (1 + second * (1 + third))


@lru_cache(maxsize=8)
def _word_forms(lexicon: Lexicon) -> tuple[Matcher, pl.DataFrame]:
    """The terms by the `hash` of each way to write them, with what may follow and whether only capitals will do."""
    key, written = pl.col("key"), pl.col("written")
    is_long = key.str.len_chars() >= _OPEN_ENDED_CHARS
    terms = lexicon.terms.filter(pl.col("rule") != "tags_only").with_columns(
        written=key,
        takes_suffix=is_long | key.str.contains("[+#]$"),
        takes_plural=is_long & (pl.col("is_topic").fill_null(False) | key.str.contains(" ", literal=True)),
        is_acronym=pl.col("spelling").str.contains("^[A-Z]{3,}$") & (pl.col("rule") == "aliases"),
        # "it" and "ad" are too common to be left to the context rules.
        needs_capitals=(pl.col("rule") != "aliases") & pl.col("spelling").str.contains("^[A-Z]{2}$"),
    )
    # The matcher ignores the case of ASCII letters only.
    accented = terms.filter(key.str.len_bytes() > key.str.len_chars())
    cases = key.str.head(1).str.to_uppercase() + key.str.slice(1), key.str.to_titlecase(), key.str.to_uppercase()
    forms = pl.concat([terms, *(accented.with_columns(written=case) for case in cases)])
    probes = pl.concat(
        [
            forms.select(pl.when("takes_suffix").then(written).otherwise(written + " ")),
            forms.filter("is_acronym").select(written + "s "),
        ]
    )
    matcher = Matcher(forms["written"], probes.to_series())
    return matcher, forms.drop("written").with_columns(hash=matcher.hashes).unique("hash", keep="first")


def _whole_words(found: pl.DataFrame) -> pl.DataFrame:
    """The terms that end with a word."""
    start, end, text, rest = (pl.col(name) for name in ("start", "end", "text", "rest"))
    # Null where the word ends with the term, as most do, so that the patterns for endings skip it.
    ending = pl.col("ending")
    rows = (~found["byte_after"].is_in(list(_ENDS_ANY_WORD))).arg_true()
    rests = found.select("source", "end")[rows].select(rest=text_after(end, _ENDING_BYTES))
    rests = rests.select(pl.when(~rest.str.contains(_WORD_END)).then(rest))
    endings = rests["rest"].clear(len(found)).scatter(rows, rests["rest"])
    runs_on = (
        ending.str.contains(_NEXT_ITEM) & text.str.contains("[a-z]$") & (pl.col("takes_suffix") | pl.col("is_glued"))
    )
    ends_word = ending.is_null() | (pl.col("takes_suffix") & ending.str.contains(_LONG_WORD_END)) | runs_on
    # "CRMs" is a plural, and "saps" is not.
    takes_plural = pl.col("takes_plural") | (pl.col("is_acronym") & (text == pl.col("spelling")))
    is_plain_name = ~pl.col("is_topic") & (pl.col("rule") != "needs_context") & (text.str.len_bytes() >= _SHORT_BYTES)
    is_miscased = pl.col("needs_capitals") & (text != pl.col("spelling"))
    is_file_type = (pl.col("byte_before") == ord(".")) & (text >= "a")
    return (
        found.lazy()
        .with_columns(text=text_between(start, end), ending=endings)
        .with_columns(is_plural=takes_plural & ending.str.contains(_PLURAL_END).fill_null(False))
        .filter(ends_word | pl.col("is_plural"), ~is_miscased, ~is_file_type, ~pl.col("is_glued") | is_plain_name)
        .with_columns(end + pl.col("is_plural").cast(pl.Int64))
        .select("row", "start", "end", "place", "source", "text", "is_plural", "form")
        .collect(engine="in-memory")
    )


def _longest(found: pl.DataFrame) -> pl.DataFrame:
    """Drops terms that start inside another: "SQL Server" holds no "SQL"."""
    first, last = pl.col("first"), pl.col("last")
    spans = found.select("is_plural", first=across_rows("start"), last=across_rows("end")).with_row_index()
    ordered = spans.sort(first, -last, "is_plural")
    return found[ordered.filter(first >= last.cum_max().shift(fill_value=0))["index"]]
