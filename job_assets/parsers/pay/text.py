"""Reads one short pay string, such as `55.000 - 68.000 € brutto/Jahr`."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import polars as pl

from job_assets.parsers.pay.money import LETTER, OTHER_PERIOD, PER, any_of, currencies, periods
from job_assets.parsers.pay.words import EXTRA, EXTRA_ADJECTIVE, ON_TARGET, QUALIFIER, RANGE_WORD, SCALES, UPPER_BOUND
from job_assets.parsers.vocabulary import Vocabularies

LONGEST_PAY_TEXT = 400

_INDIAN_SCALES = (1e5, 1e7)
_INDIAN_GROUPS = re.compile(r"\d\d?(,\d\d)+,\d{3}")
_MYRIAD, _COUNTED_IN_MYRIADS = 1e4, ("CNY", "JPY", "KRW", "TWD")

_NUMBER = (
    r"\d{1,2}(?:,\d\d){1,3},\d{3}(?:\.\d\d?)?(?!\d)"
    r"|[1-9]\d{0,2}(?P<group>[,.' ]|, (?=\d{3}(?![\d,.%])))\d{3}(?:(?P=group)\d{3}){0,3}(?:[.,]\d\d?)?(?!\d)"
    r"|\d+(?:[.,]\d+)?"
)
_END = f"(?:(?![{LETTER}])|(?<![{LETTER}]))"
_START = f"(?:(?<![{LETTER}])|(?![{LETTER}]))"
_EXTRA_AFTER = re.compile(rf"\+? ?(?:(?:{EXTRA_ADJECTIVE}) ){{0,3}}(?:{EXTRA})\b(?! eligible|:)")
_PERK = re.compile(
    r" (?!(?:plus|and|with|incl)\w* )(?:[a-z]+ ){0,2}(?:allowance|budget|reimbursement|(?:office|wellness"
    r"|housing) stipend)"
)
_EXTRA_BEFORE = re.compile(
    rf"(?<!salary \+ )(?<!base \+ )(?<!salary plus )\b(?:{EXTRA})"
    r"(?: (?:package|assistance|of|up to|worth|valued at|from|range|grant|target|a))*[ :]*$"
)
_COUNT_AFTER = re.compile(
    r" ?(?:\+ ?)?(?:%|percent|x\b|(?:st|nd|rd|th)\b|(?:hours|hrs|days|weeks?|months?|years?|yrs|stunden|std|tage|timmar"
    r"|tim|gånger|gång|times|x|heures|horas|uur|pagas|mois|h|employees|people|am)\b)"
)
_NOISE = re.compile(
    r"(?<![\d$€£.,-])(?<!- )40[13] ?\(?[kb]\b\)?|\b(?:w-?2|b2b|c2c|24/7)\b|\(?\+ ?vat\)?|[*_\\]"
    r"|\b(?:step|grade|band|level|scale|point) \d\d?:? (?=[$€£]\d)|\bmid(?:point)?:? \S*\d\S* (?=max)"
)
_JOIN = re.compile(
    r" ?(?:\(?(?:min\w*\.?|starting|to start)\)?,? ?)?"
    rf"(?:(?:{RANGE_WORD}|/) ?(?:max\w*\.?:? ?)?|[,/|]? ?(?:max\w*\.?|high|to):? ?)"
)
# "Competitive + £750 wellbeing pot" names a perk, and leaves the pay unsaid.
_UNSAID = re.compile(
    r"competitive|negotiable|attractive|excellent|\bdoe\b|vereinbarung|selon profil|a convenir|a combinar"
)
_ADDED = r"(?:\+|&|\b(?:plus|and|with|zzgl\.?))(?: an?| up to)? ?$"
_NAMES_A_THING = rf" (?!(?:{QUALIFIER}|plus|and|or|for|with|depend\w+|based|neg\w*|pro)\b)[a-z]{{3}}"
_SPANISH_PERIOD = r"\bmes\b|mensual|hora|año|anual|seman|quincen|d[ií]a"
_UPPER_BEFORE = re.compile(rf"(?:{_START}(?:{UPPER_BOUND})(?: of| de| von)?|^to)[ .:]*$")
_UPPER_AFTER = re.compile(r" ?\(?(?:max\b|maximum|or less|まで|以下)")
_BASE_AFTER = re.compile(r" ?(?:\((?=.*\)))?(?:base|basic|fixed)\b(?!:)")
_BASE_BEFORE = re.compile(r"\b(?:base|basic|fixed)(?: salary| pay)?(?: of)?[ :]*$")
_ON_TARGET_AFTER = re.compile(rf" ?\(?{ON_TARGET}(?! ?:)")
_ON_TARGET_BEFORE = re.compile(rf"{ON_TARGET}(?: of| up to)?[ :]*$")
_CLAUSE_END = re.compile(r"\d|\+ ?[a-z]|\b(?:plus|with|paid|hours|days|and)\b")
_RESPELLINGS = (
    # Chinese boards count the monthly salaries in a year.
    (r"(?:元|/月)* ?[·•x×, ] ?[12]\d薪", "元/月"),
    (r"(\d)万(\d)千", r"\1.\2万"),
    (r"(\d)万(\d),?(\d{3})", r"\1.\2\3万"),
    (r"(^|[収給俸] ?)~(?=[\d,.]+[万円])", r"\1 max "),
    (r"т\. ?р\b\.?", "тыс руб"),
)
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("’‘`", "'") | {"〜": "~"})


class Pay(NamedTuple):
    salary: float | None = None
    salary_max: float | None = None
    currency_code: str | None = None
    salary_frequency: str | None = None

    @property
    def ends(self) -> list[float]:
        return [end for end in (self.salary, self.salary_max) if end]

    def without_placeholders(self) -> "Pay":
        """Forms that demand a number get `$1`, `$0 - $1,000,000` or `$999,999`. Piece rates may be that small."""
        low, high = self.salary, self.salary_max
        if not self.ends or self.salary_frequency == OTHER_PERIOD:
            return self._replace(salary=low or None)
        top = self.ends[-1]
        opens_with_nothing = low is not None and low <= 1
        if top <= 1 or (top < 10 and self.salary_frequency == "yearly"):
            return Pay()
        if re.fullmatch(r"9{6,}\.\d+", str(top)) or (opens_with_nothing and top == 1e6):
            return Pay() if opens_with_nothing or not (low and high) else self._replace(salary_max=None)
        return self._replace(salary=None) if opens_with_nothing and (not low or top > 100) else self


PAY_SCHEMA = {"salary": pl.Float64, "salary_max": pl.Float64, "currency_code": pl.String, "salary_frequency": pl.String}


@dataclass
class _Figure:
    """An amount or a range, with where it stands in the text."""

    start: int
    end: int
    numbers: list[str]
    scales: list[float]
    currencies: list[str]
    frequency: str | None


def _number(written: str, has_decimals: bool) -> float:
    """A last separator is the decimal mark unless three digits follow it."""
    if written.isdecimal():
        return float(written)
    *groups, last = re.split(r"[,.' ]+", written)
    if groups and (len(last) != 3 or (has_decimals and len(groups) == 1)):
        return float(f"{''.join(groups)}.{last}")
    return float("".join(groups) + last)


def _amounts(figure: _Figure, is_small: bool) -> list[float]:
    """The figure's one or two amounts. An end without a multiplier borrows the other's: `80-100k`, `80-100,000`."""
    values = []
    for written, scale in zip(figure.numbers, figure.scales, strict=True):
        value = _number(written, scale >= 1e5 or (is_small and "." in written))
        values.append(value if scale == 1e3 and value >= 10_000 else value * scale)
    if len(values) == 2:
        low, high = values
        if figure.scales[0] == 1 and low < high / 20:
            low = next((low * scale for scale in (figure.scales[1], 1e3) if high / 20 <= low * scale <= high), low)
        elif figure.scales[1] == 1 and high < low <= high * figure.scales[0]:
            high *= figure.scales[0]
        values = [low, high]
    return [round(value, 2) for value in values]


class PayReader:
    def __init__(self, vocabularies: Vocabularies) -> None:
        self.currencies = currencies(vocabularies)
        self.periods = periods(vocabularies)
        currency = any_of(self.currencies.by_spelling)
        units, words = any_of(self.periods.units), any_of(self.periods.words)
        self._amount = re.compile(
            rf"(?:{_START}(?P<before>{currency})[.:]? ?(?:(?P<sign>[$€£]) ?)?|(?<![a-z\d]))(?P<number>{_NUMBER})"
            rf"(?:[,./]-{{1,2}}(?! ?\d)|-(?=/))?(?: ?(?P<scale>{any_of(SCALES)})(?:{_END}|(?=eur|usd|chf|p\.?a\b)))?"
        )
        self._currency = re.compile(
            rf"(?:\+|(?<=[^\W\d])\.)?[ (]{{0,2}}(?:de )?({currency}){_END}(?:\)|\.(?= ?[-/a-z]))?"
        )
        self._period = re.compile(
            rf"(?: ?\+)?(?:[ ,(]{{0,2}}(?:{QUALIFIER})\b[.)]?){{0,3}}[ ,(]{{0,2}}"
            rf"(?:(?:(?:p ?)?/ ?(?:per |an? |one )?|(?:{PER})[ .-]{{1,2}}(?:single )?|per|all')({units})|/? ?({words})"
            rf"|(hour|hr|year|yr|annum|month|week|day|jahr|monat|mes|mês|año)){_END}\.?"
        )
        self._any_period = re.compile(rf"{_START}(?:(?:/ ?|(?:{PER}) )({units})|({words})){_END}")

    def read(self, text: str, country_code: str | None = None, currency_code: str | None = None) -> Pay:
        """The base pay that `text` states. The period is only what is written; `currency_code` is the source's."""
        text = _plain(text)
        found = []
        start = 0
        figures = list(self._figures(text))
        for figure, end in zip(figures, [*(later.start for later in figures[1:]), len(text)], strict=False):
            before, after = text[start : figure.start], text[figure.end : end]
            start = figure.end
            pay = self._pay(
                text, figure, before, after, currency_code or self.currencies.by_country.get(country_code or "")
            )
            if pay:
                is_base = bool(_BASE_AFTER.match(after) or _BASE_BEFORE.search(before))
                is_on_target = bool(_ON_TARGET_AFTER.match(after) or _ON_TARGET_BEFORE.search(before))
                found.append(((bool(figure.currencies), is_base, not is_on_target), pay))
        return max(found, key=lambda ranked: ranked[0])[1].without_placeholders() if found else Pay()

    def _figures(self, text: str) -> Iterator[_Figure]:
        figure = None
        position = 0
        while match := self._amount.search(text, position):
            amount = self._figure(text, match)
            position = amount.end
            if figure and len(figure.numbers) == 1 and _continues(figure, amount, text):
                figure.end = amount.end
                figure.numbers += amount.numbers
                figure.scales += amount.scales
                figure.currencies += amount.currencies
                figure.frequency = figure.frequency or amount.frequency
                continue
            if figure:
                yield figure
            figure = amount
        if figure:
            yield figure

    def _figure(self, text: str, match: re.Match[str]) -> _Figure:
        spellings = [spelling for spelling in match.group("before", "sign") if spelling]
        if len(spellings) == 2 and len(spellings[0]) < 3:
            del spellings[0]  # A stray letter before a sign, not a currency of its own.
        scale = SCALES.get(match["scale"], 1.0)
        end = match.end()
        for _ in range(2):
            after = self._currency.match(text, end)
            # In "grade 7 £46,000" the sign opens the next amount.
            if not after or ((spellings or text[end] == " ") and text[after.end() : after.end() + 1].isdigit()):
                break
            # After a sign, only a code or a name refines it: in "$20 won't", "won" is no currency.
            if spellings and len(self.currencies.by_spelling[spellings[0]]) == 1 and after[1] not in ("usd", "eur"):
                end = after.end() if self.currencies.by_spelling[after[1]][0].lower() == after[1] else end
                break
            spellings.append(after[1])
            end = after.end()
        frequency = "yearly" if match["scale"] == "lpa" else None
        period = self._period.match(text, end)
        if period and not _is_of_something_else(period, text, is_money=bool(spellings) or scale > 1):
            frequency = self.periods.named(period[period.lastindex or 0])
            end = period.end()
            if (after := self._currency.match(text, end)) and len(after[1]) == 3:
                spellings.append(after[1])
                end = after.end()
        return _Figure(
            match.start(), end, [match["number"]], [1e3 if "tkr" in spellings else scale], spellings, frequency
        )

    def _pay(self, text: str, figure: _Figure, before: str, after: str, local_code: str | None) -> Pay | None:
        if _is_something_else(figure, before, after) or max(map(len, figure.numbers)) > 18:
            return None
        code = self.currencies.code_of(figure.currencies + self._codes_near(figure, before, after), local_code)
        if code is None and (max(figure.scales) in _INDIAN_SCALES or _INDIAN_GROUPS.fullmatch(figure.numbers[-1])):
            code = self.currencies.code_of(["rs"], local_code)
        if code is None and max(figure.scales) == _MYRIAD and local_code in _COUNTED_IN_MYRIADS:
            code = local_code
        frequency = figure.frequency or self.stated_period(before) or self.stated_period(_CLAUSE_END.split(after, 1)[0])
        amounts = _amounts(figure, frequency == "hourly" and code in ("USD", "CAD", "GBP", "EUR", "AUD"))
        is_alone = not re.search(f"[{LETTER}]", before + after) and max(amounts) >= 7
        is_named = re.search(r"salar|pay|lön|gehalt|rate|ote\b|compensation", before + after) and max(amounts) >= 5000
        if max(amounts) < (0.01 if code else 5) or not (
            code or frequency or is_alone or is_named or max(figure.scales) == 1e3
        ):
            return None
        if set(figure.currencies) == {"$"} and self._is_too_little(amounts[-1], code, frequency, text):
            code = "USD"
        if len(amounts) == 2:
            low, high = sorted(amounts)
            return Pay(low, high, code, frequency)
        if _UPPER_BEFORE.search(before) or _UPPER_AFTER.match(after):
            return Pay(None, amounts[0], code, frequency)
        return Pay(amounts[0], None, code, frequency)

    def _is_too_little(self, amount: float, code: str | None, frequency: str | None, text: str) -> bool:
        """Whether a `$` that would be pesos only makes a wage as US dollars, as "$25/hr" in Colombia does."""
        local, dollar = self.currencies.yardstick(code, None), self.currencies.by_code["USD"]
        if local.rough_per_usd < 10 or re.search(_SPANISH_PERIOD, text):
            return False
        frequency = frequency or local.evident_frequency(amount, amount) or dollar.evident_frequency(amount, amount)
        return 0 < local.rough_yearly_usd(amount, frequency) < 6000 < dollar.rough_yearly_usd(amount, frequency) < 5e5

    def _codes_near(self, figure: _Figure, before: str, after: str) -> list[str]:
        """A code set apart from the amount, as in `Salary (CAD): $90,000`."""
        codes = re.findall(r"(?:\(|\bin )([a-z]{3})\b", f"{before} {after}")
        known = [code for code in codes if code.upper() in self.currencies.by_code]
        if figure.currencies:
            return [code for code in known if code.upper() in self.currencies.by_spelling[figure.currencies[0]]]
        return known

    def stated_period(self, text: str) -> str | None:
        match = self._any_period.search(text) if text else None
        if not match or re.search(r"(?:hours|hrs|days|stunden|timmar|uur|\dh) ?$", text[: match.start()]):
            return None
        return self.periods.named(match[1] or match[2])


def _plain(text: str) -> str:
    # Boards glue the next label to the period: "/hourYear End Bonus".
    text = re.sub(r"(hour|year|month|week|day)(?=[A-Z\d])", r"\1 ; ", html.unescape(text[:LONGEST_PAY_TEXT]))
    text = unicodedata.normalize("NFKC", text).translate(_DASHES).lower()
    if re.search("[薪万円т]", text):
        for pattern, replacement in _RESPELLINGS:
            text = re.sub(pattern, replacement, text)
    return " ".join(_NOISE.sub(" ", text).split())


def _continues(first: _Figure, second: _Figure, text: str) -> bool:
    """Whether `second` is the upper end of a range that `first` opens."""
    if not _JOIN.fullmatch(text, first.end, second.start):
        return False
    if first.frequency and second.frequency and first.frequency != second.frequency:
        return False
    is_count = first.currencies and not second.currencies and not second.frequency
    if is_count and _COUNT_AFTER.match(text, second.end):
        return False
    joined = _Figure(0, 0, first.numbers + second.numbers, first.scales + second.scales, [], None)
    low, high = _amounts(joined, False)
    is_extra = _EXTRA_AFTER.match(text, second.end) and not second.frequency and high < low
    return (
        high >= low / 3
        and not is_extra
        and not (second.currencies and not first.currencies and low and high > 50 * low)
    )


def _is_of_something_else(period: re.Match[str], text: str, *, is_money: bool) -> bool:
    """A period that is not the pay's: "$24 + quarterly bonus", "6 month contract"."""
    is_length = period.lastindex == 3 and not is_money and text[period.end() :].lstrip()[:1].isalpha()
    return is_length or bool("+" in period[0] and _EXTRA_AFTER.match(text, period.end()))


def _is_something_else(figure: _Figure, before: str, after: str) -> bool:
    """A bonus, equity, a funding round, or a count of hours or years."""
    if _EXTRA_BEFORE.search(before) or (_EXTRA_AFTER.match(after) and not figure.frequency) or _PERK.match(after):
        return True
    is_lone_sum = len(figure.numbers) == 1 and not figure.frequency
    if _UNSAID.search(before) and (re.search(_ADDED, before) or (is_lone_sum and re.match(_NAMES_A_THING, after))):
        return True
    if not figure.currencies:
        return bool(not figure.frequency and _COUNT_AFTER.match(after))
    return max(figure.scales) >= 1e9


@cache
def pay_reader(vocabularies: Vocabularies) -> PayReader:
    return PayReader(vocabularies)
