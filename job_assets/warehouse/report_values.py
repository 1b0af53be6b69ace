"""Reads a report's arguments as people type them, so that `Germany` or `München` is no silent miss."""

from collections.abc import Callable
from datetime import date
from typing import Any

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def _known(code: str | None) -> str:
    if code is None:
        raise ValueError
    return code


def _country(text: str) -> str:
    if len(text) == 2 and text.upper() != "UK":  # spares the usual case the import
        return text.upper()
    from job_assets.parsers.place.countries import country_code

    return _known(country_code(text))


def _state(text: str) -> str:
    from job_assets.parsers.place.countries import us_state_code

    return _known(us_state_code(text))


def _skill(text: str) -> str:
    from job_assets.parsers.skills.skills import aliases

    return aliases().get(text.lower(), text.lower())


def city_and_country(city: str, country: str | None) -> tuple[str, str | None]:
    """As `locations` has them. A name that the gazetteer lacks stays as it is."""
    import polars as pl

    from job_assets.parsers.place.location import place_columns

    typed = pl.DataFrame([(city, country)], {"location": pl.String, "country_hint": pl.String}, orient="row")
    towns = [place for place in place_columns(typed)["places"].item() if place["city"]]
    return (towns[0]["city"], country or towns[0]["country_code"]) if towns else (city, country)


# Each raises KeyError or ValueError. A type that is not here lists its choices, as in `skill|role`.
READERS: dict[str, Callable[[str], Any]] = {
    "integer": int,
    "number": float,
    "text": str,
    "date": date.fromisoformat,
    "boolean": lambda text: _TRUTH[text.lower()],
    "country": _country,
    "countries": lambda text: ",".join(_country(name.strip()) for name in text.split(",")),
    "state": _state,
    "skill": _skill,
}
