"""Reads a report's arguments as people type them, so that `Germany` or `München` is no silent miss."""

import re
from calendar import monthrange
from collections.abc import Callable
from datetime import date, datetime
from typing import Any

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def _known(code: str | None) -> str:
    if code is None:
        raise ValueError
    return code


def _country(text: str) -> str:
    import pycountry

    if country := pycountry.countries.get(alpha_2=text):  # spares the usual case the slower import
        return str(country.alpha_2)
    from job_assets.parsers.place.countries import country_code

    return _known(country_code(text))


def _state(text: str) -> str:
    from job_assets.parsers.place.countries import us_state_code

    return _known(us_state_code(text))


def _skill(text: str) -> str:
    from job_assets.parsers.skills.skills import aliases

    return aliases().get(text.lower(), text.lower())


def _integer(text: str) -> int:
    if abs(number := int(text)) >= 2**31:
        raise ValueError
    return number


def _days_of(text: str) -> tuple[date, date]:
    """The first and last day of a year, a month or a day."""
    if not re.fullmatch(r"\d{4}(-\d\d?)?", text):
        return (datetime.fromisoformat(text).date(),) * 2
    year, *month = map(int, text.split("-"))
    first, last = month * 2 or (1, 12)
    return date(year, first, 1), date(year, last, monthrange(year, last)[1])


def _priced(column: str, value: object) -> Any:
    from job_assets.warehouse.prices.levels import price_levels

    if value not in price_levels()[column].to_list():
        raise ValueError
    return value


# Each raises KeyError or ValueError. A type that is not here lists its choices, as in `skill|role`.
READERS: dict[str, Callable[[str], Any]] = {
    "integer": _integer,
    "number": float,
    "text": str,
    "date": date.fromisoformat,
    "boolean": lambda text: _TRUTH[text.lower()],
    "country": _country,
    "countries": lambda text: ",".join(_country(name.strip()) for name in text.split(",")),
    "state": _state,
    "skill": _skill,
    "first_day": lambda text: _days_of(text)[0],
    "last_day": lambda text: _days_of(text)[1],
    "fiscal_year": lambda text: 0 if text.lower() == "undated" else _integer(text),
    "currency": lambda text: "USD" if text.upper() == "USD" else _priced("currency_code", text.upper()),
    "price_year": lambda text: _priced("year", int(text)),
}
# For the message about a value that cannot be read.
EXPECTED = {
    "integer": "a whole number",
    "number": "a number",
    "date": "a day, such as 2024-05-31",
    "boolean": "true or false",
    "country": "a country's code or name, such as DE or Germany",
    "countries": "the codes or names of countries, with commas between",
    "state": "a US state's code or name",
    **dict.fromkeys(("first_day", "last_day"), "a day, month or year, such as 2024-05-31, 2024-05 or 2024"),
    "fiscal_year": "a year, or `undated`",
    "currency": "the code of a currency that the European Central Bank quotes, such as EUR",
    "price_year": "a year whose prices are in the table price_levels, such as 2024",
}
