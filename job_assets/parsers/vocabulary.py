"""The packaged vocabularies, and the rows that a user lays over them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import polars as pl

# Each stands in the folder of the parser that reads it.
VOCABULARY_FILES = {path.stem: path for path in sorted(Path(__file__).parent.glob("*/*.csv"))}


@dataclass(frozen=True, eq=False)
class Vocabularies:
    """Compared by identity, so `functools.cache` can hold whatever a parser compiles from one."""

    overrides: Mapping[str, pl.DataFrame] = field(default_factory=dict)

    def rows(self, name: str) -> pl.DataFrame:
        """`<name>.csv` as text columns. The user's rows come last, so that they win."""
        packaged, own = _packaged(name), self.overrides.get(name)
        return packaged.clone() if own is None else pl.concat([packaged, own], how="diagonal")


@cache
def _packaged(name: str) -> pl.DataFrame:
    return pl.read_csv(VOCABULARY_FILES[name], infer_schema=False)


BUILT_IN = Vocabularies()
