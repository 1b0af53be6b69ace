"""Sentences in one plain spelling, and the means to match and rewrite them."""

import polars as pl

from job_assets.parsers.text.passages import ascii_boundaries

IN_CLAUSE = "[ -:<-~]"
"""Any character of `words` but a semicolon. It compiles many times faster than `[^;]`, which spans all of Unicode."""
_PLAIN = {
    **dict(zip("åäàáâöóôüúéèêíîñç’´‘–—‑", "aaaaaooouueeeiinc'''---", strict=True)),
    "ß": "ss",
    "•": ";",
    "·": ";",
    "●": ";",
    "*": "",
}


def unaccented(text: pl.Expr) -> pl.Expr:
    return text.str.normalize("NFKD").str.replace_all(r"[\u0300-\u036f]", "")


def lowered(text: pl.Expr) -> pl.Expr:
    """Lower case, without the common accents, and with one kind of dash and apostrophe."""
    return text.str.to_lowercase().str.replace_many(_PLAIN)


def plain(sentence: pl.Expr) -> pl.Expr:
    """Lowered, with a bar that marks where a lost line break may have been: "RemoteSalary: 50k"."""
    parted = sentence.str.replace_all(
        r"([a-z]{3}|[0-9).]|[A-Z]{3})([A-Z][a-z]{2}|No$)|([a-z]{3})([0-9])", "$1$3 | $2$4"
    )
    return lowered(parted)


def has(*patterns: str, column: str = "words") -> pl.Expr:
    return pl.col(column).str.contains(ascii_boundaries("|".join(patterns)))


def rewritten(words: pl.Expr, *rules: tuple[str, str]) -> pl.Expr:
    for pattern, replacement in rules:
        words = words.str.replace_all(ascii_boundaries(pattern), replacement)
    return words
