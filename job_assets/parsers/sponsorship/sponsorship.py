"""Whether a posting's text offers visa sponsorship, and whether it offers help with relocation."""

from functools import cache, partial
from typing import Any

import polars as pl

from job_assets.parsers.sponsorship import rules
from job_assets.parsers.sponsorship.words import SENTENCE_LINK, classed, plain_words, without_the_card_company
from job_assets.parsers.text.passages import distinct_passages, passages_with
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

LONGEST_EVIDENCE = 500
_SCHEMA = {"visa_sponsorship": pl.String, "visa_evidence": pl.String, "has_relocation_package": pl.Boolean}
# A stem without its first letter matches in both cases.
_ANCHORS = (
    r"pons(?:or|er|r)|PONSOR|VISA|itizen|ITIZEN|uthori[sz]|UTHORI|elocat|ELOCAT|H-1B|H1-B|mmigrati|O WORK"
    r"|[ket] [Pp]ermit|[gk] rights|ue [Cc]ard|en [Cc]ard|S\.? [Pp]erson",
    r"isum|tserlaub|tsgenehm|fenthalts|stillst|stilla[td]else|borg[ae]rsk|gunning|mzug|s de trav|iso de tra|taats[ba]"
    r"|uen Karte|visto|zwoleni|esso di|passport|gaporean|ve to remain|t [Rr]esiden|yment Pass",
    "gible to work|gibility to work|tled to work|tted to work|wed to work|sion to work|ght to work|ghts to work"
    "|gally work|ive and work|be able to work in (?:the )?[A-Z]|ork legally",
)
_VISA = r"(?:[Vv]isa|H1[Bb]|h1b|USC|OPT|LMIA|AEWV|Tier 2|(?:EU|UK|UAE) [Nn]ational)(?:[^a-zåäö]|s[^a-z]|do|s?$)"
_TOPIC = (
    "spons|vis[aut]|citizen|authori|relo|h1b|usc|to work|permit|(?:work|working) (?:right|legal)|arbe|aufenth|tillstand"
    "|borg[ae]r|vergunning|immigr|card|umzug|de tra[vb]a|sejour|staats|karte|referent|residen|us person|opt |national"
    "|pass|singap|to remain|settled|lmia|aewv|tier 2|work in|zwoleni|esso di"
)
# Boards that lose their line breaks glue sentences and list items together: "a degreeMust be a citizen".
_GLUED = r"([a-z)]{2}[.!]) ?([A-Z])|([a-z]{3}|[A-Z]{3})([A-Z][a-z]+ |US |U\.S)"
_TAKES_BACK = r"^(?:Not |(?:However|But|Unfortunately|Sadly|This)[ ,].{0,60}(?:not[ .]|n['’]t|unable))"
# A posting's verdict is that of its strongest sentence, so a refusal anywhere beats an offer.
_REFUSED, _OFFERED, _RIGHT_TO_WORK_NEEDED = range(3)


def _is_anchored(vocabularies: Vocabularies, text: pl.Expr) -> pl.Expr:
    anchors = list(_ANCHORS)
    # The user's phrases may be in any words, so they cost one more pass over the text.
    if len(own := vocabularies.overrides.get("sponsorship_phrases", pl.DataFrame())):
        anchors.append("(?i)" + "|".join(own["phrase"].drop_nulls().str.escape_regex()))
    # In Swedish, "visa" is an everyday verb.
    names_a_visa = text.str.contains(_VISA) & ~text.str.contains(" och ", literal=True)
    return pl.any_horizontal(names_a_visa, *map(text.str.contains, anchors))


def _sentences(passages: pl.DataFrame) -> pl.DataFrame:
    """The sentences of each passage. A wrapped line gets its other half back, and a label its answer."""
    passage, previous, following = pl.col("passage"), pl.col("previous"), pl.col("following")
    is_wrapped = passage.str.contains("^[a-z]") | previous.str.contains(
        r"(?i)(?:not|n['’]t|unable)[^.!]*:$| (?:to|for|not|or|no|offer|provide)$"
    )
    runs_on = following.str.contains(r"^(?:[a-z]|[*\- ]*(?i:yes|no|none|n/a|not [a-z]+)[*. ]*$)")
    takes_back = following.str.contains(_TAKES_BACK)
    sequel = pl.when(runs_on).then(" " + following).when(takes_back).then(SENTENCE_LINK + following)
    joined = pl.concat_str(pl.when(is_wrapped).then(previous + " "), passage, sequel, ignore_nulls=True)
    sentences = passages.select("key", sentence=joined.str.replace_all(_GLUED, "$1$3\n$2$4").str.split("\n"))
    return sentences.explode("sentence").with_columns(pl.col("sentence").str.strip_chars(" \t*-•·#"))


@cache
def _listed_phrases(vocabularies: Vocabularies) -> dict[str, str]:
    rows = vocabularies.rows("sponsorship_phrases").drop_nulls("phrase")
    if unknown := set(rows["visa_sponsorship"]) - {"yes", "no", "unknown"}:
        raise ValueError(f"sponsorship_phrases: {unknown.pop()!r} is no verdict. Use yes, no or unknown.")
    return dict(rows.select(plain_words(pl.col("phrase")), "visa_sponsorship").rows())


def _verdicts(sentences: pl.DataFrame, vocabularies: Vocabularies) -> pl.DataFrame:
    """`strength` and `relocation` for each distinct sentence that speaks of either."""
    words = pl.col("words")

    def has(*patterns: str) -> pl.Expr:
        # One pattern of them all would outgrow the cache of the fast regex engine.
        return pl.any_horizontal(words.str.contains("|".join(patterns[i : i + 4])) for i in range(0, len(patterns), 4))

    scoped = classed(words)
    for pattern, replacement in rules.SCOPES:
        scoped = scoped.str.replace_all(pattern, replacement)
    in_visa_sense = pl.when(has(rules.VISA_SENSE)).then(words).otherwise(words.str.replace_all("SPONSOR(?:SHIP)?", "x"))
    phrases = _listed_phrases(vocabularies)
    listed = pl.col("listed")
    is_binding = ~has(rules.BOILERPLATE)
    strength = (
        pl.when(listed.is_not_null())
        .then(listed.replace_strict({"no": _REFUSED, "yes": _OFFERED}, default=None))
        .when(has(rules.QUESTION))
        .then(None)
        .when(has(*rules.REFUSED))
        .then(_REFUSED)
        .when(has(*rules.OFFERED) & ~has(*rules.NO_OFFER))
        .then(_OFFERED)
        .when(has(*rules.CITIZENS_ONLY) & is_binding)
        .then(_REFUSED)
        .when(has(*rules.RIGHT_TO_WORK_NEEDED) & is_binding)
        .then(_RIGHT_TO_WORK_NEEDED)
    )
    relocation = pl.when(has(*rules.RELOCATION_REFUSED)).then(False).when(has(*rules.RELOCATION_OFFERED)).then(True)
    found = words.str.extract_many(list(phrases), overlapping=True).list.last()
    return (
        sentences.select(pl.col("sentence").unique())
        .with_columns(words=plain_words(without_the_card_company(pl.col("sentence"))))
        .with_columns(listed=found.replace_strict(phrases, default=None, return_dtype=pl.String))
        .filter(has(_TOPIC) | listed.is_not_null())
        .with_columns(scoped)
        .filter(has("VISA|PERMIT|SPONSOR|RIGHT|CITIZEN|MOVE|able to work in") | listed.is_not_null())
        .with_columns(words=in_visa_sense)
        .select("sentence", strength=strength, relocation=relocation)
    )


def sponsorship_columns(descriptions: pl.Series, vocabularies: Vocabularies = BUILT_IN) -> pl.DataFrame:
    """`visa_sponsorship`, `visa_evidence` and `has_relocation_package` for each description."""
    found = passages_with(descriptions, partial(_is_anchored, vocabularies))
    if found.is_empty():
        return pl.DataFrame(schema=_SCHEMA).clear(len(descriptions))
    passages, uses = distinct_passages(found)
    sentences = _sentences(passages)
    judged = sentences.join(_verdicts(sentences, vocabularies), on="sentence", maintain_order="left")
    strongest = pl.col("strength").min()
    postings = (
        uses.join(judged, on="key", maintain_order="left_right")
        .group_by("row")
        .agg(strongest, pl.col("sentence").filter(pl.col("strength") == strongest).first(), pl.col("relocation").min())
    )
    rows = pl.select(row=pl.int_range(len(descriptions), dtype=pl.UInt32))
    verdicts = {_REFUSED: "no", _OFFERED: "yes", _RIGHT_TO_WORK_NEEDED: "no"}
    return rows.join(postings, on="row", how="left", maintain_order="left").select(
        visa_sponsorship=pl.col("strength").replace_strict(verdicts, default=None, return_dtype=pl.String),
        visa_evidence=pl.when(pl.col("strength") == _REFUSED)
        .then(pl.col("sentence").str.replace(SENTENCE_LINK, " "))
        .otherwise(pl.col("sentence").str.split(SENTENCE_LINK).list.first())
        .str.head(LONGEST_EVIDENCE),
        has_relocation_package="relocation",
    )


def explain(line: str, vocabularies: Vocabularies = BUILT_IN) -> dict[str, Any]:
    """What one text says about sponsorship and relocation."""
    return sponsorship_columns(pl.Series([line]), vocabularies).row(0, named=True)
