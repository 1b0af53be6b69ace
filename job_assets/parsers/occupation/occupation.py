"""The SOC occupation of a job title, from the user's visa filings laid over a built-in table.

A title is read as a role (its head noun: engineer, nurse) and the words around it. A regression on those picks the
major group, and the filings and rules that are most like the title vote for a code within it.
"""

from functools import cache

import polars as pl

from job_assets.parsers.occupation.groups import GROUPS, GroupModel
from job_assets.parsers.occupation.titles import read_titles, rule_matches
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

_CODE, _FILINGS = pl.col("occupation_code"), pl.col("filings")
_GROUP = _CODE.str.head(2)
_CODES_PER_CLUE = 4
_TITLES_AT_ONCE = 20_000
# Votes are whole numbers, so that their sums do not depend on the order of the rows.
_VOTE = 1000
_WEIGHTS = {
    "title": 6.0,
    "stem": 3.0,
    "word and role": 3.0,
    "word": 1.0,
    "role": 0.45,
    "field rule": 1.0,
    "role rule": 0.5,
}
# A clue seen in this many filings has half its full weight.
_HALF_WEIGHT_FILINGS = 2
_DAMPING = 0.5
_DOUBT = 0.3
_LEAST_CONFIDENCE = 0.07
# How likely a group must be when single words alone speak for it: most of the title's, or only its role.
_LEAST_FOR_WORDS, _LEAST_FOR_ROLE = 0.25, 0.5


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

    `filed` has `job_title, occupation_code, filings`. The confidence is the group's probability times the code's share
    of the votes in it.
    """
    examples = _examples(filed, vocabularies)
    weights = examples.group_by("key").agg(
        (pl.col("mass").filter(_GROUP.eq(group)).sum() / _VOTE).alias(group) for group in GROUPS
    )
    model = GroupModel(_with_rules(examples, vocabularies).join(weights, on="key"))
    learned, listed = _learned(examples), _listed(vocabularies)

    def classified(some: pl.Series) -> pl.DataFrame:
        asked = read_titles(some, vocabularies)
        keys = _with_rules(asked, vocabularies)
        winners = _winners(pl.concat([_rule_votes(keys), _learned_votes(keys, learned)]), model.probabilities(keys))
        answers = asked.join(winners, on="key", how="left").update(listed, on="name")
        return answers.select("title", "occupation_code", "confidence", "evidence")

    distinct = titles.unique().sort()
    starts = range(0, len(distinct) or 1, _TITLES_AT_ONCE)
    return pl.concat(classified(distinct.slice(start, _TITLES_AT_ONCE)) for start in starts).sort("title")


def explain(line: str, vocabularies: Vocabularies = BUILT_IN) -> dict[str, str | float | None]:
    """What the built-in table alone makes of a title."""
    nothing_filed = pl.DataFrame(schema=["job_title", "occupation_code", "filings"])
    _, code, confidence, evidence = classify_titles(pl.Series([line]), nothing_filed, vocabularies).row(0)
    name = dict(built_in_occupations().rows()).get(code)
    return {"code": code, "occupation": name, "confidence": confidence, "evidence": evidence}


def _listed(vocabularies: Vocabularies) -> pl.DataFrame:
    rows = vocabularies.rows("occupation_titles")
    return (
        rows.with_columns(occupation_code=current_code(rows["code"]))
        .drop_nulls("occupation_code")
        .join(read_titles(rows["title"], vocabularies), on="title", maintain_order="left")
        .unique("name", keep="last")
        .select("name", _CODE, confidence=pl.lit(1.0), evidence=pl.lit("listed in occupation_titles"))
    )


def _with_rules(titles: pl.DataFrame, vocabularies: Vocabularies) -> pl.DataFrame:
    """One row for each key, with the `field` and `rule_code` of the built-in rule that fits it."""
    keys = titles.select("key", "name", "stem", "role", "others").drop_nulls("key").unique("key")
    rules = rule_matches(keys, vocabularies)
    return keys.join(rules.select("key", "field", rule_code=current_code(rules["code"])), on="key", how="left")


def _examples(filed: pl.DataFrame, vocabularies: Vocabularies) -> pl.DataFrame:
    examples = (
        filed.select(_FILINGS.cast(pl.Int64), title=pl.col("job_title").cast(pl.String))
        .with_columns(occupation_code=current_code(filed["occupation_code"]))
        .drop_nulls()
        .filter(_FILINGS > 0)
        .group_by("title", "occupation_code")
        .agg(_FILINGS.sum())
        # One employer can file one title thousands of times, which is less than thousands of opinions.
        .with_columns(mass=(_FILINGS.pow(_DAMPING) * _VOTE).cast(pl.Int64))
    )
    return examples.join(read_titles(examples["title"], vocabularies), on="title")


def _votes(matches: pl.DataFrame, weight: pl.Expr, evidence: pl.Expr, least: pl.Expr) -> pl.DataFrame:
    voted = matches.with_columns(votes=(weight * _VOTE).cast(pl.Int64), evidence=evidence, least_probability=least)
    return voted.select("key", "occupation_code", "votes", "evidence", "least_probability").drop_nulls(
        "occupation_code"
    )


def _rule_votes(keys: pl.DataFrame) -> pl.DataFrame:
    return _votes(
        keys.rename({"rule_code": "occupation_code"}),
        pl.when(pl.col("field").is_null()).then(_WEIGHTS["role rule"]).otherwise(_WEIGHTS["field rule"]),
        pl.format('built-in rule "{}"', pl.concat_str("field", "role", separator=" ", ignore_nulls=True)),
        least=pl.lit(0.0),
    )


def _clues(titles: pl.DataFrame, *kept: str) -> pl.DataFrame:
    """What a title may share with filed ones, from all its words down to one."""
    words = titles.explode("others")
    clues = {
        "title": (titles, pl.col("name")),
        "stem": (titles.filter(pl.col("stem").str.contains(" ")), pl.col("stem")),
        "word and role": (words, pl.format("{} … {}", "others", "role")),
        "word": (words, pl.format("{} …", "others")),
        "role": (titles, pl.format("… {}", "role")),
    }
    return pl.concat(
        frame.select(*kept, clue=clue).with_columns(kind=pl.lit(kind)) for kind, (frame, clue) in clues.items()
    ).drop_nulls("clue")


def _learned(examples: pl.DataFrame) -> pl.DataFrame:
    """The codes that each clue is most often filed under, with the weight of its vote for them."""
    mass, clue, kind = pl.col("mass"), ["kind", "clue"], pl.col("kind")
    return (
        _clues(examples, "occupation_code", "filings", "mass")
        .group_by(*clue, "occupation_code")
        .agg(_FILINGS.sum(), mass.sum())
        .with_columns(
            weight=kind.replace_strict(_WEIGHTS, return_dtype=pl.Float64)
            * mass
            / (mass.sum().over(clue) + _HALF_WEIGHT_FILINGS * _VOTE),
            evidence=pl.format('{} of {} filings for "{}"', _FILINGS, _FILINGS.sum().over(clue), "clue"),
        )
        .sort("mass", "occupation_code", descending=[True, False])
        .filter(pl.int_range(pl.len()).over(clue) < _CODES_PER_CLUE)
    )


def _learned_votes(keys: pl.DataFrame, learned: pl.DataFrame) -> pl.DataFrame:
    kind = pl.col("kind")
    asked = _clues(keys.with_columns(words=pl.col("others").list.len()), "key", "words")
    matches = asked.join(learned, on=["kind", "clue"])
    known_words = pl.col("clue").filter(kind == "word").n_unique().over("key")
    is_familiar = (2 * known_words > pl.col("words")) | (pl.col("words") == 0)
    least = (
        pl.when(~kind.is_in(["word", "role"]))
        .then(0.0)
        .when(is_familiar)
        .then(_LEAST_FOR_WORDS)
        .when(kind == "role")
        .then(_LEAST_FOR_ROLE)
    )
    return _votes(matches, pl.col("weight"), pl.col("evidence"), least)


def _winners(votes: pl.DataFrame, groups: pl.DataFrame) -> pl.DataFrame:
    """The code with the most votes in the likeliest group that has any."""
    count, probability = pl.col("votes"), pl.col("probability")
    return (
        votes.with_columns(group=_GROUP)
        .join(groups, on=["key", "group"])
        .filter(probability >= pl.col("least_probability").min().over("key", "group"))
        .filter(probability == probability.max().over("key"))
        .with_columns(share=count.sum().over("key", _CODE) / (count.sum().over("key") + _DOUBT * _VOTE))
        .sort(-pl.col("share"), _CODE, -count, "evidence")
        .unique("key", keep="first")
        .select("key", _CODE, "evidence", confidence=(probability * pl.col("share")).round(2))
        .filter(pl.col("confidence") >= _LEAST_CONFIDENCE)
    )
