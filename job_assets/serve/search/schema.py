"""The index's fields."""

from datetime import date
from functools import cache
from pathlib import Path

import tantivy

from job_assets.serve.search.words import analyzer

_ANALYZER = "words"

# Filters with thousands of values, which are counted one value at a time.
LONG_FACETS = ("skill", "city", "sponsored_city")
# Filters with few values. `<name>_set` joins a posting's values into one, since such a column counts ten times as fast.
SHORT_FACETS = (
    *("country", "sponsored_country", "workplace", "seniority", "employment_type"),
    *("provider", "offers", "occupation"),
)
_UNCOUNTED = ("id", "opening_id", "company", "region", "source", "degree", "language", "currency")
WORLDWIDE = "*"  # among the countries of a remote job that is open to all
# Zero stands for unknown. `published` is in seconds, `open_until` and `first_seen` are days' ordinals, `pay` is yearly
# US dollars, and `own_pay` is yearly pay in the job's own currency. `open_until` may be a stand-in: see `renewals`.
_NUMBERS = ("published", "open_until", "first_seen", "pay", "own_pay", "years", "recency")


def seconds_at(day: date) -> int:
    """Counted from the year 1, so that every date is above zero."""
    return day.toordinal() * 86_400


@cache
def schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("title", tokenizer_name=_ANALYZER)
    # The description, then the title, employer, places and skills: one list to look a word up in, rather than five.
    builder.add_text_field("text", stored=True, tokenizer_name=_ANALYZER)
    builder.add_bytes_field("posting", stored=True)
    counted = (*LONG_FACETS, *(f"{name}_set" for name in SHORT_FACETS))
    for name in (*_UNCOUNTED, *SHORT_FACETS, *counted):
        builder.add_text_field(name, fast=name in counted, tokenizer_name="raw", index_option="basic")
    for name in _NUMBERS:
        builder.add_unsigned_field(name, stored=name == "open_until", fast=True)
    return builder.build()


def open_index(folder: Path, create: bool = False) -> tantivy.Index:
    index = tantivy.Index(schema(), str(folder)) if create else tantivy.Index.open(str(folder))
    index.config_reader("manual")
    index.register_tokenizer(_ANALYZER, analyzer())
    return index
