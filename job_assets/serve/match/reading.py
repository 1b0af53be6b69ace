"""Reads a CV with the parsers that read the postings, so that both speak of the same skills and occupations."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import islice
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
from job_assets.serve.match.history import BULLET, SPAN, Line, Span, is_studying, lines_of, span_in, years_in
from job_assets.serve.match.profile import Profile, Role

# The place of a job in the CV, when it ended, how far from its dates some words stand, and those words.
_Candidate = tuple[int, float, int, str]

_MOST_ROLES = 5
_EARLIER = 0.55  # what each job counts beside the one after it
_ASIDE = 0.25  # what a job counts in a trade that is being left
_MANAGERS = "11"
_LONGEST_TITLE_WORDS = 6
_LEAST_CONFIDENCE, _A_LINE_AWAY = 0.2, 0.4
_SURE_WITHOUT_A_ROLE = 0.6  # as for a job that is called only "Customer Service"
_HEAD_LINES, _HEADLINE = 5, -1
_SHORTEST_FIELD = 9  # letters. Shorter names, such as Spring or Excel, are ordinary words too.
_BETWEEN_FACTS = re.compile(
    r", [A-Z]{2}\b(?! [A-Z][a-z])|[|,;:()\t•·@]|\s[-–—/]\s|[–—]|\s{2,}|(?<=[a-z]{3})\.(?:\s|$)"
    r"|\s(?:at|with|for|who|bei|mit|på|hos|med|chez|seeking|looking|speciali[sz]\w+)\s|\b(?:as an?|as|als|som)\s"
    r"|^(?:[Ss]eeking|[Ll]ooking for)\s|\s(?:role|position|job)s?\b"
)
# In "Director, Human Resources" the comma stands for "of", since a rank alone names no work.
_BARE_RANK = re.compile(
    r"(?:^|(?<=[|:\t•·] )|(?<=\t)|(?<=  )|(?<=, )|(?<=[-–—] ))((?:(?:Senior|Sr\.?|Associate|Assistant|Executive) )?"
    r"(?:Manager|Director|[SE]?VP|Vice President|Head|Lead|Supervisor|Coordinator))(?:,| [-–—]) (?=[A-Z])"
)
_OPENING = re.compile(
    r"(?i)^(?:i(?: am|'m) )?(?:(?:an?|experienced|skilled|dedicated|motivated|seasoned|friendly|reliable"
    r"|aspiring|erfaren|erfahrener?) )*"
)
# A firm's name, a plural such as "Bolt Brothers", or someone else, as "the director" is.
_NO_TITLE = re.compile(
    r"(?i)\b(?:inc|llc|ltd|corp|gmbh|ab|plc|llp|group|company|university|college)\.?$|^(?!.* of ).*[^s]s$"
    r"|\b(?:the|our|my) "
)
_STATED_YEARS = re.compile(r"(?i)\b(\d\d?)\+? (?:years?|yrs|års?|jahren?|ans|años)\b(?! old| gammal| alt)")
_NEWCOMER = re.compile(
    r"(?i)\b(?:entry.level|junior|graduate|student|aspiring|career.chang|transitioning|bootcamp|(?:quer|berufs)einst)"
)
# What tells a trade from one who has it: accounting and accountant, science and scientist.
_ENDINGS = re.compile(r"(?<=...)(?:ing|er|ant|ment|tist|ce|st|sis|e){1,3}$")
_TRADE = pl.col("occupation_code").str.head(len("15"))
_IS_DATED = pl.col("place") != _HEADLINE


def profile_of(text: str, vocabularies: Vocabularies, today: date) -> Profile:
    lines = list(lines_of(text))
    career = [line for line in lines if line.section in ("work", "summary")]
    summary = "\n".join(line.text for line in career if line.section == "summary")
    spans = {place: span for place, line in enumerate(career) if (span := span_in(line.text, today))}
    titles = _titles(_candidates(career, spans), vocabularies)
    if titles.is_empty():  # as when a PDF gives its columns' lines out of order
        titles = _titles(_undated(lines, "work", "other"), vocabularies)
    is_newcomer = bool(_NEWCOMER.search(summary)) or is_studying(lines, today)
    titles = titles.with_columns(is_aside=_is_aside() & is_newcomer)
    roles, aside = _roles(titles), set(titles.filter("is_aside")["place"])
    stated = [] if aside else [int(years) for years in _STATED_YEARS.findall(summary)[:1]]
    worked = years_in(span for place, span in spans.items() if place not in aside)
    levels = (explain_role(role.title, vocabularies)["seniority"] for role in roles if role.weight == 1)
    studies = "\n".join(line.text for line in lines if line.section == "education")
    return Profile(
        roles,
        _with_implied(_skills(lines, vocabularies) | _trades(roles, vocabularies)),
        text,
        next(filter(None, levels), None),
        round(max([worked, *stated])) if spans or stated else None,
        highest_degree(studies) or highest_degree(text),
        languages_named(text),
    )


def _skills(lines: Sequence[Line], vocabularies: Vocabularies) -> set[str]:
    """An item of a list of skills is one, even if it is an ordinary word too, as Go is."""
    spellings = aliases(vocabularies)
    items = (item for line in lines if line.section == "other" for item in re.split(r"[,;:|•·()\t]|^- ", line.text))
    listed = {tag for item in items if (tag := spellings.get(item.strip().rstrip(".").lower()))}
    # Under this heading, the parser takes every line for one about skills.
    as_demands = "Requirements:\n" + "\n".join(f"- {line.text}" for line in lines)
    named = {*listed, *mentions([as_demands], vocabularies)["tag"]}
    # A field that a posting only mentions is not asked for, but one that a CV mentions is its owner's.
    said = re.sub(r"\W+", " ", f" {as_demands.lower()} ")
    return named | {tag for tag in set(spellings.values()) if len(tag) >= _SHORTEST_FIELD and f" {tag} " in said}


def _trades(roles: Sequence[Role], vocabularies: Vocabularies) -> set[str]:
    """A data engineer has data engineering, and an account manager does not have accounting."""

    def stems(name: str) -> list[str]:
        return [_ENDINGS.sub("", word) for word in name.lower().split()]

    titles = [stems(role.title) for role in roles]
    topics = vocabularies.rows("skills").drop_nulls("kind")["name"].str.to_lowercase()
    return {tag for tag in topics if (own := stems(tag)) and any(title[-len(own) :] == own for title in titles)}


def _with_implied(named: set[str]) -> frozenset[str]:
    implying = pl.read_csv(Path(__file__).with_name("implied_skills.csv")).rows()
    implied = {tag for tag, others in implying if named.intersection(others.split("|"))}
    return frozenset((named | implied) - {name.lower() for name in language_names().values()})


def _titles(candidates: Iterator[_Candidate], vocabularies: Vocabularies) -> pl.DataFrame:
    """The title that heads the CV, and the likeliest title beside each span of time. The latest come first."""
    found = pl.DataFrame(
        list(candidates), {"place": pl.Int64, "end": pl.Float64, "distance": pl.Int64, "title": pl.String}, orient="row"
    )
    if found.is_empty():
        return found.with_columns(occupation_code=pl.lit(None, pl.String))
    words = packaged_model().read(found.select(title_keys(pl.col("title"), vocabularies)).to_series())
    # A title ends in its role, or goes on with "of": "Head of Sales", but not "Driver Logistics".
    word, role = pl.col("word"), pl.col("role")
    named = words.filter((word == role) | ~word.is_in(["intern", "trainee"])).filter(
        word.last().over("row", "part") == role
    )["row"]
    has_role, confidence = pl.col("row").is_in(named.implode()), pl.col("confidence")
    # A CV opens with a name. Baker or Miller is a trade there only if the jobs below agree.
    group, is_first_line = pl.col("occupation_code").str.head(len("15-1")), ~_IS_DATED & (pl.col("distance") > 0)
    is_a_name = is_first_line & _IS_DATED.any() & ~group.is_in(group.filter(_IS_DATED).implode())
    return (
        found.hstack(occupation_columns(found.select("title"), vocabularies))
        .with_row_index("row")
        .filter(confidence >= pl.when(has_role).then(_LEAST_CONFIDENCE).when(_IS_DATED).then(_SURE_WITHOUT_A_ROLE))
        .filter(~is_a_name)
        .sort(~has_role, pl.col("distance") * _A_LINE_AWAY - confidence, "row")
        .unique("place", keep="first")
        .sort(-pl.col("end"), "place")
    )


def _is_aside() -> pl.Expr:
    """For a student or one who changes careers, the jobs outside the trade of their headline or their internship."""
    is_wanted = ~_IS_DATED | pl.col("title").str.contains(r"(?i)\bintern\b|praktik|werkstud")
    wanted = _TRADE.filter(is_wanted).first()
    # Managers come from every trade.
    return (~is_wanted & (wanted != _TRADE) & (wanted != _MANAGERS)).fill_null(False)


def _roles(titles: pl.DataFrame) -> tuple[Role, ...]:
    is_aside, age = pl.col("is_aside"), pl.col("end").rank("dense", descending=True).over("is_aside") - 1
    roles = (
        titles.sort(is_aside, maintain_order=True)
        .filter(pl.col("title").str.to_lowercase().is_first_distinct())
        .head(_MOST_ROLES)
        .select("title", "occupation_code", weight=_EARLIER**age * pl.when(is_aside).then(_ASIDE).otherwise(1))
    )
    return tuple(Role(*row) for row in roles.rows())


def _candidates(lines: Sequence[Line], spans: Mapping[int, Span]) -> Iterator[_Candidate]:
    latest = max((span.end for span in spans.values()), default=0)
    for place, line in enumerate(lines[:_HEAD_LINES]):
        if line.section == "summary" and place not in spans:
            yield from ((_HEADLINE, latest, 2 * (place == 0), title) for title in _phrases(line.text))
    for place, span in spans.items():
        for distance, near in enumerate((place, place - 1, place + 1, place - 2)):
            is_beside = 0 <= near < len(lines) and near not in spans and lines[near].section == lines[place].section
            if near == place or (is_beside and _may_head_a_job(lines[near].text)):
                yield from ((place, span.end, distance, title) for title in _phrases(lines[near].text))
    if not spans:
        yield from _undated(lines, "work")


def _undated(lines: Sequence[Line], *sections: str) -> Iterator[_Candidate]:
    for place, line in enumerate(lines):
        if line.section in sections and _may_head_a_job(line.text):
            yield from ((place, -place, 0, title) for title in _phrases(line.text))


def _may_head_a_job(line: str) -> bool:
    return not BULLET.match(line) and len(line.split()) <= 2 * _LONGEST_TITLE_WORDS


def _phrases(line: str) -> Iterator[str]:
    joined = _BARE_RANK.sub(r"\1 of ", SPAN.sub("|", line))
    for piece in _BETWEEN_FACTS.split(joined)[: 2 * _LONGEST_TITLE_WORDS]:
        phrase = _OPENING.sub("", piece.strip(" -*#_•"))
        # What followed the rank may have been the firm.
        yield from islice(filter(_may_be_a_title, (phrase, phrase.partition(" of ")[0])), 1)


def _may_be_a_title(phrase: str) -> bool:
    return 0 < len(phrase.split()) <= _LONGEST_TITLE_WORDS and not _NO_TITLE.search(phrase)
