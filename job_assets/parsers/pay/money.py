"""Pay periods and currencies: how they are spelt, and what an amount in one says about the other."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import polars as pl

from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

PERIODS_PER_YEAR = {"hourly": 2080, "daily": 260, "weekly": 52, "biweekly": 26, "monthly": 12, "yearly": 1}
# Stated, but not one that converts to a year (per visit, per quarter). It stops a period from being inferred.
OTHER_PERIOD = "other"
# As in `1 TIME`, `3 MONTH` and `0.5 MONTH`. Alone, "time" is the Danish and Norwegian hour.
_NO_WHOLE_PERIOD = re.compile(r"1 time|(?!12? )\d+ months?")

# Letters of the scripts that put spaces between words. Short classes compile fast, and mean the same to Polars.
LETTER = "a-zà-öø-ɏа-џ"
PER = "per|an|a|each|every|pro|im|je|die|par|por|al|ao|la|the|i|om|pr|na|za|в|за|на|p"
_ESCAPES = {ord(mark): f"\\{mark}" for mark in ".$+*?^|\\(){}[]"}


def any_of(spellings: Iterable[str]) -> str:
    """A pattern for Python and Polars alike, longest spelling first. A final `*` stands for any ending."""
    ordered = sorted(spellings, key=lambda spelling: (-len(spelling), spelling))
    # One class of letters for all the stems, since each takes long to compile.
    stems = "|".join(_escaped(spelling[:-1]) for spelling in ordered if spelling.endswith("*"))
    whole = [_escaped(spelling) for spelling in ordered if not spelling.endswith("*")]
    return "(?:" + "|".join([f"(?:{stems})[{LETTER}]*", *whole] if stems else whole) + ")"


def _escaped(spelling: str) -> str:
    return spelling.translate(_ESCAPES)


def _spellings(cell: str | None) -> list[str]:
    return [spelling.strip().lower() for spelling in (cell or "").split("|") if spelling.strip()]


class Periods:
    """Units name a period after "per" or "/" (hour, Jahr). Words name one alone (hourly, p.a.)."""

    def __init__(self, vocabularies: Vocabularies) -> None:
        self.units: dict[str, str] = {}
        self.words: dict[str, str] = {}
        for frequency, units, words in vocabularies.rows("pay_periods").select("frequency", "units", "words").rows():
            if frequency not in (*PERIODS_PER_YEAR, OTHER_PERIOD):
                raise ValueError(f"pay_periods: {frequency!r} is no frequency. Use {', '.join(PERIODS_PER_YEAR)}.")
            self.units |= dict.fromkeys(_spellings(units), frequency)
            self.words |= dict.fromkeys(_spellings(words), frequency)

    def named(self, spelling: str) -> str | None:
        stems = (self.words.get(spelling[:end] + "*") for end in range(len(spelling), 3, -1))
        return self.units.get(spelling) or self.words.get(spelling) or next(filter(None, stems), None)


@cache
def periods(vocabularies: Vocabularies) -> Periods:
    return Periods(vocabularies)


@lru_cache(maxsize=1000)
def period_of(text: str | None, vocabularies: Vocabularies = BUILT_IN) -> str | None:
    """What a source's period field names: `ANN`, `1 YEAR`, `per-hour-wage`, `Bi-Weekly`. It may be OTHER_PERIOD."""
    words = re.findall(r"[^\W_]+", (text or "")[:80].lower().replace(".", ""))
    if _NO_WHOLE_PERIOD.fullmatch(" ".join(words)):
        return OTHER_PERIOD
    words = [word for word in words if word != "1"]
    if len(words) > 1:
        words = [word for word in words if word not in PER.split("|")] or words[-1:]
    spelling = " ".join(word for word in words if word not in ("salary", "wage", "rate", "pay", "gross", "brutto"))
    return periods(vocabularies).named(spelling)


def frequency_of(text: str | None, vocabularies: Vocabularies = BUILT_IN) -> str | None:
    """The key of PERIODS_PER_YEAR that a source's period field names."""
    period = period_of(text, vocabularies)
    return period if period in PERIODS_PER_YEAR else None


@dataclass(frozen=True)
class Currency:
    """The sizes only judge whether an amount is believable. They never convert one."""

    code: str
    rough_per_usd: float
    monthly_from: float | None
    yearly_from: float | None

    def evident_frequency(self, low: float, high: float) -> str | None:
        """The period of an amount that states none, where its size leaves no doubt."""
        if self.yearly_from and (low + high) / 2 >= self.yearly_from:
            return "yearly"
        if self.monthly_from and self.yearly_from and low >= self.monthly_from and high <= self.yearly_from / 2:
            return "monthly"
        pays_by_the_hour = self.code in ("USD", "CAD", "AUD", "NZD", "GBP", "EUR", "CHF")
        return "hourly" if pays_by_the_hour and low >= 7 and high <= 100 else None

    def rough_yearly_usd(self, amount: float, frequency: str | None) -> float:
        """Zero where the period is unknown."""
        return amount * PERIODS_PER_YEAR.get(frequency or "", 0) / self.rough_per_usd


class Currencies:
    def __init__(self, vocabularies: Vocabularies) -> None:
        self.by_code: dict[str, Currency] = {}
        self.by_country: dict[str, str] = {}
        self.by_spelling: dict[str, list[str]] = {}
        for row in vocabularies.rows("currencies").iter_rows(named=True):
            code = (row["currency_code"] or "").upper()
            if row["rough_per_usd"] or code not in self.by_code:
                self.by_code[code] = _currency(code, row)
            self.by_country |= dict.fromkeys((row["countries"] or "").upper().split(), code)
            self.by_spelling |= {spelling: [code] for spelling in [code.lower(), *_spellings(row["spellings"])]}
            for spelling in _spellings(row["shared_spellings"]):
                self.by_spelling.setdefault(spelling, []).append(code)

    def yardstick(self, code: str | None, country_code: str | None) -> Currency:
        """The currency to judge an amount's size by. Without a known one, hourly pay is never evident."""
        if code is None:
            local = self.by_code[self.by_country.get(country_code or "", "USD")]
            return replace(local, code="")
        return self.by_code.get(code, Currency(code, 1, None, None))

    def code_of(self, spellings: Iterable[str], local_code: str | None) -> str | None:
        """The least ambiguous spelling decides. A shared one is the local currency, else the first that uses it."""
        candidates = min((self.by_spelling[spelling] for spelling in spellings), key=len, default=None)
        if candidates is None:
            return None
        return local_code if local_code in candidates else candidates[0]


def _currency(code: str, row: dict[str, str | None]) -> Currency:
    try:
        rough_per_usd = float(row["rough_per_usd"] or "")
        sizes = [float(cell) if cell else None for cell in (row["monthly_from"], row["yearly_from"])]
    except ValueError:
        raise ValueError(f"currencies: give {code} a number in rough_per_usd, and numbers or nothing after.") from None
    return Currency(code, rough_per_usd, *sizes)


@cache
def currencies(vocabularies: Vocabularies) -> Currencies:
    return Currencies(vocabularies)


def periods_per_year() -> pl.Expr:
    return pl.col("salary_frequency").replace_strict(PERIODS_PER_YEAR, default=None, return_dtype=pl.Float64)


def yearly_pay() -> pl.Expr:
    """The middle of a posting's range, in its own currency."""
    return pl.mean_horizontal("salary", "salary_max") * periods_per_year()
