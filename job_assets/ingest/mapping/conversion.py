"""Joins and tidies the columns that a mapping chose, so that they are the fields of a posting or a filing."""

import polars as pl

from job_assets.ingest.reading.values import boolean
from job_assets.storage.raw import ColumnMapping

AMOUNT = r"^[-+]?[\d\s.,'’]*\d([eE][-+]?\d+)?$"
BEFORE_DATE = r"(?i)^(posted|published|listed|online seit|veröffentlicht|publiée?|publicad[oa])( (on|am|le|el|em))?:? "
# What scrapers and statistics programs write for nothing.
MISSING = ("-1", "-1.0", "-1,0", "NA", "[]", "{}", "Unknown", "Not Specified", "Not specified", "Not Available")

# Glassdoor and Naukri show a rating right after the name: "Teapot\n3.9", "Teapot4.11873 Reviews".
_RATING = r"(?i)(?:\s*\n\s*([1-5][.,]\d)\s*★?|\s*([1-5]\.\d)\s*(?:★|\(?[\d,.]*k?\s*reviews?\)?))$"
_INNER_VALUE = r"(\d[\d.]*|[a-z]+|\p{Sc})"
_BARE_RANGE = r"^(\d+(?:[.,]\d+)?)(?:\s*(?:-|–|to)\s*(\d+(?:[.,]\d+)?))?$"
_NAMED = ("company_name", "location", "region", "country", "category", "sector", "employment_type", "seniority", "tags")
_POSTING_PARTS = (
    *_NAMED,
    *("company_rating", "workplace", "is_remote", "published_at", "published_text", "salary", "salary_max"),
    *("salary_text", "hourly_salary", "currency_code", "salary_frequency", "salary_is_estimate"),
)
_FILING_PARTS = (
    *("worksite", "worksite_city", "worksite_state"),
    *("wage", "wage_frequency", "prevailing_wage", "prevailing_wage_frequency"),
)


def _with_all(fields: pl.DataFrame, names: tuple[str, ...]) -> pl.DataFrame:
    return fields.with_columns(pl.lit(None, pl.String).alias(name) for name in names if name not in fields.columns)


def as_posting(mapping: ColumnMapping, fields: pl.DataFrame) -> pl.DataFrame:
    fields = _with_all(fields, _POSTING_PARTS)
    nested = [name for name in _NAMED if fields[name].str.contains(r"^[\[{]").any()]
    fields = _with_pay(mapping, fields.with_columns(_names_in(pl.col(name)).alias(name) for name in nested))
    company, location, region = pl.col("company_name"), pl.col("location"), pl.col("region")
    is_whole = location.str.contains("[,;]") | (location.str.to_lowercase() == region.str.to_lowercase())
    remoteness, published = pl.col("is_remote"), pl.col("published_at").str.replace(BEFORE_DATE, "")
    is_age = published.str.contains(r"(?i)^\D*$|^\D*\d{1,3}\+?\s*\pL\D*$")
    return fields.with_columns(
        company.str.replace(_RATING, ""),
        pl.coalesce("company_rating", company.str.extract(_RATING, 1), company.str.extract(_RATING, 2)),
        location=pl.when(is_whole)
        .then(location)
        .otherwise(pl.concat_str(location, region, separator=", ", ignore_nulls=True).replace("", None)),
        workplace=pl.coalesce(
            "workplace",
            pl.when(boolean(remoteness) | remoteness.str.starts_with("100")).then(pl.lit("remote")),
            pl.when(remoteness.str.starts_with("50")).then(pl.lit("hybrid")),
            # A share of 0 says on site. A bare "false" does not, since the job may be hybrid.
            pl.when(remoteness.str.starts_with("0") & ("remote_share" in mapping.constants)).then(pl.lit("onsite")),
            # Boards list "Remote" among the kinds of contract.
            "employment_type",
        ),
        published_at=pl.when(~is_age).then(published),
        published_text=pl.coalesce("published_text", pl.when(is_age).then(published)),
    )


def _names_in(cell: pl.Expr) -> pl.Expr:
    """pandas saves a nested value as Python prints it: `{'id': 1, 'name': 'Oslo'}`, or `['SQL', 'R']`."""
    quoted = r"""("[^"]*"|'[^']*')"""
    pairs = cell.str.extract_all(rf"""['"](display_?[nN]ame|name|label)['"]: ?{quoted}""")
    items = pl.when(cell.str.contains(r"^\[?\{.*:")).then(pairs).otherwise(cell.str.extract_all(quoted))
    names = items.list.eval(pl.element().str.extract(quoted + "$").str.strip_chars("'\"")).list.join("; ")
    return pl.when(cell.str.contains(r"""^(\[\{|[\[{]['"])""")).then(names.replace("", None)).otherwise(cell)


def _with_pay(mapping: ColumnMapping, fields: pl.DataFrame) -> pl.DataFrame:
    low, high, text = pl.col("salary"), pl.col("salary_max"), pl.col("salary_text")
    fields = fields.with_columns(pl.col("salary", "salary_max").str.normalize("NFKC"))
    is_object = text.str.starts_with("{")

    def inner(keys: str) -> pl.Expr:
        value = text.str.extract(rf"""(?i)['"](?:{keys})['"]: ?['"]?{_INNER_VALUE}""")
        return pl.when(is_object & ~value.is_in(["None", "null"])).then(value)

    fields = fields.with_columns(
        pl.coalesce(low, inner("from|min\\w*")),
        pl.coalesce(high, inner("to|max\\w*")),
        pl.coalesce("currency_code", inner("currency\\w*")),
        pl.coalesce("salary_frequency", inner("\\w*period|interval")),
        pl.when(~is_object).then(text),
    )
    if scale := mapping.constants.get("pay_scale"):
        # Only the column's name has the unit of a range such as `4.5 - 7`.
        least, most = (text.str.extract(_BARE_RANGE, end) for end in (1, 2))
        fields = fields.with_columns(
            pl.coalesce(low, least), pl.coalesce(high, most), pl.when(least.is_null()).then(text)
        )
    # An amount with words or signs in it, such as `$50k`, is for the parser of pay texts.
    is_worded = (~low.str.contains(AMOUNT) | ~high.str.contains(AMOUNT)).fill_null(False)
    is_hourly = pl.coalesce(low, high).is_null() & pl.col("hourly_salary").is_not_null()
    named = {name: pl.lit(value) for name, value in mapping.constants.items()}
    # The name of a column such as `salary_year_avg` outranks another column, which has the period as advertised.
    period = named.get("salary_frequency", pl.lit(None, pl.String))
    fields = fields.with_columns(
        pl.coalesce(pl.when(~is_worded).then(low), pl.when(is_hourly).then("hourly_salary")),
        pl.when(~is_worded).then(high),
        pl.coalesce(text, pl.when(is_worded).then(pl.concat_str(low, high, separator=" - ", ignore_nulls=True))),
        *(pl.coalesce(name, named[name]) for name in ("currency_code", "salary_is_estimate") if name in named),
        salary_frequency=pl.when(is_hourly).then(pl.lit("hourly")).otherwise(pl.coalesce(period, "salary_frequency")),
    )
    if scale:
        amounts = pl.col("salary", "salary_max").str.replace(",", ".").cast(pl.Float64, strict=False)
        fields = fields.with_columns((amounts * int(scale)).round(2).cast(pl.String))
    return fields


def as_filing(fields: pl.DataFrame) -> pl.DataFrame:
    fields = _with_all(fields if "status" in fields else fields.with_columns(status=pl.lit("unknown")), _FILING_PARTS)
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
