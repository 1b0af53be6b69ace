"""Sweden's municipalities, by the codes that Statistics Sweden gives them."""

import polars as pl

from job_assets.parsers.vocabulary import BUILT_IN


def municipality_names(codes: pl.Series) -> pl.Series:
    """The name for each code, also one that lost its leading zero; null for anything else."""
    table = BUILT_IN.rows("swedish_municipalities")
    padded = codes.cast(pl.String).str.strip_chars().str.strip_suffix(".0").str.zfill(4)
    return padded.replace_strict(table["code"], table["name"], default=None, return_dtype=pl.String)
