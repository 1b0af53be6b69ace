"""The sections of a CV, and the spans of time in them."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

_HEADINGS = {
    "education": r"education|academic background|qualifications|studies|utbildning(?:ar)?|(?:aus)?bildung|studium"
    r"|formation|formaci[oó]n|educaci[oó]n|opleiding(?:en)?",
    "other": r"skills|competenc[a-z]+|technologies|tools|languages|certifi[a-z]+|licen[sc]es?|courses|projects|awards"
    r"|publications|interests|hobbies|references|volunteer[a-z]*|activities|kenntnisse|sprachen|kompetenser|språk"
    r"|färdigheter|referenser|compétences|langues|habilidades|idiomas",
    "work": r"experience|employment|history|career|positions|(?:arbetslivs)?erfarenhet|anställningar|werdegang"
    r"|berufserfahrung|expériences?|experiencia|werkervaring",
    "summary": r"summary|profile?|objective|about(?: me)?|perfil|sammanfattning",
}
_QUALIFIER = (
    r"(?:professional|work|relevant|technical|key|core|career|personal|selected|employment|teaching|clinical|research"
    r"|additional|other|computer|it|beruflicher) "
)
_HEADING = re.compile(
    rf"(?i)\W*(?:{_QUALIFIER})*(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _HEADINGS.items())})"
    r"(?: (?:and|&|och|und) \w+(?: \w+)?| profession[a-z]+| laboral| history)?[\s*_]*(?::(?P<rest>.*)|$)"
)
_MONTHS = (
    *("jan|ene", "feb|fév", "mar|mär", "apr|avr|abr", "may|maj|mai", "jun|juin", "jul|juil", "aug|ago|aoû", "sep"),
    *("oct|okt", "nov", "dec|dez|déc|dic"),
)
_MOMENT = rf"(?:\b(?:{'|'.join(_MONTHS)})\w{{0,7}}\.? |\b\d\d?[/.])?\b(?:19|20)\d\d(?:[-/](?:0\d|1[0-2])\b)?\b"
_NOW = r"present|current(?:ly)?|now|today|date|ongoing|heute|aktuell|nu|pågående|idag|actual\w*|présent|heden"
SPAN = re.compile(
    rf"(?i)(?P<start>{_MOMENT})\s*(?:[-–—]+|to|bis|till|until)\s*(?:(?P<end>{_MOMENT})|(?:{_NOW})\b|(?=$|[\s)]))"
    rf"|\b(?:since|seit|sedan|depuis|desde) (?P<since>{_MOMENT})"
)
_STUDIES = re.compile(r"(?i)\b(?:bachelor|master(?:'s| of)|[bm]\.?sc?\b|b\.?a\b|ph\.?d|diploma|degree|high school)")


class Line(NamedTuple):
    section: str
    text: str


class Span(NamedTuple):
    """In years, with the months as a fraction."""

    start: float
    end: float


def lines_of(text: str) -> Iterator[Line]:
    section = "summary"
    for line in filter(None, map(_plain, text.split("\n"))):
        if heading := _HEADING.fullmatch(line):
            named = next(name for name in _HEADINGS if heading[name])
            rest = (heading["rest"] or "").strip()
            # "Tools: Git" within a job does not end the list of jobs.
            section = section if rest and named == "other" else named
            if rest:
                yield Line(named, rest)
        else:
            yield Line("education" if section == "summary" and _is_dated_study(line) else section, line)


def _plain(line: str) -> str:
    """A PDF gives a widely set heading as "S K I L L S", and some write a year as '18."""
    line = line.strip()
    if re.fullmatch(r"(?:\S {1,3}){3,}\S", line):
        return re.sub(r" ( ?) *", r"\1", line)
    return re.sub(r"(?<= )['’](\d\d)\b", lambda year: ("19" if year[1] > "60" else "20") + year[1], line)


def _is_dated_study(line: str) -> bool:
    return bool(_STUDIES.search(line) and SPAN.search(line))


def span_in(line: str, today: date) -> Span | None:
    if not (found := SPAN.search(line)):
        return None
    now = today.year + today.month / 12
    return Span(_moment(found["start"] or found["since"]), min(_moment(found["end"]) if found["end"] else now, now))


def _moment(written: str) -> float:
    """A year without a month is taken at its middle."""
    numbers = sorted(map(int, re.findall(r"\d+", written)))
    named = (number for number, names in enumerate(_MONTHS, 1) if re.match(names, written.lower()))
    return numbers[-1] + min(numbers[0] if len(numbers) > 1 else next(named, 6), 12) / 12


def years_in(spans: Iterable[Span]) -> float:
    """Jobs that were held at once count once."""
    total = reached = 0.0
    for start, end in sorted(spans):
        total += max(end - max(start, reached), 0)
        reached = max(reached, end)
    return total
