"""Skills as canonical tags: from a posting's text, and from the tags that its source supplies."""

import re
from collections.abc import Sequence
from typing import Any

import polars as pl

from job_assets.parsers.skills.context import confirmed
from job_assets.parsers.skills.names import with_unlisted_names
from job_assets.parsers.skills.phrases import with_whole_phrases
from job_assets.parsers.skills.search import FIRST_BYTE, find_terms, text_between
from job_assets.parsers.skills.tags import folded
from job_assets.parsers.skills.terms import Lexicon, lexicon
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

# Employers repeat their boilerplate and repost their ads, so each distinct sentence of a batch is read once.
_SENTENCE_END = ". "
# Sentences are searched in parts of about this size, which bounds the memory that their copies and hits take.
_PART_BYTES = 12_000_000


def tag_column(frame: pl.DataFrame, vocabularies: Vocabularies = BUILT_IN) -> pl.Series:
    """For each row of title, description and tags: the folded tags and the skills that the text mentions."""
    terms = lexicon(vocabularies)
    titles = frame["title"].cast(pl.String).to_frame("sentence").with_row_index("row")
    distinct = pl.concat(
        texts.drop_nulls().group_by("sentence").agg("row").with_columns(in_title=in_title)
        for texts, in_title in ((titles, True), (_sentences(frame["description"]), False))
    )
    part_number = pl.col("sentence").str.len_bytes().cast(pl.Int64).cum_sum() // _PART_BYTES
    tags = [folded(frame["tags"].cast(pl.String), terms)]
    for part in distinct.with_columns(part=part_number).partition_by("part"):
        found = _skills_in(part, terms).select("row", "tag").unique()
        tags.append(found.with_columns(part["row"].gather(found["row"])).explode("row"))
    return _joined(pl.concat(tags), frame.height)


def fold_tags(tags: pl.Series, vocabularies: Vocabularies = BUILT_IN) -> pl.Series:
    """Each list, separated by commas, semicolons or bars, as sorted canonical tags joined by commas."""
    return _joined(folded(tags.cast(pl.String), lexicon(vocabularies)), tags.len()).alias(tags.name)


def categories(vocabularies: Vocabularies = BUILT_IN) -> pl.DataFrame:
    """tag, name (the spelling to display) and category of every skill."""
    return lexicon(vocabularies).skills.clone()


def aliases(vocabularies: Vocabularies = BUILT_IN) -> dict[str, str]:
    """Every spelling in lower case, the skills' own names included, with its tag."""
    terms = lexicon(vocabularies).terms.drop_nulls("tag")
    return dict(zip(terms["spelling"].str.to_lowercase(), terms["tag"], strict=True)) | dict(
        terms.select("key", "tag").iter_rows()
    )


def explain(line: str, vocabularies: Vocabularies = BUILT_IN) -> dict[str, Any]:
    """The skills that a line mentions and the words that do so, in order of appearance."""
    return {"skills": mentions([line], vocabularies).select("tag", "text").to_dicts()}


def mentions(lines: Sequence[str], vocabularies: Vocabularies = BUILT_IN) -> pl.DataFrame:
    """row, tag, text, start, end of each mention, reading the lines as descriptions. Offsets count characters."""
    length = pl.col("sentence").str.len_chars() + len(_SENTENCE_END)
    sentences = _sentences(pl.Series(lines, dtype=pl.String)).drop_nulls()
    sentences = sentences.with_columns(offset=length.cum_sum().over("row") - length, in_title=False)
    found = with_whole_phrases(_skills_in(sentences, lexicon(vocabularies)))
    start, text = pl.col("start"), pl.col("text")
    # Counting from the previous mention, not from the start of the sentence, keeps this linear.
    step = text_between(start.shift(fill_value=FIRST_BYTE).over("row"), start).str.len_chars()
    return (
        found.with_columns(text=text_between(start, pl.col("end")), step=step)
        .with_columns(start=pl.col("step").cum_sum().over("row") + sentences["offset"].gather(found["row"]))
        .select(sentences["row"].gather(found["row"]), "tag", text, start, end=start + text.str.len_chars())
    )


def _skills_in(sentences: pl.DataFrame, terms: Lexicon) -> pl.DataFrame:
    return with_unlisted_names(confirmed(find_terms(sentences, terms)), terms)


def _sentences(texts: pl.Series) -> pl.DataFrame:
    # Polars splits at a pattern five times as fast as at a literal of two bytes.
    split = pl.col("sentence").cast(pl.String).str.split(re.escape(_SENTENCE_END), literal=False)
    return texts.to_frame("sentence").select(split).with_row_index("row").explode("sentence")


def _joined(tags: pl.DataFrame, height: int) -> pl.Series:
    lists = tags.group_by("row").agg("tag").with_columns(pl.col("tag").list.unique().list.sort().list.join(","))
    return pl.repeat(None, height, dtype=pl.String, eager=True).scatter(lists["row"], lists["tag"]).alias("tags")
