"""Decides whether a term names a skill where it stands.

Two kinds are in doubt: words with an everyday meaning (Go, Excel, Chef), and topics (logistics, cloud computing), which
postings also use to describe the employer and the colleagues.
"""

from collections.abc import Sequence

import polars as pl

from job_assets.parsers.skills.search import across_rows, text_after, text_before, text_between
from job_assets.parsers.skills.words import TOPIC_HEAD
from job_assets.parsers.text.passages import ascii_boundaries

_Rule = tuple[pl.Expr, bool]
"""A test of a term, which may read the text `before` and `after` it, and whether a term that meets it stays."""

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
_PHRASE_END = (
    rf"^ (?:[(.]|(?:with|in|at|for|to|is|as|on|would|within|including|such|like|preferred|required|{TOPIC_HEAD})\b)"
)
_LINE_END = r"^ *\r?\n"
_ITEM_START = r"(?:[,/(] ?|\n)$"
_SHOUT_BEFORE = r"(?:[A-Z]{4}|THE|AND|FOR|YOU) $"
_SHOUT_AFTER = r"^ (?:[A-Z]{4}|THE|AND|OF )"
_SENTENCE_START = r"(?:\n|[.!?:•·*]|\s-)[^0-9a-zà-ÿ]*$"
_SAME_SENTENCE = r"(?:[^\n.!?]|\.[^\n ])*"
_CUE_BEFORE = (
    r"\b(?:(?:experienced?|expert(?:ise)?|proficien[a-z]+|fluen[a-z]+|skill(?:s|ed)|knowledge|familiar[a-z]*|background"
    r"|understanding|command|degree|written|writ(?:e|ing)|cod(?:e|ing)|programm[a-z]+|develop(?:ed|ing|ment)|built"
    r"|years|worked|interest(?:ed)?) (?:in|with|of)|exposure to|passion(?:ate)? (?:for|about)"
    r"|(?:is|are|services|software|applications|apps) in|using|we use|you know"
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
    r"|passion|interest(?:ed)? in|worked (?:with|in|on)|bonus points|an advantage|desirable|know-how|fluen"
    r"|erfarenhet|kunskap|utbildning|meriterande|erfahrung|kenntnis|studium|ausbildung)"
)
_ABOUT_EMPLOYER = (
    r"\b(?:we|our|us|company|is|has|was|leader in|provider of|provides|specializ(?:es|ing)|vi är|är ett"
    r"|wir sind|ist ein|unser(?:e[mnrs]?)?|founded|headquartered|its|world['’]s|offers|empowers|powers"
    r"|perks|discounts?|allowance|equal opportunity)\b"
)
# Colleagues and units: "Head of Logistics", "partner with Sales, Legal and Data Science".
_UNIT_BEFORE = (
    r"\b(?:(?:director|head|vp|president|department|school|faculty|institute|office)(?: of|,)(?: [a-z]+ (?:and|&))? "
    r"|(?:(?:partner|collaborat|liais)[a-z]*(?: [a-z]+ly)?|closely|cross-functionally) (?:with|across) (?:our |the )?"
    r"(?:[a-z/&-]+(?: [a-z/&-]+)?(?:,|,? and|,? or) )*)$"
)
_ABOUT_JOB = (
    r"\b(?:you|your|du|dig|dich|dein[a-z]*|candidates?|role|position|responsib[a-z]+|duties|incumbent|ability|able"
    r"|(?:engineer|developer|scientist|analyst|manager|specialist|associate|person|individual|someone)s?"
    r" (?:will|to|who|with)|looking for|searching for|seeking)\b"
)
# Duties are written as commands or to the reader. A sentence that opens so tells of something else.
_NARRATION = r"\n(?:the|this|these|they|their|it|at|an?|since|today|from|by|with) "
_NOT_ABOUT_JOB = f"(?:{_ABOUT_EMPLOYER}|{_NARRATION})"
# The employer's own experience, and the kinds that are a product: "our expertise in", "the customer experience".
_BOAST = (
    r"\b(?:(?:our|its|we have) (?:over )?(?:[a-z0-9+]+ )?(?:experience|expertise|passion|years|knowledge)"
    r"|we(?: are|['’]re) passionate|(?:customer|patient|shopping) experience)"
)
_PEOPLE_AFTER = (
    r"^[ -](?:(?:and|or|/|&) (?:[a-z]+ )?)?(?:[a-z]+ )?(?:engineer|developer|architect|administrator|analyst"
    r"|scientist|designer|manager|specialist|consultant|master|lead|director|representative|professional|expert"
    r"|team|group|department|division|company|companie|firm|startup|start-up|provider)s?\b"
)
# "German" is a language only where the sentence is about speaking it.
_ABOUT_LANGUAGE = (
    r"(?:speak|spoken|fluen|language|lingual|writ|verbal|oral|native|command|level|communicat|[abc][12]\b|plus|must"
    r"|\btal|skrift|språk|flytande|behärsk|förstå|sprach|sprich|fließend|wort|verhandlungs)"
)
_NOUN_AFTER = "^ (?:[b-np-z]|a[^n]|o[^rcd])"  # Any word but "and", "or", "och" and "oder".
_LESSONS_AFTER = r"^(?: language)?[ -]?(?:class|lesson|course|kurs)"
# A short line without a full stop is an item in a list of duties or requirements.
_SHORT_LINE_CHARS = 31
# A line of capitalised words alone is a heading or a list of labels: "Banking Financial Services".
_LABELS_BEFORE = r"\n(?:[A-Z/&•·*-][^ \n]* +)*$"
_LABELS_AFTER = r"^,?(?: +[A-Z/&][^ \n]*)*[ .]*\r?\n"


def confirmed(found: pl.DataFrame) -> pl.DataFrame:
    """The found terms that name a skill."""
    found = _with_neighbours(found.filter(pl.col("tag").is_not_null()))
    in_title = pl.col("in_title")
    # In a title, "Sales" and "Marketing" say what the job is.
    is_trade = in_title & pl.col("is_topic") & ~pl.col("is_technical")
    found = found.filter(~_is_head_of_previous())
    is_ambiguous = (pl.col("rule") != "aliases") & ~is_trade
    found = _passing(found, is_ambiguous, _NEAR_BYTES, *_meaning_rules(), facts=_cues())
    found = found.drop("key", "spelling", "text", "rule", "to_previous", "to_next", "to_technical")
    is_language = pl.col("category") == "spoken language"
    found = _passing(found, is_language & ~in_title, _SENTENCE_BYTES, (_is_spoken(), True))
    # Prose names an industry or a broad topic in passing, so being part of a duty is not enough for those.
    is_specific = (pl.col("category") != "industry") & (~pl.col("is_broad") | _is_near("to_sure"))
    return _passing(
        found,
        pl.col("is_topic") & ~in_title,
        _SENTENCE_BYTES,
        (_names_people(), False),
        (is_specific & ~_earlier(_NOT_ABOUT_JOB, is_specific), True),
        (_earlier(_ABOUT_JOB, is_specific), True),
        (_earlier(_BOAST), False),
        (_earlier(_ASKED_FOR), True),
        (_later(_ASKED_FOR), True),
        (_is_in_a_list(), True),
    )


def _has(column: str, words: str, given: pl.Expr | None = None) -> pl.Expr:
    """False unless `given` holds. Unlike `&`, that spares the other rows the search."""
    text = pl.col(column) if given is None else pl.when(given).then(column)
    return text.str.contains(ascii_boundaries(f"(?i){words}")).fill_null(False)


def _passing(
    found: pl.DataFrame, in_doubt: pl.Expr, bytes_before: int, *rules: _Rule, facts: Sequence[pl.Expr] = ()
) -> pl.DataFrame:
    """Judges each term in doubt by the first rule that it meets, and drops it if it meets none.

    Each test runs only on the terms still open. `facts` are further columns for the tests.
    """
    in_doubt = in_doubt.fill_null(False)
    is_kept = found.select(~in_doubt).to_series()
    if is_kept.all():
        return found
    undecided = (
        found.lazy()
        .with_row_index("position")
        .filter(in_doubt)
        .with_columns(before=text_before(pl.col("start"), bytes_before), after=text_after(pl.col("end"), _AFTER_BYTES))
        .with_columns(facts)
        .collect(engine="in-memory")
    )
    for test, stays in rules:
        if undecided.is_empty():
            break
        is_met = undecided.lazy().select(test.fill_null(False)).collect(engine="in-memory").to_series()
        is_kept.scatter(undecided["position"].filter(is_met), stays)
        undecided = undecided.filter(~is_met)
    return found.filter(is_kept)


def _with_neighbours(found: pl.DataFrame) -> pl.DataFrame:
    """Adds how far away other technical terms are: on either side, and the nearest that is beyond doubt."""
    first, last, tag = pl.col("first"), pl.col("last"), pl.col("tag")
    is_technical, is_sure = pl.col("is_technical"), pl.col("is_technical") & (pl.col("rule") == "aliases")

    def gap(side: int, size: pl.Expr) -> pl.Expr:
        is_akin = is_technical.shift(side) | pl.col("is_topic") | (pl.col("category") == pl.col("category").shift(side))
        return pl.when(is_akin, tag != tag.shift(side), size <= _LIST_GAP_BYTES).then(size)

    def nearest(is_wanted: pl.Expr) -> pl.Expr:
        return pl.min_horizontal(
            first - pl.when(is_wanted).then(last).forward_fill(), pl.when(is_wanted).then(first).backward_fill() - last
        )

    found = found.with_columns(
        first=across_rows("start"),
        last=across_rows("end"),
        is_technical=~pl.col("category").is_in(_EVERYDAY_CATEGORIES),
    )
    return found.with_columns(
        to_previous=gap(1, first - last.shift(1)),
        to_next=gap(-1, first.shift(-1) - last),
        to_sure=nearest(is_sure & ~pl.col("is_topic")),
        to_technical=nearest(is_sure),
    ).drop("first", "last")


def _is_head_of_previous() -> pl.Expr:
    """An everyday noun straight after a name only completes it: "AWS cloud", "Frontend architecture"."""
    is_noun = pl.col("is_topic") & (pl.col("rule") == "needs_context") & (pl.col("text") >= "a")
    follows_space = pl.col("source").bin.get(pl.col("start") - 1) == ord(" ")
    follows_name = (pl.col("to_previous") == 1) & (pl.col("text").shift() < "a") & pl.col("is_technical").shift()
    return (is_noun & follows_space & follows_name).fill_null(False)


def _is_near(distance: str) -> pl.Expr:
    return (pl.col(distance) <= _NEAR_BYTES).fill_null(False)


def _meaning_rules() -> list[_Rule]:
    """For a word with an everyday meaning: whether its case, its neighbours or the words around it rule that out."""
    text, spelling, is_topic = pl.col("text"), pl.col("spelling"), pl.col("is_topic")
    cue_before, cue_after = pl.col("cue_before"), pl.col("cue_after")
    follows_item, precedes_item = pl.col("follows_item"), pl.col("precedes_item")
    is_listed, is_near_sure, is_acronym = follows_item | precedes_item, _is_near("to_sure"), pl.col("is_acronym")
    is_near_technical = pl.col("is_technical") & _is_near("to_technical")
    is_exact = (pl.col("rule") == "exact_case") & (text == spelling)
    has_any_cue = is_exact | is_listed | is_near_sure | is_near_technical | cue_before | cue_after

    # A capital proves nothing at the start of a sentence, or where every letter is one.
    is_shouted = pl.col("before").str.contains(_SHOUT_BEFORE) | pl.col("after").str.contains(_SHOUT_AFTER)
    ends_item = _has("after", _ITEM_END)
    opens_sentence = _has("before", _SENTENCE_START, spelling.str.contains("^[A-Z][a-z]+$")) & ~ends_item
    is_everyday = (
        (_has("before", _LABEL_BEFORE) & ~cue_after)
        | _has("after", _EVERYDAY_AFTER)
        | (opens_sentence & _has("after", _VERB_AFTER))
        | (text.str.contains("^[a-z]$") & pl.col("after").str.starts_with(")"))
    )

    # "Solid" is not SOLID, but "EXCEL" may be Excel.
    is_cased = (text == spelling) | (text.str.contains("^[A-Z]") & ~is_acronym)
    starts_name = pl.col("after").str.contains("^ [A-Z][a-z]")
    is_among_skills = is_near_sure & (is_listed | ~(is_topic | is_shouted | starts_name))
    with_case = is_cased & (cue_after | is_among_skills | (~is_topic & (is_listed | cue_before)))

    starts_item = _has("before", _ITEM_START, is_listed)
    is_item = is_listed & (ends_item | (precedes_item & ~is_acronym & (starts_item | follows_item)))
    is_technical_item = is_topic & ~is_acronym & is_near_technical & (is_listed | ends_item)
    in_any_case = (
        (ends_item & cue_before)
        | (is_item & is_near_sure)
        | _earlier(_ASKED_FOR, is_item | is_technical_item)
        | (is_topic & cue_before & ~is_acronym & (precedes_item | _has("after", _PHRASE_END, cue_before)))
        | (~is_acronym & ((cue_after & (is_near_sure | is_topic)) | (starts_item & is_near_sure)))
        | (_stands_alone() & (is_topic | (pl.col("rule") == "exact_case")))
        | (is_topic & is_listed & _is_among_labels())
    )
    return [
        (~has_any_cue & ~_has("after", _LINE_END), False),
        (is_exact & ~is_shouted & ~opens_sentence, True),
        (is_everyday, False),
        (with_case | in_any_case, True),
    ]


def _cues() -> list[pl.Expr]:
    """The facts that several of the rules on meaning read."""
    follows_item, precedes_item = _list_neighbours()
    return [
        _has("before", _CUE_BEFORE).alias("cue_before"),
        _has("after", _CUE_AFTER).alias("cue_after"),
        follows_item.alias("follows_item"),
        precedes_item.alias("precedes_item"),
        pl.col("spelling").str.contains("^[A-Z]{2}").alias("is_acronym"),
    ]


def _list_neighbours() -> tuple[pl.Expr, pl.Expr]:
    """Whether only a comma, a slash, "and" or the like parts the term from the one before, and from the next."""
    start, end, to_previous, to_next = (pl.col(name) for name in ("start", "end", "to_previous", "to_next"))
    # A null length would slice to the end of the text.
    before, after = text_between(start - to_previous.fill_null(0), start), text_between(end, end + to_next.fill_null(0))
    return (
        pl.when(to_previous.is_not_null()).then(before).str.contains(_LIST_GAP).fill_null(False),
        pl.when(to_next.is_not_null()).then(after).str.contains(_LIST_GAP).fill_null(False),
    )


def _earlier(words: str, given: pl.Expr | None = None) -> pl.Expr:
    return _has("before", f"{words}{_SAME_SENTENCE}$", given)


def _names_people() -> pl.Expr:
    is_role = _has("after", _PEOPLE_AFTER)
    return (is_role & ~_has("before", r"\b(?:experience|years|worked) as an? $", is_role)) | _has(
        "before", _UNIT_BEFORE
    )


def _is_in_a_list() -> pl.Expr:
    is_among_tools = (pl.col("to_sure") <= _LIST_GAP_BYTES).fill_null(False)
    before, after = pl.col("before").str.tail(_SHORT_LINE_CHARS), pl.col("after").str.head(_SHORT_LINE_CHARS)
    is_short_line = before.str.contains("\n", literal=True) & after.str.contains(r"^[^\n.!?]*\n")
    is_list_item = pl.col("is_broad") & is_short_line & ~_earlier(_ABOUT_EMPLOYER, is_short_line)
    return is_list_item | is_among_tools | _stands_alone() | _is_among_labels()


def _is_spoken() -> pl.Expr:
    """For a language: whether it is one to speak, and no nationality or perk."""
    is_compound = _has("after", "^[a-zà-ÿ]")
    cues = f"(?:{_ABOUT_LANGUAGE}|{_ASKED_FOR})"
    is_wanted = _earlier(cues) | _later(cues) | is_compound | ~_has("after", _NOUN_AFTER)
    return is_wanted & ~_has("after", _LESSONS_AFTER)


def _later(words: str) -> pl.Expr:
    return _has("after", f"^{_SAME_SENTENCE}{words}")


def _is_among_labels() -> pl.Expr:
    return (
        pl.when(pl.col("after").str.contains(_LABELS_AFTER))
        .then("before")
        .str.contains(_LABELS_BEFORE)
        .fill_null(False)
    )


def _stands_alone() -> pl.Expr:
    """Whether the term is a whole line, as in a list of requirements."""
    return _has("before", r"\n[ •·*-]*$", _has("after", _LINE_END))
