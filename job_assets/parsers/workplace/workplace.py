"""Remote, hybrid or on site: from a source's own field, the location, the title or the description."""

import re
from collections.abc import Iterable
from functools import lru_cache

import polars as pl

from job_assets.parsers.distinct import map_distinct
from job_assets.parsers.parts.statements import Statements
from job_assets.parsers.workplace.description import described_workplaces
from job_assets.parsers.workplace.mentions import HYBRID, MENTION_STEMS, NOT_REMOTE, ONSITE, REMOTE, split_workplace

# In a title the word must stand apart, as in "Engineer (Remote)": "Hybrid Cloud Engineer" says nothing.
_LONGEST_TITLE = 300
_TITLE_START = r"(?:^|[(\[,/|:*–—-]|\b(?:100 ?%|fully|full|or|us|usa|uk|eu))\s*"
_TITLE_END = r"\s*(?:$|[)\](,/|:*!–—]|-\s"
_TITLE_END += r"|\b(?:in|or|from|within|only|first|role|position|job|work|us|usa|uk|eu)\b)"
_REMOTE_AS_SUBJECT = (
    r"remote(?:ly)?[ -](?:sens|control|access|desktop|monitor|sites?\b(?! reliab)|operat(?:ed|ing|or)|pilot|hands"
    r"|areas?\b|patient monitor|camp\b|weapon|min(?:e|ing)\b|communit(?:y|ies)(?! manag)|island|lodge|location"
    r"|vehicle|infrastructure m)|home[ -]based (?:care|therap|primary|services|famil)"
)
_TITLE_PATTERNS = (
    ("onsite", rf"\b(?:{NOT_REMOTE})\b"),
    (
        "hybrid",
        rf"{_TITLE_START}(?:{HYBRID}){_TITLE_END}|\shybrid$|\(hybrid\b|hybrid[ /-]+(?:remote|on-?site|work|sched)",
    ),
    ("remote", rf"\b(?:{REMOTE})\b"),
    ("onsite", rf"{_TITLE_START}(?:{ONSITE}){_TITLE_END}|\son-?site$|\(on-?site\b|[-–] on-?site (?:at|\d)"),
)


def _from_field(value: str | None) -> tuple[str | None]:
    text = (value or "").replace("_", " ").strip().lower()[:200]
    if text in ("true", "yes", "1", "1.0"):
        return ("remote",)
    # A bare "false" is left open: a job that is not remote may be hybrid or on site.
    return ("onsite" if text in ("office", "inoffice") else split_workplace(text)[0],)


def stated_workplace(values: pl.Series) -> pl.Series:
    """What a source's own field says, in any spelling."""
    return map_distinct(values.cast(pl.String).to_frame(), _from_field, {"workplace": pl.String}).to_series()


def _first_kind(text: str, patterns: Iterable[tuple[str, str]]) -> str | None:
    return next((kind for kind, words in patterns if re.search(words, text, re.IGNORECASE)), None)


# Polars compiles a pattern anew for each batch, which takes longer than Python does over the few texts with a clue.
@lru_cache(maxsize=20_000)
def _from_title(title: str) -> str | None:
    return _first_kind(re.sub(_REMOTE_AS_SUBJECT, "", title[:_LONGEST_TITLE]), _TITLE_PATTERNS)


def _from_titles(titles: pl.Series) -> pl.Series:
    lowered = titles.str.to_lowercase()
    rows = lowered.str.contains(MENTION_STEMS.pattern).arg_true()
    found = pl.Series(map(_from_title, lowered.gather(rows)), dtype=pl.String)
    return titles.clear(len(titles)).scatter(rows, found)


def workplace_column(frame: pl.DataFrame, statements: Statements) -> pl.Series:
    """From `workplace`, `location_workplace` and `title`, unless the description is sure of something else."""
    texts = frame.select(pl.col("workplace", "location_workplace", "title").cast(pl.String))
    clues = described_workplaces(statements).with_columns(
        field=stated_workplace(texts["workplace"]),
        place=texts["location_workplace"],
        title=_from_titles(texts["title"]),
    )
    labels = [pl.col(name) for name in ("field", "place", "title")]
    # Many boards have only a box for "remote", which employers tick for a hybrid job too.
    is_hybrid = pl.any_horizontal(label == "hybrid" for label in labels)
    sure = pl.when(pl.col("is_sure") & pl.col("title").is_null()).then("workplace")
    chosen = pl.coalesce(pl.when(is_hybrid).then(pl.lit("hybrid")), sure, "title", *labels, "workplace")
    return clues.select(workplace=chosen).to_series()
