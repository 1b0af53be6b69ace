"""Chooses, among the sums in a posting's description and title, the one that is clearly the job's pay."""

from functools import lru_cache, partial

import polars as pl

from job_assets.parsers.distinct import map_distinct
from job_assets.parsers.pay.candidates import Standing, candidates_in
from job_assets.parsers.pay.cues import SUM_IN_TITLE
from job_assets.parsers.pay.money import Currency, currencies
from job_assets.parsers.pay.text import PAY_SCHEMA, Pay, pay_reader
from job_assets.parsers.text.passages import distinct_passages, passages_with
from job_assets.parsers.vocabulary import Vocabularies

# Each opens with a few rare literals of like length, which keeps the scan of whole descriptions fast.
_ANCHORS = (
    # Millions and billions are the employer's.
    r"\$[A-Z ]{0,4}[0-9][0-9,.]*(?:$|[^0-9,.MB ]|[MB][a-z]| (?:$|[^MBmb]|.[^i]|.i[^l]))|\$(?:$|[ /]+(?:$|[^0-9 ]))",
    "£|¥|€|₹|₽|₦|₱|₪|₴|₺|₩|₫|฿|円|元|薪|원|zł|Kč|руб|грн",
    r"(?:salar|Salar|SALAR|alaire|mpensation|muneration|CTC|RAL|ehalt|gütung|Lön|lön|Løn|Pay|ay range|ay rate"
    r"|ill rate|Rate|Comp:)(?:[^\n.0-9]|s\.){0,40}[0-9][0-9,. –-]*(?:[0-9]{3}|[kKL]|/ ?h|per h|an h|hr)",
    r"USD|EUR|GBP|CHF|PLN|SEK|AUD|INR|AED|LPA|Rs\.|[Ll]akh|Lacs|[05] (?:[Ee]uro|kr)"
    r"|000(?:.?.?[A-Z]{3}(?:[^A-Za-z]|$)|kr|:-| Ft| - [0-9,]+ per)",
)
_WAGE_SIZED_USD = (20_000, 400_000)
_MOST_YEARLY_USD = 1.5e6
_LONGEST_TITLE = 300


def _least_yearly_usd(currency: Currency) -> int:
    return 5000 if currency.rough_per_usd < 2 else 1000


def _is_marked_enough(pay: Pay, standing: int, evident: str | None, currency: Currency) -> bool:
    """The less an amount looks like pay by itself, the closer a word for pay must stand."""
    is_range = len(pay.ends) == 2
    if not pay.currency_code:
        is_sized = evident == "yearly" or (evident == "monthly" and standing == Standing.RIGHT_AFTER_LABEL)
        return standing >= Standing.LABELLED and (is_sized or pay.salary_frequency is not None)
    if pay.salary_frequency:
        least, most = _WAGE_SIZED_USD
        yearly_usd = currency.rough_yearly_usd(pay.ends[-1], pay.salary_frequency)
        is_wage_sized = least <= yearly_usd <= most
        if standing == Standing.HAS_PURPOSE and pay.salary_frequency != "hourly":
            return is_range and is_wage_sized
        is_usual = pay.salary_frequency == "hourly" or (pay.salary_frequency == "yearly" and is_wage_sized)
        is_perk_sized = yearly_usd < 2.5 * _least_yearly_usd(currency)
        return is_range or is_usual or standing >= (Standing.NAMED if is_perk_sized else Standing.OPENS_LINE)
    if is_range:
        return standing >= Standing.NAMED or (evident == "yearly" and pay.ends[1] <= 2.5 * pay.ends[0])
    return standing >= Standing.LABELLED


@lru_cache(maxsize=100_000)
def _believable_pay(
    vocabularies: Vocabularies, phrase: str, period_word: str | None, standing: int, country_code: str | None
) -> Pay:
    pay = pay_reader(vocabularies).read(phrase, country_code)
    if not pay.ends:
        return Pay()
    currency = currencies(vocabularies).yardstick(pay.currency_code, country_code)
    is_range = len(pay.ends) == 2
    evident = currency.evident_frequency(pay.ends[0], pay.ends[-1])
    is_too_much = currency.rough_yearly_usd(pay.ends[0], pay.salary_frequency) > _WAGE_SIZED_USD[1]
    if is_too_much and evident == "yearly" and phrase.endswith("ly"):
        # The word opens the next sentence: "$95,000 Weekly team lunches".
        pay = pay._replace(salary_frequency=None)
    is_bare_number = not (pay.currency_code or is_range or pay.salary_frequency or "k" in phrase)
    if is_bare_number and standing < Standing.RIGHT_AFTER_LABEL:
        return Pay()
    hinted = pay_reader(vocabularies).stated_period(period_word or "")
    is_confirmed = pay.currency_code and standing == Standing.NAMED and hinted and hinted == evident
    if not (is_confirmed or _is_marked_enough(pay, standing, evident, currency)):
        return Pay()
    for frequency in [pay.salary_frequency] if pay.salary_frequency else [hinted, evident]:
        if _least_yearly_usd(currency) <= currency.rough_yearly_usd(pay.ends[-1], frequency) <= _MOST_YEARLY_USD:
            return pay._replace(salary_frequency=frequency)
    is_open = is_range and not pay.salary_frequency and pay.ends[-1] / currency.rough_per_usd < 20_000
    return pay if is_open else Pay()


def _passages(descriptions: pl.Series, titles: pl.Series) -> pl.DataFrame:
    in_descriptions = passages_with(descriptions, lambda text: pl.any_horizontal(map(text.str.contains, _ANCHORS)))
    in_titles = (
        pl.DataFrame({"passage": titles.cast(pl.String).str.head(_LONGEST_TITLE)})
        .with_row_index("row")
        .filter(pl.col("passage").str.contains(SUM_IN_TITLE))
        .select("row", previous=pl.lit(""), passage="passage", is_title=True)
    )
    return pl.concat([in_descriptions.with_columns(is_title=False), in_titles])


def _with_ends_joined(candidates: pl.DataFrame) -> pl.DataFrame:
    """A range whose top stands further on, or on a line of its own, gets it appended for the reader to judge."""

    def following(name: str) -> pl.Expr:
        return pl.col(name).shift(-1)

    is_closed = (following("row") == pl.col("row")) & (
        ((following("key") == pl.col("key")) & following("may_close_range"))
        | (pl.col("is_bottom") & following("is_top"))
        | following("is_under_low_end")
    )
    top = following("phrase").str.replace(r"^(?:up to|to|bis zu|bis|hasta|max[a-z]*) ", "")
    is_open = ~pl.col("phrase").str.contains(r"[0-9].*(?:[–—-]|to|bis|and).*[0-9]|^up to")
    joined = pl.when(is_closed & is_open & ~following("is_on_target")).then(pl.col("phrase") + " to " + top)
    return candidates.with_columns(phrase=pl.coalesce(joined, "phrase"))


def _best_of_each(pay: pl.LazyFrame) -> pl.LazyFrame:
    """The first, with unmarked sums and on-target earnings last. A sum that ends a range stands for that range."""
    pay = pay.with_columns(amount=pl.coalesce("salary", "salary_max")).drop_nulls("amount")
    is_range = pl.col("salary").is_not_null() & pl.col("salary_max").is_not_null()
    ranges = pay.filter(is_range).select("row", *PAY_SCHEMA, amount=pl.concat_list("salary", "salary_max"))
    ranges = ranges.explode("amount").unique(["row", "amount"], keep="first", maintain_order=True)
    has_words = pl.col("phrase").str.contains("[a-z/]{2}")
    return (
        pay.with_columns(amount=pl.when(~is_range).then("amount"))
        .update(ranges, on=["row", "amount"])
        .sort("is_on_target", (pl.col("standing") <= Standing.UNMARKED) & ~has_words, maintain_order=True)
        .unique("row", keep="first")
    )


def described_pay(postings: pl.DataFrame, vocabularies: Vocabularies) -> pl.DataFrame:
    """`row`, the pay and its `salary_origin`, for each posting whose `description` or `title` states one."""
    found = _passages(postings["description"], postings["title"])
    if found.is_empty():
        return pl.DataFrame(schema={"row": pl.UInt32, **PAY_SCHEMA, "salary_origin": pl.String})
    passages, uses = distinct_passages(found)
    candidates = uses.join(candidates_in(passages, vocabularies), on="key", maintain_order="left_right")
    candidates = _with_ends_joined(candidates)
    countries = postings["country_code"].gather(candidates["row"])
    arguments = candidates.select("phrase", "period", "standing", country=countries)
    pay = candidates.hstack(map_distinct(arguments, partial(_believable_pay, vocabularies), PAY_SCHEMA))
    origin = pl.when("is_title").then(pl.lit("title")).otherwise(pl.lit("description"))
    return _best_of_each(pay.lazy()).select("row", *PAY_SCHEMA, salary_origin=origin).collect(engine="in-memory")
