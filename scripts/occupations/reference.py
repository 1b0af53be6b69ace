"""Reads O*NET, ESCO and the crosswalks between their codes. docs/parsing/occupation.md credits each."""

from functools import cache
from pathlib import Path

import polars as pl

from job_assets.parsers.occupation.titles import title_keys
from job_assets.parsers.vocabulary import BUILT_IN

REFERENCE = Path(__file__).resolve().parents[3] / "shared" / "data" / "reference"
# For an occupation that the employment survey does not count on its own.
_USUAL_JOBS = 20_000


def keyed(titles: pl.DataFrame, *kept: str) -> pl.DataFrame:
    """Each `title` as the model reads it."""
    return titles.select(title_keys(pl.col("title"), BUILT_IN).alias("key"), *kept).drop_nulls()


def onet(name: str) -> pl.DataFrame:
    """A table of the O*NET database, with the SOC `code` of each row."""
    rows = pl.read_csv(REFERENCE / "onet" / name, separator="\t", quote_char=None, infer_schema=False)
    return rows.with_columns(code=pl.col("O*NET-SOC Code").str.head(len("15-1252")))


def table(path: str) -> pl.DataFrame:
    return pl.read_csv(REFERENCE / path, infer_schema=False)


def crosswalk(old: int, new: int) -> pl.DataFrame:
    """`old, old_title, code, title` between two editions of the SOC, without footnote marks."""
    rows = table(f"onet/soc_{old}_to_{new}_crosswalk.csv")
    rows.columns = ["old", "old_title", "code", "title"]
    return rows.select(pl.all().str.replace(r"[\s*]*(\(#+\))?[\s*]*$", "")).drop_nulls()


@cache
def jobs() -> pl.DataFrame:
    """`code, jobs`: how many people work in each occupation in the US."""
    counted = pl.read_excel(REFERENCE / "oews/national_M2025_dl.xlsx", infer_schema_length=0).select(
        code="OCC_CODE", jobs=pl.col("TOT_EMP").cast(pl.Float64, strict=False)
    )
    counted = counted.unique("code", keep="first")
    broad = counted.select(broad="code", shared=pl.col("jobs") / 2)
    return (
        crosswalk(2010, 2018)
        .select(pl.col("code").unique().sort())
        .with_columns(broad=pl.col("code").str.head(6) + "0")
        .join(counted, on="code", how="left", maintain_order="left")
        .join(broad, on="broad", how="left", maintain_order="left")
        .select("code", pl.coalesce("jobs", "shared", _USUAL_JOBS))
    )


def isco_codes() -> pl.DataFrame:
    """`isco, code` for each 2018 SOC occupation that an ISCO-08 group holds part of."""
    pairs = table("esco/isco08_to_soc2010.csv").select(isco="ISCO-08 Code", old="2010 SOC Code")
    return pairs.join(crosswalk(2010, 2018), on="old").select("isco", "code").unique().sort("isco", "code")


def esco(language: str) -> pl.DataFrame:
    """`concept, isco, title, is_preferred` for each label. A label in two genders becomes two."""
    rows = table(f"esco/occupations_{language}.csv.gz").rename({"conceptUri": "concept", "iscoGroup": "isco"})
    return pl.concat(
        rows.select("concept", "isco", title=pl.col(column).str.extract_all(r"[^\n/]+"), is_preferred=is_preferred)
        .explode("title")
        .drop_nulls()
        for column, is_preferred in (("preferredLabel", True), ("altLabels", False))
    )
