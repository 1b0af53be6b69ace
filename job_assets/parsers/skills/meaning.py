"""Whether a word with an everyday meaning (Go, Excel, Chef) names a skill where it stands."""

import polars as pl

from job_assets.parsers.skills.context import (
    ASKED_FOR,
    LINE_END,
    Rule,
    earlier,
    has,
    is_among_labels,
    is_near,
    passing,
    stands_alone,
)
from job_assets.parsers.skills.search import text_between
from job_assets.parsers.skills.words import TOPIC_HEAD

_AND = "(?:and/or|and|or|och|eller|samt|und|oder|sowie)"
_LIST_GAP = rf"^\s*(?:[0-9.+]+\s*)?(?:[,;/|&+()•*·-]\s*)*(?:{_AND} )?$"
_ITEM_END = rf"^(?: *(?:[,;/|)\n]|\.\s)| (?:{_AND}|etc)\b)"
_PHRASE_END = (
    rf"^ (?:[(.]|(?:with|in|at|for|to|is|as|on|would|within|including|such|like|preferred|required|{TOPIC_HEAD})\b)"
)
_ITEM_START = r"(?:[,/(] ?|\n)$"
# Among Chinese, Japanese or Korean words, an English one is a name.
_CJK = r"[\u3001-\ud7ff\uff0c]"
_SHOUT_BEFORE = r"(?:[A-Z]{4}|THE|AND|FOR|YOU) $"
_SHOUT_AFTER = r"^ (?:[A-Z]{4}|THE|AND|OF )"
_SENTENCE_START = r"(?:\n|[.!?:•·*]|\s-)[^0-9a-zà-ÿ]*$"
CUE_BEFORE = (
    r"\b(?:(?:experienced?|expert(?:ise)?|proficien[a-z]+|fluen[a-z]+|skill(?:s|ed)|knowledge|familiar[a-z]*|background"
    r"|understanding|command|degree|written|writ(?:e|ing)|cod(?:e|ing)|programm[a-z]+|develop(?:ed|ing|ment)|built"
    r"|years|worked|interest(?:ed)?) (?:in|with|of)|exposure to|passion(?:ate)? (?:for|about)"
    r"|(?:is|are|services|software|applications|apps) in|using|writing|we use|you know"
    r"|(?:languages?|stack|tools?|frameworks?|technologies|skills)"
    r"(?::| like| such as)|kunskap(?:er)? (?:i|om)|erfarenhet av|behärskar|talar|kenntnissen? (?:in|im|mit|von)"
    r"|erfahrung(?:en)? (?:in|im|mit)) +$"
)
CUE_AFTER = (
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


def in_their_sense(found: pl.DataFrame) -> pl.DataFrame:
    # In a title, "Sales" and "Marketing" say what the job is.
    is_trade = (pl.col("place") == "title") & pl.col("is_topic") & ~pl.col("is_technical")
    is_ambiguous = (pl.col("rule") != "aliases") & ~is_trade
    return passing(found.filter(~_is_head_of_previous()), is_ambiguous, *_meaning_rules(), facts=_cues())


def _is_head_of_previous() -> pl.Expr:
    """An everyday noun straight after a name only completes it: "AWS cloud", "Frontend architecture"."""
    is_noun = pl.col("is_topic") & (pl.col("rule") == "needs_context") & (pl.col("text") >= "a")
    follows_space = pl.col("source").bin.get(pl.col("start") - 1) == ord(" ")
    follows_name = (pl.col("to_previous") == 1) & (pl.col("text").shift() < "a") & pl.col("is_technical").shift()
    return (is_noun & follows_space & follows_name).fill_null(False)


def _meaning_rules() -> list[Rule]:
    """For a word with an everyday meaning: whether its case, its neighbours or the words around it rule that out."""
    text, spelling, is_topic = pl.col("text"), pl.col("spelling"), pl.col("is_topic")
    cue_before, cue_after = pl.col("cue_before"), pl.col("cue_after")
    follows_item, precedes_item = pl.col("follows_item"), pl.col("precedes_item")
    is_listed, is_near_sure, is_acronym = follows_item | precedes_item, is_near("to_sure"), pl.col("is_acronym")
    is_near_technical = pl.col("is_technical") & is_near("to_technical")
    is_exact = (pl.col("rule") == "exact_case") & (text == spelling)
    has_any_cue = is_exact | is_listed | is_near_sure | is_near_technical | cue_before | cue_after

    # A capital proves nothing at the start of a sentence, or where every letter is one.
    is_shouted = pl.col("before").str.contains(_SHOUT_BEFORE) | pl.col("after").str.contains(_SHOUT_AFTER)
    ends_item = has("after", _ITEM_END)
    opens_sentence = has("before", _SENTENCE_START, spelling.str.contains("^[A-Z][a-z]+$")) & ~ends_item
    is_everyday = (
        (has("before", _LABEL_BEFORE) & ~cue_after)
        | has("after", _EVERYDAY_AFTER)
        | (opens_sentence & has("after", _VERB_AFTER))
        | (text.str.contains("^[a-z]$") & pl.col("after").str.starts_with(")"))
    )

    # "Solid" is not SOLID, but "EXCEL" may be Excel.
    is_cased = (text == spelling) | (text.str.contains("^[A-Z]") & ~is_acronym)
    starts_name = pl.col("after").str.contains("^ [A-Z][a-z]")
    is_among_skills = is_near_sure & (is_listed | ~(is_topic | is_shouted | starts_name))
    with_case = is_cased & (cue_after | is_among_skills | (~is_topic & (is_listed | cue_before)))

    starts_item = has("before", _ITEM_START, is_listed)
    is_item = is_listed & (ends_item | (precedes_item & ~is_acronym & (starts_item | follows_item)))
    is_technical_item = is_topic & ~is_acronym & is_near_technical & (is_listed | ends_item)
    in_any_case = (
        (ends_item & cue_before)
        | (is_item & (is_near_sure | (pl.col("place") == "qualification")))
        | earlier(ASKED_FOR, is_item | is_technical_item)
        | (is_topic & cue_before & ~is_acronym & (precedes_item | has("after", _PHRASE_END, cue_before)))
        | (~is_acronym & ((cue_after & (is_near_sure | is_topic)) | (starts_item & is_near_sure)))
        | (stands_alone() & (is_topic | (pl.col("rule") == "exact_case")))
        | (is_topic & is_listed & is_among_labels())
    )
    # A list of qualifications is no place for everyday talk, so there the right capitals are a cue.
    is_spelt = (text == spelling) & (text != "C") & ~is_topic & ~is_shouted & ~starts_name
    is_demanded = is_spelt & ((pl.col("place") == "qualification") | pl.col("before").str.ends_with("\n- "))
    is_demanded_item = is_demanded & (ends_item | cue_before | has("after", _PHRASE_END, is_demanded))
    is_foreign = pl.col("before").str.contains(f"{_CJK} ?$") | pl.col("after").str.contains(f"^ ?{_CJK}")
    return [
        (is_foreign & is_cased, True),
        (~has_any_cue & ~is_demanded & ~has("after", LINE_END), False),
        (is_exact & ~is_shouted & ~opens_sentence, True),
        (is_everyday, False),
        (with_case | in_any_case | is_demanded_item, True),
    ]


def _cues() -> list[pl.Expr]:
    """The facts that several of the rules on meaning read."""
    follows_item, precedes_item = _list_neighbours()
    return [
        has("before", CUE_BEFORE).alias("cue_before"),
        has("after", CUE_AFTER).alias("cue_after"),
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
