"""Derives the tables of ZIP codes and consumer prices: `python -m scripts.reference_tables FOLDER`.

The folder holds `zip/zip3_state.csv` and `zip/zip5_exceptions.csv`, from the Census Bureau's ZIP areas of 2020, and
`cpi/cpi_u_monthly.csv`, the series CUUR0000SA0 of the Bureau of Labor Statistics. Both are in the public domain.
"""

import sys
from pathlib import Path

import polars as pl

from job_assets.ingest.filings.zip_codes import ZIP_STATES
from job_assets.warehouse.prices.levels import CONSUMER_PRICES


def zip_states(folder: Path) -> pl.DataFrame:
    """A code that straddles a border keeps its prefix's state, if that is one of its own."""
    prefixes = pl.read_csv(folder / "zip3_state.csv", infer_schema=False).select(digits="zip3", state="state")
    exceptions = (
        pl.read_csv(folder / "zip5_exceptions.csv", infer_schema=False)
        .join(prefixes, left_on=pl.col("zip5").str.head(3), right_on="digits")
        .filter(~pl.col("states").str.contains(pl.col("state")))
        .select(digits="zip5", state=pl.col("states").str.head(2))
    )
    return pl.concat([prefixes, exceptions]).sort("digits")


def consumer_prices(folder: Path) -> pl.DataFrame:
    published = pl.read_csv(folder / "cpi_u_monthly.csv")
    return published.select("year", month=pl.col("period").str.tail(2).cast(pl.Int64), consumer_price_index="value")


if __name__ == "__main__":
    zip_states(Path(sys.argv[1], "zip")).write_csv(ZIP_STATES)
    consumer_prices(Path(sys.argv[1], "cpi")).write_csv(CONSUMER_PRICES)
