"""Same employer, scored on model-labelled pairs of real names: two spellings, or a brand and a legal entity."""

import json

import polars as pl

from benchmarks.accuracy import LABELS, SHARED_DATA, Score
from benchmarks.accuracy.occupation import read_filings
from job_assets.parsers.company.company import company_columns
from job_assets.parsers.employer.links import link_employers

PEOPLE = SHARED_DATA / "people"


def read_entity_names() -> pl.Series:
    """An employer's name for each real filing and register row. Links are judged against all of them, as in use."""
    dutch = json.loads((PEOPLE / "nl-ind/sponsors.json").read_bytes())["sponsors"]
    return pl.concat(
        [
            read_filings()["employer"],
            pl.read_csv(PEOPLE / "h1b-layouts/fy2019_2023_10cols.csv", infer_schema=False)["EMPLOYER_NAME"],
            pl.read_csv(PEOPLE / "uscis-hub/h1b_datahubexport-2023.csv", infer_schema=False)["Employer"],
            pl.Series([sponsor["name"] for sponsor in dutch]),
        ]
    ).drop_nulls()


def judged_pairs() -> pl.DataFrame:
    pairs = pl.read_csv(LABELS / "employer.csv")
    brands, entities = (
        company_columns(names).rename({"company_name": "name"}) for names in (pairs["first"], read_entity_names())
    )
    pairs = pairs.with_columns(brands["company_id"], legal_company_id=company_columns(pairs["second"])["company_id"])
    links = link_employers(brands, entities.with_columns(records=1))
    same_id = (pl.col("company_id") == pl.col("legal_company_id")).fill_null(False)
    return pairs.join(links, on=["company_id", "legal_company_id"], how="left").with_columns(
        same_id=same_id, found=same_id | pl.col("score").is_not_null()
    )


def judged_written_pairs() -> pl.DataFrame:
    pairs = pl.read_csv(LABELS / "employer_written.csv")
    first, second = (company_columns(pairs[column])["company_id"] for column in ("first", "second"))
    return pairs.with_columns(found=(first == second).fill_null(False))


def scores() -> list[Score]:
    held_out = judged_pairs().filter(part="held out")
    spellings, brands = held_out.filter(kind="spellings"), held_out.filter(kind="brand to entity")
    measured = []
    for name, pairs in {
        "brand to entity": brands,
        "brand to entity, where the ids differ": brands.filter(~pl.col("same_id")),
        "two spellings, by id": spellings.with_columns(found="same_id"),
        "two model-written spellings, by id": judged_written_pairs().filter(part="held out"),
    }.items():
        found, same, right = (len(pairs.filter(*columns)) for columns in (["found"], ["same"], ["found", "same"]))
        measured.append(Score("Same employer", f"{name}: precision", right / found, 0.99, found))
        measured.append(Score("Same employer", f"{name}: recall", right / same, 0.90, same))
    return measured
