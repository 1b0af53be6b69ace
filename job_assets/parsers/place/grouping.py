"""Decides which neighbouring terms describe one place, and which place: "Pune, IN" against "Gary, IN".

Each place costs the same, less its likelihood, and a region or country that agrees with it is free.
The cheapest way to account for all the terms wins.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from job_assets.parsers.distance import kilometres
from job_assets.parsers.place.atlas import Reading
from job_assets.parsers.place.gazetteer import Town, is_district
from job_assets.parsers.place.terms import Gap, Term

_PLACE_COST = 10.0
_SKIP_COST = 7.2
_SKIP_INSIDE_COST = 3.0
_UNLISTED_TOWN = 2.9
_CONTEXT_BONUS = 1.1
_CONFIRMED_BONUS = 1.5
_SLASH_COST = 1.5
_REVERSED_COST = 0.6
_SECOND_CHOICE_COST = 1.1
_LARGE_TOWN_AS_AREA_COST = 2.5
_LONGEST_GROUP = 5
_BARE_CODE_LIKELIHOOD = 5.0
_SIZEABLE_TOWN, _LARGE_CITY = 5.0, 6.0
_COUNTY_RADIUS_KM, _PROVINCE_RADIUS_KM = 60, 150


class Group(NamedTuple):
    cost: float
    reading: Reading | None
    start: int
    end: int


def _is_suburb(town: Town, city: Town) -> bool:
    return town.population * 3 < city.population and kilometres(town, city) < _COUNTY_RADIUS_KM


def _lies_in_minor_region(town: Town, term: Term, is_address: bool) -> bool:
    """Sabadell lies in the province of Barcelona, whereas "Lyon, Paris" is two places."""
    namesakes = [each.town for each in term.towns if each.town and each.town.country_code == town.country_code]
    seat = max(namesakes, key=lambda each: each.population, default=None)
    if seat is None or seat.population < 100_000 or seat.name == town.name:
        return True
    if is_address:
        return kilometres(town, seat) < _PROVINCE_RADIUS_KM
    return _is_suburb(town, seat)


def _agreement_cost(place: Reading, term: Term, is_address: bool) -> float:
    """What it costs to take the term as the region or country of the place; infinite if it is not."""
    if place.country_code in term.group and place.town:
        return 0
    cost = math.inf
    for area in term.areas:
        if area.country_code != place.country_code or place.is_country:
            continue
        if area.is_country:
            # CA is California before it is Canada.
            is_second = any(other.likelihood > area.likelihood for other in term.areas)
            cost = min(cost, _SECOND_CHOICE_COST * is_second)
        elif place.town and area.region_code in (None, place.region_code):
            is_minor = area.region_code is None or not area.likelihood
            if not is_minor or _lies_in_minor_region(place.town, term, is_address):
                is_large_town = len(term.text) > 3 and any(each.likelihood > 6.5 for each in term.towns)
                # "Barueri, São Paulo, Brazil" names the state.
                is_doubtful = is_large_town and (is_minor or not is_address)
                cost = min(cost, 0.2 * is_minor + _LARGE_TOWN_AS_AREA_COST * is_doubtful)
    return cost


def _unlisted_towns(term: Term, following: Sequence[Term]) -> Iterator[Reading]:
    name = term.text.title() if term.text.isupper() or term.text.islower() else term.text
    for other in following:
        likeliest = max((each.likelihood for each in other.areas + other.towns), default=0)
        for area in other.areas:
            # Only an area that is the term's own best reading makes the town's whereabouts certain.
            if (
                area.likelihood
                and (area.likelihood >= likeliest - 0.7 or len(other.text) <= 3)
                and (area.is_country or area.region_code)
            ):
                town = Town(name, area.country_code, area.region_code or "", 0, None, None, True)
                doubt = min((likeliest - area.likelihood) / 2, 1) + 0.5 * (
                    len(other.areas) > 1 and len(other.text) <= 3
                )
                yield Reading(_UNLISTED_TOWN - doubt, area.country_code, area.region_code, None, town)


def _alone(term: Term) -> list[Reading]:
    # A region that shares its name with its town is that town: Berlin, Madrid, São Paulo.
    towns_in = {each.country_code for each in term.towns if each.town and each.town.population >= 20_000}
    areas = [
        area
        for area in term.areas
        if area.likelihood and (area.is_country or area.likelihood >= 6 or area.country_code not in towns_in)
    ]
    return term.towns + areas


def _is_country_name(term: Term) -> bool:
    return len(term.areas) == 1 and term.areas[0].is_country and term.areas[0].likelihood > _BARE_CODE_LIKELIHOOD


def _can_be_confirmed(place: Reading, term: Term) -> bool:
    """A small town that is found where the text says beats a large one elsewhere: "Hamilton, Bermuda"."""
    if place.town is None or not place.town.population or term.is_partial:
        return False
    # Other names of American towns are mostly former names, which some other town in the state now bears.
    return place.town.is_main_name or place.country_code != "US"


def _is_detail(group: Group, other: Group, gaps: Sequence[Gap]) -> bool:
    """Whether a group only says more about the town next to it, and is no second place."""
    gap = gaps[max(group.start, other.start)]
    if not (group.reading and other.reading and (city := other.reading.town)) or gap > Gap.COMMA:
        return False
    town, is_abroad = group.reading.town, group.reading.country_code != city.country_code
    if town is None:
        # "Kansas City, MO-KS"; and many countries have an Eastern Province.
        is_minor_region = not group.reading.is_country and group.reading.region_code is None
        return is_minor_region or (gap == Gap.SPACE and not is_abroad)
    # In "Whitefield, Bangalore" the first is a part of the city, whichever village abroad shares its name.
    is_bare_first = group.start < other.start and group.end - group.start == 1 and gap == Gap.COMMA
    is_namesake = is_bare_first and is_abroad and town.population < 25_000 and city.population > 500_000
    return is_namesake or is_district(town, city)


def _is_skippable(term: Term, place: Reading, last: Term) -> bool:
    """Whether what stands between a town and its country may be a region that the atlas does not know."""
    town = place.town
    if term is last or town is None or town.latitude is None:
        return False
    is_code = len(term.text) <= 3 and term.text.isupper() and len(last.text) == 2  # "Dubai, DU, AE"
    if is_code or term.text == town.name or not (term.towns or term.areas or term.group):
        return True
    if not _is_country_name(last) or _is_country_name(term):
        return False
    # It is a second town if it is one in that country, unless the first is its suburb: "Oeiras, Lisbon, Portugal".
    return all(
        not each.town or _is_suburb(town, each.town)
        for each in term.towns
        if each.likelihood >= (_SIZEABLE_TOWN if each.country_code == town.country_code else _LARGE_CITY)
    )


def _best_group(terms: Sequence[Term], gaps: Sequence[Gap], context: frozenset[str]) -> tuple[float, Reading | None]:
    """The cheapest reading of these terms as one place, whose own name comes first or last."""
    best: tuple[float, Reading | None] = (math.inf, None)
    base = _PLACE_COST + _SLASH_COST * gaps.count(Gap.SLASH)
    if len(terms) == 1:
        best = (0 if terms[0].group else _SKIP_COST, None)
        if terms[0].needs_support:
            return best
    # "Town, Province, Country" is far more common than two towns and their country.
    is_address = len(terms) == 3 and any(area.is_country for area in terms[-1].areas)
    orders = [(terms, 0.0)] if len(terms) == 1 else [(terms, 0.0), (terms[::-1], _REVERSED_COST)]
    for (head, *others), order_cost in orders:
        if others and not (others[-1].areas or others[-1].group):
            continue
        if order_cost and any(other.is_name for other in others):
            # Nobody writes the county first: "Lyon, Paris" is not Paris in Lyon County.
            continue
        candidates = _alone(head)
        if others and _is_country_name(head) and _is_country_name(others[0]):
            # "Canada, Mexico" is a list, although Mexico has a Cañada; but Salvador is in Brazil.
            candidates = [each for each in candidates if each.likelihood >= _SIZEABLE_TOWN]
        elif head.is_name and others and not order_cost:
            candidates = [*candidates, *_unlisted_towns(head, others)]
        for place in candidates:
            cost = base + order_cost - place.likelihood - _CONTEXT_BONUS * (place.country_code in context)
            if others and not order_cost and Gap.SLASH not in gaps and _can_be_confirmed(place, head):
                cost -= _CONFIRMED_BONUS
            for other in others:
                if cost >= best[0]:
                    break
                agreement = _agreement_cost(place, other, is_address)
                cost += min(agreement, _SKIP_INSIDE_COST) if _is_skippable(other, place, others[-1]) else agreement
            if cost < best[0]:
                best = (cost, place)
    return best


def _cheapest(terms: Sequence[Term], gaps: Sequence[Gap], context: frozenset[str]) -> list[Group]:
    paths: list[tuple[float, list[Group]]] = [(0, [])]
    for end in range(1, len(terms) + 1):
        options = []
        for start in range(end - 1, max(end - _LONGEST_GROUP, 0) - 1, -1):
            cost, reading = _best_group(terms[start:end], gaps[start + 1 : end], context)
            options.append((paths[start][0] + cost, Group(cost, reading, start, end)))
            if gaps[start] == Gap.LIST:
                break
        total, group = min(options, key=lambda option: option[0])
        paths.append((total, [*paths[group.start][1], group]))
    return [group for group in paths[-1][1] if group.reading]


def group_places(terms: Sequence[Term], gaps: Sequence[Gap], country_hint: str | None) -> list[Reading]:
    """The places that the terms name, in order."""
    context = frozenset(filter(None, [country_hint]))
    groups = _cheapest(terms, gaps, context)
    if len(groups) == 2:
        groups = [group for group, other in (groups, groups[::-1]) if not _is_detail(group, other, gaps)]
    if len(groups) == 1 and groups[0].reading:
        return [groups[0].reading]
    # The other places of a list break ties too: "Cambridge or Boston, MA".
    places = []
    for group in groups:
        others = {other.reading.country_code for other in groups if other.reading and other is not group}
        _, reading = _best_group(terms[group.start : group.end], gaps[group.start + 1 : group.end], context | others)
        places += [reading] if reading else []
    return places
