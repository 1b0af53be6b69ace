"""Reads a CV with the parsers that read the postings, so that both speak of the same skills and occupations."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

import polars as pl

from job_assets.parsers.occupation.model import packaged_model
from job_assets.parsers.occupation.occupation import occupation_columns
from job_assets.parsers.occupation.titles import title_keys
from job_assets.parsers.requirements.degree import highest_degree
from job_assets.parsers.requirements.languages import language_names, languages_named
from job_assets.parsers.role.role import explain as explain_role
from job_assets.parsers.skills.skills import aliases, mentions
from job_assets.parsers.vocabulary import Vocabularies
from job_assets.serve.match.history import SPAN, Line, lines_of, span_in, years_in
from job_assets.serve.match.profile import Profile, Role

_MOST_ROLES = 5
_EARLIER = 0.55  # what each job counts beside the one after it
_LONGEST_TITLE_WORDS = 6
_LEAST_CONFIDENCE, _A_LINE_AWAY = 0.2, 0.4
_HEAD_LINES, _HEADLINE = 5, -1
_SHORTEST_FIELD = 9  # letters. Shorter names, such as Spring or Excel, are ordinary words too.
_BULLET = re.compile(r"[-*•·▪●◦–\uf000-\uf8ff]")
_BETWEEN_FACTS = re.compile(
    r", [A-Z]{2}\b(?! [A-Z][a-z])|[|,;:()\t•·@]|\s[-–—/]\s|[–—]|\s{2,}|(?<=[a-z]{3})\.(?:\s|$)"
    r"|\s(?:at|with|for|who|bei|mit|på|hos|med|chez|seeking|looking|speciali[sz]\w+)\s|\b(?:as an?|as|als|som)\s"
)
_OPENING = re.compile(
    r"(?i)^(?:i(?: am|'m) )?(?:(?:an?|experienced|skilled|dedicated|motivated|seasoned|friendly|reliable"
    r"|erfaren|erfahrener?) )*"
)
# A firm's name, or a plural such as "Bolt Brothers".
_EMPLOYER = re.compile(
    r"(?i)\b(?:inc|llc|ltd|corp|gmbh|ab|plc|llp|group|company|university|college)\.?$|^(?!.* of ).*[^s]s$"
)
_STATED_YEARS = re.compile(r"(?i)\b(\d\d?)\+? (?:years?|yrs|års?|jahren?|ans|años)\b(?! old| gammal| alt)")


def profile_of(text: str, vocabularies: Vocabularies, today: date) -> Profile:
    lines = list(lines_of(text))
    roles = _roles(lines, vocabularies, today)
    spans = [span for line in lines if line.section in ("work", "summary") and (span := span_in(line.text, today))]
    stated = [int(n) for line in lines if line.section == "summary" for n in _STATED_YEARS.findall(line.text)[:1]]
    levels = (explain_role(role.title, vocabularies)["seniority"] for role in roles if role.weight == 1)
    return Profile(
        roles,
        _skills(lines, vocabularies),
        text,
        next(filter(None, levels), None),
        round(max([years_in(spans), *stated[:1]])) if spans or stated else None,
        highest_degree("\n".join(line.text for line in lines if line.section == "education") or text),
        languages_named(text),
    )


def _skills(lines: Sequence[Line], vocabularies: Vocabularies) -> frozenset[str]:
    """An item of a list of skills is one, even if it is an ordinary word too, as Go is."""
    spellings = aliases(vocabularies)
    items = (item for line in lines if line.section == "other" for item in re.split(r"[,;:|•·()]|^- ", line.text))
    listed = {tag for item in items if (tag := spellings.get(item.strip().rstrip(".").lower()))}
    # Under this heading, the parser takes every line for one about skills.
    as_demands = "Requirements:\n" + "\n".join(f"- {line.text}" for line in lines)
    named = {*listed, *mentions([as_demands], vocabularies)["tag"]}
    # A field that a posting only mentions is not asked for, but one that a CV mentions is its owner's.
    said = re.sub(r"\W+", " ", f" {as_demands.lower()} ")
    named |= {tag for tag in set(spellings.values()) if len(tag) >= _SHORTEST_FIELD and f" {tag} " in said}
    implying = pl.read_csv(Path(__file__).with_name("implied_skills.csv")).rows()
    named |= {tag for tag, others in implying if named.intersection(others.split("|"))}
    return frozenset(named - {name.lower() for name in language_names().values()})


def _roles(lines: Sequence[Line], vocabularies: Vocabularies, today: date) -> tuple[Role, ...]:
    """The title that heads the CV, and the likeliest title beside each span of time."""
    found = pl.DataFrame(
        list(_candidates(lines, today)),
        {"place": pl.Int64, "end": pl.Float64, "distance": pl.Int64, "title": pl.String},
        orient="row",
    )
    if found.is_empty():
        return ()
    words = packaged_model().read(found.select(title_keys(pl.col("title"), vocabularies)).to_series())
    # A title ends in its role, or goes on with "of": "Head of Sales", but not "Driver Logistics".
    named = words.filter(pl.col("word").last().over("row", "part") == pl.col("role"))["row"]
    # A CV opens with a name. Baker or Miller is a trade there only if the jobs below agree.
    group, is_dated = pl.col("occupation_code").str.head(len("15-1")), pl.col("place") != _HEADLINE
    is_first_line = ~is_dated & (pl.col("distance") > 0)
    is_a_name = is_first_line & is_dated.any() & ~group.is_in(group.filter(is_dated).implode())
    titles = (
        found.hstack(occupation_columns(found.select("title"), vocabularies))
        .with_row_index("row")
        .filter(pl.col("row").is_in(named.implode()), pl.col("confidence") >= _LEAST_CONFIDENCE)
        .filter(~is_a_name)
        .sort(pl.col("distance") * _A_LINE_AWAY - pl.col("confidence"), "row")
        .unique("place", keep="first")
        .sort(-pl.col("end"), "place")
        .filter(pl.col("title").str.to_lowercase().is_first_distinct())
        .head(_MOST_ROLES)
        .select("title", "occupation_code", weight=_EARLIER ** (pl.col("end").rank("dense", descending=True) - 1))
    )
    return tuple(Role(*row) for row in titles.rows())


def _candidates(lines: Sequence[Line], today: date) -> Iterator[tuple[int, float, int, str]]:
    """The place of a job in the CV, when it ended, how far from its dates some words stand, and those words."""
    usable = [line for line in lines if line.section in ("work", "summary")]
    spans = {place: span for place, line in enumerate(usable) if (span := span_in(line.text, today))}
    latest = max((span.end for span in spans.values()), default=0)
    for place, line in enumerate(usable[:_HEAD_LINES]):
        if line.section == "summary" and place not in spans:
            yield from ((_HEADLINE, latest, 2 * (place == 0), title) for title in _phrases(line.text))
    for place, span in spans.items():
        for distance, near in enumerate((place, place - 1, place + 1, place - 2)):
            is_beside = 0 <= near < len(usable) and near not in spans and usable[near].section == usable[place].section
            if near == place or (is_beside and _may_head_a_job(usable[near].text)):
                yield from ((place, span.end, distance, title) for title in _phrases(usable[near].text))
    if not spans:
        for place, line in enumerate(usable):
            if line.section == "work" and _may_head_a_job(line.text):
                yield from ((place, -place, 0, title) for title in _phrases(line.text))


def _may_head_a_job(line: str) -> bool:
    return not _BULLET.match(line) and len(line.split()) <= 2 * _LONGEST_TITLE_WORDS


def _phrases(line: str) -> Iterator[str]:
    for piece in _BETWEEN_FACTS.split(SPAN.sub("|", line))[: 2 * _LONGEST_TITLE_WORDS]:
        phrase = _OPENING.sub("", piece.strip(" -*#_•"))
        if 0 < len(phrase.split()) <= _LONGEST_TITLE_WORDS and not _EMPLOYER.search(phrase):
            yield phrase
