"""Lays `skills.csv` over O*NET's products, and the user's rows over both, to make one table of terms."""

from dataclasses import dataclass
from functools import lru_cache

import polars as pl

from job_assets.parsers.vocabulary import Vocabularies

# The columns that list a skill's spellings. Each names the rule by which its terms are read in prose.
RULES = ("aliases", "exact_case", "needs_context", "tags_only")
OFF = "off"
_MAX_TERM_BYTES = 64


@dataclass(frozen=True, eq=False)
class Lexicon:
    skills: pl.DataFrame
    """tag, name, category."""
    terms: pl.DataFrame
    """key, spelling, rule, tag, category, is_topic, is_broad. A term that is switched off has no tag."""

    senses: pl.DataFrame
    """key, and the `signs`: words, with a space on each side, near which the term has another sense."""


def term_key(term: pl.Expr) -> pl.Expr:
    """What all ways to write a term share: case and hyphens make no difference."""
    return term.str.to_lowercase().str.replace_all("-", " ", literal=True)


@lru_cache(maxsize=8)
def lexicon(vocabularies: Vocabularies) -> Lexicon:
    rows = (
        pl.concat([vocabularies.rows("skills_onet"), vocabularies.rows("skills")], how="diagonal")
        .select(pl.col("name", "category", "kind", *RULES).str.strip_chars().replace("", None))
        .with_columns(tag=pl.col("name").str.to_lowercase(), category=pl.col("category").str.to_lowercase())
        .with_row_index("row")
    )
    _refuse(rows.filter(pl.col("name").is_null())["aliases"], "has a row without a name", "Name the skill")
    _refuse(rows["name"].filter(rows["name"].str.contains("[,;|]")), "has a name with , ; or |", "Rename the skill")
    terms = _terms(rows)
    too_long = terms["spelling"].filter(terms["key"].str.len_bytes() > _MAX_TERM_BYTES)
    _refuse(too_long, f"has a term of over {_MAX_TERM_BYTES} bytes", "Shorten it")

    # A skill whose name a later row claims as an alias is merged into that row's skill, with all its terms.
    owners = terms.select(name_key="key", owner="tag")
    skills = (
        rows.group_by("tag")
        .agg(pl.col("name").first(), pl.col("category", "kind").drop_nulls().last())
        .with_columns(
            pl.col("category").fill_null("other"),
            is_topic=pl.col("kind").is_in(["topic", "broad"]).fill_null(False),
            is_broad=pl.col("kind").eq_missing("broad"),
        )
        .join(owners, left_on=term_key(pl.col("tag")), right_on="name_key")
    )
    live = skills.filter(pl.col("category") != OFF, pl.col("owner") == pl.col("tag"))
    terms = (
        terms.join(skills.select("tag", "owner"), on="tag")
        .join(
            live.select("tag", "category", "is_topic", "is_broad", live_tag="tag"),
            left_on="owner",
            right_on="tag",
            how="left",
        )
        .select("key", "spelling", "rule", "category", "is_topic", "is_broad", tag="live_tag")
    )
    return Lexicon(live.select("tag", "name", "category").sort("tag"), terms.sort("key"), _senses(vocabularies))


def _senses(vocabularies: Vocabularies) -> pl.DataFrame:
    sign = " " + pl.element().str.to_lowercase().str.replace_all("[^a-zà-ÿ0-9]+", " ").str.strip_chars() + " "
    return (
        vocabularies.rows("skill_senses")
        .select(key=term_key(pl.col("term")), signs=pl.col("unless_near").str.split("|").list.eval(sign))
        .unique("key", keep="last")
        .drop_nulls()
    )


def _terms(rows: pl.DataFrame) -> pl.DataFrame:
    """Every spelling once, from the last row that lists it. A skill's name is a spelling too."""
    listed = (
        rows.unpivot(RULES, index=["row", "tag"], variable_name="rule", value_name="spelling")
        .drop_nulls("spelling")
        .with_columns(pl.col("spelling").str.split("|"))
        .explode("spelling")
        .with_columns(pl.col("spelling").str.strip_chars())
        .filter(pl.col("spelling").str.contains(r"\w"))
    )
    # Only a skill's first row implies its name, so that a row which just adds aliases keeps the name's rule.
    names = rows.filter(pl.col("tag").is_first_distinct()).select("row", "tag", rule=pl.lit(RULES[0]), spelling="name")
    return (
        pl.concat([names, listed])
        .sort("row", maintain_order=True)
        .with_columns(key=term_key(pl.col("spelling")))
        .unique("key", keep="last")
    )


def _refuse(faulty: pl.Series, fault: str, remedy: str) -> None:
    if not faulty.is_empty():
        raise ValueError(f"skills.csv {fault}: {faulty[0] or ''!r}. {remedy}, or remove the row.")
