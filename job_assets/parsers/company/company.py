"""One id for the spellings of an employer. It depends on the one name alone, so loading more never changes it."""

import re
from dataclasses import dataclass
from functools import cache

import polars as pl
from cleanco.termdata import terms_by_country, terms_by_type

from job_assets.parsers.text.cleaning import clean_line
from job_assets.parsers.text.plain import unaccented
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

_ENTITIES = {"&amp;": "&", "&#38;": "&", "&#39;": "'", "&#039;": "'", "&apos;": "'", "&quot;": '"', "&nbsp;": " "}
# Letters that Unicode does not take apart into a base and an accent, and marks that do not end a word.
_LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ς": "σ"}
_LETTERS |= dict.fromkeys("'’‘`ʼ", "") | dict.fromkeys(["(株)", "(有)", "(同)", "(주)", "(유)"], " ")
_LETTERS |= {"c++": "cpp", "c#": "csharp"}
_SEPARATOR = "\x1f"

_TRADES_AS = (
    r"(?i)[ ,(]+(?:d[ ./]{0,2}b[ ./]{0,2}a|t/as?|t\.a\.|o/a|(?:trading|doing business|operating) as|h\.?o\.?d\.?n"
    r"|c\.?o\.?b\.? as|handelnd (?:als|unter)|faisant affaires? sous(?: le nom(?: de)?)?)[ .:,)/-]+"
)
# In "Remote DBA Experts" the letters are a database administrator.
_ADMINISTRATOR = r"(?i) (dba (?:services|solutions|consulting|experts|support)(?:,? (?:inc|llc|ltd))?\.?)$"
_REMARK = (
    r"(?i)[ ,(]+(?:[fan][ ./]?k[ ./]?a|formerly|(?:previously|also|now) known as|vormals|ehemals|anciennement"
    r"|c/o|on behalf of|(?:zweig)?niederlassung|sucursal|succursale|oddział)[ .:]+\S.*"
    r"|[ ,(-]+(?:(?:the )?(?:new york|ny|london|amsterdam|netherlands|uk) branch|f ?k ?a|aka|an? subsidiar?y?)[.)]*$"
    r"|[ ,(]+(?:et al|in liquidation|i likvidation|(?:and|&) (?:its )?(?:subsidiaries|affiliates))[.)]*$"
    r"|[ ,(-]+(?:an? )?(?:wholly.owned )?(?:subsidiary|sub) of .*"
    r"|(?:[ ,(-]+an?|, ?| - | \() ?(?:division|div|part|member|unit|affiliate) of .*"
    r"| an? (?:california|delaware|florida|michigan|nevada|new york|texas) corporation$"
    r"|(?:, ?| - | \()an? .+ (?:company|corporation|corp|business|brand)[.)]*$"
)
# What follows the comma is a department when a whole employer precedes it, or when it calls itself one.
_WHOLE_EMPLOYER = (
    r"(?i)^(?:region|länsstyrelsen|landstinget|statens) "
    r"|(?: (?:ab|aktiebolag|\(publ\)|kommun|kommune|stad)|landsting|regionen|universitet|högskola|sjukhus|institut"
    r"|universitetet|högskolan|sjukhuset|institutet|myndigheten|verket|styrelsen|vården|kassan|makten)\.?$"
)
_DEPARTMENT = r"(?i)förvaltning|avdelning|\bavd\b|enhet|kontoret|sektion|sektorn|institutionen|fakultet|kliniken|område"
_PLAIN_FORM = r"(?i) (?:inc|llc|ltd|limited|gmbh|corporation|corp|plc|llp|b\.?v)\.?"
_ENDS_IN_FORM = rf"{_PLAIN_FORM}$"
_BRANCH = rf"(?i)({_PLAIN_FORM}) [-–|] .*|( (?:inc|llc)\.?) .*|( (?:co|corp|corporation|company|ltd|lp)\.?) an? .*"
# USCIS cuts names off at 35 characters, less any space that came last, and often within the legal form.
USCIS_CUT_LENGTHS = [34, 35]
_CUT_FORM = r"(?i) (?:in?|ll?|lt|limi?|com|comp|compa|cor|(?:co|lp|ltd|corp) d[ /]?b?)$"
# One employer files under both numbers of these. "System" and "Technology" tell different employers apart.
_LOOSE_PLURAL = r" (?:service|solution|investment|partner|advisor|resource)$"
# Where two initials are the whole name, only the "&" tells C&A from CA.
_TWO_INITIALS = r"(?i)^\pL\.? ?(?:&| and ) ?\pL\b"
# Sweden, Indonesia, France and Romania put a form first, and India a courtesy.
_OPENING_FORM = r"^(?:AB|PT\.?|SAS|M/[sS]\.?) |^S\.?C\.? (.* S\.?(?:R\.?L|A)\.?)$"
# The same letters are initials before an English form or trade: "AB Plumbing LLC", "SAS Institute".
_OPENING_INITIALS = (
    rf"^(?:AB|SAS) .*{_ENDS_IN_FORM}|^PT .* (?:inc|llc)\.?$"
    r"|^(?:AB|PT|SAS) (?:institute|solutions|services|systems|group|consulting|technologies|international)\b"
)


@dataclass(frozen=True)
class _Rules:
    abbreviations: dict[str, str]
    attached_forms: list[str]
    forms: str


def company_columns(names: pl.Series, vocabularies: Vocabularies = BUILT_IN) -> pl.DataFrame:
    """`company_id`, `company_name` and `trading_name` for each name, in order; null where it names no employer."""
    written = names.cast(pl.String).alias("written").to_frame()
    aliases, placeholders = _listed_names(vocabularies)
    distinct = _identified(written.unique().drop_nulls(), vocabularies).with_columns(
        pl.col("company_id").replace(aliases)
    )
    named = distinct.filter(~pl.col("company_id").is_in(placeholders))
    return written.join(named, on="written", how="left", maintain_order="left").drop("written")


def explain(line: str, vocabularies: Vocabularies = BUILT_IN) -> dict[str, str | None]:
    company_id, name, _ = company_columns(clean_line(pl.Series([line])), vocabularies).row(0)
    return {"id": company_id, "name": name}


def _identified(names: pl.DataFrame, vocabularies: Vocabularies) -> pl.DataFrame:
    rules = _rules(vocabularies)
    name, whole, words = pl.col("company_name"), pl.col("whole"), pl.col("words")
    is_cut = name.str.len_chars().is_in(USCIS_CUT_LENGTHS)
    has_initials = name.str.contains(f"(?i){_OPENING_INITIALS}")
    bare = pl.when(has_initials).then(whole).otherwise(whole.str.replace(_OPENING_FORM, "$1"))
    # What follows "of" is a place, even if it reads as a form: "Blue Shield of SC".
    without_forms = words.str.replace_all(" of ", " of-", literal=True).str.replace_all(rules.forms, "")
    slug = without_forms.str.replace(_LOOSE_PLURAL, "${0}s").str.replace_all(" ", "-", literal=True)
    return (
        _parts(names.lazy())
        .with_columns(pl.when(is_cut).then(name.str.replace(_CUT_FORM, "")).otherwise(name).alias("whole"))
        .with_columns(words=bare.str.replace(r" \([^()]*\)?$", ""))
        .with_columns(words=_words(words, rules.abbreviations, rules.attached_forms))
        .select(
            "written",
            pl.when(name.str.contains(_TWO_INITIALS))
            .then(slug.str.replace("^(.)(.)$", "$1-$2"))
            .otherwise(slug)
            .alias("company_id"),
            name,
            "trading_name",
        )
        .collect(engine="in-memory")
    )


def _parts(names: pl.LazyFrame) -> pl.LazyFrame:
    """Parts the employer's own name from its trading name, and drops remarks and departments."""
    tidy = (
        pl.col("written")
        .str.replace_many(_ENTITIES, ascii_case_insensitive=True)
        .str.replace(r"\n[0-5]\.[0-9]\s*$|^\s*-1\s*$", "")  # Glassdoor's rating, and its mark for a missing value
        .str.replace_all(r"[®™©\p{Cf}]", "")
        .str.replace_all(r"[\s\p{Cc}]{2,}|[\s\p{Cc}--[ ]]", " ")
        .str.strip_chars(" ,;")
        .str.replace(r"(?i)^(confidential) ?[-–:|,].*", "$1")
        .str.replace(_ADMINISTRATOR, "\xa0$1")
        .str.replace(_TRADES_AS, _SEPARATOR)
        .str.replace("\xa0", " ", literal=True)
        .str.splitn(_SEPARATOR, 2)
        .struct.rename_fields(["company_name", "trading_name"])
    )
    name, head, tail = pl.col("company_name"), pl.col("head"), pl.col("tail")
    has_department = (
        head.str.contains(_WHOLE_EMPLOYER)
        | tail.str.contains(_DEPARTMENT)
        | (head.str.contains(_ENDS_IN_FORM) & (tail.str.len_chars() > len(" L.L.C.")))
    )
    return (
        names.with_columns(tidy.struct.unnest())
        .with_columns(pl.col("company_name", "trading_name").str.replace(_REMARK, "").str.replace(_BRANCH, "$1$2$3"))
        .with_columns(name.str.splitn(",", 2).struct.rename_fields(["head", "tail"]).struct.unnest())
        .with_columns(
            company_name=pl.when(tail.is_not_null() & has_department).then(head).otherwise(name),
            trading_name=pl.col("trading_name").str.replace(r"^([^(]*)\)$", "$1").replace("", None),
        )
    )


def _words(name: pl.Expr, abbreviations: dict[str, str], attached_forms: list[str]) -> pl.Expr:
    """Lower-case words without accents or punctuation. Initials close up: `J. P.`, `J&P` and `JP` are one word."""
    # Normalizing is slow, and most names are ASCII.
    beyond_ascii = pl.when(name.str.len_bytes() > name.str.len_chars()).then(name)
    bare = unaccented(beyond_ascii.str.replace_all("´", "", literal=True)).str.normalize("NFC")
    letters = (
        pl.coalesce(bare, name)
        .str.to_lowercase()
        .str.replace_many(_LETTERS | dict.fromkeys(attached_forms, " "), leftmost=True)
        .str.replace_all(r"(\S\S) (?:och|und|et|og|en|ve|y|и) ", "$1 ")
        .str.replace(r"\bs\.p\.a\b\.?$", "sa")  # without its dots, Italy's form is a day spa
    )
    # Each word gets a space of its own on both sides, so that neighbours can both match a padded pattern.
    padded = pl.concat_str(pl.lit(" "), letters.str.replace_all(r"[^\p{L}\p{N}\p{M}]+", "  "), pl.lit(" "))
    spelled_out = {f" {short.replace(' ', '  ')} ": f" {full} " for short, full in abbreviations.items()}
    initials = {f" {letter} ": f" <{letter}> " for letter in "abcdefghijklmnopqrstuvwxyz"}
    # Registers write MACY S, O NEIL and MC KAY.
    loose_letters = {"  <s>": "s", "<o>  ": "o", "<l>  ": "l", " mc  ": " mc", "<mc>  ": "mc"}
    return (
        padded.str.replace_many(spelled_out | {" d  b  a ": " dba ", " and ": ""} | initials, leftmost=True)
        .str.replace_all(">  <", "", literal=True)
        .str.replace_many(loose_letters | {"  ": " ", "<": "", ">": ""}, leftmost=True)
        .str.strip_chars(" ")
    )


@cache
def _rules(vocabularies: Vocabularies) -> _Rules:
    abbreviations = {
        short.lower(): full.lower() for short, full in vocabularies.rows("company_abbreviations").drop_nulls().rows()
    }
    known = [form for terms in (terms_by_type, terms_by_country) for forms in terms.values() for form in forms]
    listed = vocabularies.rows("legal_forms").drop_nulls()
    forms = pl.concat([pl.DataFrame({"form": known}).with_columns(position=pl.lit("end")), listed])
    positions = dict(forms.select(_words(pl.col("form"), {}, []), "position").rows())

    def any_form(*wanted: str) -> str:
        forms = [form for form, position in positions.items() if form and position in wanted]
        return "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))

    return _Rules(
        abbreviations,
        [form for form, position in positions.items() if position == "attached"],
        rf"^(?:the|{any_form('either')}) |(?: (?:{any_form('end', 'either')}))+$",
    )


@cache
def _listed_names(vocabularies: Vocabularies) -> tuple[dict[str, str], list[str]]:
    """The ids that stand for another id, and those that stand for no employer."""
    aliases = vocabularies.rows("company_aliases").drop_nulls()
    placeholders = vocabularies.rows("company_placeholders")["name"].drop_nulls()
    written = pl.concat([aliases["name"], aliases["same_as"], placeholders]).to_frame("written")
    ids = dict(_identified(written, vocabularies).select("written", "company_id").rows())
    same_as = {ids[name]: ids[other] for name, other in aliases.select("name", "same_as").rows()}
    # An alias may point at a name that is itself an alias.
    return {name: same_as.get(other, other) for name, other in same_as.items()}, [
        "",
        *(ids[name] for name in placeholders),
    ]
