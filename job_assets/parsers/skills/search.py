"""Finds where the vocabulary's terms stand in texts, as whole words, the longest first.

One Aho-Corasick pass over the text, with its punctuation blanked, gives the places where a word starts like a term.
Polars reports either a match's place or its text, so which term it is, and whether it ends where a word ends, is worked
out on a small window at each place.
"""

from functools import lru_cache

import polars as pl

from job_assets.parsers.skills.terms import Lexicon, term_key
from job_assets.parsers.text.words import blanked, humps

PLACE = pl.Enum(["title", "qualification", "duty", "narration", "elsewhere"])
"""Where a sentence stands. Narration opens with the employer's name, and elsewhere is outside the job's parts."""
# `source` is the sentence between two line breaks.
FIRST_BYTE = 1
# A shorter term starts too many other words, so its probe includes the end of the word.
_OPEN_ENDED_CHARS = 5
# Below this, building the automaton for all terms costs more than looking for each in turn.
_SMALL_INPUT_BYTES = 2_000
_SHORT_BYTES = 3
_REST_CHARS = 16
_ANCHOR = "\x01"
_COMPOUND = r"s?(?:utveckl|programmer|kunskap|vana|kenntnis|entwickl|programmier|erfahrung)"
_NOT_A_LETTER = r"(?:[^0-9A-Za-zÀ-ɏ]|$)"
_WORD_END = r"^(?:[^0-9A-Za-zÀ-ɏ+#]|$)"
# A longer term may carry a version ("Python3") or start a Swedish or German compound ("Pythonutvecklare").
_LONG_WORD_END = rf"^(?:(?:[0-9]{{1,4}})?{_NOT_A_LETTER}|{_COMPOUND})"
# A list that lost its line breaks runs one item into the next: "PythonWritten".
_NEXT_ITEM = "^[A-Z][A-Za-z]{2}"
_IS_ACRONYM = pl.col("spelling").str.contains("^[A-Z]{3,}$") & (pl.col("rule") == "aliases")
_PLURAL_END = rf"^s{_NOT_A_LETTER}"


def find_terms(texts: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """One row for each term in each `sentence`, in order, with the lexicon's columns and the sentence's `place`.

    `start` and `end` are byte offsets into `source`, which all terms of a `row` share.
    """
    patterns = _patterns(lexicon)
    padded = texts.select("place", source=pl.format("\n{}\n", "sentence")).rechunk()
    searched = blanked(padded["source"])
    if searched.bin.size().sum() < _SMALL_INPUT_BYTES:
        patterns = patterns.filter(pl.lit(b"".join(searched)).bin.contains(pl.col("probe").bin.slice(1, _SHORT_BYTES)))
    probes = patterns["probe"].unique()
    start = pl.col("start")
    places = (
        pl.DataFrame({"start": searched.bin.find_many(pl.lit(probes.implode()), overlapping=True)})
        .with_row_index("row")
        .explode("start")
        .drop_nulls()
        .filter(start.ne_missing(start.shift()) | pl.col("row").ne_missing(pl.col("row").shift()))
        .with_columns(start.cast(pl.Int64) + 1)
    )
    # Where a list lost its line breaks, an item starts inside a word.
    places = pl.concat([places.with_columns(is_glued=False), humps(padded["source"]).with_columns(is_glued=True)])
    places = places.hstack(padded.cast({"source": pl.Binary})[places["row"]])
    # The dot of ".net" is blanked, so its probe also fits the last byte of a blanked symbol: "•net".
    places = places.filter(~_is_inside_character(start))
    return _longest(_identify(places, patterns["anchored"].unique(), lexicon))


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
def _patterns(lexicon: Lexicon) -> pl.DataFrame:
    keys = lexicon.terms.filter(pl.col("rule") != "tags_only")["key"]
    # Blanking lowers the case of ASCII letters only.
    accented = keys.filter(keys.str.contains(r"[^\x00-\x7f]"))
    capitals = accented.str.head(1).str.to_uppercase() + accented.str.slice(1)
    plurals = lexicon.terms.filter(_IS_ACRONYM, pl.col("key").str.len_chars() < _OPEN_ENDED_CHARS)["key"]
    spellings = pl.concat([keys, capitals, accented.str.to_titlecase(), accented.str.to_uppercase()]).unique()
    key = pl.col("key")
    word_end = pl.when(key.str.len_chars() < _OPEN_ENDED_CHARS, ~key.str.contains("[+#]$")).then(pl.lit(" "))
    probe = " " + key + word_end.otherwise(pl.lit(""))
    patterns = spellings.to_frame().select(anchored=_ANCHOR + key.str.to_lowercase(), probe=probe)
    patterns = pl.concat([patterns, plurals.to_frame().select(anchored=_ANCHOR + key, probe=" " + key + "s ")])
    return patterns.with_columns(probe=blanked(patterns["probe"]))


@lru_cache(maxsize=8)
def _word_forms(lexicon: Lexicon) -> pl.DataFrame:
    """The terms as the automaton reports them, with what may follow each and whether only capitals can spell it."""
    key = pl.col("key")
    is_long = key.str.len_chars() >= _OPEN_ENDED_CHARS
    return lexicon.terms.with_columns(
        found=_ANCHOR + key,
        takes_suffix=is_long | key.str.contains("[+#]$"),
        takes_plural=is_long & (pl.col("is_topic").fill_null(False) | key.str.contains(" ", literal=True)),
        is_acronym=_IS_ACRONYM,
        # "it" and "ad" are too common to be left to the context rules.
        needs_capitals=(pl.col("rule") != "aliases") & pl.col("spelling").str.contains("^[A-Z]{2}$"),
    )


def _identify(places: pl.DataFrame, anchored: pl.Series, lexicon: Lexicon) -> pl.DataFrame:
    """Every term that starts at one of the places and ends with a word."""
    start, window, found, rest, text = (pl.col(name) for name in ("start", "window", "found", "rest", "text"))
    # Lowering the windows takes half the time of an automaton that ignores case.
    searched = _ANCHOR + term_key(window)
    # Null where the word ends with the term, as most do, so that the patterns for endings skip it.
    ending = pl.col("ending")
    runs_on = (
        ending.str.contains(_NEXT_ITEM) & text.str.contains("[a-z]$") & (pl.col("takes_suffix") | pl.col("is_glued"))
    )
    ends_word = ending.is_null() | (pl.col("takes_suffix") & ending.str.contains(_LONG_WORD_END)) | runs_on
    # "CRMs" is a plural, and "saps" is not.
    takes_plural = pl.col("takes_plural") | (pl.col("is_acronym") & (text == pl.col("spelling")))
    is_plain_name = ~pl.col("is_topic") & (pl.col("rule") != "needs_context") & (text.str.len_bytes() >= _SHORT_BYTES)
    is_miscased = pl.col("needs_capitals") & (text != pl.col("spelling"))
    is_file_type = (pl.col("source").bin.get(start - 1) == ord(".")) & (text >= "a")
    return (
        places.lazy()
        .with_columns(window=text_after(start, lexicon.longest_term + _REST_CHARS))
        .with_columns(found=searched.str.extract_many(pl.lit(anchored.implode()), overlapping=True))
        .explode("found")
        .with_columns(size=found.str.len_chars() - 1)
        .drop_nulls("size")
        .with_columns(rest=window.str.slice(pl.col("size"), _REST_CHARS), text=window.str.head(pl.col("size")))
        .with_columns(ending=pl.when(~rest.str.contains(_WORD_END)).then(rest))
        .drop("window", "size", "rest")
        .join(_word_forms(lexicon).lazy(), on="found")
        .with_columns(is_plural=takes_plural & ending.str.contains(_PLURAL_END).fill_null(False))
        .filter(ends_word | pl.col("is_plural"), ~is_miscased, ~is_file_type, ~pl.col("is_glued") | is_plain_name)
        .with_columns(end=start + text.str.len_bytes() + pl.col("is_plural").cast(pl.Int64))
        .drop("found", "ending", "is_glued", "takes_suffix", "takes_plural", "is_acronym", "needs_capitals")
        .collect(engine="in-memory")
    )


def _longest(found: pl.DataFrame) -> pl.DataFrame:
    """Drops terms that start inside another: "SQL Server" holds no "SQL"."""
    first, last = pl.col("first"), pl.col("last")
    spans = found.select("is_plural", first=across_rows("start"), last=across_rows("end")).with_row_index()
    ordered = spans.sort(first, -last, "is_plural")
    return found[ordered.filter(first >= last.cum_max().shift(fill_value=0))["index"]]
