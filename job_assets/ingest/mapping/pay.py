"""Which of a table's columns of pay belong together, and what their names say of the unit."""

import re

import polars as pl

from job_assets.ingest.mapping import decimals
from job_assets.ingest.mapping.cells import AMOUNT
from job_assets.ingest.mapping.evidence import holds
from job_assets.ingest.mapping.names import Names, is_numbered_like
from job_assets.ingest.mapping.sample import Columns, Sample

_PERIODS = {"yearly": "yearly", "year": "yearly"} | {each: each for each in ("monthly", "weekly", "daily", "hourly")}
_SCALES = {"thousands": "1000", "myriads": "10000", "lakhs": "100000"}


class PayColumns:
    def __init__(self, sample: Sample, names: Names) -> None:
        self.values, self.names = sample.columns, names

    def period(self, column: str) -> str | None:
        return next((period for word, period in _PERIODS.items() if word in self.names.read(column).concepts), None)

    def constants(self, columns: Columns) -> dict[str, str | None]:
        """What the name of the pay's column says of every row, as `annual_salary_usd` does."""
        pay = next((columns[field][0] for field in ("salary", "salary_max", "salary_text") if field in columns), "")
        concepts = self.names.read(pay).concepts
        return {
            "salary_frequency": self.period(pay),
            "currency_code": self._currency(pay) or ("INR" if "lakhs" in concepts else None),
            "pay_scale": next((scale for word, scale in _SCALES.items() if word in concepts), None),
            "salary_is_estimate": "true" if "estimate" in concepts and "salary" in columns else None,
            decimals.THREE_DIGITS: self._three_digits(pay, columns) if pay else None,
        }

    def _three_digits(self, pay: str, columns: Columns) -> str | None:
        def cells(*fields: str) -> list[pl.Series]:
            return [self.values[columns[field][0]] for field in fields if field in columns]

        amounts = cells("salary", "salary_max", "salary_text")
        named = pl.Series([self.period(pay)] * len(amounts[0]), dtype=pl.String)
        periods = [next(iter(cells("salary_frequency")), named) if not self.period(pay) else named] * len(amounts)
        if hourly := cells("hourly_salary"):
            amounts, periods = amounts + hourly, [*periods, named.clear().extend_constant("hourly", len(named))]
        signs = [self._currency(pay), *(text for each in cells("currency_code") for text in each.unique())]
        signs += pl.concat(amounts).str.extract(r"(\p{Sc})").unique().to_list()
        known = self.names.currencies
        codes = {known.by_spelling[sign.lower()][0] for sign in signs if sign and sign.lower() in known.by_spelling}
        return decimals.reading(pl.concat(amounts), pl.concat(periods), codes, known)

    def settled(self, columns: Columns, lows: list[str], highs: list[str]) -> Columns:
        """The fields to change. Both ends must be in one unit, and a converted amount yields to the original."""
        if "currency_code" in columns:
            lows, highs = ([c for c in found if not self._currency(c)] or found for found in (lows, highs))
        # A grade such as "Band 5" may have the better name than the sum beside it.
        texts = tuple(sorted(columns.get("salary_text", ()), key=lambda c: not holds("figures", self.values[c])))
        settled = {"salary_text": texts}
        if lows and not highs:
            lows, highs = self._ends_among(lows)
        # One figure beside a text is someone's summary of it, and often for another period.
        if texts and lows and not highs and self.values[texts[0]].count() >= self.values[lows[0]].count():
            return settled | {"salary": ()}
        hourly = [column for column in lows if self.period(column) == "hourly"]
        if hourly and len(hourly) < len(lows):
            settled["hourly_salary"] = (hourly[0],)
            lows, highs = ([c for c in found if self.period(c) != "hourly"] for found in (lows, highs))
        if not (amounts := lows + highs):
            return settled
        first = amounts[0]
        if texts and self._is_cut_from(first, texts[0]):
            return settled | {"salary": (), "salary_max": ()}
        for field, found in (("salary", lows), ("salary_max", highs)):
            settled[field] = tuple(column for column in found if self._unit(column) == self._unit(first))
        return settled if self._currency(first) in (None, "$") else settled | {"currency_code": ()}

    def _unit(self, column: str) -> tuple[str | None, str | None]:
        return self.period(column), self._currency(column)

    def _currency(self, column: str) -> str | None:
        for sign in re.findall(r"\b[a-z]{1,3}\$", column.lower()):
            if meant_by_sign := self.names.currencies.by_spelling.get(sign):
                return meant_by_sign[0]
        words = self.names.read(column).words
        spellings = (word for word in words if self.names.read(word).concepts == {"money"})
        meant = (self.names.currencies.by_spelling.get(word, ()) for word in spellings)
        codes = (found[0] for found in meant if len(found) == 1)
        # `$` alone is the dollar of the posting's own country.
        return "$" if "usd" in words and "$" in column else next(codes, None)

    def _ends_among(self, amounts: list[str]) -> tuple[list[str], list[str]]:
        """`salary/0` and `salary/1` are a range if the later is never less. `Salary 2023` is another year's."""
        first, *later = (c for c in self.values if c in amounts and is_numbered_like(c, amounts[0]))
        if later and not re.search(r"\d{4}", first):
            low, high = (self.values[column].cast(pl.Float64, strict=False) for column in (first, later[-1]))
            if (low < high).any() and (low <= high).all():
                return [first], [later[-1]]
        return amounts, []

    def _is_cut_from(self, amount: str, text: str) -> bool:
        """Whether someone took the 53 out of `$53K`, and so dropped the thousands."""
        amounts = self.values[amount].drop_nulls()
        is_small = amounts.str.contains(AMOUNT) & amounts.str.contains(r"^\d{1,3}([.,]\d\d?)?$")
        has_scale = self.values[text].drop_nulls().str.contains(r"(?i)\d\s?(k\b|千|万|la[ck]|lpa)|\d[,. ]?\d{3}")
        return is_small.sum() * 2 > len(amounts) and has_scale.sum() * 2 > len(has_scale)
