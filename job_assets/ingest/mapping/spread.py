"""One value that a table spreads over several columns: a date's parts, or a yes or no for each choice."""

import polars as pl

from job_assets.ingest.mapping.evidence import holds
from job_assets.ingest.mapping.names import Names
from job_assets.ingest.mapping.sample import Columns
from job_assets.parsers.role.role import role_columns
from job_assets.parsers.workplace.mentions import split_workplace

# What else the names of a date's parts may say.
_DATES = {
    "published_at": {"published", "created"},
    "expires_at": {"expires"},
    "fetched_at": {"fetched"},
}
_PARTS = {"year": {"year", "yearly"}, "month": {"monthly"}, "day": {"daily"}}
_ANY_DATE = frozenset({"job", "date", "number", "name"}).union(*_PARTS.values())
# Words around a choice, as in `is_hybrid_job` and `work_type_Contract`.
_AROUND_CHOICE = frozenset({"job", "position", "flag", "work", "type", "mode"})
_MOST_ANSWERS = 6
# Where a row has several, the first counts. Many boards call a hybrid job remote too.
WORKPLACE_FLAGS = {f"is_{each}": each for each in ("hybrid", "remote", "onsite")}
CONTRACT_FLAGS = {f"is_{each}": each for each in ("internship", "temporary", "contract", "full_time", "part_time")}


def split_dates(values: dict[str, pl.Series], names: Names) -> Columns:
    """The year's, the month's and the day's column of each date."""
    said, order = {column: names.read(column).concepts for column in values}, list(values)

    def part(name: str, topic: frozenset[str]) -> str | None:
        named = (c for c in values if said[c] & _PARTS[name] and said[c] - _ANY_DATE == topic)
        return next((column for column in named if holds(name, values[column])), None)

    found: Columns = {}
    for topic in sorted({concepts - _ANY_DATE for concepts in said.values() if "monthly" in concepts}, key=sorted):
        field = next((field for field, allowed in _DATES.items() if topic <= allowed), None)
        if field and (year := part("year", topic)) and (month := part("month", topic)):
            # The day stands opposite the year, whatever its language calls it.
            opposite = 2 * order.index(month) - order.index(year)
            beside = (c for c in order[max(opposite, 0) : max(opposite + 1, 0)] if said[c] - topic <= {"tags"})
            if day := part("day", topic) or next((c for c in beside if holds("day", values[c])), None):
                found[field] = (year, month, day)
    return found


def flags(values: dict[str, pl.Series], names: Names) -> Columns:
    """The columns of yes or no that are named after a workplace or a kind of contract."""
    found: Columns = {}
    left = [c for c in values if 0 < values[c].drop_nulls().n_unique() <= _MOST_ANSWERS]
    for column in (column for column in left if holds("boolean", values[column])):
        words = [word for word in names.read(column).words if word != "is"]
        choice = [word for word in words if word == "internship" or not _is_around_choice(word, names)]
        if 0 < len(choice) <= 2 and (field := f"is_{_choice_named(choice)}") in WORKPLACE_FLAGS | CONTRACT_FLAGS:
            found.setdefault(field, (column,))
    return found


def _is_around_choice(word: str, names: Names) -> bool:
    concepts = names.read(word).concepts
    return bool(concepts) and concepts <= _AROUND_CHOICE


def _choice_named(words: list[str]) -> str | None:
    """`Onsite gym` and `contract_law` name something else."""
    text = " ".join(words).replace("fulltime", "full time")
    workplace, rest = split_workplace(text)
    if workplace:
        return None if rest.strip(" ;") else workplace
    named = pl.DataFrame({"employment_type": [text]}).with_columns(title=None, seniority=None)
    kind: str | None = role_columns(named)["employment_type"].item()
    return kind if len(words) == 1 or kind in ("full_time", "part_time") else None
