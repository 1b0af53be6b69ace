"""The SOC occupation of a job title, from the user's visa filings laid over a built-in table.

A title is read as a role (its head noun: engineer, nurse) and the words around it. Evidence is tied to the role, unless
that is vague, so filings about software cannot pull a nurse their way.
"""

from functools import cache

import polars as pl

from job_assets.normalize.occupation_titles import read_titles, rule_matches
from job_assets.normalize.vocabulary import BUILT_IN, Vocabularies

_CODE = pl.col("occupation_code")
_CODES_PER_CLUE = 4
# Votes are whole numbers, so that their sums do not depend on the order of the rows.
_VOTE = 1000
_WEIGHTS = {
    "listed": 1000.0,
    "title": 6.0,
    "stem": 3.0,
    "word and role": 3.0,
    "word": 1.0,
    "role": 0.45,
    "field rule": 1.3,
    "role rule": 0.5,
}
# These roles say little of the work, so the words around them count as they do in any title.
_VAGUE_ROLES = ["analyst", "architect", "associate", "consultant", "engineer", "lead", "specialist"]
# A clue seen in this many filings has half its full weight.
_HALF_WEIGHT_FILINGS = 2
_DAMPING = 0.7
_LEAST_FILINGS_FOR_LOOSE_CLUE = 4
_DOUBT = 0.3
_LEAST_CONFIDENCE = 0.08


def built_in_occupations() -> pl.DataFrame:
    """`code` and `title` of the 2018 SOC occupations that the built-in tables use."""
    return BUILT_IN.rows("occupations")


def current_code(codes: pl.Series) -> pl.Series:
    """Each code as the 2018 SOC has it, without an O*NET suffix. A split occupation goes to its largest heir."""
    successors = _successors()
    written = codes.cast(pl.String).str.extract(r"^\s*(\d\d-\d{4}(?:\.\d\d)?)")
    return written.replace(successors).str.head(len("15-1252")).replace(successors)


@cache
def _successors() -> dict[str, str]:
    return dict(BUILT_IN.rows("occupation_successors").rows())


def classify_titles(titles: pl.Series, filed: pl.DataFrame, vocabularies: Vocabularies = BUILT_IN) -> pl.DataFrame:
    """`title, occupation_code, confidence, evidence` for each distinct title; all but the title null when unknown.

    `filed` has `job_title, occupation_code, filings`. The confidence is the code's share of the evidence.
    """
    asked = read_titles(titles, vocabularies)
    keys = asked.drop("title").drop_nulls("key").unique("key")
    listed = vocabularies.rows("occupation_titles").drop_nulls()
    listed = (
        listed.with_columns(occupation_code=current_code(listed["code"]))
        .join(read_titles(listed["title"], vocabularies), on="title", maintain_order="left")
        .unique("name", keep="last")
    )
    rules = rule_matches(keys, vocabularies)
    votes = pl.concat(
        [
            _votes(keys.join(listed, on="name"), pl.lit(_WEIGHTS["listed"]), pl.lit("listed in occupation_titles")),
            _votes(
                rules.with_columns(occupation_code=current_code(rules["code"])),
                pl.when(pl.col("field").is_null()).then(_WEIGHTS["role rule"]).otherwise(_WEIGHTS["field rule"]),
                pl.format('built-in rule "{}"', pl.concat_str("field", "role", separator=" ", ignore_nulls=True)),
            ),
            _learned_votes(keys, filed, vocabularies),
        ]
    )
    answers = asked.join(_winners(votes), on="key", how="left")
    return answers.select("title", "occupation_code", "confidence", "evidence").sort("title")


def explain(line: str, vocabularies: Vocabularies = BUILT_IN) -> dict[str, str | float | None]:
    """What the built-in table alone makes of a title."""
    nothing_filed = pl.DataFrame(schema=["job_title", "occupation_code", "filings"])
    _, code, confidence, evidence = classify_titles(pl.Series([line]), nothing_filed, vocabularies).row(0)
    name = dict(built_in_occupations().rows()).get(code)
    return {"code": code, "occupation": name, "confidence": confidence, "evidence": evidence}


def _votes(matches: pl.DataFrame, weight: pl.Expr, evidence: pl.Expr) -> pl.DataFrame:
    voted = matches.with_columns(votes=(weight * _VOTE).cast(pl.Int64), evidence=evidence)
    return voted.select("key", "occupation_code", "votes", "evidence").drop_nulls("occupation_code")


def _clues(titles: pl.DataFrame, *kept: str) -> pl.DataFrame:
    """What a title may share with filed ones, from all its words down to one."""
    words = titles.drop_nulls("role").explode("others").drop_nulls("others")
    return pl.concat(
        [
            titles.select(*kept, clue="name").with_columns(kind=pl.lit("title")),
            titles.filter(pl.col("stem").str.contains(" "))
            .select(*kept, clue="stem")
            .with_columns(kind=pl.lit("stem")),
            words.select(*kept, clue=pl.format("{} … {}", "others", "role")).with_columns(kind=pl.lit("word and role")),
            words.filter(pl.col("role").is_in(_VAGUE_ROLES))
            .select(*kept, clue=pl.format("{} …", "others"))
            .with_columns(kind=pl.lit("word")),
            titles.filter(pl.col("role").is_in(_VAGUE_ROLES))
            .select(*kept, clue=pl.format("… {}", "role"))
            .with_columns(kind=pl.lit("role")),
        ]
    )


def _learned_votes(keys: pl.DataFrame, filed: pl.DataFrame, vocabularies: Vocabularies) -> pl.DataFrame:
    filings, mass, clue = pl.col("filings"), pl.col("mass"), ["kind", "clue"]
    asked = _clues(keys, "key")
    examples = (
        filed.select(filings.cast(pl.Int64), title=pl.col("job_title").cast(pl.String))
        .with_columns(occupation_code=current_code(filed["occupation_code"]))
        .drop_nulls()
        .filter(filings > 0)
        .group_by("title", "occupation_code")
        .agg(filings.sum())
        # One employer can file one title thousands of times, which is less than thousands of opinions.
        .with_columns(mass=(filings.pow(_DAMPING) * _VOTE).cast(pl.Int64))
    )
    examples = examples.join(read_titles(examples["title"], vocabularies), on="title")
    learned = (
        _clues(examples, "occupation_code", "filings", "mass")
        .join(asked, on=clue, how="semi")
        .group_by(*clue, "occupation_code")
        .agg(filings.sum(), mass.sum())
        .with_columns(
            weight=pl.col("kind").replace_strict(_WEIGHTS, return_dtype=pl.Float64)
            * mass
            / (mass.sum().over(clue) + _HALF_WEIGHT_FILINGS * _VOTE)
            # A clue that is filed under many major groups says little about any of them.
            * (mass.sum().over(clue, _CODE.str.head(2)) / mass.sum().over(clue)).max().over(clue),
            evidence=pl.format('{} of {} filings for "{}"', filings, filings.sum().over(clue), "clue"),
        )
        .filter(~pl.col("kind").is_in(["word", "role"]) | (filings.sum().over(clue) >= _LEAST_FILINGS_FOR_LOOSE_CLUE))
        .sort("mass", "occupation_code", descending=[True, False])
        .filter(pl.int_range(pl.len()).over(clue) < _CODES_PER_CLUE)
    )
    return _votes(asked.join(learned, on=clue), pl.col("weight"), pl.col("evidence"))


def _winners(votes: pl.DataFrame) -> pl.DataFrame:
    """The best code of the best major group, so that near neighbours do not split their group's vote."""
    count = pl.col("votes")
    return (
        votes.with_columns(
            code_votes=count.sum().over("key", _CODE),
            group_votes=count.sum().over("key", _CODE.str.head(2)),
            all_votes=count.sum().over("key") + _DOUBT * _VOTE,
        )
        .filter(pl.col("group_votes") == pl.col("group_votes").max().over("key"))
        .filter(pl.col("code_votes") == pl.col("code_votes").max().over("key"))
        .sort(_CODE, -count, "evidence")
        .unique("key", keep="first")
        .with_columns(confidence=(pl.col("code_votes") / pl.col("all_votes")).round(2))
        .filter(pl.col("confidence") >= _LEAST_CONFIDENCE)
    )
