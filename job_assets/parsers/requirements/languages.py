"""The languages that a posting requires by name."""

from functools import cache

import polars as pl

from job_assets.parsers.parts.statements import LONGEST_EVIDENCE, Statements
from job_assets.parsers.text.passages import ascii_boundaries
from job_assets.parsers.text.plain import IN_CLAUSE, has, lowered, rewritten
from job_assets.parsers.vocabulary import BUILT_IN

# A language's name is also a nation's adjective, so it counts only beside such words.
_COMMAND = (
    r"fluen|proficien|lingu[ae]|speak|spoken|writ(?:e|ten|ing)|\bread\b|verbal|\boral|language|\bnative|command of"
    r"|communicat|conversa|mother tongue|\b[abc][12]\b|(?:business|professional|advanced|intermediate)[ -]level"
    r"|kenntnis|fliessend|verhandlungssicher|wort und schrift|sprach|sprich|sprech|beherrsch|niveau"
    r"|\btal\b|skrift|flytande|sprak|beharska|kunskap|\btala|prata|skriv|obehindrat|uttrycka|kommuni[ck]|forsta\b"
    r"|kunna\b|kunnig|courant|maitris|\bparl|langue|ecrit|nivel|idioma|domini|fluid|habla|nativo|vloeiend|beheers"
    r"|spreek|taal|woord en"
)
_AS_A_LANGUAGE = (
    r"(?:\b(?:in|of|and|or|both|fluent|good|excellent|strong|perfect|business|understand|advanced|i|pa|god|bra"
    r"|gute?s?) @[a-z]+ ?(?:$|[,.;(/|]|(?:and|or|is|are|skills|required|och|und)\b)"
    r"|^@[a-z]+ ?(?:$|[.:(/-]|(?:required|skills|is|and|och)\b))"
)
_OTHER_SENSES = (
    r"@[a-z]+[ -](?:market|compan|law|labou?r|tax|gaap|citizen|national|passport|work|resid|government|customers"
    r"|clients|office|team|subsid|literature|teacher|class|learner|cuisine|food|restaurant|bank|univers|school|driv"
    r"|start|based|owned|sign|version|arbeits|recht|steuer|markt|unternehmen|marknad|foretag|kund|medborg|kyrkan|lag"
    r"|regel|skol|bolag|som andrasprak|for invandrare|speaking (?:jobs|countr|market|region|world)"
    r"|language (?:learner|arts))"
    rf"|\b(?:degree|major|bachelor'?s?|ba|betyg|amne[a-z]*|undervis[a-z]*|larare)\b{IN_CLAUSE}{{0,60}}?@[a-z]+"
    r"|\b(?:to|with|for|visual|ui|level of|quality and) @polish\b|\blimited @english"
)
_NO_DEMAND = (
    r"\b(?:cv|resume|application|cover letter|ansokan|bewerbung|lebenslauf)s?\b[a-z ,]{0,40} (?:in|pa|auf|en) @"
    r"|\b(?:courses?|classes|lessons|poster|stipend|differential)\b|kurs|may be required"
)
_NAMES_A_DEMAND = (
    r"fluen|requir|\bmust\b|bilingual|proficien|flytande|krav|beharska|tal och skrift|kenntnisse|working lang"
)


@cache
def language_names() -> dict[str, str]:
    """The English name of each ISO 639-1 code."""
    return dict(BUILT_IN.rows("languages").select("code", "name").rows())


@cache
def _codes() -> dict[str, str]:
    rows = BUILT_IN.rows("languages").select("code", "name", pl.col("other_names").fill_null("")).rows()
    return {word: code for code, name, others in rows for word in (name.lower(), *others.split("|")) if word}


def languages_named(text: str) -> frozenset[str]:
    """The codes of those that a text, such as a CV, names."""
    words = pl.select(lowered(pl.lit(text)).str.extract_all("[a-z]+")).item()
    return frozenset(_codes()[word] for word in words if word in _codes())


def language_columns(demands: Statements) -> pl.DataFrame:
    """`languages` and `languages_evidence` for each posting."""
    words, part, names = pl.col("words"), pl.col("part"), "|".join(sorted(_codes(), key=len, reverse=True))
    marks = ("@", " "), ("kenntnis|kunskap|sprachig|talande|talig", " $0"), (rf"\b(?:{names})\b", "@$0")
    is_asked = (
        pl.when(part == "required")
        .then(has(_COMMAND, _AS_A_LANGUAGE))
        .when(part == "role")
        .then(has(_COMMAND))
        .otherwise(has(_NAMES_A_DEMAND) & has(_COMMAND))
    )
    found = (
        demands.about("languages")
        .with_columns(rewritten(words, *marks, (_OTHER_SENSES, " ")))
        .filter(is_asked & ~has(_NO_DEMAND))
        .select(
            "row",
            evidence=demands.evidence("languages"),
            name=words.str.extract_all(ascii_boundaries(rf"@(?:{names})\b")),
        )
        .explode("name")
        .drop_nulls("name")
        .with_columns(code=pl.col("name").str.slice(1).replace_strict(_codes(), return_dtype=pl.String))
        .unique(["row", "code"], keep="first", maintain_order=True)
        .group_by("row")
        .agg(pl.col("code").sort(), pl.col("evidence").unique(maintain_order=True))
    )
    evidence = pl.col("evidence").list.join(" … ").str.head(LONGEST_EVIDENCE)
    return demands.for_each_posting(
        found.select("row", languages=pl.col("code").list.join(","), languages_evidence=evidence)
    )
