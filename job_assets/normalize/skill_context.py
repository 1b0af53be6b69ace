"""Decides whether a term names a skill where it stands.

Two kinds are in doubt: words with an everyday meaning (Go, Excel, Chef), and topics (logistics, cloud computing), which
postings also use to describe the employer and the colleagues.
"""

import polars as pl

from job_assets.normalize.skill_search import across_rows, text_after, text_before, text_between

# A skill of these kinds says nothing about whether the word beside it is a technology.
_EVERYDAY_CATEGORIES = [
    *("spoken language", "business", "finance", "marketing", "people", "legal", "health", "trade"),
    *("logistics", "service", "education", "licence", "industry"),
]
_NEAR_BYTES = 45
_LIST_GAP_BYTES = 12
_SENTENCE_BYTES = 120
_AFTER_BYTES = 60

_AND = "(?:and/or|and|or|och|eller|samt|und|oder|sowie)"
_LIST_GAP = rf"^\s*(?:[0-9.+]+\s*)?(?:[,;/|&+()•*·-]\s*)*(?:{_AND} )?$"
_ITEM_END = rf"^(?: *(?:[,;/|)\n]|\.\s)| (?:{_AND}|etc)\b)"
_ITEM_START = r"(?:[,/(] ?|\n)$"
_SHOUT_BEFORE = r"(?:[A-Z]{4}|THE|AND|FOR|YOU) $"
_SHOUT_AFTER = r"^ (?:[A-Z]{4}|THE|AND|OF )"
_SENTENCE_START = r"(?:\n|[.!?:•·*]|\s-)[^0-9a-zà-ÿ]*$"
_SAME_SENTENCE = r"(?:[^\n.!?]|\.[^\n ])*"
_CUE_BEFORE = (
    r"\b(?:(?:experienced?|expert(?:ise)?|proficien[a-z]+|fluen[a-z]+|skill(?:s|ed)|knowledge|familiar[a-z]*|background"
    r"|understanding|command|degree|written|writ(?:e|ing)|cod(?:e|ing)|programm[a-z]+|develop(?:ed|ing|ment)|built"
    r"|years) (?:in|with|of)|(?:is|are|services|software|applications|apps) in|using|we use|you know"
    r"|(?:languages?|stack|tools?|frameworks?|technologies|skills)"
    r"(?::| like| such as)|kunskap(?:er)? (?:i|om)|erfarenhet av|behärskar|talar|kenntnissen? (?:in|im|mit|von)"
    r"|erfahrung(?:en)? (?:in|im|mit)) +$"
)
_CUE_AFTER = (
    r"^[ -](?:develop(?:er|ment)|devs?\b|engineer|programm|cod(?:e|ing)\b|language|framework|librar|scripts?\b"
    r"|scripting|experience\b|skills|knowledge|backend|back-end|microservices|sdk|apis?\b|packages|certifi|utvecklare"
    r"|entwickl|kenntnisse|kunskaper|[0-9]{1,2}(?:\.[0-9x]|\+)"
    r"|(?:is|would be) (?:an? (?:[a-z]+ )?(?:plus|advantage|bonus|must)|our [a-z ]{0,12}language))"
)
_LABEL_BEFORE = (
    r"(?:\b(?:series|class|vitamin|hepatitis|plan|part|type|section|grade|level|schedule|appendix|tier|suite|shift"
    r"|building|category|option|klass|klasse|körkort|behörighet|let's|on the|en|som|din|vår|als|dein|ihr) "
    r"|[a-z]['’&]|\b[a-z]\.|[°@$]|www\.|://)$"
)
_EVERYDAY_AFTER = (
    r"^(?: ?& ?[a-z]\b|['’][a-z]|\.[a-z]\.|[ -](?:level|suite|live|getter|to|ahead|beyond|above|the|your|our|an?"
    r"|up|out|20[0-9]{2}|(?:quick|calm|swift|prompt|appropriate|effective|positive|rapid)ly)\b)"
)
_VERB_AFTER = r"^ (?:at|in|as|with|on|under|when|by)\b"
_ASKED_FOR = (
    r"(?:experience\b|experienced (?:in|with)|knowledge|familiar|understanding|proficien|degree|skill|expertise"
    r"|background|exposure|certif|required|preferred|a plus|bachelor|master|we use|stack\b"
    r"|erfarenhet|kunskap|utbildning|meriterande|erfahrung|kenntnis|studium|ausbildung)"
)
_ABOUT_EMPLOYER = (
    r"\b(?:we|our|us|company|is (?:an?|the|one of)|leader in|provider of|provides|specializ(?:es|ing)|vi är|är ett"
    r"|wir sind|ist ein|unser(?:e[mnrs]?)?)\b"
)
_TO_READER = r"\b(?:you|your|du|dig|dich|dein[a-z]*)\b"
_PEOPLE_AFTER = (
    r"^[ -](?:[a-z]+ )?(?:engineer|developer|architect|administrator|analyst|scientist|designer|manager|specialist"
    r"|consultant|lead|director|representative|professional|expert|team|group|department|division|company|companie"
    r"|firm|startup|start-up|provider)s?\b"
)
_HEAD_AFTER = (
    r"^( (?:technolog(?:y|ies)|tool(?:s|ing)?|frameworks?|platforms?|systems|services|solutions|environments?"
    r"|pipelines?|methodolog(?:y|ies)|methods|techniques|(?:best )?practices|principles|concepts|fundamentals"
    r"|standards|protocols|libraries|architectures?|design|development|applications|models|databases|processes))\b"
)


def confirmed(found: pl.DataFrame) -> pl.DataFrame:
    """The found terms that name a skill."""
    found = _with_neighbours(found.filter(pl.col("tag").is_not_null())).with_row_index("position")
    in_title = pl.col("in_title")
    # In a title, "Sales" and "Marketing" say what the job is.
    is_trade = in_title & pl.col("is_topic") & pl.col("category").is_in(_EVERYDAY_CATEGORIES)
    found = _passing(found, (pl.col("rule") != "aliases") & ~is_trade, _has_skill_meaning(), _NEAR_BYTES)
    return _passing(found, pl.col("is_topic") & ~in_title, _is_part_of_job(), _SENTENCE_BYTES)


def with_whole_phrases(found: pl.DataFrame) -> pl.DataFrame:
    """Extends a topic over the noun that it qualifies: "agile methods", "CI/CD pipelines"."""
    end = pl.col("end")
    head = text_after(end, _AFTER_BYTES).str.extract(_pattern(_HEAD_AFTER)).str.len_bytes()
    has_room = (across_rows("end") + head <= across_rows("start").shift(-1)).fill_null(True)
    return found.with_columns(end + pl.when(pl.col("is_topic") & has_room).then(head).fill_null(0))


def _pattern(words: str) -> str:
    # A Unicode word boundary would send every text with an accent to a much slower regex engine.
    return "(?i)" + words.replace(r"\b", r"(?-u:\b)")


def _has(column: str, words: str) -> pl.Expr:
    return pl.col(column).str.contains(_pattern(words))


def _passing(found: pl.DataFrame, in_doubt: pl.Expr, test: pl.Expr, bytes_before: int) -> pl.DataFrame:
    """Drops the terms in doubt that fail the test, which reads the text `before` and `after` them."""
    verdicts = (
        found.lazy()
        .filter(in_doubt)
        .with_columns(before=text_before(pl.col("start"), bytes_before), after=text_after(pl.col("end"), _AFTER_BYTES))
        .select("position", passes=test)
        .collect(engine="in-memory")
    )
    return found.filter(~pl.col("position").is_in(verdicts["position"].filter(~verdicts["passes"]).implode()))


def _with_neighbours(found: pl.DataFrame) -> pl.DataFrame:
    """Adds how far away other technical terms are: on either side, and the nearest that is beyond doubt."""
    first, last, tag = across_rows("start"), across_rows("end"), pl.col("tag")
    is_technical, is_sure = pl.col("is_technical"), pl.col("is_technical") & (pl.col("rule") == "aliases")

    def gap(side: int, size: pl.Expr) -> pl.Expr:
        is_akin = is_technical.shift(side) | pl.col("is_topic") | (pl.col("category") == pl.col("category").shift(side))
        return pl.when(is_akin, tag != tag.shift(side), size <= _LIST_GAP_BYTES).then(size)

    is_named = is_sure & ~pl.col("is_topic")
    return found.with_columns(is_technical=~pl.col("category").is_in(_EVERYDAY_CATEGORIES)).with_columns(
        to_previous=gap(1, first - last.shift(1)),
        to_next=gap(-1, first.shift(-1) - last),
        to_sure=pl.min_horizontal(
            first - pl.when(is_named).then(last).forward_fill(), pl.when(is_named).then(first).backward_fill() - last
        ),
    )


def _has_skill_meaning() -> pl.Expr:
    """For a word with an everyday meaning: whether its case, its neighbours or the words around it rule that out."""
    text, spelling, is_topic = pl.col("text"), pl.col("spelling"), pl.col("is_topic")
    is_listed, is_near_sure = _is_listed(), (pl.col("to_sure") <= _NEAR_BYTES).fill_null(False)
    ends_item, cue_before, cue_after = _has("after", _ITEM_END), _has("before", _CUE_BEFORE), _has("after", _CUE_AFTER)
    is_acronym = spelling.str.contains("^[A-Z]{2}")

    # A capital proves nothing at the start of a sentence, or where every letter is one.
    is_shouted = pl.col("before").str.contains(_SHOUT_BEFORE) | pl.col("after").str.contains(_SHOUT_AFTER)
    opens_sentence = spelling.str.contains("^[A-Z][a-z]+$") & _has("before", _SENTENCE_START) & ~ends_item
    case_suffices = (pl.col("rule") == "exact_case") & (text == spelling) & ~is_shouted & ~opens_sentence

    # "Solid" is not SOLID, but "EXCEL" may be Excel.
    is_cased = (text == spelling) | (text.str.contains("^[A-Z]") & ~is_acronym)
    starts_name = pl.col("after").str.contains("^ [A-Z][a-z]")
    is_among_skills = is_near_sure & (is_listed | ~(is_topic | is_shouted | starts_name))
    with_case = is_cased & (cue_after | is_among_skills | (~is_topic & (is_listed | cue_before)))

    starts_item = _has("before", _ITEM_START)
    in_any_case = (
        (ends_item & (cue_before | (is_listed & (is_near_sure | _earlier(_ASKED_FOR)))))
        | (~is_acronym & ((cue_after & (is_near_sure | is_topic)) | (starts_item & is_listed & is_near_sure)))
        | (_stands_alone() & (is_topic | (pl.col("rule") == "exact_case")))
    )
    is_everyday = (
        (_has("before", _LABEL_BEFORE) & ~cue_after)
        | _has("after", _EVERYDAY_AFTER)
        | (opens_sentence & _has("after", _VERB_AFTER))
        | (text.str.contains("^[a-z]$") & pl.col("after").str.starts_with(")"))
    )
    return case_suffices | ((with_case | in_any_case) & ~is_everyday)


def _is_listed() -> pl.Expr:
    """Whether only a comma, a slash, "and" or the like stands between the term and a neighbour."""
    start, end, to_previous, to_next = (pl.col(name) for name in ("start", "end", "to_previous", "to_next"))
    # A null length would slice to the end of the text.
    before, after = text_between(start - to_previous.fill_null(0), start), text_between(end, end + to_next.fill_null(0))
    return (to_previous.is_not_null() & before.str.contains(_LIST_GAP)) | (
        to_next.is_not_null() & after.str.contains(_LIST_GAP)
    )


def _earlier(words: str) -> pl.Expr:
    return _has("before", f"{words}{_SAME_SENTENCE}$")


def _is_part_of_job() -> pl.Expr:
    """For a topic: whether its sentence asks for it, or at least does not speak of the employer or of other people."""
    is_asked_for = _earlier(_ASKED_FOR) | _has("after", f"^{_SAME_SENTENCE}{_ASKED_FOR}")
    is_about_employer = (_earlier(_ABOUT_EMPLOYER) & ~_earlier(_TO_READER)) | (pl.col("category") == "industry")
    is_among_tools = (pl.col("to_sure") <= _LIST_GAP_BYTES).fill_null(False)
    names_people = _has("after", _PEOPLE_AFTER) & ~_has("before", r"\b(?:experience|years|worked) as an? $")
    return ~names_people & (is_asked_for | is_among_tools | _stands_alone() | ~is_about_employer)


def _stands_alone() -> pl.Expr:
    """Whether the term is a whole line, as in a list of requirements."""
    return _has("before", r"\n[ •·*-]*$") & _has("after", r"^ *\r?\n")
