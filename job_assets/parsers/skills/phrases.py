"""Widens a mention to the whole phrase that names the skill: "web frameworks", "degree in physics", "Java 17"."""

import polars as pl

from job_assets.parsers.skills.search import across_rows, text_between
from job_assets.parsers.skills.words import NAME_HEAD, TOPIC_HEAD
from job_assets.parsers.text.passages import ascii_boundaries

_VERSION = r"^( v?\.?(?:[0-9]{1,2}(?:\.[0-9x]+)*|20[0-9]{2})\+?|(?:\.[0-9x]+)+\+?)(?:[ ,;/)\n]|\.\s)"
_AMOUNT = r"^ [0-9.]+\+? ?(?:[-–%]|to |or more|years?|yrs|months?|days?|hours?|år|jahre)"
_LEVEL = r"(?:bachelor|master)(?:['’´]?s)?|[bm]\.?(?:sc?|a|eng)\.?|ph\.?d\.?"
_LEVELS = rf"(?:{_LEVEL})(?:(?: ?/ ?| or )(?:{_LEVEL}))*"
_DEGREE = rf"(?:(?:{_LEVELS}|university|college|graduate) )?degree in |{_LEVELS} in "
_MODIFIER = (
    r"(?:modern|distributed|relational|automated|end-to-end|large[ -]scale|real[ -]time|web|mobile|software"
    r"|data|systems?|application|digital|technical|statistical|object[ -]oriented|open[ -]source|enterprise|network"
    r"|cloud|embedded|functional|native|responsive|scalable|secure|applied|[a-z]+-(?:based|driven|oriented|side)) "
)
# After a preposition a word is seldom a verb, so there any word may qualify a topic.
_QUALIFIERS = r"\b(?:with|in|of|using|including|other) ((?:[a-z][a-z-]+ ){1,2})$"
_NO_QUALIFIER = (
    r"(?:ing|ly|[^s]s) "
    r"|\b(?:an?|the|and|or|to|of|in|on|at|for|with|from|by|our|your|their|my|this|that|any|all|some|one"
    r"|both|either|other|such|more|most|many|several|multiple|different|similar|related|relevant|equivalent|major"
    r"|popular|common|standard|basic|general|good|great|strong|solid|deep|excellent|proven|extensive|professional"
    r"|commercial|practical|hands-on|new|latest|current|complex|large|full|experience|knowledge|industry|use|which|how"
    r"|advanced|appropriate|applicable|core|best|class|quality|accurate|internal|key|innovative|effective|prior|it) "
)
# These terms are often only the head of the term before them: "Oracle databases", "GraphQL APIs".
_HEAD_TERM = (
    r"^(?:programming(?: languages?)?|coding|scripting|databases?|APIs?|SDKs?|architectures?|engineering"
    r"|testing|automation|infrastructure|algorithms|security|monitoring|analytics|microservices"
    r"|web (?:applications?|services))$"
)


def with_whole_phrases(found: pl.DataFrame) -> pl.DataFrame:
    """Moves each term's `start` and `end`, but never into the term beside it. The terms of one phrase share both."""
    start, end = pl.col("start"), pl.col("end")
    room_after = across_rows("start").shift(-1) - across_rows("end")
    room_before = across_rows("start") - across_rows("end").shift(1)
    return (
        found.with_columns(phrase=(~_continues_phrase(room_before)).cum_sum())
        .with_columns(end + _longest_within(room_after, *_tails()))
        .with_columns(start - _longest_within(room_before, *_leads()))
        .with_columns(start.min().over("phrase"), end.max().over("phrase"))
        .select(found.columns)
    )


def _match(column: str, pattern: str) -> pl.Expr:
    return pl.col(column).str.extract(ascii_boundaries(f"(?i){pattern}"))


def _longest_within(room: pl.Expr, *texts: pl.Expr) -> pl.Expr:
    sizes = (text.str.len_bytes() for text in texts)
    return pl.max_horizontal(0, *(pl.when((size <= room).fill_null(True)).then(size) for size in sizes))


def _tails() -> list[pl.Expr]:
    is_topic = pl.col("is_topic")
    return [
        pl.when(is_topic).then(_match("after", rf"^((?: (?:{TOPIC_HEAD})\b){{1,2}})")),
        _match("after", rf"^( (?:{NAME_HEAD}))\b"),
        pl.when(~is_topic, _match("after", f"({_AMOUNT})").is_null()).then(_match("after", _VERSION)),
    ]


def _leads() -> list[pl.Expr]:
    qualifiers = _match("before", _QUALIFIERS)
    leads = [
        _match("before", rf"(?:^|[\s(])({_DEGREE}|(?:{_MODIFIER}){{1,2}})$"),
        pl.when(~qualifiers.str.contains(ascii_boundaries(f"(?i){_NO_QUALIFIER}"))).then(qualifiers),
    ]
    return [pl.when("is_topic").then(lead) for lead in leads]


def _continues_phrase(room_before: pl.Expr) -> pl.Expr:
    """Whether the term belongs to the phrase of the one before it."""
    text = text_between(pl.col("start"), pl.col("end"))
    follows_space = (room_before == 1) & pl.col("before").str.ends_with(" ")
    # Two plain words in a row may as well be a row of tags: "java database".
    follows_qualifier = text.shift().str.contains("[A-Z]|(?:end|stack|side|native|based|driven|oriented|embedded)$")
    return (follows_space & text.str.contains(_HEAD_TERM) & follows_qualifier).fill_null(False)
