"""The words in which a title or a description says where the job is, or where its holder may live."""

import re
from collections.abc import Iterator

import polars as pl

# Capitalised words and what joins them: "the United States or Canada", "Washington, D.C.".
_NAME = r"(?:[A-Z]\.[A-Z]\.(?:A\.?)?|[A-ZÀ-Þ][\w'-]*)"
_JOINT = r"(?:,? (?:and|or|und|oder|ou|et|&)(?: in)?(?: the)? |, (?:the )?| ?/ ?| of | | ?\()"
_PLACES = rf"(?:the |der )?(?:continental |contiguous |greater |mainland )?(?P<places>{_NAME}(?:{_JOINT}{_NAME})*\)?)"
_JOB = r"(?:role|position|job|opportunity|contract)"
_SETTLED = r"(?:based|located|residing|living|reside|resides|live|resident)"
_IN = r"(?:anywhere )?(?:in|within|from|across|throughout)(?: one of)?"
_LABEL = (
    r"(?:Locations?|LOCATION|Based in|Standort|Arbeitsort|Einsatzort|Lieu(?: de travail)?|Localisation|Ubicación"
    r"|Localização|Local de trabalho|Lokalizacja|Miejsce pracy|Locatie|Standplaats|Placering|Город|勤務地|工作地点)"
)
_RESIDENCE = (
    rf"(?i:remote(?:ly)?(?:[ -]first)?(?: {_JOB}| work)?,? \(?(?:{_SETTLED} |open to \w+ )?{_IN}"
    rf"|anywhere (?:in|within|across)|remote (?:innerhalb|aus)|(?:remoto|télétravail) (?:en|em|no|desde|depuis)"
    rf"|(?:must|needs? to|required to|have to|should|can|you are|you.re|you will|you.ll)(?: \w+ly)?(?: be)?(?: \w+ly)?"
    rf" {_SETTLED} (?:{_IN}|of)|must be a (?:legal )?resident of"
    rf"|(?:candidates|applicants|someone|(?:seeking|looking for|hiring) an?(?: [\w-]+){{1,4}})(?: who(?: are| is)?)?"
    rf" {_SETTLED} {_IN}|open (?:only )?to (?:candidates|applicants|residents)(?: {_IN}| of)"
    rf"|{_JOB} (?:is|will be) {_SETTLED} (?:{_IN}|out of)(?: our)?)"
)
_SHORT_NAME = r"(?P<places>U\.?S\.?A?|U\.?K\.?|EU|LATAM|United States|[A-Z][a-z]+)"
# From the most telling to the least, each with the words without which it need not be compiled or tried.
_STATEMENTS = {
    rf"{_LABEL} ?[:：]\s*(?P<places>[^\n]{{2,100}})": (":", "："),
    rf"\b{_RESIDENCE} {_PLACES}": ("remot", "anywhere", "létra", "based", "located", "resid", "liv", "open "),
    rf"(?i:remote)(?: {_JOB})? ?(?:\(|[-–—] ){_PLACES}": ("remote",),
    rf"(?i:this is an?|must be|remote,?)(?: \w+,)? {_SHORT_NAME}[ -][Bb]ased": ("based",),
    rf"{_SHORT_NAME}(?:[ -]based,? (?:remote|{_JOB})|(?:[ -]based)? (?:residents|candidates|applicants) only)": (
        "based",
        "s only",
    ),
    r"(?i:(?:work|remote(?:ly)?|based|located|live|candidates|applicants) (?:from )?"
    r"(?P<places>anywhere in the world))": ("the world",),
    rf"(?i:(?:authori[sz](?:ed|ation)|eligib\w+|right) to (?:legally )?work (?:in|within)) {_PLACES}": (
        "work in",
        "work within",
    ),
    r"(?i:must be an?) (?P<places>U\.?S\.?|United States) [Cc]itizen": ("citizen",),
}
# Python's search is slow, so it gets only the sentences in which Polars finds one of these.
_CLUE = (
    rf"{_LABEL} ?[:：]|[Rr]emot[eo]|REMOTE|nywhere|létravail"
    r"|(?:ased|ocated|resid[a-z]+|live|living) (?:in|within|from|of|out of|only)|(?:[A-Z].?|ca|da|es|pe)[ -][Bb]ased"
    r"|pen (?:only )?to (?:cand|appl|resi)|(?:ates|ants) only|to (?:legally )?work (?:with)?in (?:the|[A-Z])|[Cc]itizen"
)
_DENIAL = re.compile(r"(?i)\b(?:not|cannot|unable|except|excluding|outside|if)\b[^.;:]*$|(?<!looking )\bfor $")
# Hours to keep, or a few weeks abroad, say nothing of where one lives.
_NO_RESIDENCE = re.compile(
    r"(?i)[ -]*(?:time|hours|business hours|working hours)|.{0,25}\bnot (?:eligible|required)"
    r"|[^.\n]{0,25}\b(?:days|weeks|months?)\b"
)
_END_OF_LABELLED = re.compile(r"(?<=[a-z)])(?=[A-Z][a-z]+(?: \w+)?:)| [A-Z]\w+(?: [Tt]\w+)?:|(?<=[a-z]{3})\. |(?<=\)) ")
_TITLE_PART = re.compile(r" [-–—|] |[()\[\]|:]")


def clue_sentences(descriptions: pl.Series) -> pl.Series:
    """Each description cut down to the few sentences that may state a place. A label keeps the line under it."""
    sentences = descriptions.str.replace_all(r":\n+", ": ").str.replace_all(r"([a-z]{2}\.) ", "$1\n").str.split("\n")
    return sentences.list.filter(pl.element().str.contains(_CLUE)).list.join("\n")


def stated_places(text: str) -> Iterator[str]:
    """The stretches of a description that are offered as the job's place, the most telling first."""
    lowered = text.lower()
    for pattern, cues in _STATEMENTS.items():
        for found in re.finditer(pattern, text) if any(cue in lowered for cue in cues) else ():
            line = text[max(found.start() - 60, 0) : found.start()].rpartition("\n")[2]
            is_clock = re.search(r"(?i)\btime", found["places"]) or _NO_RESIDENCE.match(text, found.end())
            if not (_DENIAL.search(line) or is_clock):
                yield _END_OF_LABELLED.split(found["places"], maxsplit=1)[0]


def title_endings(title: str) -> Iterator[str]:
    """What may be a place in a title: a part that is set off, or the last words."""
    first, *others = (part.strip() for part in _TITLE_PART.split(title))
    yield from filter(None, others)
    words = first.replace(",", " ").split()
    yield from (" ".join(words[-size:]) for size in (3, 2, 1) if size < len(words))
