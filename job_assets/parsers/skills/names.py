"""Recognises products and certifications that the vocabulary lacks, by their shape and their place in a list."""

from functools import cache
from pathlib import Path

import polars as pl

from job_assets.parsers.skills.context import WINDOWS, earlier, has, later, with_windows
from job_assets.parsers.skills.search import FIRST_BYTE, across_rows

COMMON_WORDS = Path(__file__).with_name("common_words.txt")

# No ordinary word is spelt so: "YourKit", "DHIS2", "Alpine.js".
_COINED = (
    r"(?:[A-Z][a-z]{1,7}|[a-z]{1,2}|open)[A-Z][A-Za-z0-9]{1,9}|[A-Z][A-Za-z]{1,6}[1-9][0-9]{0,2}[A-Za-z]?"
    r"|[A-Za-z]{2,12}\.js"
)
_NO_PRODUCT = "^(?:Ma?c[A-Z][a-z]+$|(?:or|to|in|of|Yes|No|Form)[A-Z]|[A-Z]+[0-9]$)"
_ACRONYM = "[A-Z]{3,6}"
_NAME = rf"(?:{_COINED}|{_ACRONYM}[a-z]{{0,8}}|[A-Z][a-z]{{3,14}})"
_AND = "and|or|och|eller|und|oder|et|ou|en|of|y|o"
_LEAD = rf"^- |[,:] |[/(&+] ?| (?:{_AND}|with|in|using|like|as|including|an?|active|valid|current|e\.g\.|mit|av) "
_ITEM = rf"(?:{_LEAD}){_NAME}(?-u:\b)"
_ITEM_END = rf"^(?: ?[,;/()\n+]| (?:{_AND}|etc|is|&|[0-9]|highly|preferred|required|experience|software|certif|licen))"
_LIST_GAP_BYTES = 6
# Each name is looked up in its sentence, which in an endless one would take quadratic time.
_LONGEST_SENTENCE_BYTES = 2_000
_TOOL_LIST = (
    r"\b(?:software|tool(?:s|ing)?|platforms?|systems?|frameworks?|librar(?:y|ies)|technologies|programs|applications"
    r"|stack|databases?|languages)(?:,? (?:such as|like|including|e\.g\.)|:| \()"
)
_USE_BEFORE = r"\b(?:(?:experience|proficien[a-z]+|familiar[a-z]*|skilled|knowledge) (?:with|in|of)|using) $"
_CREDENTIAL = r"\b(?:certifi(?:cat|ed)|licen[sc]|credential|designation|zertifi)"
_ORDINARY_ENDING = r"[a-z](?:ing|ment|tion|ence|ity|ent|ous|ive|al|ed|ung|heit|keit|ik|en|ologi?[ye]|[mkltner]s)s?$"
_KINDS = ("is_topic", "is_broad", "is_ambiguous")
_COLUMNS = ("row", "source", "place", "tag", "key", "text", "start", "end", "category", *_KINDS, *WINDOWS)


def with_unlisted_names(found: pl.DataFrame, terms: pl.DataFrame, sentences: pl.DataFrame) -> pl.DataFrame:
    """The skills found, and in order among them the unknown names. Each is its own tag, in lower case.

    `terms` are all that the search gave, also those that are no skill where they stand.
    """
    tools = found.filter("is_technical", ~pl.col("is_topic"))
    names = _candidates(sentences, tools)
    names = names.filter(_gaps(names, terms).ge(0).fill_null(True))
    names = with_windows(names).filter(has("after", _ITEM_END))
    text, is_qualification = pl.col("text"), pl.col("place") == "qualification"
    is_coined, is_acronym = (text.str.contains(f"^(?:{shape})$") for shape in (_COINED, _ACRONYM))
    is_credential = is_qualification & is_acronym & (earlier(_CREDENTIAL) | later(_CREDENTIAL))
    is_used = is_coined & (is_qualification | has("before", _USE_BEFORE))
    names = names.filter(is_coined | ~text.str.contains(_ORDINARY_ENDING)).with_columns(
        is_cued=is_credential | is_used | (earlier(_TOOL_LIST) & ~is_acronym)
    )
    anchors = pl.concat(some.select("row", "start", "end") for some in (tools, names.filter("is_cued")))
    is_listed = (_gaps(names, anchors.sort("row", "start")) <= _LIST_GAP_BYTES).fill_null(False)
    unlisted = names.filter(is_listed).with_columns(
        tag="key", category=pl.lit(None, pl.String), **dict.fromkeys(_KINDS, False)
    )
    found = found.with_columns(is_ambiguous=pl.col("rule") != "aliases")
    return pl.concat([found.select(_COLUMNS), unlisted.select(_COLUMNS)]).sort("row", "start")


def _candidates(sentences: pl.DataFrame, tools: pl.DataFrame) -> pl.DataFrame:
    """Rare capitalised words that start an item, in qualifications and in sentences that name a tool."""
    sentence, item, text = pl.col("sentence"), pl.col("item"), pl.col("text")
    end = sentence.str.splitn(item, 2).struct[0].str.len_bytes().cast(pl.Int64) + item.str.len_bytes() + FIRST_BYTE
    return (
        sentences.select("sentence", "place")
        .with_row_index("row")
        .filter((pl.col("place") == "qualification") | pl.col("row").is_in(tools["row"].unique().implode()))
        .filter(pl.col("place") != "title", sentence.str.len_bytes() <= _LONGEST_SENTENCE_BYTES)
        .with_columns(item=sentence.str.extract_all(_ITEM))
        .explode("item")
        .with_columns(text=item.str.extract("([A-Za-z0-9.]+)$"))
        .with_columns(key=text.str.to_lowercase())
        .filter(~pl.col("key").is_in(_common_words().implode()), ~text.str.contains(_NO_PRODUCT))
        .with_columns(end=end, source=pl.format("\n{}\n", sentence).cast(pl.Binary))
        .with_columns(start=pl.col("end") - text.str.len_bytes())
        .unique(["row", "start"])
        .sort("row", "start")
    )


def _gaps(names: pl.DataFrame, others: pl.DataFrame) -> pl.Series:
    """The bytes between each name and the nearest of the others, or less than none where they overlap."""
    own, other = (frame.select(first=across_rows("start"), last=across_rows("end")) for frame in (names, others))
    following = other["first"].search_sorted(own["first"]).cast(pl.Int64)
    firsts, lasts = other["first"].extend_constant(None, 1), other["last"].extend_constant(None, 1)
    return pl.select(
        pl.min_horizontal(firsts.gather(following) - own["last"], own["first"] - lasts.gather(following - 1))
    ).to_series()


@cache
def _common_words() -> pl.Series:
    return pl.Series(COMMON_WORDS.read_text("utf-8").split())
