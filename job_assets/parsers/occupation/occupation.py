"""The SOC occupation of a posting. It depends on that posting alone, so loading more never changes it."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

import numpy as np
import polars as pl

from job_assets.parsers.occupation.codes import built_in_occupations, current_code
from job_assets.parsers.occupation.model import Matrix, by_group, outputs, packaged_model
from job_assets.parsers.occupation.overrides import overridden
from job_assets.parsers.occupation.titles import main_words, title_features, title_keys
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

INPUTS = ("title", "category", "source_occupation")
_ANSWER = pl.Schema({"occupation_code": pl.String, "confidence": pl.Float64, "evidence": pl.String})
_LEAST_CONFIDENCE = 0.1
# How much a category's words count beside the title's. Beside a code it names an occupation; otherwise a department.
_OCCUPATION_NAME, _DEPARTMENT = 0.7, 0.15
# Employers pick the wrong code at times, and crosswalks are rough, so a clear title can still win.
_OUTSIDE_SOURCES_CODE = 0.001
_READ_AT_ONCE = 50_000
_SCORED_AT_ONCE = 500


def occupation_columns(postings: pl.DataFrame, vocabularies: Vocabularies = BUILT_IN) -> pl.DataFrame:
    """`occupation_code, confidence, evidence` for each `title`, in order; null where the occupation is unknown.

    `category` and `source_occupation` (such as "SSYK 2512") are used where the frame has them.
    """
    inputs = postings.with_columns(pl.lit(None).alias(name) for name in INPUTS if name not in postings.columns)
    keyed = inputs.select(pl.col(INPUTS).cast(pl.String)).with_columns(
        soc=pl.coalesce(pl.col("source_occupation", "category").str.extract(r"\b(\d\d-\d{4}(?:\.\d\d)?)\b"))
    )
    written = pl.concat([keyed["title"], keyed["category"]]).unique()
    keys = pl.select(title_keys(pl.lit(written), vocabularies)).to_series()
    keyed = keyed.with_columns(pl.col("title", "category").replace_strict(written, keys, return_dtype=pl.String))
    distinct = keyed.unique()
    if distinct.is_empty():
        return pl.DataFrame(schema=_ANSWER)
    # Nearly all of the work is in Polars and numpy, outside the interpreter's lock.
    with ThreadPoolExecutor(2) as pool:
        answers = pl.concat(
            pool.map(partial(_classified, vocabularies=vocabularies), distinct.iter_slices(_READ_AT_ONCE))
        )
    return keyed.join(answers, on=keyed.columns, how="left", nulls_equal=True, maintain_order="left").select(*_ANSWER)


def explain(line: str, vocabularies: Vocabularies = BUILT_IN) -> dict[str, str | float | None]:
    code, confidence, evidence = occupation_columns(pl.DataFrame({"title": [line]}), vocabularies).row(0)
    name = dict(built_in_occupations().rows()).get(code)
    return {"code": code, "occupation": name, "confidence": confidence, "evidence": evidence}


def _classified(postings: pl.DataFrame, vocabularies: Vocabularies) -> pl.DataFrame:
    model = packaged_model()
    words = model.read(postings["title"])
    features = title_features(words)
    if postings["category"].count():
        is_department = pl.lit(postings["source_occupation"].is_null()).gather(pl.col("row"))
        share = pl.when(is_department).then(_DEPARTMENT).otherwise(_OCCUPATION_NAME)
        of_category = title_features(model.read(postings["category"])).with_columns(pl.col("value") * share)
        features = pl.concat([features, of_category])
    known = model.known(features)
    schemes, priors = _priors()
    prior_rows = postings["source_occupation"].replace_strict(schemes, default=0, return_dtype=pl.Int64).to_numpy()
    likeliest = []
    for start in range(0, postings.height, _SCORED_AT_ONCE):
        wanted = prior_rows[start : start + _SCORED_AT_ONCE]
        first, last = known["row"].search_sorted(pl.Series([start, start + len(wanted)]))
        odds = model.odds(model.terms(known[first:last].with_columns(pl.col("row") - start)), len(wanted))
        likeliest.append(_likeliest(odds * priors[wanted] if wanted.any() else odds))
    read_as = pl.format('title read as "{}"', "main")
    learned = (
        postings.hstack(pl.concat(likeliest))
        .with_row_index("row")
        .join(main_words(words), on="row", how="left", maintain_order="left")
        .with_columns(evidence=pl.concat_str(read_as, "source_occupation", separator=", with ", ignore_nulls=True))
        .with_columns(pl.when(pl.col("confidence") >= _LEAST_CONFIDENCE).then(pl.col(*_ANSWER)))
    )
    stated = (
        learned.select("row", occupation_code=current_code(postings["soc"]), confidence=1.0)
        .join(built_in_occupations(), left_on="occupation_code", right_on="code", how="semi")
        .with_columns(evidence=pl.lit("the source's own code"))
    )
    return learned.update(stated, on="row").update(overridden(postings["title"], words, vocabularies), on="row")


def _likeliest(odds: Matrix) -> pl.DataFrame:
    """The likeliest occupation, with a lean towards the major group that is likeliest as a whole."""
    codes, groups = outputs()
    group_odds = by_group(odds)
    best = (odds * np.repeat(np.sqrt(group_odds), np.bincount(groups), axis=1)).argmax(axis=1)
    chances = pl.Series(odds[np.arange(len(odds)), best] / group_odds.sum(axis=1), dtype=pl.Float64)
    return pl.DataFrame({"occupation_code": codes.gather(best), "confidence": chances.round(2)})


@cache
def _priors() -> tuple[dict[str, int], Matrix]:
    """For each code of another classification, its row of factors for the occupations. Row 0 changes nothing."""
    codes = {code: column for column, code in enumerate(outputs()[0])}
    listed = BUILT_IN.rows("occupation_crosswalk")
    priors = np.full((listed.height + 1, len(codes)), _OUTSIDE_SOURCES_CODE, np.float32)
    priors[0] = 1
    for row, shares in enumerate(listed["shares"], 1):
        for code, percent in (share.split(":") for share in shares.split()):
            priors[row, codes[code]] = int(percent) / 100
    return {name: row for row, name in enumerate(listed["source_occupation"], 1)}, priors
