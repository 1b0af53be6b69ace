"""Skills as canonical tags: from a posting's text, and from the tags that its source supplies."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from job_assets.normalize.skill_context import confirmed, with_whole_phrases
from job_assets.normalize.skill_search import find_terms, text_between
from job_assets.normalize.skill_tags import folded
from job_assets.normalize.skill_terms import lexicon
from job_assets.normalize.vocabulary import BUILT_IN, Vocabularies

# Text is searched in parts of about this size, which bounds the memory that its copies and its hits take.
_PART_BYTES = 36_000_000


def tag_column(frame: pl.DataFrame, vocabularies: Vocabularies = BUILT_IN) -> pl.Series:
    """For each row of title, description and tags: the folded tags and the skills that the text mentions."""
    terms = lexicon(vocabularies)
    texts = frame.select(pl.col("title", "description").cast(pl.String).fill_null("")).with_row_index("row")
    size = pl.col("title").str.len_bytes().cast(pl.Int64) + pl.col("description").str.len_bytes()
    tags = [folded(frame["tags"].cast(pl.String), terms)]
    for part in texts.with_columns(part=size.cum_sum() // _PART_BYTES).partition_by("part"):
        found = confirmed(find_terms(part.select("title", "description"), terms))
        tags.append(pl.DataFrame([part["row"].gather(found["row"]), found["tag"]]))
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
    texts = pl.DataFrame({"description": lines}, schema={"description": pl.String}).with_columns(title=pl.lit(""))
    found = with_whole_phrases(confirmed(find_terms(texts, lexicon(vocabularies))))
    start, text = pl.col("start"), pl.col("text")
    # Counting from the previous mention, not from the start of the line, keeps this linear.
    previous = start.shift().over("row").fill_null(pl.col("description_start"))
    return (
        found.select("row", "tag", text=text_between(start, pl.col("end")), step=text_between(previous, start))
        .with_columns(start=pl.col("step").str.len_chars().cum_sum().over("row"))
        .select("row", "tag", text, start, end=start + text.str.len_chars())
    )


def _joined(tags: pl.DataFrame, height: int) -> pl.Series:
    lists = tags.group_by("row").agg(pl.col("tag").unique().sort().str.join(","))
    return pl.repeat(None, height, dtype=pl.String, eager=True).scatter(lists["row"], lists["tag"]).alias("tags")
