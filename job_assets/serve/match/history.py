"""The sections of a CV, and the spans of time in them."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

# A heading is made only of these words and of qualifiers. The first of these words says what it heads.
_HEADINGS = {
    "education": r"education(?:al)?|academics?|qualifications?|studies|utbildning(?:ar)?|\w*bildung|studium"
    r"|schulischer?|akademischer?|formation|formaci[oó]n|educaci[oó]n|opleiding(?:en)?",
    "other": r"skills?|competenc\w+|expertise|strengths|technologies|tools|languages|certifi\w+|licen[sc]es?|courses"
    r"|projects|awards|publications|interests|hobbies|references|volunteer\w*|activities|contact|kontakt\w*|daten"
    r"|\w*kenntnisse|fähigkeiten|\w*sprachen|zertifikate|interessen|kompeten[sz]e[rn]|språk|färdigheter|referenser"
    r"|compétences|langues|habilidades|idiomas",
    "work": r"experiences?|employment|history|background|positions|internships?|\w*erfarenhet(?:er)?|anställningar"
    r"|werdegang|\w*erfahrung(?:en)?|\w*tätigkeit(?:en)?|praktika|expériences?|experiencia|werkervaring",
    "summary": r"summary|\w*profile?|objective|about|perfil|sammanfattning",
}
_QUALIFIER = re.compile(
    r"(?i)profession\w+|work|relevant|technical|key|core|career|personal|selected|teaching|clinical|research|additional"
    r"|other|computer|it|edv|programming|leadership|training|industry|areas|details|information|set|my|me|of|and|und|och"
    r"|aus|beruflicher?|persönlicher?|praktische|laboral"
)
_SECTION = re.compile("(?i)" + "|".join(f"(?P<{name}>{words})" for name, words in _HEADINGS.items()))
_NO_CONTENT = re.compile(r"(?i)\W*(?:cv|curriculum vitae|r[eé]sum[eé]|lebenslauf)\W*|na(?:me|mn)\s*[:\t].*")
_MONTHS = (
    *("jan|ene", "feb|fév", "mar|mär", "apr|avr|abr", "may|maj|mai", "jun|juin", "jul|juil", "aug|ago|aoû", "sep"),
    *("oct|okt", "nov", "dec|dez|déc|dic"),
)
_SEASONS = {"winter": 1, "spring": 3, "summer": 6, "sommer": 6, "fall": 9, "autumn": 9}  # with their first months
_MONTH = rf"\b(?:{'|'.join(_MONTHS)})\w{{0,7}}\.?"
_MOMENT = rf"(?:{_MONTH},? |\b\d\d?[/.])?\b(?:19|20)\d\d(?:[-/](?:0\d|1[0-2])\b)?\b"
_NOW = r"present|current(?:ly)?|now|today|date|ongoing|heute|aktuell|nu|pågående|idag|actual\w*|présent|heden"
SPAN = re.compile(
    rf"(?i)(?P<start>{_MOMENT})\s*(?:[-–—]+|\t(?=\S)|to|bis|till|until)\s*(?:(?P<end>{_MOMENT})|(?:{_NOW})\b|(?=$|[\s)]))"
    rf"|\b(?:since|seit|sedan|depuis|desde) (?P<since>{_MOMENT})"
    rf"|\b(?P<season>{'|'.join(_SEASONS)}) (?P<year>(?:19|20)\d\d)\b(?!\s*[-–—])"
)
_SHORT_MOMENT = r"(?<![\d/])(?:0?[1-9]|1[0-2])/\d\d\b(?!/)"
_SHORT_SPAN = re.compile(rf"(?i){_SHORT_MOMENT}\s*(?:[-–—]+|to)\s*(?:{_SHORT_MOMENT}|(?:{_NOW})\b)")
BULLET = re.compile(r"[-*•·▪●◦–\uf000-\uf8ff]")
_WITH_A_DAY = re.compile(r"\b(\d\d?)([./])(\d\d?)\2(\d{4})\b")
_GOING_ON = re.compile(r"(?i)\b(?:expected|anticipated|present|heute|voraussichtlich|pågående)\b")
_DAY = r"\b\d\d?(?:st|nd|rd|th|\.)?"
_DAY_BESIDE_A_MONTH = re.compile(rf"(?i)(?<![/.]){_DAY} (?={_MONTH} \d{{4}})|(?<=[a-z.] ){_DAY}, (?=\d{{4}})")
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
        head, _, rest = (part.strip() for part in re.split(r"([:\t]|$)", line, maxsplit=1))
        if named := _section_under(head):
            # "Tools: Git" within a job does not end the list of jobs.
            section = section if rest and named == "other" else named
            if rest:
                yield Line(named, rest)
        elif not _NO_CONTENT.fullmatch(line):
            yield Line("education" if section == "summary" and _is_dated_study(line) else section, line)


def _section_under(heading: str) -> str | None:
    telling = [_SECTION.fullmatch(word) for word in re.findall(r"[^\W_]+", heading) if not _QUALIFIER.fullmatch(word)]
    is_heading = all(telling) and not BULLET.match(heading.lstrip("*"))
    return next((word.lastgroup for word in telling if word and is_heading), None)


def _plain(line: str) -> str:
    """A PDF gives a widely set heading as "S K I L L S". Dates lose their day, and years get their century."""
    line = line.strip()
    if re.fullmatch(r"(?:\S {1,3}){3,}\S", line):
        return re.sub(r" ( ?) *", r"\1", line)
    line = _DAY_BESIDE_A_MONTH.sub("", _WITH_A_DAY.sub(_without_the_day, line))
    line = re.sub(r"\b((19|20)\d\d ?[-–] ?)(1[3-9]|[2-9]\d)\b(?![./])", r"\1\2\3", line)
    if _SHORT_SPAN.search(line):
        line = re.sub(r"(?<=\d/)(\d\d)\b(?!/)", _with_century, line)
    return re.sub(r"(?<= )['’](\d\d)\b", _with_century, line)


def _with_century(year: re.Match[str]) -> str:
    return ("19" if year[1] > "60" else "20") + year[1]


def _without_the_day(written: re.Match[str]) -> str:
    first, mark, second, year = written.groups()
    return f"{first if mark == '/' and int(first) <= 12 else second}/{year}"


def _is_dated_study(line: str) -> bool:
    return bool(_STUDIES.search(line) and SPAN.search(line))


def is_studying(lines: Iterable[Line], today: date) -> bool:
    """Whether the section on education names a year that is still to come, or studies that go on."""
    studies = [line.text for line in lines if line.section == "education"]
    years = (int(year) for line in studies for year in re.findall(r"\b20\d\d\b", line))
    return max(years, default=0) > today.year or any(_GOING_ON.search(line) for line in studies)


def span_in(line: str, today: date) -> Span | None:
    if not (found := SPAN.search(line)):
        return None
    now = today.year + today.month / 12
    if found["season"]:
        start = int(found["year"]) + _SEASONS[found["season"].lower()] / 12
        return Span(start, min(start + 0.25, now))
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
