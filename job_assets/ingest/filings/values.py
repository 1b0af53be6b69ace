"""The coded values of a visa filing, as each year and each spreadsheet spelt them. All take one distinct value."""

import re
from datetime import date, timedelta
from functools import cache, lru_cache

from job_assets.ingest.reading.headers import plain

SHIFTED = "has shifted columns: its worksite state is no state"

_STATUSES = {
    "certifiedwithdrawn": "certified-withdrawn",
    "certifiedexpired": "certified-expired",
    "hold": "pending",
    "debarred": "denied",
}
_PLAIN_STATUSES = ("certified", "withdrawn", "denied", "rejected", "invalidated")
STATUSES = frozenset({*_PLAIN_STATUSES, *_STATUSES.values()})
_CLASSES = {
    "H-1B": ("h1b", "r"),
    "E-3 Australian": ("e3australian", "e3", "a"),
    "H-1B1 Chile": ("h1b1chile", "c"),
    "H-1B1 Singapore": ("h1b1singapore", "s"),
}
_LEVELS = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "1": 1, "2": 2, "3": 3, "4": 4}
# Independent states that have US postal codes, and that the Labor Department's form offers.
_ASSOCIATED_STATES = {"federatedstatesofmicronesia": "FM", "marshallislands": "MH", "palau": "PW"}

_SOC_CODE = re.compile(r"(\d\d)[-. ]+(\d{4}(?:\.\d\d)?)(?!\d)")
# A spreadsheet takes the managers' codes for months: 11-3031 becomes November 3031, and is shown as Nov-31.
_WHOLE_DATE = re.compile(r"(\d{4})-11-01\b.*|(?:11/0?1/|0?1[/.]11[/.]|nov-)(\d{4})\b.*", re.IGNORECASE)
_CUT_DATE = re.compile(r"nov-(\d\d)|(\d\d?)-nov", re.IGNORECASE)
_DAY_NUMBER = re.compile(r"([1-2]?\d{5,6})(\.0)?")
_DAY_ZERO = date(1899, 12, 30)


@lru_cache
def status_of(text: str | None, withdrawn_flag: str | None) -> str | None:
    """Until FY2009 a withdrawal is a flag beside the status."""
    word = plain(text or "")
    if word == "certified" and plain(withdrawn_flag or "") in ("y", "yes"):
        return "certified-withdrawn"
    if word.startswith("pending"):
        return "pending"
    return word if word in _PLAIN_STATUSES else _STATUSES.get(word, text)


def visa_class_of(text: str) -> str:
    return next((name for name, spellings in _CLASSES.items() if plain(text) in spellings), text)


def wage_level_of(text: str) -> int | None:
    return _LEVELS.get(plain(text).removeprefix("level"))


def state_of(text: str) -> str | None:
    # The names of places are slow to import, and `visa-report` seldom needs them.
    from job_assets.parsers.place.countries import us_state_code

    if text.upper() in _ASSOCIATED_STATES.values():
        return text.upper()
    return us_state_code(text) or _ASSOCIATED_STATES.get(plain(text))


def is_shifted(state: str | None) -> bool:
    """An unknown code is only a slip. Anything longer that names no state belongs in another column."""
    return state is not None and len(state) > 2 and state_of(state) is None


def soc_code_of(text: str | None, title: str | None) -> str | None:
    """The code with any O*NET suffix. One that a spreadsheet made a date of is restored if only one code fits."""
    if text is None:
        return None
    if code := _SOC_CODE.match(text):
        return f"{code[1]}-{code[2]}"
    if whole := _WHOLE_DATE.fullmatch(text):
        return f"11-{whole[1] or whole[2]}"
    if number := _DAY_NUMBER.fullmatch(text):
        day = _DAY_ZERO + timedelta(min(int(number[1]), (date.max - _DAY_ZERO).days))
        return f"11-{day.year}" if (day.month, day.day) == (11, 1) else None
    if cut := _CUT_DATE.fullmatch(text):
        ending = (cut[1] or cut[2]).zfill(2)
        fitting = [code for code in _managers_codes().get(plain(title or ""), ()) if code.endswith(ending)]
        return fitting[0] if len(fitting) == 1 else None
    return None


@cache
def _managers_codes() -> dict[str, list[str]]:
    """By title, the codes of managers in the 2018 SOC and those that they succeed."""
    from job_assets.parsers.occupation.codes import built_in_occupations, successors

    return {
        plain(title): [code, *(old for old, new in successors().items() if new == code)]
        for code, title in built_in_occupations().rows()
        if code.startswith("11-")
    }
