"""Finds where the vocabulary's terms stand in texts, as whole words, the longest first.

The whole text is only read for the first bytes of a term at the start of a word. Which term it is, and whether it ends
where a word ends, is worked out on a small window at each such place.
"""

from functools import lru_cache

import polars as pl

from job_assets.normalize.skill_terms import MAX_TERM_BYTES, Lexicon, term_key

CONTEXT_BYTES = 40
# Each text is padded, so that the context of its first word starts inside it.
MARGIN_BYTES = CONTEXT_BYTES + 4
_PROBE_CHARS = 12
# A shorter term starts too many other words, so its probe includes the end of the word.
_OPEN_ENDED_CHARS = 5
# Below this, building the automaton for all terms costs more than looking for each in turn.
_SMALL_INPUT_BYTES = 2_000
_ANCHOR = "\x01"
_SEPARATORS = list("\n\r\t,;:.!?()[]{}<>/\\|-_*\"'`&=@~\u00a0\u200b·•●▪◦–—‘’“”„®™…、，。（）")
# Blanks take as many bytes as what they replace, so that offsets hold for the original text.
_BLANKS = [" " * len(separator.encode()) for separator in _SEPARATORS]
_COMPOUND = r"s?(?:utveckl|programmer|kunskap|vana|kenntnis|entwickl|programmier|erfahrung)"
_WORD_END = r"^(?:[^\w+#]|_|$)"
_LONG_WORD_END = rf"^(?:s?(?:\W|_|$)|\d{{1,4}}\b|{_COMPOUND})"


def find_terms(texts: pl.Series, lexicon: Lexicon) -> pl.DataFrame:
    """One row for each term found, in order of appearance. Offsets count bytes."""
    patterns = _patterns(lexicon)
    margin = "\n" * MARGIN_BYTES
    padded = pl.select(pl.concat_str(pl.lit(margin), texts.fill_null(""), pl.lit(margin))).to_series().rechunk()
    blanked = padded.str.replace_many(_SEPARATORS, _BLANKS)
    if texts.str.len_bytes().sum() < _SMALL_INPUT_BYTES:
        patterns = patterns.filter(pl.lit("".join(blanked).lower()).str.contains(pl.col("lower_probe"), literal=True))
    probes = patterns["probe"].unique().cast(pl.Binary).implode()
    starts = blanked.cast(pl.Binary).bin.find_many(pl.lit(probes), ascii_case_insensitive=True, overlapping=True)
    places = (
        pl.DataFrame({"start": starts})
        .with_row_index("row")
        .explode("start")
        .drop_nulls()
        .with_columns(pl.col("start").cast(pl.Int64) + 1)
        .unique(maintain_order=True)
    )
    places = places.with_columns(source=padded.cast(pl.Binary).gather(places["row"]))
    return _longest(_identify(places, patterns["anchored"].implode(), lexicon))


def text_between(start: pl.Expr, end: pl.Expr) -> pl.Expr:
    """The text at these offsets of a found term's `source`."""
    return pl.col("source").bin.slice(start, end - start).cast(pl.String)


def character_start(offset: pl.Expr) -> pl.Expr:
    """The offset, moved back to the first byte of the UTF-8 character that it falls in."""
    first, second, third = (
        (pl.col("source").bin.get(offset - back, null_on_oob=True) // 64 == 2).fill_null(False) for back in range(3)
    )
    return offset - first.cast(pl.Int64) - (first & second).cast(pl.Int64) - (first & second & third).cast(pl.Int64)


@lru_cache(maxsize=8)
def _patterns(lexicon: Lexicon) -> pl.DataFrame:
    keys = lexicon.terms.filter(pl.col("rule") != "tags_only")["key"]
    # The automaton ignores the case of ASCII letters only.
    accented = keys.filter(keys.str.contains(r"[^\x00-\x7f]"))
    capitals = accented.str.head(1).str.to_uppercase() + accented.str.slice(1)
    spellings = pl.concat([keys, capitals, accented.str.to_titlecase(), accented.str.to_uppercase()]).unique()
    key = pl.col("key")
    word_end = pl.when(key.str.len_chars() < _OPEN_ENDED_CHARS, ~key.str.contains("[+#]$")).then(pl.lit(" "))
    probe = " " + key.str.head(_PROBE_CHARS).str.replace_many(_SEPARATORS, _BLANKS) + word_end.otherwise(pl.lit(""))
    return spellings.to_frame().select(anchored=_ANCHOR + key, probe=probe, lower_probe=probe.str.to_lowercase())


def _identify(places: pl.DataFrame, anchored: pl.Series, lexicon: Lexicon) -> pl.DataFrame:
    start, end, found = pl.col("start"), pl.col("end"), pl.col("found")
    window = _ANCHOR + pl.col("window").str.replace_all("-", " ", literal=True)
    rest = pl.col("window").str.slice(found.str.len_chars(), 16)
    is_long = found.str.len_chars() >= _OPEN_ENDED_CHARS
    return (
        places.with_columns(window=text_between(start, character_start(start + MAX_TERM_BYTES + 4)))
        .with_columns(found=window.str.extract_many(pl.lit(anchored), ascii_case_insensitive=True, overlapping=True))
        .explode("found")
        .with_columns(found.str.slice(1))
        .with_columns(rest=rest)
        .filter(
            pl.col("rest").str.contains(_WORD_END)
            | ((is_long | found.str.contains("[+#]$")) & pl.col("rest").str.contains(_LONG_WORD_END))
        )
        .select(
            "row",
            "source",
            "start",
            end=start + found.str.len_bytes() + pl.col("rest").str.contains(r"^s\b").cast(pl.Int64),
            key=term_key(found),
        )
        .join(lexicon.terms, on="key", maintain_order="left")
        .filter(end > start)
    )


def _longest(found: pl.DataFrame) -> pl.DataFrame:
    """Drops terms that start inside another: "SQL Server" holds no "SQL"."""
    row_start = pl.col("row").cast(pl.Int64) * 2**32
    ordered = found.with_columns(first=row_start + pl.col("start"), last=row_start + pl.col("end")).sort(
        "first", "last", pl.col("key").str.len_bytes(), descending=[False, True, True]
    )
    return ordered.filter(pl.col("first") >= pl.col("last").cum_max().shift(fill_value=0)).drop("first", "last")
