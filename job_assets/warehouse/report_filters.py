"""Reads the values of the shared filters. Each filter becomes one regular expression, which every engine can match."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from job_assets.core.model.openings import OPENINGS
from job_assets.core.model.postings import JOB_VACANCIES
from job_assets.core.model.sponsorship import REGISTER_TOTALS
from job_assets.core.model.visas import VISA_FILINGS
from job_assets.warehouse.report_values import READERS

# The comma in "Portland, ME" has a space after it, and separates nothing.
_BETWEEN_NAMES = r";|,(?!\s)"
_SOC_CODE = re.compile(r"(\d\d)(?:-0000)?|(\d\d-\d{4})(?:\.\d\d)?")


def _split(typed: Sequence[str], separator: str = "[,;]") -> list[str]:
    if values := [value for each in typed for part in re.split(separator, each) if (value := part.strip())]:
        return values
    raise ValueError


def _either(values: Iterable[str]) -> str:
    return f"({'|'.join(map(re.escape, sorted(set(values))))})"


def exactly(values: Iterable[str]) -> str:
    return f"^{_either(values)}$"


def _among(values: Iterable[str]) -> str:
    """Matches one of them, alone or in a list with commas."""
    return f"(^|,){_either(values)}(,|$)"


def _countries(typed: Sequence[str]) -> str:
    return _among(map(READERS["country"], _split(typed)))


def _skills(typed: Sequence[str]) -> str:
    """All are required. An opening's tags are sorted, and get a comma at each end: that halves the time to match."""
    tags = sorted(set(map(READERS["skill"], _split(typed))))
    return f",{',(.*,)?'.join(map(re.escape, tags))},"


def _choices(column: str) -> Callable[[Sequence[str]], str]:
    known = {choice: choice for choice in JOB_VACANCIES.column(column).choices}
    return lambda typed: _among(known[re.sub(r"\W", "", value.lower())] for value in _split(typed))


def _sources(typed: Sequence[str]) -> str:
    from job_assets.ingest.registry import sources

    return _among(sources()[value.lower().replace("-", "_")].name for value in _split(typed))


@lru_cache(maxsize=256)
def region_names(typed: str) -> list[str]:
    """Under any name or code. A code that several countries have, such as WA, is the US state."""
    from job_assets.parsers.vocabulary import BUILT_IN

    regions, key = BUILT_IN.rows("regions").fill_null(""), typed.lower()
    known = regions.select("country_code", "name", aliases=regions["code"] + "|" + regions["aliases"]).rows()
    named = [name for _, name, _ in known if name.lower() == key]
    aliased = [(country, name) for country, name, aliases in known if key in aliases.lower().split("|")]
    return named[:1] or [name for country, name in aliased if country == "US"] or [n for _, n in aliased] or [typed]


def _regions(typed: Sequence[str]) -> str:
    return exactly(name for each in _split(typed) for name in region_names(each))


def _states(typed: Sequence[str]) -> str:
    from job_assets.parsers.place.countries import us_state_code

    # "Washington, DC" is one.
    names = (name for each in _split(typed, ";") for name in ([each] if us_state_code(each) else _split([each])))
    return _among(map(READERS["state"], names))


def _titles(typed: Sequence[str]) -> str:
    """Double quotes keep a comma in a title."""
    parts = (part.strip().strip('"') for each in typed for part in re.findall(r'\s*"[^"]+"|[^,;]+', each))
    return _either(_split(list(parts), ";"))


def _skills_or_roles(typed: Sequence[str]) -> str:
    """A survey's roles have commas in their names."""
    names = _split(typed, _BETWEEN_NAMES)
    return exactly([*map(str.lower, names), *map(READERS["skill"], names)])


def employer_names(typed: Sequence[str]) -> tuple[str, ...]:
    """Only the warehouse can tell which companies they mean, and whether a comma parts two."""
    return tuple(_split(typed, ";"))


@lru_cache(maxsize=256)
def occupation_codes(typed: str) -> list[str]:
    """Or their starts. Failing a code or a part of an official name, it is read as a job's title."""
    from job_assets.parsers.occupation.codes import built_in_occupations, successors
    from job_assets.parsers.occupation.occupation import explain

    if code := _SOC_CODE.fullmatch(typed):
        return [code[1] or successors().get(code[2], code[2])]
    if named := [code for code, title in built_in_occupations().rows() if typed.lower() in title.lower()]:
        return named
    if "," in typed:
        return [code for part in _split([typed]) for code in occupation_codes(part)]
    if guessed := explain(typed)["code"]:
        return [str(guessed)]
    raise ValueError


def _occupations(typed: Sequence[str]) -> str:
    return f"^{_either(code for name in _split(typed, _BETWEEN_NAMES) for code in occupation_codes(name))}"


def _filed_occupations(typed: Sequence[str]) -> str:
    """Filings keep the codes of their day, so a code is taken as typed, and may be only the start of one."""
    names = _split(typed, _BETWEEN_NAMES + r"|(?<=\d),")
    found = ([name] if re.fullmatch(r"\d[\d.-]*", name) else occupation_codes(name) for name in names)
    return f"^{_either(code for codes in found for code in codes)}"


def _towns(typed: Sequence[str]) -> list[tuple[str, str | None]]:
    """Each one's name, with its region and country if they were typed, and its country. An unknown name is kept."""
    from job_assets.parsers.place.location import explain

    towns: list[tuple[str, str | None]] = []
    # In "Portland,ME" the comma comes before a code.
    for name in _split(typed, rf"{_BETWEEN_NAMES}(?![A-Za-z]{{2}}(?:[,;]|$))"):
        places = [place for place in explain(name)["places"] if place["city"]]
        for place in places:
            is_bare = "," not in name and len(name.split()) <= len(place["city"].split())
            full_name = f"{place['city']}/{place['region'] or ''}/{place['country_code']}"
            towns.append((place["city"] if is_bare or len(places) > 1 else full_name, place["country_code"]))
        towns += [] if places else [(name, None)]
    return towns


def countries_of_cities(typed: Sequence[str]) -> list[str]:
    return [country for _, country in _towns(typed) if country]


# By type, the table in which an employer's name is looked up.
EMPLOYERS_OF = {"any_employer": OPENINGS, "any_filer": VISA_FILINGS, "any_registered": REGISTER_TOTALS}
# By type. Each takes all that was typed, and raises KeyError or ValueError.
PATTERNS: dict[str, Callable[[Sequence[str]], str]] = {
    "any_country": _countries,
    "any_region": _regions,
    "any_city": lambda typed: exactly(name for name, _ in _towns(typed)),
    "any_occupation": _occupations,
    "any_filed_occupation": _filed_occupations,
    "any_state": _states,
    "any_words": _titles,
    "any_skill_or_role": _skills_or_roles,
    "all_skills": _skills,
    "any_seniority": _choices("seniority"),
    "any_workplace": _choices("workplace"),
    "any_source": _sources,
}
