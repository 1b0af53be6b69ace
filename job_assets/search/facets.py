"""Counts the results that each value of each filter would give."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

import tantivy

from job_assets.search.filters import OFFERS
from job_assets.search.names import Names
from job_assets.search.query import Query
from job_assets.search.results import FacetValue
from job_assets.search.schema import seconds_at

SHOWN_VALUES = 20
_TERMS = ("skill", "country", "city", "workplace", "seniority", "employment_type", "provider")
_PAY_STEPS = (25_000, 50_000, 75_000, 100_000, 150_000, 200_000)
_DAY_STEPS = {1: "Since yesterday", 7: "Past week", 30: "Past month", 365: "Past year"}
_LABELS = {
    "min_pay": {str(step): f"${step:,} or more" for step in _PAY_STEPS},
    "days": {str(days): label for days, label in _DAY_STEPS.items()},
    "workplace": {"remote": "Remote", "hybrid": "Hybrid", "onsite": "On site"},
    "relocation": {"true": "Helps with relocation"},
    "says_sponsors": {"true": "Says it sponsors"},
    "has_sponsored": {"true": "Employer has sponsored"},
}
_EVERY_TERM = 65_000


def count_facets(
    searcher: tantivy.Searcher, query: Query, without: Callable[[str], tantivy.Query], names: Names, today: date
) -> dict[str, tuple[FacetValue, ...]]:
    """`without` gives the search less one filter: a chosen country must not hide the counts of the others."""
    steps = {
        "min_pay": ("pay", {str(step): step for step in _PAY_STEPS}),
        "days": ("published", {str(days): seconds_at(today - timedelta(days)) for days in reversed(_DAY_STEPS)}),
    }
    requests: dict[str, Any] = {
        name: {"terms": {"field": name, "size": 200, "segment_size": _EVERY_TERM}} for name in (*_TERMS, "offers")
    }
    for name, (field, lows) in steps.items():
        edges = [*lows.values()]
        ranges = [{"from": a, "to": b} for a, b in zip(edges, edges[1:], strict=False)] + [{"from": edges[-1]}]
        requests[name] = {"range": {"field": field, "ranges": ranges}}
    apart = [name for name in requests if name != "skill" and getattr(query, name, None)]
    found = searcher.aggregate(without(""), {name: r for name, r in requests.items() if name not in apart})
    for name in apart:
        found |= searcher.aggregate(without(name), {name: requests[name]})
    counts = {name: {b["key"]: b["doc_count"] for b in found[name]["buckets"]} for name in (*_TERMS, "offers")}
    offers = counts.pop("offers")
    for name, (_, lows) in steps.items():
        buckets = found[name]["buckets"]
        counts[name] = {v: sum(b["doc_count"] for b in buckets if b.get("from", 0) >= low) for v, low in lows.items()}
    counts |= {name: {"true": offers.get(name, 0)} for name in OFFERS}
    chosen = query.parameters()
    return {name: _values(name, each, [v for n, v in chosen if n == name], names) for name, each in counts.items()}


def _values(name: str, counts: dict[str, int], chosen: list[str], names: Names) -> tuple[FacetValue, ...]:
    listed = [value for value, count in counts.items() if count][:SHOWN_VALUES]
    return tuple(
        FacetValue(value, _label(name, value, names), counts.get(value, 0), value in chosen)
        for value in dict.fromkeys([*listed, *chosen])
    )


def _label(name: str, value: str, names: Names) -> str:
    if name in ("seniority", "employment_type"):
        return value.replace("_", " ").capitalize()
    return _LABELS.get(name, {}).get(value) or names.label(name, value)
