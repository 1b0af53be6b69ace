"""Values as people read them. All of it is plain text, which the templates escape."""

import re
import shlex
import zlib
from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from itertools import groupby, zip_longest
from typing import Any

from job_assets.core import clock
from job_assets.parsers.place.countries import country_name
from job_assets.parsers.requirements.languages import language_names
from job_assets.parsers.vocabulary import BUILT_IN
from job_assets.serve.search.results import Posting

UNKNOWN = "–"
_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£"}
_PERIODS = {
    "hourly": "an hour",
    "daily": "a day",
    "weekly": "a week",
    "biweekly": "every two weeks",
    "monthly": "a month",
    "yearly": "a year",
}
_TERMS = {
    "onsite": "On site",
    "full_time": "Full time",
    "p25_yearly_usd": "Lower quartile",
    "median_yearly_usd": "Median",
    "p75_yearly_usd": "Upper quartile",
    "median_filed_wage_usd": "Median filed wage",
    "p90_yearly_usd": "Top tenth",
    "median_pay_usd": "Median pay",
    "remote_percent": "Marked as remote",
    "certified_percent": "Certified",
    "country_code": "Country",
    "tag": "Skill",
    "percent": "Share",
    "openings_percent": "Share of openings",
    "developers_percent": "Share of developers",
    "hire_rate_percent": "Hire rate",
    "certified_green_card": "Green-card certified",
    "other_tag": "With",
    "known_percent": "Known for",
    "pay_known_percent": "Pay is known for",
    "largest_employer_percent": "Largest employer",
    "openings_sample": "Sample",
    "like_for_like_index": "Index",
    "like_for_like_percent": "Like for like",
    "p25_days": "Lower quartile",
    "median_days": "Median",
    "p75_days": "Upper quartile",
    **dict.fromkeys(("median_low_usd", "median_low_days", "premium_low_percent"), "Interval from"),
    **dict.fromkeys(("median_high_usd", "median_high_days", "premium_high_percent"), "Interval to"),
    "is_licensed": "Licensed",
    "uscis_hub": "USCIS H-1B Employer Data Hub",
    "uk_sponsors": "UK register of licensed sponsors",
    "canada_lmia": "Canada’s LMIA employer lists",
    "nl_ind": "IND register of recognised sponsors",
}
_DEGREES = {
    "high_school": "A high school diploma",
    "associate": "An associate degree",
    "bachelor": "A bachelor’s degree",
    "master": "A master’s degree",
    "doctorate": "A doctorate",
}
_BULLET = re.compile(r"\s*[-*•·]\s+")
_HUES = 8
_LONGEST_HEADING, _MOST_HEADING_WORDS, _SHORTEST_PARAGRAPH = 60, 4, 120


def term(name: str) -> str:
    return _TERMS.get(name) or name.removesuffix("_percent").replace("_", " ").capitalize()


def country(code: str | None) -> str:
    return (country_name(code) or code) if code else UNKNOWN


@cache
def us_states() -> dict[str, str]:
    return dict(BUILT_IN.rows("regions").filter(country_code="US").select("code", "name").rows())


def number(value: float | Decimal | None) -> str:
    return UNKNOWN if value is None else f"{value:,.0f}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def money(amount: float | Decimal | None, currency: str | None = "USD") -> str:
    if amount is None:
        return UNKNOWN
    figure = f"{amount:,.2f}".removesuffix(".00") if amount < 1000 else number(amount)
    return f"{_SIGNS[currency]}{figure}" if currency in _SIGNS else f"{currency or ''}\xa0{figure}".strip()


def degree(name: str) -> str:
    return _DEGREES[name]


def quoted(text: str) -> str:
    """As one argument of a command."""
    return shlex.quote(text)


def requirements(postings: list[dict[str, Any]]) -> dict[str, list[str]]:
    """The requirements by the sentence that states them, in the first of an opening's postings that does."""
    wordings: dict[str, Callable[[dict[str, Any]], str]] = {
        "experience_evidence": lambda said: _experience(said["min_years_experience"]),
        "degree_evidence": lambda said: degree(said["min_degree"]),
        "languages_evidence": lambda said: ", ".join(language_names()[code] for code in said["languages"].split(",")),
        "clearance_evidence": lambda _: "A security clearance",
    }
    stated: dict[str, list[str]] = {}
    for evidence, worded in wordings.items():
        if said := next((posting for posting in postings if posting.get(evidence)), None):
            stated.setdefault(said[evidence], []).append(worded(said))
    return stated


def _experience(years: int) -> str:
    return f"At least {counted(years, 'year')} of experience" if years else "Less than a year of experience will do"


def pay(job: Posting) -> str:
    """Empty if the posting gives none."""
    low, high = job.salary, job.salary_max
    amounts = " – ".join(money(amount, job.currency_code) for amount in dict.fromkeys([low, high]) if amount)
    return amounts and f"{'' if low else 'Up to '}{amounts} {_PERIODS.get(job.salary_frequency or '', '')}".strip()


def sponsorship(job: Posting) -> str:
    """Empty if the posting does not say."""
    return {"yes": "Says it sponsors", "no": "No sponsorship"}.get(job.visa_sponsorship or "", "")


def day(moment: date | None) -> str:
    return f"{moment.day} {moment:%b %Y}" if moment else UNKNOWN


def age(moment: date) -> str:
    days = (clock.now().date() - (moment.date() if isinstance(moment, datetime) else moment)).days
    return {0: "Today", 1: "Yesterday"}.get(days) or (f"{days} days ago" if 0 < days < 31 else day(moment))


def cell(column: str, value: Any) -> str:
    """A value of a report, in the unit that its column's name gives."""
    if value is None:
        return UNKNOWN
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, date):
        return day(value)
    if isinstance(value, str) or column.endswith("year"):
        return country(value) if column == "country_code" else str(value)
    if column.endswith("percent"):
        return f"{float(value):g}%"
    if column.endswith(("_points", "_index", "lift")):
        return f"{float(value):g}"
    return money(value) if column.endswith("usd") else number(value)


def initials(name: str | None) -> str:
    return "".join(word[0] for word in re.findall(r"\w+", name or "")[:2]).upper() or "·"


def hue(name: str | None) -> int:
    return zlib.crc32((name or "").encode()) % _HUES


def _is_heading(line: str, following: str, next_but_one: str) -> bool:
    """Plain text no longer marks one. It is short, and leads to a paragraph, a list or another heading."""
    if len(line) >= _LONGEST_HEADING or _BULLET.match(line):
        return False
    is_bare = line[-1].isalnum() and ":" not in line
    leads_on = len(following) > _SHORTEST_PARAGRAPH or _BULLET.match(following)
    heads_a_heading = (
        following and _is_heading(following, next_but_one, "") and len(line.split()) <= _MOST_HEADING_WORDS
    )
    return line.endswith(":") or line.isupper() or bool(is_bare and (leads_on or heads_a_heading))


def blocks(text: str) -> list[tuple[str, list[str]]]:
    """The lines of a description in runs of one kind: list, heading or paragraph."""
    lines = [line for line in text.splitlines() if line.strip()]
    kinds = (
        "list" if _BULLET.match(line) else "heading" if _is_heading(line, *following) else "paragraph"
        for line, *following in zip_longest(lines, lines[1:], lines[2:], fillvalue="")
    )
    return [
        (kind, [_BULLET.sub("", line, count=1) if kind == "list" else line for _, line in run])
        for kind, run in groupby(zip(kinds, lines, strict=True), key=lambda pair: pair[0])
    ]
