"""The occupations that listed titles and rules fix, whatever the model says."""

import polars as pl

from job_assets.parsers.occupation.codes import current_code
from job_assets.parsers.occupation.titles import title_keys
from job_assets.parsers.titles.words import BREAK
from job_assets.parsers.vocabulary import Vocabularies


def overridden(keys: pl.Series, words: pl.DataFrame, vocabularies: Vocabularies) -> pl.DataFrame:
    """`row, occupation_code, confidence, evidence` for the keys that a listed title or a rule fits."""
    name, head = pl.col("name"), pl.col("role")
    titles = keys.to_frame("name").select(_padded(name)).with_row_index("row")
    listed = _phrases(vocabularies, "occupation_titles", "title")
    found = [
        titles.join(listed.unique("title", keep="last"), left_on="name", right_on="title").select(
            "row", "occupation_code", evidence=pl.lit("listed in occupation_titles")
        )
    ]
    rules = _phrases(vocabularies, "occupation_rules", "role", "field").drop_nulls("role")
    candidates = titles.filter(name.str.contains_any(rules["role"].to_list())).join(
        words.select("row", head).unique("row"), on="row"
    )
    # A rule with a field comes before a role's default, and a later rule before an earlier one.
    for code, role, field in rules.reverse().sort(pl.col("field").is_null(), maintain_order=True).rows():
        is_own_role = head.is_null() | pl.lit(role).str.contains(pl.format(" {} ", head), literal=True)
        fits = name.str.contains(role, literal=True) & (
            name.str.contains(field, literal=True) if field else is_own_role
        )
        evidence = f'rule "{(field or "").lstrip()}{role.strip()}" in occupation_rules'
        found.append(candidates.filter(fits).select("row", occupation_code=pl.lit(code), evidence=pl.lit(evidence)))
    return pl.concat(found).unique("row", keep="first").with_columns(confidence=pl.lit(1.0))


def _phrases(vocabularies: Vocabularies, table: str, *columns: str) -> pl.DataFrame:
    """A row for each of the alternatives in the columns, spelled as titles are."""
    rows = vocabularies.rows(table)
    rows = rows.select(current_code(rows["code"]).alias("occupation_code"), *columns).drop_nulls("occupation_code")
    for column in columns:
        if column != "title":
            rows = rows.with_columns(pl.col(column).str.split("|")).explode(column)
        rows = rows.with_columns(_padded(title_keys(pl.col(column), vocabularies)).alias(column))
    return rows


def _padded(key: pl.Expr) -> pl.Expr:
    """With a space at both ends, a phrase is found only as whole words."""
    return key.str.replace_all(f" {BREAK}", "", literal=True).str.replace("^.*$", " $0 ")
