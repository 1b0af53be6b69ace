"""Widens a mention to the whole phrase that names the skill: "modern web frameworks", "degree in physics"."""

import polars as pl

from job_assets.normalize.passages import ascii_boundaries
from job_assets.normalize.skill_search import across_rows, text_after, text_before

_WINDOW_BYTES = 60
_NAME_HEAD = r"frameworks?|certifications?|technolog(?:y|ies)|development|ecosystem|stack|suite|cloud|architectures?"
_TOPIC_HEAD = (
    rf"{_NAME_HEAD}|tool(?:s|ing|sets?)?|platforms?|systems?|services|solutions|environments?|pipelines?|methods"
    r"|methodolog(?:y|ies)|techniques|(?:best )?practices|principles|concepts|fundamentals|basics|theory|standards"
    r"|protocols|librar(?:y|ies)|design|applications?|models|databases?|process(?:es)?|patterns"
    r"|languages?|industry|sector|domain|infrastructure|engineering|management|testing|tech|logic|threats|algorithms|software|products"
)
_DEGREE = (
    r"(?:(?:bachelor|master)(?:['’´]?s)? |[bm]\.?sc?\.? |ph\.?d\.? )?degree in |(?:bachelor|master)['’´]?s in "
    r"|(?:[bm]\.?sc?|ph\.?d)\.? in "
)
_MODIFIER = (
    r"(?:modern|distributed|relational|automated|end-to-end|large[ -]scale|real[ -]time|web|mobile|software"
    r"|data|systems?|application|digital|technical|statistical|object[ -]oriented|open[ -]source) "
)


def with_whole_phrases(found: pl.DataFrame) -> pl.DataFrame:
    """Moves each term's `start` and `end`, but never into the term beside it."""
    start, end, is_topic = pl.col("start"), pl.col("end"), pl.col("is_topic")

    def length(text: pl.Expr, pattern: str) -> pl.Expr:
        return text.str.extract(ascii_boundaries(f"(?i){pattern}")).str.len_bytes().fill_null(0)

    before, after = text_before(start, _WINDOW_BYTES), text_after(end, _WINDOW_BYTES)
    head = (
        pl.when(is_topic)
        .then(length(after, rf"^((?: (?:{_TOPIC_HEAD})\b){{1,2}})"))
        .otherwise(length(after, rf"^( (?:{_NAME_HEAD}))\b"))
    )
    lead = pl.when(is_topic).then(length(before, rf"(?:^|[\s(])({_DEGREE}|{_MODIFIER})$")).otherwise(0)
    room_after = across_rows("start").shift(-1) - across_rows("end")
    room_before = across_rows("start") - across_rows("end").shift(1)
    return found.with_columns(end + pl.when((head <= room_after).fill_null(True)).then(head).otherwise(0)).with_columns(
        start - pl.when((lead <= room_before).fill_null(True)).then(lead).otherwise(0)
    )
