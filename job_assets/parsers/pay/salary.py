"""A posting's pay, from its fields, else its pay string, else its description or title."""

import unicodedata
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache, partial
from typing import Any

import polars as pl
import pycountry

from job_assets.parsers.distinct import map_distinct
from job_assets.parsers.pay.exchange import usd_rates
from job_assets.parsers.pay.money import PERIODS_PER_YEAR, currencies, period_of, periods_per_year, yearly_pay
from job_assets.parsers.pay.passages import described_pay
from job_assets.parsers.pay.text import PAY_SCHEMA, Pay, pay_reader
from job_assets.parsers.pay.words import EMPLOYERS_OWN, ESTIMATE
from job_assets.parsers.text.cleaning import changed_where, clean_line
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

MONEY = pl.Decimal(18, 2)
LARGEST_AMOUNT = 1e13
BELIEVABLE_YEARLY_USD = (600, 5e6)
LARGEST_RATE_YEARLY_USD = 2e6
_HAS_PAY = pl.col("salary").is_not_null() | pl.col("salary_max").is_not_null()
_INPUT = PAY_SCHEMA | {"salary_text": pl.String, "salary_is_estimate": pl.Boolean, "country_code": pl.String}


def pay_columns(frame: pl.DataFrame, vocabularies: Vocabularies = BUILT_IN) -> pl.DataFrame:
    """The pay columns of `job_vacancies`, one row for each row of `frame`. See docs/parsing/pay.md."""
    given = frame.select(pl.col(name).cast(dtype) for name, dtype in _INPUT.items()).with_row_index("row")
    stated = given.with_columns(
        pl.when(pl.col(name).is_between(0.01, LARGEST_AMOUNT)).then(name) for name in ("salary", "salary_max")
    ).filter(_HAS_PAY | pl.col("salary_text").str.contains("[0-9０-９]"))
    texts = stated["salary_text"]
    arguments = stated.select(
        *PAY_SCHEMA, changed_where(texts, texts.str.contains("[âÂÃ]"), clean_line), "country_code"
    )
    is_marked = pl.col("salary_text").str.contains(ESTIMATE) & ~pl.col("salary_text").str.contains(EMPLOYERS_OWN)
    found = (
        stated.select(
            "row",
            salary_is_estimate=(pl.col("salary_is_estimate") | (is_marked & ~_HAS_PAY)).fill_null(False),
            salary_origin=pl.when(_HAS_PAY).then(pl.lit("fields")).otherwise(pl.lit("text")),
        )
        .hstack(map_distinct(arguments, partial(_stated_pay, vocabularies), PAY_SCHEMA))
        .filter(_HAS_PAY)
    )
    found = _with_described(found, given.with_columns(frame["description"], frame["title"]), vocabularies)
    pay = given.select("row").join(found, on="row", how="left", maintain_order="left")
    return pay.with_columns(rate=usd_rates(pay["currency_code"], frame["pay_date"])).select(
        pl.col("salary", "salary_max").round(2).cast(MONEY),
        _yearly_usd().round(2).cast(MONEY).alias("salary_yearly_usd"),
        "currency_code",
        "salary_frequency",
        "salary_is_estimate",
        "salary_origin",
    )


def _with_described(stated: pl.DataFrame, postings: pl.DataFrame, vocabularies: Vocabularies) -> pl.DataFrame:
    """The text gives the pay where none is stated. Where it repeats a stated amount, it settles a doubtful unit."""
    has_dollar_sign = postings["salary_text"].gather(stated["row"]).str.contains("$", literal=True).fill_null(False)
    is_local_dollar = (pl.col("currency_code") != "USD") & has_dollar_sign
    is_sure = pl.col("currency_code").is_not_null() & pl.col("salary_frequency").is_not_null() & ~is_local_dollar
    unsure = postings.join(stated.filter(is_sure), on="row", how="anti")
    described = described_pay(unsure, vocabularies).with_columns(
        pl.lit(unsure["row"]).gather(pl.col("row")), salary_is_estimate=False
    )
    units = described.join(stated, on=["row", pl.coalesce("salary", "salary_max")], how="semi")
    settled = stated.update(units.select("row", "currency_code", "salary_frequency"), on="row")
    return pl.concat([settled, described.join(stated, on="row", how="anti")], how="diagonal")


def _yearly_usd() -> pl.Expr:
    """Null where the period is plainly wrong, such as 45 to 50 dollars a year."""
    per_year, yearly = periods_per_year(), yearly_pay() * pl.col("rate")
    is_believable = yearly.is_between(*BELIEVABLE_YEARLY_USD) & ((per_year < 52) | (yearly <= LARGEST_RATE_YEARLY_USD))
    return pl.when(is_believable).then(yearly)


@lru_cache(maxsize=50_000)
def _stated_pay(
    vocabularies: Vocabularies,
    low: float | None,
    high: float | None,
    currency: str | None,
    period: str | None,
    text: str | None,
    country_code: str | None,
) -> Pay:
    known = currencies(vocabularies)
    currency = (currency or "").strip()
    if currency.lower() not in known.by_spelling:
        currency = unicodedata.normalize("NFKC", currency).strip(" .,;:()[]«»")
    code = currency.upper() if len(currency) == 3 and currency.isalpha() else None
    if currency.lower() in known.by_spelling:
        code = known.code_of([currency.lower()], known.by_country.get(country_code or ""))
    elif code is None and currency and (named := pycountry.currencies.get(name=currency)):
        code = named.alpha_3
    frequency = period_of(period, vocabularies)
    written = pay_reader(vocabularies).read(text, country_code, code) if text else Pay()
    if low and high:
        low, high = sorted((low, high))
    if low or high:
        pay = Pay(low, high, code or written.currency_code, frequency or written.salary_frequency)
        pay = pay.without_placeholders()
    else:
        pay = Pay(*written[:2], written.currency_code or code, written.salary_frequency or frequency)
    if not pay.ends or max(pay.ends) > LARGEST_AMOUNT:
        return Pay()
    if not pay.salary_frequency:
        yardstick = known.yardstick(pay.currency_code, country_code)
        return pay._replace(salary_frequency=yardstick.evident_frequency(pay.ends[0], pay.ends[-1]))
    return pay if pay.salary_frequency in PERIODS_PER_YEAR else pay._replace(salary_frequency=None)


def explain(line: str, vocabularies: Vocabularies = BUILT_IN) -> dict[str, Any]:
    """What a pay string means, with no place to go by and at today's exchange rate."""
    posting = dict.fromkeys([*_INPUT, "description", "title"]) | {
        "salary_text": line,
        "pay_date": datetime.now(UTC).date(),
    }
    pay = pay_columns(pl.DataFrame([posting]), vocabularies).drop("salary_origin").row(0, named=True)
    return {name: _json_number(value) if isinstance(value, Decimal) else value for name, value in pay.items()}


def _json_number(amount: Decimal) -> int | float:
    return int(amount) if amount == int(amount) else float(amount)
