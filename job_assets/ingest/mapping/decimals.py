"""Pay such as `15.125`, which is an hourly rate in one table and a European thousand in another."""

import polars as pl

from job_assets.parsers.pay.money import Currencies, frequency_of

THREE_DIGITS = "three_digits_after_a_point"  # the constant that says how they are read
_IN_HOURLY_PAY, _DECIMALS, _AMBIGUOUS = "decimals in hourly pay", "decimals", "ambiguous"
_OPEN = r"(^|[^\d.,])([1-9]\d{0,2}[.,]\d{3})($|[^\d.,])"
_HOURLY = r"(?i)(/|\bper |\ban |\bpro )\s*(h|hr|hour|std|stunde)\b|\bhourly\b"
# With more units to the dollar, an hour's pay may well be thousands.
_MOST_PER_DOLLAR = 50
_NEVER_GROUPED_BY_POINTS = frozenset({"USD", "GBP", "CAD", "AUD", "NZD"})


def reading(pay: pl.Series, periods: pl.Series, codes: set[str], known: Currencies) -> str | None:
    """None leaves them to the general rule for numbers."""
    figures = pay.str.extract(_OPEN, 2)
    if not figures.count() or any(known.yardstick(code, None).rough_per_usd > _MOST_PER_DOLLAR for code in codes):
        return None
    hourly = figures.filter(_are_hourly(periods) | pay.str.contains(_HOURLY)).drop_nulls()
    if len(hourly):
        return _IN_HOURLY_PAY if codes or not hourly.str.ends_with("00").all() else None
    if periods.count() or not figures.drop_nulls().str.contains(r"^\d\d?\.").all() or figures.str.ends_with("00").any():
        return None
    others = pay.filter(figures.is_null()).str.strip_chars("$£€ ").cast(pl.Float64, strict=False).drop_nulls()
    if len(others):
        return _DECIMALS if (others < 200).all() else None
    if codes:
        return _DECIMALS if codes <= _NEVER_GROUPED_BY_POINTS else None
    is_bare = pay.drop_nulls().str.contains(r"^[\d.]+$").all()
    return _AMBIGUOUS if is_bare and not figures.str.ends_with("0").any() else None


def _are_hourly(periods: pl.Series) -> pl.Series:
    return periods.is_in([text for text in periods.unique() if frequency_of(text) == "hourly"]).fill_null(False)


def settled(fields: pl.DataFrame, how: str) -> pl.DataFrame:
    """A fourth decimal leaves no doubt. An ambiguous amount is made unreadable, so that a warning shows it."""
    low, high, text = pl.col("salary"), pl.col("salary_max"), pl.col("salary_text")
    if how == _AMBIGUOUS:
        return fields.with_columns(end.str.replace(_OPEN, "$2 (decimals or thousands?)") for end in (low, high))
    is_hourly = pl.lit(_are_hourly(fields["salary_frequency"])) | text.str.contains(_HOURLY).fill_null(False)
    has_decimals = is_hourly | (how == _DECIMALS)
    # The parser of pay texts knows two decimals at most, so the figures of such a text are given as amounts.
    figures = text.str.extract_all(r"\d+([.,]\d+)?")
    is_taken = has_decimals & text.str.contains(_OPEN) & low.is_null() & high.is_null() & (figures.list.len() <= 2)
    fields = fields.with_columns(
        pl.when(is_taken).then(figures.list.get(n, null_on_oob=True)).otherwise(name).alias(name)
        for n, name in enumerate(("salary", "salary_max"))
    )
    return fields.with_columns(
        pl.when(has_decimals).then(end.str.replace(_OPEN, "${1}${2}0${3}")).otherwise(end) for end in (low, high)
    )
