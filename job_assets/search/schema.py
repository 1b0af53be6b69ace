"""The index's fields, and how text becomes words."""

from datetime import date
from functools import cache
from pathlib import Path

import tantivy
from tantivy import Filter, Tokenizer

_IDEOGRAPH = r"\p{Han}\p{Hiragana}\p{Katakana}"
_WORD = "|".join(
    [
        r"[a-z]{4,}\.net(?-u:\b)",  # a domain, where asp.net and vb.net are not
        r"\.[Nn][Ee][Tt](?-u:\b)",
        r"[CcFfJj]#|[CcGg]\+\+",
        rf"[\p{{L}}\p{{N}}\p{{M}}--[{_IDEOGRAPH}]]+",
        rf"[{_IDEOGRAPH}]",  # these scripts put no space between words
    ]
)
_LONGEST_WORD_BYTES = 64
_ANALYZER = "words"

KEYWORDS = ("skill", "country", "city", "workplace", "seniority", "employment_type", "provider", "company", "offers")
# Zero stands for unknown. `published` is in seconds, `open_until` is a day's ordinal and `pay` is yearly US dollars.
NUMBERS = ("published", "open_until", "pay")


def seconds_at(day: date) -> int:
    """Counted from the year 1, so that every date is above zero."""
    return day.toordinal() * 86_400


@cache
def schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("id", tokenizer_name="raw", index_option="basic")
    builder.add_text_field("title", tokenizer_name=_ANALYZER)
    # The description, then the title, employer, places and skills: one list to look a word up in, rather than five.
    builder.add_text_field("text", stored=True, tokenizer_name=_ANALYZER)
    builder.add_bytes_field("posting", stored=True)
    for name in KEYWORDS:
        builder.add_text_field(name, fast=True, tokenizer_name="raw", index_option="basic")
    for name in NUMBERS:
        builder.add_unsigned_field(name, fast=True)
    return builder.build()


@cache
def _analyzer() -> tantivy.TextAnalyzer:
    builder = tantivy.TextAnalyzerBuilder(Tokenizer.regex(_WORD)).filter(Filter.remove_long(_LONGEST_WORD_BYTES))
    return builder.filter(Filter.lowercase()).filter(Filter.ascii_fold()).build()


def words(text: str) -> tuple[str, ...]:
    """In lower case and without accents, as the index holds them."""
    return tuple(_analyzer().analyze(text))


def open_index(folder: Path, create: bool = False) -> tantivy.Index:
    index = tantivy.Index(schema(), str(folder)) if create else tantivy.Index.open(str(folder))
    index.config_reader("manual")
    index.register_tokenizer(_ANALYZER, _analyzer())
    return index
