"""The codes and names of the Standard Occupational Classification (SOC), in its 2018 edition and the two before."""

import re
from functools import cache, lru_cache

import polars as pl

from job_assets.parsers.vocabulary import BUILT_IN

# The Labor Department cuts names off, but never this short.
_SHORTEST_CUT_NAME = 20


def built_in_occupations() -> pl.DataFrame:
    """`code` and `title` of every detailed occupation of 2018."""
    return BUILT_IN.rows("occupations")


def current_code(codes: pl.Series) -> pl.Series:
    """Each code as the 2018 SOC has it, without an O*NET suffix. A split occupation goes to its main heir."""
    heirs = successors()
    written = codes.cast(pl.String).str.extract(r"^\s*(\d\d-\d{4}(?:\.\d\d)?)")
    return written.replace(heirs).str.head(len("15-1252")).replace(heirs)


@lru_cache(maxsize=4096)
def code_of_name(name: str) -> str | None:
    """The code of an occupation's official name, in the newest edition that has it. The name may be cut off."""
    codes, letters = _codes_by_name(), _letters(name)
    if letters in codes or len(letters) < _SHORTEST_CUT_NAME:
        return codes.get(letters)
    fitting = [code for whole, code in codes.items() if whole.startswith(letters)]
    return fitting[0] if len({successors().get(code, code) for code in fitting}) == 1 else None


def _letters(name: str) -> str:
    """Filings differ in case, punctuation, plurals and "and"."""
    return re.sub(r"\band\b|s\b|[\W_]", "", name.lower())


@cache
def successors() -> dict[str, str]:
    return dict(BUILT_IN.rows("occupation_successors").rows())


@cache
def _codes_by_name() -> dict[str, str]:
    names = pl.concat([BUILT_IN.rows("occupation_other_names"), built_in_occupations()])
    return {_letters(title): code for code, title in names.rows()}
