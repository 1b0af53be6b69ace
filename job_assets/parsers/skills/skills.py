"""Skills as canonical tags: from a posting's text, and from the tags that its source supplies."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from job_assets.parsers.parts.parts import parts_of
from job_assets.parsers.skills.asides import without_asides, without_own_names
from job_assets.parsers.skills.context import with_context
from job_assets.parsers.skills.levels import LEVEL, NAMED, PREFERRED, is_optional
from job_assets.parsers.skills.meaning import in_their_sense
from job_assets.parsers.skills.names import with_unlisted_names
from job_assets.parsers.skills.phrases import with_whole_phrases
from job_assets.parsers.skills.relevance import JUDGED_BY, relevant
from job_assets.parsers.skills.search import FIRST_BYTE, PLACE, find_terms, text_between
from job_assets.parsers.skills.sentences import searched_sentences
from job_assets.parsers.skills.tags import tags_in
from job_assets.parsers.skills.terms import Lexicon, lexicon, term_key
from job_assets.parsers.skills.topics import asked_for
from job_assets.parsers.text.passages import numbered
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

# Sentences are searched in slices of about this size, which bounds the memory that their copies and hits take.
_SLICE_BYTES = 12_000_000


def tag_columns(frame: pl.DataFrame, parts: pl.DataFrame, vocabularies: Vocabularies = BUILT_IN) -> pl.DataFrame:
    """`tags` and `preferred_tags` for each row of title, company_name and tags, with the parts of its description."""
    mentioned = relevant(posting_mentions(frame, parts, vocabularies))
    supplied = tags_in(frame["tags"].cast(pl.String), lexicon(vocabularies)).select("row", "tag", level=NAMED)
    supplied = supplied.filter(_employers(frame).gather(supplied["row"]).ne_missing(supplied["tag"]))
    tags = pl.concat([supplied, mentioned.select(row="posting", tag="tag", level="level")])
    highest = tags.group_by("row", "tag").agg(pl.col("level").max())
    preferred = highest.filter(level=PREFERRED)
    return pl.DataFrame({"tags": _joined(highest, frame.height), "preferred_tags": _joined(preferred, frame.height)})


def posting_mentions(frame: pl.DataFrame, parts: pl.DataFrame, vocabularies: Vocabularies = BUILT_IN) -> pl.DataFrame:
    """Each mention of a skill in each `posting`, before `relevant` judges those in its prose."""
    employers = _employers(frame)
    sentences, uses = _with_titles(*searched_sentences(parts, employers), frame["title"])
    number = pl.col("sentence").str.len_bytes().cast(pl.Int64).cum_sum() // _SLICE_BYTES
    slices = sentences.with_columns(slice=number).partition_by("slice") or [sentences]
    return pl.concat(_mentioned(some, uses, employers, lexicon(vocabularies)) for some in slices)


def vocabulary_tags(tags: pl.Series, vocabularies: Vocabularies = BUILT_IN) -> pl.Series:
    """Each list, separated by commas, semicolons or bars, as sorted canonical tags joined by commas."""
    return _joined(tags_in(tags.cast(pl.String), lexicon(vocabularies)), tags.len()).alias(tags.name)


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
    length = pl.col("passage").str.len_chars()
    parts = parts_of(pl.Series(lines, dtype=pl.String)).with_columns(offset=length.cum_sum().over("row") - length)
    distinct, uses = searched_sentences(parts, pl.repeat(None, len(lines), dtype=pl.String, eager=True))
    found = _skills_in(distinct[uses["sentence"]], lexicon(vocabularies))
    found = relevant(found.hstack(uses.select("offset", posting="row")[found["row"]]).with_columns(passage="row"))
    start, text = pl.col("start"), pl.col("text")
    # Counting from the previous mention, not from the start of the sentence, keeps this linear.
    step = text_between(start.shift(fill_value=FIRST_BYTE).over("row"), start).str.len_chars()
    return (
        with_whole_phrases(found)
        .with_columns(text=text_between(start, pl.col("end")), step=step)
        .with_columns(start=pl.col("step").cum_sum().over("row") + pl.col("offset"))
        .select(pl.col("posting").alias("row"), "tag", text, start, end=start + text.str.len_chars())
    )


def _employers(frame: pl.DataFrame) -> pl.Series:
    return frame.select(term_key(pl.col("company_name").cast(pl.String))).to_series()


def _with_titles(sentences: pl.DataFrame, uses: pl.DataFrame, titles: pl.Series) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The distinct sentences and titles by `index`, and each `posting` that uses one."""
    distinct, numbers = numbered(titles.cast(pl.String).fill_null("").to_frame("sentence"))
    title_uses = (numbers + len(sentences)).to_frame("sentence").with_row_index("row")
    return (
        pl.concat([sentences, distinct.with_columns(place=pl.lit("title", PLACE))], how="diagonal").with_row_index(),
        pl.concat([uses, title_uses], how="diagonal")
        .select("sentence", "part", posting="row")
        .with_row_index("passage"),
    )


def _mentioned(sentences: pl.DataFrame, uses: pl.DataFrame, employers: pl.Series, terms: Lexicon) -> pl.DataFrame:
    """A row for each mention in each `posting` that uses one of the sentences."""
    found = _skills_in(sentences, terms)
    found = found.with_columns(sentence=sentences["index"].gather(found["row"]), is_optional=is_optional(found))
    found = found.drop("source", "end", "row").join(uses, on="sentence")
    found = without_own_names(found, employers.gather(found["posting"]))
    return found.select("posting", "tag", "passage", "category", *JUDGED_BY, level=LEVEL)


def _skills_in(sentences: pl.DataFrame, terms: Lexicon) -> pl.DataFrame:
    terms_found = find_terms(sentences, terms)
    found = asked_for(in_their_sense(with_context(terms_found)))
    return without_asides(with_unlisted_names(found, terms_found, sentences), terms)


def _joined(tags: pl.DataFrame, height: int) -> pl.Series:
    lists = tags.select("row", "tag").unique().group_by("row").agg("tag")
    lists = lists.with_columns(pl.col("tag").list.sort().list.join(","))
    return pl.repeat(None, height, dtype=pl.String, eager=True).scatter(lists["row"], lists["tag"]).alias("tags")
