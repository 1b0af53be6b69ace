"""Same employer, scored on model-labelled pairs of real names: two spellings, or a brand and a legal entity."""

import json

import duckdb
import polars as pl

from benchmarks.accuracy import LABELS, SHARED_DATA, Score
from benchmarks.accuracy.duplicates import read_postings
from benchmarks.accuracy.occupation import read_filings
from job_assets.parsers.company.company import company_columns
from job_assets.parsers.vocabulary import BUILT_IN
from job_assets.warehouse.marts.employers import matched

PEOPLE = SHARED_DATA / "people"


def read_records() -> pl.DataFrame:
    """Each real filing and register row. Links are judged against all of them, as in use."""
    dutch = json.loads((PEOPLE / "nl-ind/sponsors.json").read_bytes())["sponsors"]
    recent = pl.read_csv(PEOPLE / "h1b-layouts/fy2019_2023_10cols.csv", infer_schema=False)
    hub = pl.read_csv(PEOPLE / "uscis-hub/h1b_datahubexport-2023.csv", infer_schema=False)
    records = pl.concat(
        [
            read_filings().select("employer", "town", "naics_code", "job_title"),
            recent.select(employer="EMPLOYER_NAME", town="WORKSITE_CITY"),
            hub.select(employer="Employer", town="City", naics_code="NAICS"),
            pl.DataFrame({"employer": [sponsor["name"] for sponsor in dutch]}),
        ],
        how="diagonal",
    ).drop_nulls("employer")
    return records.with_columns(*company_columns(records["employer"]), worksite_city="town", city="town")


def _links(brands: pl.Series) -> pl.DataFrame:
    """The warehouse's links for these brands, with what the sample postings say of them."""
    postings = read_postings().select("company_id", "title", "places", "sector", "company_url")
    named = company_columns(brands).unique().join(postings, on="company_id", how="left")
    records = read_records()
    with duckdb.connect() as connection:
        connection.register("job_vacancies", named).register("visa_filings", records)
        connection.register("sponsor_records", records.clear()).register("green_card_filings", records.clear())
        return matched(connection, BUILT_IN)


def judged_pairs() -> pl.DataFrame:
    pairs = pl.read_csv(LABELS / "employer.csv")
    pairs = pairs.with_columns(
        company_id=company_columns(pairs["first"])["company_id"],
        legal_company_id=company_columns(pairs["second"])["company_id"],
    )
    same_id = (pl.col("company_id") == pl.col("legal_company_id")).fill_null(False)
    return pairs.join(_links(pairs["first"]), on=["company_id", "legal_company_id"], how="left").with_columns(
        same_id=same_id, found=pl.coalesce(~pl.col("is_doubtful"), same_id)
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
        measured.append(Score("Same employer", f"{name}: recall", right / same, 0.92, same))
    return measured
