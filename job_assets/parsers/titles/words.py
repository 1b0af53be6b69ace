"""Job titles reduced to the words that tell one job from another."""

import polars as pl

from job_assets.parsers.vocabulary import Vocabularies

BREAK = "|"
_SYMBOLS = {"c++": " cpp ", "c#": " csharp ", ".net": " dotnet ", "r&d": " research ", "'": "", "’": "", "ß": "ss"}
_GENDERS = r"\b[mwfhdx] ?[/|,] ?[mwfhdxv](?: ?[/|,] ?(?:divers|div|[mwfdxi]))*\b|\ball genders?\b|\(gn\*?\)|[*:]in\b"


def title_words(title: pl.Expr, vocabularies: Vocabularies) -> pl.Expr:
    """Lower-case words with abbreviations spelled out, and `BREAK` where a comma, dash or bracket parts the title."""
    spellings = {
        f" {written.lower().replace(' ', '  ')} ": f" {(meaning or '').lower()} "
        for written, meaning in vocabularies.rows("title_spellings").drop_nulls("written").rows()
    }
    spaced = (
        title.cast(pl.String)
        .str.normalize("NFKD")
        .str.to_lowercase()
        .str.replace_all(rf"[\u0300-\u036f]|{_GENDERS}", "")
        .str.replace_many({"&amp;": "&"} | _SYMBOLS, leftmost=True)
        .str.replace_all(r"[,;:()\[\]|–—]| -|- | / ", f" {BREAK} ")
        .str.replace_all(r"[^\p{L}\p{N}\p{M}|]+", "  ")
    )
    # Each word has a space of its own on both sides, so that neighbours can both match a padded pattern.
    padded = pl.concat_str(pl.lit(" "), spaced, pl.lit(" "))
    return padded.str.replace_many(spellings, leftmost=True).str.replace_all(" +", " ").str.strip_chars(f" {BREAK}")
