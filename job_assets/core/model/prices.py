"""What turns the dollars of one month into those of another year, or into another currency."""

from job_assets.core.model.declaration import Column, Mart, Table, Type

PRICE_LEVELS = Table(
    "price_levels",
    "One currency in one month since 2000. It comes with the release, and not from the inputs.",
    (
        Column("year", Type.INTEGER, "The year.", required=True),
        Column("month", Type.INTEGER, "1 to 12.", required=True),
        Column("currency_code", Type.TEXT, "The ISO 4217 code.", required=True),
        Column("units_per_usd", Type.FLOAT, "The month's mean rate, from the European Central Bank."),
        Column("consumer_price_index", Type.FLOAT, "US consumer prices: CPI-U, from the Bureau of Labor Statistics."),
    ),
    Mart(compute="job_assets.warehouse.prices.levels:computed"),
    key=("year", "month", "currency_code"),
)
