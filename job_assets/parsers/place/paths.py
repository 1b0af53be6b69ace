"""Hiring systems' places, which run from the country down: `IND - Pune - Tower 4`, `USA.VA.Reston`.

Whatever follows the town is a site or a building, even if some village bears its name.
"""

import re

from job_assets.parsers.place.atlas import Atlas, Reading
from job_assets.parsers.place.names import name_key

_STEP = re.compile(r"\s*(?:[-–—_>:~]|(?<=[A-Z]{2})\.|(?<=[A-Z]{2})/(?=[A-Z]{2}/))+\s*")
_MOST_STEPS, _LONGEST_NAME_WORDS = 12, 5
# A town that only opens a step, as in "Bangalore Ecospace", is believed from this size.
_SIZEABLE_POPULATION = 50_000


def without_super_region(text: str, atlas: Atlas) -> str:
    """`EMEA - Germany` is Germany, and not all of EMEA as well."""
    first, *rest = _STEP.split(text.strip(), maxsplit=1)
    members = atlas.groups.get(name_key(first))
    return (
        rest[0]
        if members and rest and _country(re.split("[,;]", _STEP.split(rest[0])[0])[0], atlas) in members
        else text
    )


def town_of_path(text: str, atlas: Atlas) -> Reading | None:
    """The town of a text that opens with its country; None for any other text."""
    first, *steps = _STEP.split(text.strip())[:_MOST_STEPS]
    country = _country(first, atlas) if steps else None
    if country is None or re.search(r"[,/|&]| (?:or|and) ", " ".join(steps[:2])):
        return None
    areas = atlas.areas(name_key(steps[0]))
    regions = [area.region_code for area in areas if area.country_code == country and area.region_code]
    if regions and (town := _first_town(steps[1:], country, regions[0], atlas)):
        return town
    # "CA - Richmond" may be in California, "US - Washington" is a state, and "UK - Germany" is a list.
    is_state_too = any(area.country_code == "US" and area.region_code for area in atlas.areas(name_key(first)))
    is_list = atlas.countries.get(name_key(steps[0]), country) != country
    if is_state_too or is_list or (regions and country in ("US", "CA", "AU")):
        return None
    return _first_town(steps, country, None, atlas)


def _country(step: str, atlas: Atlas) -> str | None:
    if len(step) <= 3 and not step.isupper():
        return None
    return next((area.country_code for area in atlas.areas(name_key(step)) if area.is_country), None)


def _first_town(steps: list[str], country: str, region: str | None, atlas: Atlas) -> Reading | None:
    """A name may span steps, as Winston-Salem does. A code before it is passed over, and nothing else is."""
    for start, step in enumerate(steps):
        words = " ".join(steps[start:]).split()
        step_size = len(step.split())
        for size in range(min(len(words), _LONGEST_NAME_WORDS), 0, -1):
            key = name_key(" ".join(words[:size]))
            if len(key) < 3 or key in atlas.nothing or key in atlas.fillers:
                continue
            towns = [
                each
                for each in atlas.towns(key)
                if each.town
                and each.country_code == country
                and region in (None, each.region_code)
                and (size >= step_size or region or each.town.population >= _SIZEABLE_POPULATION)
                and (size <= step_size or each.town.is_main_name)
            ]
            if towns:
                return max(towns, key=lambda each: each.likelihood)
        if len(step) > 3 and not re.search(r"\d", step):
            break
    return None
