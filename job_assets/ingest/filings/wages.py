"""A filing's offered and prevailing wages for a year, unless the period that it gives cannot be right."""

import polars as pl

from job_assets.parsers.pay.money import PERIODS_PER_YEAR

# In US dollars. Outside these, the amount is for another period or has gained digits.
_BELIEVABLE = {
    "hourly": (4, 1_000),
    "daily": (30, 8_000),
    "weekly": (150, 20_000),
    "biweekly": (300, 40_000),
    "monthly": (600, 40_000),
    "yearly": (8_000, 5_000_000),
}
# Periods that can be mistaken differ twelvefold or more, and an offer is seldom thrice the prevailing wage.
_SAME_PERIOD = (0.5, 5)
_WRONG_PERIOD = 10


def with_yearly_wages(frame: pl.DataFrame) -> pl.DataFrame:
    """Before FY2011 only one of the two wages has a period. The other shares it, if it is of the same size."""
    wage, prevailing = pl.col("wage"), pl.col("prevailing_wage")
    period, prevailing_period = pl.col("wage_frequency"), pl.col("prevailing_wage_frequency")
    is_alike = (wage / prevailing).is_between(*_SAME_PERIOD)
    periods = frame.select(
        wage=pl.coalesce(period, pl.when(is_alike).then(prevailing_period)),
        prevailing_wage=pl.coalesce(prevailing_period, pl.when(is_alike).then(period)),
    )
    yearly, prevailing_yearly = (_yearly(frame[name], periods[name]) for name in periods.columns)
    times_prevailing = yearly / prevailing_yearly
    is_out_of_line = (times_prevailing < 1 / _WRONG_PERIOD) | (
        (times_prevailing > _WRONG_PERIOD) & (periods["wage"] != "yearly")
    )
    is_suspect = pl.lit(yearly.is_null() | is_out_of_line)
    return frame.with_columns(
        wage_is_suspect=pl.when(wage.is_not_null() & periods["wage"].is_not_null()).then(is_suspect.fill_null(False)),
        prevailing_wage_yearly_usd=prevailing_yearly,
    ).with_columns(wage_yearly_usd=pl.when(~pl.col("wage_is_suspect")).then(yearly))


def _yearly(amounts: pl.Series, periods: pl.Series) -> pl.Series:
    """Null where the amount is not believable for its period."""
    index = periods.cast(pl.Enum(list(_BELIEVABLE))).to_physical()
    least, most = (pl.Series(bounds).gather(index) for bounds in zip(*_BELIEVABLE.values(), strict=True))
    per_year = pl.Series([PERIODS_PER_YEAR[period] for period in _BELIEVABLE]).gather(index)
    return pl.select(pl.when((amounts >= least) & (amounts <= most)).then(amounts * per_year)).to_series()
