"""The years of experience that a posting requires."""

import polars as pl

from job_assets.parsers.parts.statements import Statements
from job_assets.parsers.text.passages import ascii_boundaries
from job_assets.parsers.text.plain import IN_CLAUSE, has, rewritten

# Other large numbers are ages ("minst 18 år") or the employer's history.
_MOST_YEARS, _MOST_ROUND_YEARS = 15, 20
_NUMBER_WORDS = (
    "zero",
    "one a an ein eine einem ett un une een",
    "two zwei tva deux dos twee",
    "three drei tre trois tres drie",
    "four vier fyra quatre cuatro",
    "five funf fem cinq cinco vijf",
    "six sechs sex seis zes",
    "seven sieben sju sept siete zeven",
    "eight acht atta huit ocho",
    "nine neun nio neuf nueve negen",
    "ten zehn tio dix diez tien",
    "eleven",
    "twelve",
)
_NUMBERS = {word: str(number) for number, words in enumerate(_NUMBER_WORDS) for word in words.split()}
_NUMBERS |= {"fifteen": "15", "twenty": "20", "eighteen": "18"}
_NUMBER = rf"(?:[0-9]{{1,3}}(?:[.,]5)?|{'|'.join(_NUMBERS)})"
_BRACKETED = r"(?: ?\([0-9 +to-]+\))?"
_YEARS = "(?:years?|yrs?|ars?|jahren?|jahr|jahrige[a-z]?|ans?|annees?|anos?|jaar|jaren|months)"
_SPAN = (
    rf"\b{_NUMBER}{_BRACKETED}\+?(?: ?(?:-+|to|or|and|bis|till|a|tot|/|~) ?{_NUMBER}{_BRACKETED})?\)?"
    rf"[ +-]*(?:(?:or more|plus|or greater|full|solid|\(or more\)|or above)[ +]*)?{_YEARS}\b"
)
_AS_SPANS = (
    (r"\ba decade\b", "10 years"),
    (r"\b(?:years|yrs)\.? of (?:[a-z]+ )?experience(?: required)? ?[:-] ?([0-9]+)", "$1 years of experience"),
)
_EXPERIENCE = r"exper|\bexp\b|erfahrung|erfaren|ervaring|berufspraxis|track record|background in"
# Spans of time that measure something else.
_OTHER_SPANS = (
    r"(?:licen[cs]e|korkort|resid[a-z]+|lived)[a-z ]{0,25} @[^@]*@|@[^@]*@[a-z' ]* in lieu of|"
    r"\b(?:within|last|past|next|first|every|after|per|up to|less than|fewer than|no more than|maximum(?: of)?|max\.?"
    r"|once|twice|times|days|weeks|hours|age of|aged?|under|inom|senaste|fyllt|fyllda|efter|om|upp till|seit|nach"
    r"|bis zu|equivalent of|letzten|depuis|hace|sinds|duration:?|contract(?: length)?:?|term:?"
    r"|[0-9k]{3}) (?:the )?@[^@]*@|@[^@]*@['s)]*[ -](?:of age|old|or older|and older|ago|later|degree|college|univers"
    r"|accredited|bachelor|school|program|undergrad|technical (?:degree|school)"
    r"|(?:of )?(?:work history|employment history|background check|college|high school|study|studies|service\b"
    r"|coursework|history)|contract|term|fixed|commit|warranty|in a row|running|anniv|vest|residency|apprenticeship"
    r"|sedan|gammal|kvar|alt\b|alder|(?:[a-z]*)utbildning|[a-z]*studier|oud|plan|roadmap|assignment|project\b[^ ]"
    r"|with |validity|round|end\b)"
)
_OF_THE_EMPLOYER = (
    rf"\b(?:we(?:'ve| have| bring| has| are celebrating)|our (?:[a-z]+ ){{1,2}}(?:has|have|brings?)|has been|have been"
    rf"|founded|backed by|wir (?:haben|sind|verfugen)|vi har|har vi|funnits)(?: [a-z]+){{0,4}} @"
    rf"|^(?:with|for|mit|med|avec|con|met) (?:[a-z]+ ){{0,2}}@{IN_CLAUSE}*\b(?:we|our|is|has|wir|vi|nous)\b"
    r"|@ (?:of )?(?:combined|collective) experience"
)
_ASKS = r"\b(?:minimum|min|at least|must|requir[a-z]+|you|candidates?|minst|mindestens|minimaal|minimo|au moins)\b"


def experience_columns(demands: Statements) -> pl.DataFrame:
    """`min_years_experience` and `experience_evidence` for each posting."""
    words, part = pl.col("words"), pl.col("part")
    marked = (
        demands.about("experience")
        .with_columns(rewritten(words.str.replace_all("@", "", literal=True), *_AS_SPANS, (_SPAN, "@$0@")))
        .filter(words.str.contains("@", literal=True))
        .with_columns(rewritten(words, (_OTHER_SPANS, "")))
    )
    names_experience = has(_EXPERIENCE) | has(r"(?i)experience[a-z ]*:?$", column="previous")
    is_open_ended = has(r"@[0-9 -]+\+ ?y|^@[^@]*y[^@]*@'? (?:of|in|as|[a-z]+ing) ")
    is_asked = (
        pl.when(part == "required")
        .then(names_experience | ~has("months@"))
        .when(part == "role")
        .then(names_experience | is_open_ended)
        .otherwise(names_experience & (has(_ASKS, "^(?:experience[a-z :]*)?@") | (is_open_ended & (part != "company"))))
    )
    # A passage's first span is the overall one: "5 years in sales, 2 of them as a manager".
    span = words.str.extract("@([^@]*)@")
    number = pl.col("span").str.extract(ascii_boundaries(r"^([0-9]+|[a-z]+)")).replace(_NUMBERS)
    years = number.cast(pl.Int64, strict=False) // pl.when(has("months", column="span")).then(12).otherwise(1)
    stated = (
        marked.filter(is_asked & ~has(_OF_THE_EMPLOYER))
        .with_columns(span=span)
        .select("row", min_years_experience=years, experience_evidence=demands.evidence("experience"))
        .filter((pl.col("min_years_experience") <= _MOST_YEARS) | (pl.col("min_years_experience") == _MOST_ROUND_YEARS))
    )
    # Every demand must be met, so the longest is the least that will do.
    longest = stated.sort("min_years_experience", descending=True, maintain_order=True).unique("row", keep="first")
    return demands.for_each_posting(longest)
