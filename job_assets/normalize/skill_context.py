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
_PHRASE_END = r"^ (?:[(.]|(?:with|in|at|for|to|is|as|on|would|within|including|such|like|preferred|required)\b)"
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
    r"|background|exposure|certif|required|preferred|a plus|bachelor|master|we use|stack\b|years|track record|grasp"
    r"|comfortable|competen|you know|versed|nice to have|ph\.?d|[bm]\.?sc\b"
    r"|erfarenhet|kunskap|utbildning|meriterande|erfahrung|kenntnis|studium|ausbildung)"
)
_ABOUT_EMPLOYER = (
    r"\b(?:we|our|us|company|is (?:an?|the|one of)|leader in|provider of|provides|specializ(?:es|ing)|vi är|är ett"
    r"|wir sind|ist ein|unser(?:e[mnrs]?)?)\b"
)
_TO_READER = r"\b(?:you|your|du|dig|dich|dein[a-z]*)\b"
_PEOPLE_AFTER = (
    r"^[ -](?:(?:and|or|/|&) (?:[a-z]+ )?)?(?:[a-z]+ )?(?:engineer|developer|architect|administrator|analyst"
    r"|scientist|designer|manager|specialist|consultant|master|lead|director|representative|professional|expert|team|group|department|division|company|companie"
    r"|firm|startup|start-up|provider)s?\b"
)
# "German" is a language only where the sentence is about speaking it.
_ABOUT_LANGUAGE = (
    r"(?:speak|spoken|fluen|language|lingual|writ|verbal|oral|native|command|level|communicat|[abc][12]\b|plus|must"
    r"|\btal|skrift|språk|flytande|behärsk|förstå|sprach|sprich|fließend|wort|verhandlungs)"
)
_NOUN_AFTER = "^ (?:[b-np-z]|a[^n]|o[^rcd])"  # Any word but "and", "or", "och" and "oder".
_LESSONS_AFTER = r"^(?: language)?[ -]?(?:class|lesson|course|kurs)"
# A short line without a full stop is an item in a list of duties or requirements.
_SHORT_BEFORE = r"\n[^\n]{0,30}$"
_SHORT_AFTER = r"^[^\n.!?]{0,30}\n"
# A line of capitalised words alone is a heading or a list of labels: "Banking Financial Services".
_LABELS_BEFORE = r"\n(?:[A-Z/&•·*-][^ \n]* +){0,8}$"
_LABELS_AFTER = r"^,?(?: +[A-Z/&][^ \n]*){0,8}[ .]*\r?\n"


def confirmed(found: pl.DataFrame) -> pl.DataFrame:
    """The found terms that name a skill."""
    found = _with_neighbours(found.filter(pl.col("tag").is_not_null())).with_row_index("position")
    in_title = pl.col("in_title")
    # In a title, "Sales" and "Marketing" say what the job is.
    is_trade = in_title & pl.col("is_topic") & pl.col("category").is_in(_EVERYDAY_CATEGORIES)
    found = found.filter(~_is_head_of_previous())
    found = _passing(found, (pl.col("rule") != "aliases") & ~is_trade, _NEAR_BYTES, _has_skill_meaning())
    found = _passing(found, (pl.col("category") == "spoken language") & ~in_title, _SENTENCE_BYTES, _is_spoken())
    return _passing(found, pl.col("is_topic") & ~in_title, _SENTENCE_BYTES, _is_asked_for(), plain_case=_is_a_duty())


def _pattern(words: str) -> str:
    # A Unicode word boundary would send every text with an accent to a much slower regex engine.
    return "(?i)" + words.replace(r"\b", r"(?-u:\b)")


def _has(column: str, words: str) -> pl.Expr:
    return pl.col(column).str.contains(_pattern(words))


def _passing(
    found: pl.DataFrame, in_doubt: pl.Expr, bytes_before: int, test: pl.Expr, *, plain_case: pl.Expr | None = None
) -> pl.DataFrame:
    """Drops the terms in doubt that fail the test, which reads the text `before` and `after` them.

    Terms that meet `plain_case` pass untested, which is quicker than one test of both.
    """
    if not found.select(in_doubt.any()).item():
        return found
    doubtful = (
        found.lazy()
        .filter(in_doubt)
        .with_columns(before=text_before(pl.col("start"), bytes_before), after=text_after(pl.col("end"), _AFTER_BYTES))
        .collect(engine="in-memory")
    )
    if plain_case is not None:
        doubtful = doubtful.filter(~plain_case)
    if doubtful.is_empty():
        return found
    verdicts = doubtful.lazy().select("position", passes=test).collect(engine="in-memory")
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


def _is_head_of_previous() -> pl.Expr:
    """An everyday noun straight after a name only completes it: "AWS cloud", "Frontend architecture"."""
    is_noun = pl.col("is_topic") & (pl.col("rule") == "needs_context") & (pl.col("text") >= "a")
    follows_space = pl.col("source").bin.get(pl.col("start") - 1) == ord(" ")
    follows_name = (pl.col("to_previous") == 1) & (pl.col("text").shift() < "a") & pl.col("is_technical").shift()
    return (is_noun & follows_space & follows_name).fill_null(False)


def _has_skill_meaning() -> pl.Expr:
    """For a word with an everyday meaning: whether its case, its neighbours or the words around it rule that out."""
    text, spelling, is_topic = pl.col("text"), pl.col("spelling"), pl.col("is_topic")
    follows_item, precedes_item = _list_neighbours()
    is_listed, is_near_sure = follows_item | precedes_item, (pl.col("to_sure") <= _NEAR_BYTES).fill_null(False)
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
    is_among_requirements = is_near_sure | _earlier(_ASKED_FOR)
    in_any_case = (
        (ends_item & cue_before)
        | (
            is_listed
            & (ends_item | (precedes_item & ~is_acronym & (starts_item | follows_item)))
            & is_among_requirements
        )
        | (is_topic & cue_before & ~is_acronym & (precedes_item | _has("after", _PHRASE_END)))
        | (~is_acronym & ((cue_after & (is_near_sure | is_topic)) | (starts_item & is_listed & is_near_sure)))
        | (_stands_alone() & (pl.col("rule") == "exact_case"))
        | (is_topic & (_stands_alone() | (is_listed & _is_among_labels())))
    )
    is_everyday = (
        (_has("before", _LABEL_BEFORE) & ~cue_after)
        | _has("after", _EVERYDAY_AFTER)
        | (opens_sentence & _has("after", _VERB_AFTER))
        | (text.str.contains("^[a-z]$") & pl.col("after").str.starts_with(")"))
    )
    return case_suffices | ((with_case | in_any_case) & ~is_everyday)


def _list_neighbours() -> tuple[pl.Expr, pl.Expr]:
    """Whether only a comma, a slash, "and" or the like parts the term from the one before, and from the next."""
    start, end, to_previous, to_next = (pl.col(name) for name in ("start", "end", "to_previous", "to_next"))
    # A null length would slice to the end of the text.
    before, after = text_between(start - to_previous.fill_null(0), start), text_between(end, end + to_next.fill_null(0))
    return (
        to_previous.is_not_null() & before.str.contains(_LIST_GAP),
        to_next.is_not_null() & after.str.contains(_LIST_GAP),
    )


def _earlier(words: str) -> pl.Expr:
    return _has("before", f"{words}{_SAME_SENTENCE}$")


def _names_people() -> pl.Expr:
    return _has("after", _PEOPLE_AFTER) & ~_has("before", r"\b(?:experience|years|worked) as an? $")


def _is_a_duty() -> pl.Expr:
    """For a topic: whether its sentence addresses the reader or, for a narrow topic, at least not the employer."""
    is_for_reader = _earlier(_TO_READER) | ~(pl.col("is_broad") | _earlier(_ABOUT_EMPLOYER))
    return is_for_reader & (pl.col("category") != "industry") & ~_names_people()


def _is_asked_for() -> pl.Expr:
    """For a topic: whether its sentence asks for it, or it stands in a list."""
    is_among_tools = (pl.col("to_sure") <= _LIST_GAP_BYTES).fill_null(False)
    is_list_item = pl.col("is_broad") & _has("before", _SHORT_BEFORE) & _has("after", _SHORT_AFTER)
    is_list_item &= ~_earlier(_ABOUT_EMPLOYER)
    return (
        _nearby(_ASKED_FOR) | is_list_item | is_among_tools | _stands_alone() | _is_among_labels()
    ) & ~_names_people()


def _is_spoken() -> pl.Expr:
    """For a language: whether it is one to speak, and no nationality or perk."""
    is_compound = _has("after", "^[a-zà-ÿ]")
    is_wanted = _nearby(f"(?:{_ABOUT_LANGUAGE}|{_ASKED_FOR})") | is_compound | ~_has("after", _NOUN_AFTER)
    return is_wanted & ~_has("after", _LESSONS_AFTER)


def _nearby(words: str) -> pl.Expr:
    return _earlier(words) | _has("after", f"^{_SAME_SENTENCE}{words}")


def _is_among_labels() -> pl.Expr:
    return pl.col("before").str.contains(_LABELS_BEFORE) & pl.col("after").str.contains(_LABELS_AFTER)


def _stands_alone() -> pl.Expr:
    """Whether the term is a whole line, as in a list of requirements."""
    return _has("before", r"\n[ •·*-]*$") & _has("after", r"^ *\r?\n")
