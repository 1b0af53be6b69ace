"""How a Jboard site's employers, categories and alert subscriptions become rows."""

from collections.abc import Callable

import polars as pl

from job_assets.core.model.declaration import Table, Type
from job_assets.core.model.jboard import ALERT_SUBSCRIPTIONS, CATEGORIES, EMPLOYERS
from job_assets.ingest.declaration import Context, RowKind, Value
from job_assets.parsers.company.company import company_columns
from job_assets.parsers.keys import integer_keys
from job_assets.parsers.text.cleaning import clean_line, clean_text

_VALUES = {
    Type.TEXT: Value.TEXT,
    Type.INTEGER: Value.WHOLE_NUMBER,
    Type.FLOAT: Value.NUMBER,
    Type.BOOLEAN: Value.BOOLEAN,
}


def _rows_of(table: Table, tidy: Callable[[pl.DataFrame, Context], pl.DataFrame]) -> RowKind:
    """The table's columns up to the first that is worked out here have the names of the API's fields."""
    worked_out = next(place for place, name in enumerate(table.column_names) if name in ("company_id", "created_at"))
    fields = {column.name: _VALUES[column.type] for column in table.columns[:worked_out]}

    def derive(frame: pl.DataFrame, context: Context) -> pl.DataFrame:
        frame = tidy(frame, context)
        return frame.with_columns(row_hash=integer_keys(frame.select(list(fields))), listed_in=pl.lit(table.name))

    times = {"created_at": Value.MOMENT, "updated_at": Value.MOMENT}
    return RowKind(table, fields | times, derive)


def _named(frame: pl.DataFrame, _: Context) -> pl.DataFrame:
    return frame.with_columns(name=clean_line(frame["name"]), description=clean_text(frame["description"]))


def _employers(frame: pl.DataFrame, context: Context) -> pl.DataFrame:
    frame = _named(frame, context)
    company = company_columns(frame["name"], context.vocabularies).select("company_id", "company_name")
    return frame.with_columns(*company, company_url="website")


def _subscriptions(frame: pl.DataFrame, _: Context) -> pl.DataFrame:
    return frame.with_columns(pl.col("email").str.to_lowercase())


EMPLOYER_ROWS = _rows_of(EMPLOYERS, _employers)
CATEGORY_ROWS = _rows_of(CATEGORIES, _named)
SUBSCRIPTION_ROWS = _rows_of(ALERT_SUBSCRIPTIONS, _subscriptions)
