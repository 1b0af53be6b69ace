"""One set of roles for the survey's answers and for job titles, so that supply can be set against demand."""

import polars as pl

from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies


def _as_words(text: pl.Expr) -> pl.Expr:
    return pl.concat_str(pl.lit(" "), text.str.to_lowercase().str.replace_all(r"[^\w;]+", " "), pl.lit(" "))


def roles_named(texts: pl.Series, vocabularies: Vocabularies = BUILT_IN) -> pl.Series:
    """The roles in each text, separated by commas. Phrases match as whole words, and never across a semicolon."""
    phrases = (
        vocabularies.rows("developer_roles")
        .select(_as_words(pl.col("phrase")).alias("phrase"), pl.col("role").str.to_lowercase())
        .drop_nulls("phrase")
        .unique("phrase", keep="last")
        .drop_nulls("role")
    )
    found = (
        _as_words(pl.lit(texts))
        .str.replace_all(";", " ; ")
        .str.extract_many(phrases["phrase"].to_list(), overlapping=True)
    )
    roles = found.list.eval(pl.element().replace(dict(phrases.iter_rows()))).list.unique().list.sort()
    return pl.select(roles.list.join(",").replace("", None)).to_series()
