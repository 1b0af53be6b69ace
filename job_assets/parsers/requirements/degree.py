"""The least degree that a posting requires."""

import polars as pl

from job_assets.parsers.parts.statements import Statements
from job_assets.parsers.text.plain import IN_CLAUSE, has, lowered, rewritten

# "MS" and "BA" are also Microsoft, a state and a business analyst, so they need a degree's words around them.
_AS_A_DEGREE = (
    r"(?:\.?\)?(?: degree| in | or (?:higher|above|greater|equiv|[bm]\.?[sa]\b|ph|master|bachelor)| with | required"
    r"| and [0-9]| ?\+ ?[0-9]| from | (?:computer|engineering|chem|bio))|\.? ?[/,] ?(?:[bm]\.?[sa]c?\b|ph\.?d|mba"
    r"|master))"
)
_OF_A_LEVEL = (
    r"(?:'s|s'|s?(?: degree| of (?:sci|art|bus|soc|pub|eng|fine|edu)| in | or | ?/|,| level| required| with |$))"
)
_WORDS = {
    "high_school": (
        r"high ?school(?: [a-z]+)?(?: dipl| degree| grad| educ| or | ?/|,| equiv| \(|$)"
        r"|(?:from|of|completed) high school|\bged\b|\bh\.?s\.? (?:dipl|degree|or )|secondary (?:school )?(?:diploma"
        r"|education)|\bgymnasie(?:utb|exam|komp|betyg|niva|skoleutb|ingenj)|\bgymnasial (?:utb|exam)"
        r"|(?:avslutat|gatt|fullfoljt|lagst|fran) (?:[a-z]+ )?gymnasi|\b(?:fach)?abitur|\bbachillerato|\bbaccalaureat\b"
    ),
    "associate": (
        r"\bassociate(?:'s|s'?)? (?:degree|or (?:a )?bachelor|of (?:applied|science|arts))"
        r"|\bassociate(?:'s|s)(?: in |,| ?/)|\b(?:a\.?a\.?s?|a\.s)\.? degree|\b(?:two|2)[ -]year (?:[a-z]+ )?degree"
        r"|\bbac ?\+ ?2|yrkeshogskol|grado superior"
    ),
    "bachelor": (
        rf"\bbachelor|\bbaccalaureate|\bundergrad(?:uate)? (?:or [a-z]+ )?degree|\bb\.?[sa]{_AS_A_DEGREE}|\bb\.[sa]\b"
        r"|\bb\.?(?:sc|sn|sw|fa|eng|tech|s[cem][se]| sc)\b|\b(?:four|4)(?: \(4\))?[ -]year (?:[a-z/]+ ){0,2}(?:degree"
        r"|college|univ)|\b(?:college|university) (?:degree|graduate)|kandidatexamen|hogskoleingenjor|\bbac ?\+ ?[34]"
        r"|\bhbo\b|\blicenciatura|\bgrado (?:en|universitario)"
    ),
    "master": (
        rf"\bmaster{_OF_A_LEVEL}|\bm\.?[sa]{_AS_A_DEGREE}|\bm\.s\.|\bm\.?(?:sc|sn|sw|ba|fa|eng|tech)\b"
        r"|\b(?:advanced|graduate|post-?graduate) (?:[a-z]+ )?degree|\bmaster(?:s?examen|abschluss|studium| en | 2)"
        r"|magisterexamen|civilingenjor|\bbac ?\+ ?5|\bwo[ -](?:werk|denk|opl|niv|dipl)"
    ),
    "doctorate": r"\bph\.? ?d|\bdoctora(?:te|t\b|do|l degree)|doktorsexamen|\bjuris doctor|\bj\.?d\.? (?:degree|from)",
}
DEGREES = tuple(_WORDS)
# Higher education with no level is read as its first degree.
_ANY_DEGREE = (
    r"\bdegree (?:in|from|or|required|is required|level|within|with)\b|\b(?:a|academic|technical|engineering|science"
    r"|relevant|related) degree\b|^degree\b|\bdegree:|hogskole- ?(?:eller|/)|(?:hogskole|universitets|socionom|larar"
    r"|ingenjors|ekonom)(?:examen|utbildning)|akademisk (?:[a-z]+ )?(?:examen|utbildning)"
    r"|(?:utbildning|examen) (?:pa|fran) (?:hogskol|universitet)"
    r"|abgeschlossene[sn]? (?:[a-z(),-]+ ){0,3}[a-z()-]*studium|studium (?:der|im bereich|in )|hochschulabschluss"
    r"|studium [a-z ]*abgeschlossen|titulacion (?:universitaria|superior|en)|universitaire? (?:opleiding|diploma)"
)
_OTHER_SENSES = (
    r"\b(?:scrum|web|quarter|item|customer|vendor|material|data|to|will|quickly)[ -]?\|? ?masters?\b"
    r"|\bmaster (?:data|plan|sched)|\b(?:high|higher|large|great|certain|some|significant|360)[ -]degree|\bdegree of\b"
    r"|\bpost[ -]?(?:secondary|doctora[a-z]+|bac[a-z]+|master'?s?)|\b(?:lc|gc|ms)[/-]ms\b|\bph\.?d\.?'?s\b"
    r"|\b(?:ph\.?d\.?|master's or ph\.?d\.?)(?:[ -]level)? (?:students?|scientists|candidates?|programs?)"
    # A degree that is still being studied for, or that only stands in for something else.
    r"|\b(?:pursuing|enrolled|working towards?|studying|studerar|laser|pagaende|laufende[sn]|eingeschrieben"
    r"|immatrikuliert"
    rf"|students? (?:in|of)|in lieu of|without|regardless of|tuition|no need for|don't need|not require)\b{IN_CLAUSE}*"
)
_NAMES_A_DEMAND = (
    r"\b(?:requir[a-z]+|must|minimum|you (?:have|hold)|qualifications?|education:|or equivalent|related (?:field|disc)"
    r"|du har|har du|krav[a-z]*|du hast|dig som)|^(?:an? )?(?:bachelor|master'?s|high school|ph\.?d|[bm]\.?s)"
)


def highest_degree(text: str) -> str | None:
    """Of those that a text, such as a CV, names."""
    lines = pl.DataFrame({"words": text.split("\n")}).select(rewritten(lowered(pl.col("words")), (_OTHER_SENSES, " ")))
    # A CV has no words around its "BS Biology".
    short = {"bachelor": r"^b\.?b?[sa]\b|: b[sa]\b", "master": r"^m\.?[sa] |: m[sa] |^master\b|\bdiplom-"}
    named = lines.select(has(words, short.get(name, words)).any().alias(name) for name, words in _WORDS.items())
    return next((name for name in reversed(DEGREES) if named[name].item()), None)


def degree_columns(demands: Statements) -> pl.DataFrame:
    """`min_degree` and `degree_evidence` for each posting."""
    part = pl.col("part")
    is_asked = (part == "required") | has(_NAMES_A_DEMAND) | ((part == "role") & has("degree"))
    level = pl.coalesce(pl.when(has(words)).then(rank) for rank, words in enumerate(_WORDS.values()))
    stated = (
        demands.about("degree")
        .filter(is_asked)
        .with_columns(rewritten(pl.col("words"), (_OTHER_SENSES, " ")))
        .with_columns(level=level, is_vague=has(_ANY_DEGREE))
        .filter(pl.col("level").is_not_null() | pl.col("is_vague"))
        .sort("level", nulls_last=True, maintain_order=True)
        .unique("row", keep="first")
    )
    degree = pl.col("level").replace_strict(dict(enumerate(DEGREES)), default="bachelor", return_dtype=pl.String)
    return demands.for_each_posting(stated.select("row", min_degree=degree, degree_evidence=demands.evidence("degree")))
