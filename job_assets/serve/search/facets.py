"""Counts the results that each value of each filter would give."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise
from typing import Any

import msgspec
import tantivy

from job_assets.serve.search.filters import OFFERS, Selection
from job_assets.serve.search.names import Names, occupations_named
from job_assets.serve.search.results import FacetValue
from job_assets.serve.search.schema import WORLDWIDE, seconds_at

SHOWN_VALUES = 20
_LONG = ("skill", "city")
_SHORT = ("country", "workplace", "seniority", "employment_type", "provider", "offers", "occupation")
_WHOLE = ("country", "provider")  # lists that are never cut
_PAY_STEPS = (25_000, 50_000, 75_000, 100_000, 150_000, 200_000)
_DAY_STEPS = {1: "Since yesterday", 7: "Past week", 30: "Past month", 365: "Past year"}
_LABELS = {
    "days": {str(days): label for days, label in _DAY_STEPS.items()},
    "workplace": {"remote": "Remote", "hybrid": "Hybrid", "onsite": "On site"},
    "relocation": {"true": "Helps with relocation"},
    "says_sponsors": {"true": "Says it sponsors"},
    "has_sponsored": {"true": "Employer has sponsored"},
    "hide_no_sponsorship": {"true": "Hide jobs that refuse sponsorship"},
}
_EVERY_TERM = 65_000
# Each segment of the index reports this many of its commonest skills and cities. Naming them all would be slow.
_LONG_DEPTH = 500

Facets = dict[str, tuple[FacetValue, ...]]
# tantivy searches outside the interpreter's lock, so the passes of one search run side by side.
THREADS = ThreadPoolExecutor(thread_name_prefix="search")


def count_all(
    searcher: tantivy.Searcher, names: Names, selection: Selection, with_facets: bool
) -> tuple[int, int, Facets]:
    """The open results, the historical ones, and the facets."""
    totals = THREADS.submit(_count_by_status, searcher, selection)
    facets = _count_facets(searcher, selection, names) if with_facets else {}
    return *totals.result(), facets


def _count_facets(searcher: tantivy.Searcher, selection: Selection, names: Names) -> Facets:
    query = selection.query
    days = sorted({*_DAY_STEPS, query.days} - {0})
    steps = {"days": ("published", {str(each): seconds_at(selection.today - timedelta(each)) for each in days})}
    if query.currency == "USD":
        steps["min_pay"] = ("pay", {str(step): step for step in sorted({*_PAY_STEPS, query.min_pay} - {0})})
    buckets = _buckets(
        searcher,
        selection,
        {
            **{name: _terms(selection.indexed_as(name), SHOWN_VALUES, _LONG_DEPTH) for name in _LONG},
            **{name: _terms(f"{selection.indexed_as(name)}_set", _EVERY_TERM, _EVERY_TERM) for name in _SHORT},
            **{name: _ranges(field, sorted(lows.values())) for name, (field, lows) in steps.items()},
        },
    )
    counts = {name: {bucket["key"]: bucket["doc_count"] for bucket in buckets[name]} for name in _LONG}
    counts |= {name: _split(buckets[name]) for name in _SHORT}
    counts["country"] = _split(buckets["country"], WORLDWIDE if "remote" in query.workplace else None)
    if (worldwide := counts["country"].pop(WORLDWIDE, 0)) and "remote" in query.workplace:
        counts["country"] |= {code: worldwide for code in query.country if code not in counts["country"]}
    counts["occupation"] = _occupations(counts["occupation"], query.occupation)
    for name, (_, lows) in steps.items():
        counts[name] = {value: _at_least(buckets[name], low) for value, low in lows.items()}
    if query.country and "remote" not in query.workplace:  # choosing it adds the jobs that are open worldwide
        counts["workplace"]["remote"] = _count_with(searcher, selection, workplace=("remote",))
    offers = counts.pop("offers")
    if offers.get("has_sponsored") and (query.country or query.city) and not query.has_sponsored:
        offers["has_sponsored"] = _count_with(searcher, selection, has_sponsored=True)
    counts |= {name: {"true": offers.get(name, 0)} for name in OFFERS}
    if (refusing := offers.get("no_sponsorship", 0)) or query.hide_no_sponsorship:
        counts["hide_no_sponsorship"] = {"true": sum(each["doc_count"] for each in buckets["offers"]) - refusing}
    chosen = query.parameters()
    return {name: _values(name, each, [v for n, v in chosen if n == name], names) for name, each in counts.items()}


def _count_with(searcher: tantivy.Searcher, selection: Selection, **changes: Any) -> int:
    changed = replace(selection, query=msgspec.structs.replace(selection.query, **changes))
    return count_of(searcher, changed.without())


def count_of(searcher: tantivy.Searcher, found: tantivy.Query) -> int:
    # In any order but by score, so that nothing is scored. tantivy's stubs lack `count`.
    return int(searcher.search(found, 1, order_by_field="years").count)  # type: ignore[attr-defined]


def _count_by_status(searcher: tantivy.Searcher, selection: Selection) -> tuple[int, int]:
    """How many are open, and how many historical."""
    today, lapsed = selection.today.toordinal(), selection.lapsed
    days = _ranges("open_until", sorted({today, *lapsed, *(number + 1 for number in lapsed)}))
    buckets = searcher.aggregate(selection.without("status"), {"days": days})["days"]["buckets"]
    still_open = _at_least([bucket for bucket in buckets if bucket.get("from") not in lapsed], today)
    return still_open, _at_least(buckets, 0) - still_open


def _buckets(searcher: tantivy.Searcher, selection: Selection, requests: dict[str, Any]) -> dict[str, Any]:
    # A chosen country must not hide the others, so it is counted without its own filter. Skills narrow.
    apart = [name for name in requests if name != "skill" and getattr(selection.query, name, None)]
    # Finding the results costs more than counting them, so all the others share one pass.
    passes = [(None, [*requests.keys() - apart]), *((name, [name]) for name in apart)]
    running = [
        THREADS.submit(searcher.aggregate, selection.without(left_out), {name: requests[name] for name in counted})
        for left_out, counted in passes
    ]
    return {name: found["buckets"] for each in running for name, found in each.result().items()}


def _terms(field: str, size: int, depth: int) -> dict[str, Any]:
    return {"terms": {"field": field, "size": size, "segment_size": depth}}


def _ranges(field: str, edges: Sequence[int]) -> dict[str, Any]:
    spans = [*({"from": low, "to": high} for low, high in pairwise(edges)), {"from": edges[-1]}]
    return {"range": {"field": field, "ranges": spans}}


def _at_least(buckets: Sequence[dict[str, Any]], low: int) -> int:
    return sum(bucket["doc_count"] for bucket in buckets if bucket.get("from", 0) >= low)


def _occupations(counts: dict[str, int], chosen: Sequence[str]) -> dict[str, int]:
    """Without the major groups, unless they are chosen."""
    named = {typed: sum(counts.get(code, 0) for code in occupations_named(typed)) for typed in chosen}
    return {code: count for code, count in counts.items() if "-" in code} | named


def _split(buckets: Sequence[dict[str, Any]], wildcard: str | None = None) -> dict[str, int]:
    """A posting with the wildcard counts for every value."""
    counts: Counter[str] = Counter()
    sets = [set(filter(None, bucket["key"].split(","))) for bucket in buckets]
    every = set().union(*sets)
    for bucket, values in zip(buckets, sets, strict=True):
        for value in every if wildcard in values else values:
            counts[value] += bucket["doc_count"]
    return dict(sorted(counts.items(), key=lambda each: (-each[1], each[0])))


def _values(name: str, counts: dict[str, int], chosen: list[str], names: Names) -> tuple[FacetValue, ...]:
    listed = [value for value, count in counts.items() if count][: None if name in _WHOLE else SHOWN_VALUES]
    return tuple(
        FacetValue(value, filter_label(name, value, names), counts.get(value, 0), value in chosen)
        for value in dict.fromkeys([*listed, *chosen])
    )


def filter_label(name: str, value: str, names: Names) -> str:
    if name in ("seniority", "employment_type"):
        return value.replace("_", " ").capitalize()
    if name == "min_pay":
        return f"${int(value):,} or more"
    if name == "days" and value not in _LABELS[name]:
        return f"Past {value} days"
    return _LABELS.get(name, {}).get(value) or names.label(name, value)
