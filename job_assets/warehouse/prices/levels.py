"""US consumer prices (CPI-U, Bureau of Labor Statistics) beside the European Central Bank's exchange rates."""

from functools import cache
from pathlib import Path

import duckdb
import polars as pl

from job_assets.parsers.pay.exchange import monthly_rates
from job_assets.parsers.vocabulary import Vocabularies

CONSUMER_PRICES = Path(__file__).with_name("consumer_prices.csv")


@cache
def price_levels() -> pl.DataFrame:
    """A month that one of the two lacks has its last value before. So the latest month has every currency."""
    prices, rates = pl.read_csv(CONSUMER_PRICES), monthly_rates()
    months = prices.join(rates, on=["year", "month"], how="full", coalesce=True).sort("year", "month")
    return (
        months.fill_null(strategy="forward")
        .drop_nulls("consumer_price_index")
        .unpivot(index=prices.columns, variable_name="currency_code", value_name="units_per_usd")
        .drop_nulls()
    )


def computed(_: duckdb.DuckDBPyConnection, __: Vocabularies) -> pl.DataFrame:
    return price_levels()
