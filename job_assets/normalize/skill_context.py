"""Decides whether a word with an everyday meaning (Go, Excel, Chef) names a skill where it stands."""

import polars as pl

from job_assets.normalize.skill_search import CONTEXT_BYTES, character_start, text_between

# A skill of these kinds says nothing about whether the word beside it is a technology.
_EVERYDAY_CATEGORIES = [
    *("spoken language", "business", "finance", "marketing", "people", "legal", "health", "trade"),
    *("logistics", "service", "education", "licence", "industry"),
]
_NEAR_BYTES = 45
_LIST_GAP = r"(?i)^\s*(?:[\d.+]+\s*)?(?:[,;/|&+()•*·-]\s*)*(?:(?:and/or|and|or|och|eller|samt|und|oder|sowie)\s+)?$"
_ITEM_END = r"(?i)^(?: *(?:[,;/|)\n]|\.\s)| (?:and|or|och|eller|und|oder|etc)\b)"
_SENTENCE_START = r"(?:\n|[.!?:•·*]|\s-)[\s\W]*$"
_CUE_BEFORE = (
    r"(?i)\b(?:(?:experienced?|expert(?:ise)?|proficien\w+|fluen\w+|skill(?:s|ed)|knowledge|familiar\w*|background"
    r"|understanding|command|written|writ(?:e|ing)|cod(?:e|ing)|programm\w+|develop\w*|built|years) (?:in|with|of)"
    r"|using|we use|you know|(?:languages?|stack|tools?|frameworks?|technologies|skills)(?::| like| such as)"
    r"|kunskap\w* (?:i|om)|kenntnisse\w* (?:in|mit|von)|erfahrung\w* (?:in|mit)) +$"
)
_CUE_AFTER = (
    r"(?i)^[ -](?:develop(?:er|ment)|devs?\b|engineer|programm|cod(?:e|ing)\b|language|framework|librar|scripts?\b"
    r"|scripting|experience\b|skills|backend|back-end|microservices|sdk|apis?\b|packages|certifi|utvecklare|entwickl"
    r"|kenntnisse|kunskaper|\d{1,2}(?:\.\w+|\+))"
)
_LABEL_BEFORE = (
    r"(?i)(?:\b(?:series|class|vitamin|hepatitis|plan|part|type|section|grade|level|schedule|appendix|tier|suite"
    r"|building|category|option|klass|klasse|körkort|behörighet|to|let's|on the)\s|\w['’&]|\b[A-Za-z]\. ?|[°@$]|www\.|://)$"
)
_EVERYDAY_AFTER = (
    r"(?i)^(?:\s?&\s?[a-z]\b|['’]\w|\.[a-z]\.|[ -](?:level|suite|live|getter|to|ahead|beyond|above|the|your|our|an?"
    r"|up|out|20\d\d|(?:quick|calm|swift|prompt|appropriate|effective|positive|rapid)ly)\b)"
)


def confirmed(found: pl.DataFrame) -> pl.DataFrame:
    """The found terms that name a skill in running text."""
    found = found.filter(pl.col("tag").is_not_null()).with_row_index("position")
    doubtful = _with_surroundings(_with_neighbours(found).filter(pl.col("rule") != "aliases"))
    rejected = doubtful.filter(~_names_a_skill())["position"]
    return found.filter(~pl.col("position").is_in(rejected.implode()))


def _with_neighbours(found: pl.DataFrame) -> pl.DataFrame:
    """Adds how far away the technical terms on either side are: the nearest, and the nearest that is beyond doubt."""
    row_start = pl.col("row").cast(pl.Int64) * 2**32
    first, last = row_start + pl.col("start"), row_start + pl.col("end")
    is_technical = ~pl.col("category").is_in(_EVERYDAY_CATEGORIES)
    is_sure = is_technical & (pl.col("rule") == "aliases")
    differs_from = {side: pl.col("tag") != pl.col("tag").shift(side) for side in (1, -1)}
    return found.with_columns(
        to_previous=pl.when(is_technical.shift(1) & differs_from[1]).then(first - last.shift(1)),
        to_next=pl.when(is_technical.shift(-1) & differs_from[-1]).then(first.shift(-1) - last),
        to_sure=pl.min_horizontal(
            first - pl.when(is_sure).then(last).forward_fill(), pl.when(is_sure).then(first).backward_fill() - last
        ),
    )


def _with_surroundings(doubtful: pl.DataFrame) -> pl.DataFrame:
    start, end = pl.col("start"), pl.col("end")
    to_previous, to_next = (pl.when(gap <= 12).then(gap) for gap in (pl.col("to_previous"), pl.col("to_next")))
    return doubtful.with_columns(
        text=text_between(start, end),
        before=text_between(character_start(start - CONTEXT_BYTES), start),
        after=text_between(end, character_start(end + CONTEXT_BYTES // 2)),
        is_listed=(
            text_between(start - to_previous, start).str.contains(_LIST_GAP)
            | text_between(end, end + to_next).str.contains(_LIST_GAP)
        ).fill_null(False),
    )


def _names_a_skill() -> pl.Expr:
    text, before, after, spelling = pl.col("text"), pl.col("before"), pl.col("after"), pl.col("spelling")
    is_listed = pl.col("is_listed")
    is_near_sure = (pl.col("to_sure") <= _NEAR_BYTES).fill_null(False)
    ends_item = after.str.contains(_ITEM_END)
    cue_before, cue_after = before.str.contains(_CUE_BEFORE), after.str.contains(_CUE_AFTER)
    is_exact = text.str.starts_with(spelling)
    is_capitalised = is_exact | text.str.contains(r"^\p{Lu}")

    # A capital proves nothing at the start of a sentence, or where every letter is one.
    is_shouted = before.str.contains(r"\p{Lu}{4}\W+$") | after.str.contains(r"^ \p{Lu}{4}")
    opens_sentence = spelling.str.contains(r"^\p{Lu}\p{Ll}+$") & before.str.contains(_SENTENCE_START) & ~ends_item
    case_suffices = (pl.col("rule") == "exact_case") & is_exact & ~is_shouted & ~opens_sentence

    reads_as_verb = opens_sentence & after.str.contains(r"^ (?:at|in|as|with|on|under|when|by|and [a-z])")
    is_everyday = before.str.contains(_LABEL_BEFORE) | after.str.contains(_EVERYDAY_AFTER) | reads_as_verb
    capital_in_context = is_capitalised & (is_listed | is_near_sure | cue_before | cue_after)
    lower_case_in_context = ends_item & ((is_listed & is_near_sure) | cue_before)
    return case_suffices | (~is_everyday & (capital_in_context | lower_case_in_context | (cue_after & is_near_sure)))
