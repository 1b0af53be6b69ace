"""The state of a ZIP code, by the Census Bureau's ZIP areas of 2020. `scripts/reference_tables.py` writes the table."""

from functools import cache
from pathlib import Path

import polars as pl

ZIP_STATES = Path(__file__).with_name("zip_states.csv")


@cache
def _states() -> dict[str, str]:
    """By the first three digits, or by all five where those lie in another state."""
    return dict(pl.read_csv(ZIP_STATES, infer_schema=False).rows())


def state_of_zip(code: str) -> str | None:
    return _states().get(code) or _states().get(code[:3])
