"""What a posting's text says of visa sponsorship, the right to work and help with relocation."""

from functools import cache
from typing import Any

import polars as pl

from job_assets.parsers.parts.statements import Statements, statements_of
from job_assets.parsers.sponsorship import rules
from job_assets.parsers.sponsorship.words import SENTENCE_LINK, classed, plain_words, without_the_card_company
from job_assets.parsers.text.passages import distinct_passages
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

_SCHEMA = {
    "visa_sponsorship": pl.String,
    "visa_evidence": pl.String,
    "requires_right_to_work": pl.Boolean,
    "right_to_work_evidence": pl.String,
    "has_relocation_package": pl.Boolean,
}
# In Swedish, "visa" is an everyday verb.
_SWEDISH_VERB = r" (?:och|att|för|som|kan du|ska du) .*visa|visa.* (?:och|att|för|som|upp) "
_SWEDISH_PAPERS = "visum|tillstånd|medborgar|spons|rätt att|flytt"
_TOPIC = (
    "spons|vis[aut]|citizen|authori|relo|h1b|usc|to work|permit|(?:work|working) (?:right|legal)|arbe|aufenth|tillstand"
    "|borg[ae]r|vergunning|immigr|card|umzug|de tra[vb]a|sejour|staats|karte|referent|residen|us person|opt |national"
    "|pass|singap|to remain|settled|lmia|aewv|tier 2|work in|zwoleni|esso di|moving|verhuis|flytt"
    "|demenag|reubica|nacionalidad|ratt att|eligib|travailler"
)
# Boards that lose their line breaks glue sentences and list items together: "a degreeMust be a citizen".
_GLUED = r"([a-z)]{2}[.!]) ?([A-Z])|([a-z]{3}|[A-Z]{3})([A-Z][a-z]+ |US |U\.S)"
_TAKES_BACK = r"^(?:Not |(?:However|But|Unfortunately|Sadly|This)[ ,].{0,60}(?:not[ .]|n['’]t|unable))"
# A posting's verdict is that of its strongest sentence, so a refusal anywhere beats an offer.
_REFUSED, _OFFERED = range(2)


def _sentences(passages: pl.DataFrame) -> pl.DataFrame:
    """The sentences of each passage. A wrapped line gets its other half back, and a label its answer."""
    passage, previous, following = pl.col("passage"), pl.col("previous"), pl.col("following")
    is_wrapped = passage.str.contains("^[a-z]") | previous.str.contains(
        r"(?i)(?:not|n['’]t|unable)[^.!]*:$| (?:to|for|not|or|no|offer|provide)$"
    )
    runs_on = following.str.contains(r"^(?:[a-z]|[*\- ]*(?i:yes|no|none|n/a|not [a-z]+)[*. ]*$)")
    runs_on |= passage.str.ends_with("?") & (following != "")
    takes_back = following.str.contains(_TAKES_BACK)
    sequel = pl.when(runs_on).then(" " + following).when(takes_back).then(SENTENCE_LINK + following)
    joined = pl.concat_str(pl.when(is_wrapped).then(previous + " "), passage, sequel, ignore_nulls=True)
    sentences = passages.select("key", "is_wish", sentence=joined.str.replace_all(_GLUED, "$1$3\n$2$4").str.split("\n"))
    return sentences.explode("sentence").with_columns(pl.col("sentence").str.strip_chars(" \t*-•·#"))


@cache
def _listed_phrases(vocabularies: Vocabularies) -> dict[str, str]:
    rows = vocabularies.rows("sponsorship_phrases").drop_nulls("phrase")
    if unknown := set(rows["visa_sponsorship"]) - {"yes", "no", "unknown"}:
        raise ValueError(f"sponsorship_phrases: {unknown.pop()!r} is no verdict. Use yes, no or unknown.")
    return dict(rows.select(plain_words(pl.col("phrase")), "visa_sponsorship").rows())


def _verdicts(sentences: pl.DataFrame, vocabularies: Vocabularies) -> pl.DataFrame:
    """`strength`, `needs_right` and `relocation` for each distinct sentence that speaks of any."""
    words = pl.col("words")

    def has(*patterns: str) -> pl.Expr:
        # One pattern of them all would outgrow the cache of the fast regex engine.
        return pl.any_horizontal(words.str.contains("|".join(patterns[i : i + 4])) for i in range(0, len(patterns), 4))

    scoped = classed(words)
    for pattern, replacement in rules.SCOPES:
        scoped = scoped.str.replace_all(pattern, replacement)
    in_visa_sense = (
        pl.when(has(rules.VISA_SENSE) & (~has(rules.EXPORT_LICENCE) | has("VISA|PERMIT")))
        .then(words)
        .otherwise(words.str.replace_all("SPONSOR(?:SHIP)?", "x"))
    )
    phrases = _listed_phrases(vocabularies)
    listed = pl.col("listed")
    is_about_lacking = has(rules.LACKING_PAPERS) & ~has(rules.PROVIDING)
    is_binding = ~has(rules.BOILERPLATE, rules.HEDGED) & (~pl.col("is_wish") | has(rules.DEMANDED))
    strength = (
        pl.when(listed.is_not_null())
        .then(listed.replace_strict({"no": _REFUSED, "yes": _OFFERED}, default=None))
        .when(has(rules.QUESTION) | is_about_lacking)
        .then(None)
        .when(has(*rules.REFUSED))
        .then(_REFUSED)
        .when(has(*rules.OFFERED) & ~has(*rules.NO_OFFER))
        .then(_OFFERED)
        .when(has(*rules.CITIZENS_ONLY) & ~has(rules.CITIZENS_OR_OTHERS) & is_binding)
        .then(_REFUSED)
    )
    needs_right = has(*rules.RIGHT_TO_WORK_NEEDED) & is_binding & ~has(rules.QUESTION, rules.EITHER_WAY)
    relocation = (
        pl.when(has(rules.QUESTION, *rules.OTHERS_RELOCATION))
        .then(None)
        .when(has(*rules.RELOCATION_REFUSED))
        .then(False)
        .when(has(*rules.RELOCATION_OFFERED))
        .then(True)
    )
    found = words.str.extract_many(list(phrases), overlapping=True).list.last()
    return (
        sentences.select("sentence", "is_wish")
        .unique()
        .with_columns(words=plain_words(without_the_card_company(pl.col("sentence"))))
        .with_columns(listed=found.replace_strict(phrases, default=None, return_dtype=pl.String))
        .filter(has(_TOPIC) | listed.is_not_null())
        .with_columns(scoped)
        .filter(has("VISA|PERMIT|SPONSOR|RIGHT|CITIZEN|MOVE|able to work in") | listed.is_not_null())
        .with_columns(words=in_visa_sense)
        .select("sentence", "is_wish", strength=strength, needs_right=needs_right, relocation=relocation)
    )


def sponsorship_columns(statements: Statements, vocabularies: Vocabularies = BUILT_IN) -> pl.DataFrame:
    """`visa_sponsorship` and `requires_right_to_work` with their evidence, and `has_relocation_package`."""
    sentence, strength = pl.col("sentence"), pl.col("strength")
    found = statements.about("sponsorship").filter(
        ~sentence.str.contains(_SWEDISH_VERB) | sentence.str.contains(_SWEDISH_PAPERS)
    )
    if found.is_empty():
        return statements.unanswered(_SCHEMA)
    is_under_wishes = (pl.col("part") == "preferred") & pl.col("previous_part").eq_missing("preferred")
    passages, uses = distinct_passages(
        found.select("row", "previous", "following", passage=sentence, is_wish=is_under_wishes)
    )
    sentences = _sentences(passages)
    judged = sentences.join(_verdicts(sentences, vocabularies), on=["sentence", "is_wish"], maintain_order="left")
    stated = uses.join(judged, on="key", maintain_order="left_right").with_columns(
        pl.when(strength == _REFUSED)
        .then(sentence.str.replace(SENTENCE_LINK, " "))
        .otherwise(sentence.str.split(SENTENCE_LINK).list.first())
    )
    postings = (
        stated.with_columns(statements.evidence("sponsorship"))
        .group_by("row")
        .agg(
            strength.min(),
            visa_evidence=sentence.filter(strength == strength.min()).first(),
            right_to_work_evidence=sentence.filter("needs_right").first(),
            has_relocation_package=pl.col("relocation").min(),
        )
        # An employer that sponsors asks for the right to work only by the first day.
        .with_columns(pl.when(strength.ne_missing(_OFFERED)).then("right_to_work_evidence"))
        .with_columns(
            visa_sponsorship=strength.replace_strict({_REFUSED: "no", _OFFERED: "yes"}, default=None),
            requires_right_to_work=pl.when(pl.col("right_to_work_evidence").is_not_null()).then(True),
        )
    )
    return statements.for_each_posting(postings).select(pl.col(name).cast(kind) for name, kind in _SCHEMA.items())


def explain(line: str, vocabularies: Vocabularies = BUILT_IN) -> dict[str, Any]:
    """What one text says about sponsorship, the right to work and relocation."""
    return sponsorship_columns(statements_of(pl.Series([line]), vocabularies), vocabularies).row(0, named=True)
