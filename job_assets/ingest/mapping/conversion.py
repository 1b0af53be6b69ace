"""Joins and tidies the columns that a mapping chose, so that they are the fields of a posting or a filing."""

import polars as pl

from job_assets.ingest.filings.layouts import with_range_split
from job_assets.ingest.mapping import cells, decimals
from job_assets.ingest.mapping.spread import CONTRACT_FLAGS, WORKPLACE_FLAGS
from job_assets.ingest.reading.values import boolean
from job_assets.storage.raw import ColumnMapping

_BARE_RANGE = r"^(\d+(?:[.,]\d+)?)(?:\s*(?:-|–|to)\s*(\d+(?:[.,]\d+)?))?$"
_LINES = ("title", "company_name", "location", "category", "sector")
_POSTING_PARTS = (
    *("company_name", "company_rating", "location", "region", "workplace", "employment_type"),
    *("published_at", "published_text", "salary", "salary_max", "salary_text", "hourly_salary", "currency_code"),
    *("salary_frequency", "salary_is_estimate", *WORKPLACE_FLAGS, *CONTRACT_FLAGS),
)
_FILING_PARTS = (
    *("worksite", "worksite_city", "worksite_state"),
    *("wage", "wage_max", "wage_frequency", "prevailing_wage", "prevailing_wage_frequency"),
)


def _with_all(fields: pl.DataFrame, names: tuple[str, ...]) -> pl.DataFrame:
    return fields.with_columns(pl.lit(None, pl.String).alias(name) for name in names if name not in fields.columns)


def as_posting(mapping: ColumnMapping, fields: pl.DataFrame) -> pl.DataFrame:
    fields = _with_pay(mapping, _unwrapped(mapping, _with_all(fields, _POSTING_PARTS)))
    company, rating = cells.name_and_rating(pl.col("company_name"), "rating_in_name" in mapping.constants)
    published = cells.date_in(pl.col("published_at"))
    is_age = published.str.contains(r"(?i)^\D*$|^\D*\d{1,3}\+?\s*\pL\D*$")
    return fields.with_columns(
        company_name=company,
        company_rating=pl.coalesce("company_rating", rating),
        location=_place(),
        workplace=_workplace(mapping),
        employment_type=pl.coalesce("employment_type", *_ticked(CONTRACT_FLAGS)),
        published_at=pl.when(~is_age).then(published),
        published_text=pl.coalesce("published_text", pl.when(is_age).then(published)),
    )


def _unwrapped(mapping: ColumnMapping, fields: pl.DataFrame) -> pl.DataFrame:
    if "links" in mapping.constants:
        fields = fields.with_columns(cells.bare_link(pl.col("remote_url")))
    lines = (
        cells.line_in(pl.col(name), found[0]) for name, found in mapping.columns.items() if name in _LINES and found
    )
    readers = {"title": cells.title_in, "remote_url": cells.link_in, "expires_at": cells.date_in}
    values = (read(pl.col(name)).alias(name) for name, read in readers.items() if name in mapping.columns)
    return fields.with_columns(lines).with_columns(values)


def _place() -> pl.Expr:
    location, region = pl.col("location"), pl.col("region")
    is_whole = location.str.contains("[,;]") | (location.str.to_lowercase() == region.str.to_lowercase())
    joined = pl.concat_str(location, region, separator=", ", ignore_nulls=True).replace("", None)
    return pl.when(is_whole).then(location).otherwise(joined)


def _ticked(flags: dict[str, str]) -> list[pl.Expr]:
    return [pl.when(boolean(pl.col(flag))).then(pl.lit(choice)) for flag, choice in flags.items()]


def _workplace(mapping: ColumnMapping) -> pl.Expr:
    remoteness, onsite = pl.col("is_remote"), pl.lit("onsite")
    return pl.coalesce(
        "workplace",
        *_ticked(WORKPLACE_FLAGS),
        pl.when(~boolean(remoteness) & ~boolean(pl.col("is_hybrid")) & pl.col("is_onsite").is_null()).then(onsite),
        pl.when(remoteness.str.contains(cells.WHOLLY)).then(pl.lit("remote")),
        pl.when(remoteness.str.contains(cells.PARTLY)).then(pl.lit("hybrid")),
        # A share of 0 says on site. A bare "false" does not, since the job may be hybrid.
        pl.when(remoteness.str.starts_with("0") & ("remote_share" in mapping.constants)).then(onsite),
        # Boards list "Remote" among the kinds of contract.
        "employment_type",
    )


def _with_pay(mapping: ColumnMapping, fields: pl.DataFrame) -> pl.DataFrame:
    low, high, text = pl.col("salary"), pl.col("salary_max"), pl.col("salary_text")
    fields = fields.with_columns(pl.col("salary", "salary_max").str.normalize("NFKC"))
    if scale := mapping.constants.get("pay_scale"):
        # Only the column's name has the unit of a range such as `4.5 - 7`.
        least, most = (text.str.extract(_BARE_RANGE, end) for end in (1, 2))
        fields = fields.with_columns(
            pl.coalesce(low, least), pl.coalesce(high, most), pl.when(least.is_null()).then(text)
        )
    # An amount with words or signs in it, such as `$50k`, is for the parser of pay texts.
    # A cell without a figure stays among the amounts, so that a warning counts it.
    is_worded = pl.any_horizontal(end.str.contains(r"\d") & ~end.str.contains(cells.AMOUNT) for end in (low, high))
    is_worded = is_worded.fill_null(False)
    as_written = pl.coalesce(low + " - " + high, low, "up to " + high)
    has_no_figure = ~as_written.str.contains(r"\d")
    is_hourly = as_written.is_null() & pl.col("hourly_salary").is_not_null()
    named = {name: pl.lit(value) for name, value in mapping.constants.items()}
    # The name of a column such as `salary_year_avg` outranks another column, which has the period as advertised.
    period = named.get("salary_frequency", pl.lit(None, pl.String))
    fields = fields.with_columns(
        pl.coalesce(pl.when(~is_worded).then(low), pl.when(is_hourly).then("hourly_salary")),
        pl.when(~is_worded).then(high),
        pl.coalesce(text, pl.when(is_worded).then(as_written), pl.when(has_no_figure).then(pl.coalesce(low, high))),
        *(pl.coalesce(name, named[name]) for name in ("currency_code", "salary_is_estimate") if name in named),
        salary_frequency=pl.when(is_hourly).then(pl.lit("hourly")).otherwise(pl.coalesce(period, "salary_frequency")),
    )
    if how := mapping.constants.get(decimals.THREE_DIGITS):
        fields = decimals.settled(fields, how)
    return fields.with_columns(_scaled(end, int(scale)) for end in (low, high)) if scale else fields


def _scaled(amount: pl.Expr, scale: int) -> pl.Expr:
    number = amount.str.replace(",", ".").cast(pl.Float64, strict=False)
    return pl.coalesce((number * scale).round(2).cast(pl.String), amount)


def as_filing(fields: pl.DataFrame) -> pl.DataFrame:
    fields = fields if "status" in fields else fields.with_columns(status=pl.lit("unknown"))
    fields = with_range_split(_with_all(fields, _FILING_PARTS))
    city, state = (pl.col("worksite").str.extract(r"^(.*?)(?:,\s*([^,]*?)[\s\d-]*)?$", part) for part in (1, 2))
    has_periods = fields.select(pl.coalesce("wage_frequency", "prevailing_wage_frequency")).to_series().is_not_null()

    def period(wage: str) -> pl.Expr:
        """Extracts give yearly wages and drop the period. No other period comes to 20,000 dollars."""
        is_yearly = pl.col(wage).str.contains(r"^\$?\s*([2-9]\d|[1-9]\d\d)[,. ]?\d{3}([.,]\d\d?)?$")
        return pl.coalesce(f"{wage}_frequency", pl.when(is_yearly & ~has_periods).then(pl.lit("yearly")))

    return fields.with_columns(
        pl.coalesce("worksite_city", city),
        pl.coalesce("worksite_state", state.replace("NA", None)),
        period("wage"),
        period("prevailing_wage"),
    )
