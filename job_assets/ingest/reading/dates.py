"""Dates and times in the spellings of APIs, exports and spreadsheets."""

import re
import warnings
from dataclasses import dataclass, field
from datetime import UTC, datetime, time, timedelta, tzinfo
from enum import StrEnum
from functools import lru_cache

from job_assets.core.clock import as_utc, from_epoch

_NUMERIC = re.compile(r"(\d{1,2})([/. -]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?![\d:]),? ?(.*)")
_WEEKDAY_OR_CLOCK_FIRST = re.compile(
    r"(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?(?:(\d{1,2}:[\d:]+(?: ?[ap]m)?),? )?(\d.*)"
)
_CHINESE = re.compile(r"^(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]")
# As a year's, a month's and a day's column are joined.
_PARTS = re.compile(r"(\d{4})(?:[.,]0+)?; (\w+)(?:[.,]0*)?; (\d\d?)(?:[.,]0+)?")
_NUMBER = re.compile(r"\d+([.,]\d+)?([eE]\+?\d{1,2})?")
_GROUPED_NUMBER = re.compile(r"\d{1,3}([,. ])\d{3}(?:\1\d{3}){2,3}([.,]0+)?")
_EXCEL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC).replace(tzinfo=None)
_ZONES = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "CET": 1, "CEST": 2}
# How each month's name begins in the languages of the large job boards, where that is not as in English.
_MONTHS = {
    "Jan": "jan|jän|ene|gen|sty|янв",
    "Feb": "fe[bv]|fév|lut|фев",
    "Mar": "mar|mär|maa|mrt|мар",
    "Apr": "a[pbv]r|kwi|апр",
    "May": "ma[iyjg]|mei|ма[йя]",
    "Jun": "jun|juin|giu|cze|июн",
    "Jul": "jul|juil|lug|lip|июл",
    "Aug": "aug|ago|ao[uû]|sie|авг",
    "Sep": "se[pt]|wrz|сен",
    "Oct": "o[cktu]t|paź|окт",
    "Nov": "nov|lis|ноя",
    "Dec": "d[eé][cz]|dic|gru|дек",
}
_DAY_MONTH_YEAR = re.compile(
    r"(?i)(?:[^\d,]+,? )?(\d\d?)(?:er|º|\.)?[ -](?:de )?([^\W\d]+)\.?[ -](?:de )?(\d{4})(?: ?[гr]\.?| года)?(.*)"
)
_EARLIEST_YEAR, _LATEST_YEAR = 1950, 2200


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"
    YEAR_FIRST = "year-first"


@dataclass(frozen=True)
class DateOrders:
    """For each input: what the user said, else what its own dates have shown, else the source's habit."""

    given: dict[str, DateOrder]
    usual: DateOrder | None
    shown: dict[str, DateOrder] = field(default_factory=dict)

    def of(self, input_id: str) -> DateOrder | None:
        return self.given.get(input_id) or self.shown.get(input_id) or self.usual


def readings(text: str | None, zone: tzinfo = UTC) -> tuple[datetime | None, datetime | None]:
    """The moment in UTC if the day comes first, and if the month does. They differ only for the likes of 03/04/2021."""
    return readings_in_each_order(text, zone)[:2]


@lru_cache(maxsize=1 << 14)
def readings_in_each_order(
    text: str | None, zone: tzinfo = UTC
) -> tuple[datetime | None, datetime | None, datetime | None]:
    """The moment in UTC for each DateOrder."""
    if text is None or len(text) > 80:
        return None, None, None
    text = _CHINESE.sub(r"\1-\2-\3 ", text).strip()
    if parts := _PARTS.fullmatch(text):
        year, month, day = parts.groups()
        text = f"{year}-{month:0>2}-{day:0>2}" if month.isdigit() else f"{day} {month} {year}"
    if grouped := _GROUPED_NUMBER.fullmatch(text):
        text = text.replace(grouped[1], "")
    numeric = _NUMERIC.fullmatch(text) or _NUMERIC.fullmatch(_date_first(text))
    if not numeric:
        moment = _moment(text, zone)
        return moment, moment, moment
    first, separator, second, third, clock = numeric.groups()

    def read(year: str, month: str, day: str) -> datetime | None:
        if len(year) == 1 or int(month) > 12 or len(day) > 2:
            return None
        century = "" if len(year) == 4 else "19" if year >= "69" else "20"
        return _moment(f"{century}{year}-{month:0>2}-{day:0>2} {clock}".strip(), zone)

    day_first, month_first = read(third, second, first), read(third, first, second)
    # No country writes the month first with dots.
    return day_first, day_first if separator == "." and day_first else month_first, read(first, second, third)


def _date_first(text: str) -> str:
    found = _WEEKDAY_OR_CLOCK_FIRST.match(text)
    return f"{found[2]} {found[1] or ''}".strip() if found else text


def _moment(text: str, zone: tzinfo) -> datetime | None:
    try:
        moment = _from_number(text) if _NUMBER.fullmatch(text) else _from_words(text)
        if moment is None or not _EARLIEST_YEAR <= moment.year <= _LATEST_YEAR:
            return None
        # A bare date names a day, not an instant, so it is not moved to another zone's previous evening.
        return moment if moment.tzinfo is None and moment.time() == time() else as_utc(moment, zone)
    except (ValueError, ArithmeticError, OSError):
        return None


def _from_number(text: str) -> datetime | None:
    number = float(text.replace(",", "."))
    if 20_000 <= number < 80_000:
        return _EXCEL_EPOCH + timedelta(seconds=round(number * 86_400))
    if 19_000_101 <= number <= 22_001_231:
        return datetime.fromisoformat(text[:8])
    if 1e8 <= number < 1e13:
        return from_epoch(number / 1000 if number >= 1e11 else number).replace(tzinfo=UTC)
    return None


def _in_english(text: str) -> str:
    if found := _DAY_MONTH_YEAR.fullmatch(text):
        day, name, year, rest = found.groups()
        for month, beginnings in _MONTHS.items():
            if re.match(beginnings, name.lower()):
                return f"{day} {month} {year}{rest}"
    return text


def _from_words(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        from dateutil import parser

    # dateutil fills in what the text leaves out, so two different defaults show whether it gave a whole date.
    # It would also read JavaScript's GMT+0100 the POSIX way, as an hour behind.
    text = re.sub(r"\b(?:GMT|UTC)([+-][\d:]+)( \(.*\))?$", r"\1", text)
    text = _in_english(text)
    zones = {name: hours * 3600 for name, hours in _ZONES.items()}
    with warnings.catch_warnings(action="ignore", category=parser.UnknownTimezoneWarning):
        one, other = (
            parser.parse(text, default=datetime.fromisoformat(default), tzinfos=zones)
            for default in ("2000-01-01", "2004-03-03")
        )
    return one if one == other else None
