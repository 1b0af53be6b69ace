"""Seniority and employment type, from the source's own field, else from the title."""

from functools import cache
from typing import Any

import polars as pl

from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

# Where a text names several, the earlier wins: a senior manager is a manager, a full-time contract is a contract.
PRECEDENCE = {
    "seniority": ("intern", "executive", "manager", "lead", "senior", "junior", "mid"),
    "employment_type": ("internship", "volunteer", "contract", "temporary", "full_time", "part_time"),
}
# A phrase with this value hides the shorter ones inside it, as "senior living" hides "senior".
NO_VALUE = "none"


def _words(text: pl.Expr) -> pl.Expr:
    """Lower case without accents, and a space on both sides of each word so that neighbouring phrases both match."""
    plain = text.str.to_lowercase().str.normalize("NFKD").str.replace_all("[\u0300-\u036f]", "")
    return " " + plain.str.replace_all("[^a-z0-9\u00df-\u1fff\u3040-\ud7a3]+", "  ").str.strip_chars() + " "


@cache
def _phrases(vocabularies: Vocabularies, attribute: str, read_in: str) -> dict[str, str]:
    """Each phrase's value, longest phrase first. A leading `*` lets it end a compound word."""
    rows = vocabularies.rows("role_words").filter(
        pl.col("attribute") == attribute, pl.col("read_in").fill_null("both").is_in([read_in, "both"])
    )
    allowed = (*PRECEDENCE[attribute], NO_VALUE)
    if unknown := set(rows["value"]) - set(allowed):
        raise ValueError(f"role_words: {unknown.pop()!r} is no {attribute}. Use one of {', '.join(allowed)}.")
    phrase = pl.col("phrases")
    spelt = pl.when(phrase.str.starts_with("*")).then(_words(phrase).str.slice(1)).otherwise(_words(phrase))
    pairs = rows.with_columns(phrase.str.split("|")).explode("phrases").select(spelt, "value").drop_nulls()
    return dict(sorted(dict(pairs.rows()).items(), key=lambda pair: -len(pair[0])))


def _read(words: pl.Expr, phrases: dict[str, str], attribute: str) -> pl.Expr:
    values = PRECEDENCE[attribute]
    ranks = {phrase: values.index(value) for phrase, value in phrases.items() if value != NO_VALUE}
    found = words.str.extract_many(list(phrases), leftmost=True)
    rank = found.list.eval(pl.element().replace_strict(ranks, default=None, return_dtype=pl.UInt8)).list.min()
    return rank.replace_strict(dict(enumerate(values)), default=None, return_dtype=pl.String)


def role_columns(frame: pl.DataFrame, vocabularies: Vocabularies = BUILT_IN) -> pl.DataFrame:
    """`seniority` and `employment_type` for each row of `title`, `seniority` and `employment_type`."""
    given = frame.select(pl.col("title", *PRECEDENCE).cast(pl.String))

    def read(column: str, read_in: str, attributes: list[str]) -> pl.DataFrame:
        distinct = given.select(pl.col(column).unique().alias("text")).with_columns(words=_words(pl.col("text")))
        answers = distinct.select(
            "text", **{name: _read(pl.col("words"), _phrases(vocabularies, name, read_in), name) for name in attributes}
        )
        return given.select(text=column).join(answers, on="text", how="left", maintain_order="left")

    from_title = read("title", "title", list(PRECEDENCE))
    stated = pl.DataFrame([read(name, "field", [name])[name].fill_null(from_title[name]) for name in PRECEDENCE])
    # Boards' middle bands ("Mid-Senior level", "Experienced") are wide, so a higher title refines them.
    is_refined = (pl.col("seniority") == "mid") & from_title["seniority"].is_in(["senior", "lead", "manager"])
    return stated.with_columns(pl.when(is_refined).then(from_title["seniority"]).otherwise("seniority"))


def explain(line: str, vocabularies: Vocabularies = BUILT_IN) -> dict[str, Any]:
    """What a title says about seniority and employment type."""
    posting = pl.DataFrame([dict.fromkeys(PRECEDENCE) | {"title": line}])
    return role_columns(posting, vocabularies).row(0, named=True)
