"""The partitions that inputs are filed under."""

import re
from datetime import date, datetime, time
from enum import Enum

from dateutil.relativedelta import relativedelta

from job_assets.core import clock
from job_assets.core.errors import InputError

FIRST_YEAR = 2000
FIRST_DAY = date(2015, 1, 1)
FIRST_FISCAL_MONTH = 10

_YEAR_IN_NAME = re.compile(r"(?<![0-9])(20\d\d)(?![0-9])|(?<![a-z])(?:fy[ _-]?|oesm)(\d\d)(?![0-9])", re.IGNORECASE)
_DAY_IN_NAME = re.compile(r"(?<![0-9])(20\d\d)[-_.]?(0[1-9]|1[0-2])[-_.]?(0[1-9]|[12]\d|3[01])(?![0-9])")
_MONTH_IN_NAME = re.compile(r"(?<![0-9])(20\d\d)[-_.](0[1-9]|1[0-2])(?![0-9])")
# A count of rows, or a hash. 2000 is a count far more often than it is a year.
_NO_DATE_IN_NAME = re.compile(
    r"(?<![a-z])(first|last|head|limit)[ _-]?\d+(?![-_.]?\d)|(?<![0-9])(?<!fy)(?<!fy[ _-])2000(?![0-9])"
    r"|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?=[0-9]*[a-f][0-9]*[a-f])[0-9a-f]{16,}",
    re.IGNORECASE,
)


class Period(Enum):
    YEAR = "year"
    FISCAL_YEAR = "fiscal year"  # of the US government: October to September, named by the year it ends in
    DAY = "day"

    def key_of(self, moment: datetime) -> str:
        if self is Period.DAY:
            return moment.date().isoformat()
        return str(moment.year + (self is Period.FISCAL_YEAR and moment.month >= FIRST_FISCAL_MONTH))

    @property
    def first_key(self) -> str:
        return FIRST_DAY.isoformat() if self is Period.DAY else str(FIRST_YEAR)

    @property
    def current_key(self) -> str:
        return self.key_of(clock.now())

    def exists(self, key: str) -> bool:
        try:
            is_well_formed = str(date.fromisoformat(key) if self is Period.DAY else date(int(key), 1, 1).year) == key
        except (ValueError, OverflowError):
            return False
        return is_well_formed and len(key) == len(self.first_key) and self.first_key <= key <= self.current_key

    def checked(self, key: str) -> str:
        if not self.exists(key):
            raise InputError(
                f"This source is filed by {self.value}: give --partition from {self.first_key} to {self.current_key}."
            )
        return key

    def nearest_key(self, moment: datetime) -> str:
        return min(max(self.key_of(moment), self.first_key), self.current_key)

    def key_in_name(self, name: str) -> str | None:
        name = _NO_DATE_IN_NAME.sub(" ", name)
        days = ["-".join(parts) for parts in _DAY_IN_NAME.findall(name)]
        years = [year or f"20{short}" for year, short in _YEAR_IN_NAME.findall(name)] + [day[:4] for day in days]
        return max(filter(self.exists, days if self is Period.DAY else years), default=None)


def last_moment_in_name(name: str) -> datetime | None:
    """The end of the day, month or year that a file's name gives, unless that has not begun."""
    day, year = Period.DAY.key_in_name(name), Period.YEAR.key_in_name(name)
    if not year:
        return None
    month = max((int(month) for of_year, month in _MONTH_IN_NAME.findall(name) if of_year == year), default=12)
    last_day = date.fromisoformat(day) if day else date(int(year), month, 1) + relativedelta(day=31)
    return datetime.combine(last_day, time(23, 59, 59))
