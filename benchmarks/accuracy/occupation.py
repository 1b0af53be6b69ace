"""Title to SOC code, scored against what employers filed. The model never learns from the held-out employers."""

import polars as pl

from benchmarks.accuracy import SHARED_DATA, Score
from job_assets.parsers.company.company import company_columns
from job_assets.parsers.keys import integer_keys
from job_assets.parsers.occupation.codes import current_code
from job_assets.parsers.occupation.occupation import occupation_columns

FILES = [
    *(f"h1b-insight/{case}/input.csv" for case in ("fy2014_2000", "fy2014_9966", "fy2015_999", "fy2017_9948")),
    *(f"h1b-layouts/fy{year}.csv" for year in (2010, 2011, 2012)),
]
COLUMNS = {"CASE_NUMBER": "case", "EMPLOYER_NAME": "employer", "JOB_TITLE": "job_title", "SOC_CODE": "occupation_code"}
COLUMNS |= {"(WORKLOC1|WORKSITE)_CITY": "town", "NAICS?_CODE": "naics_code"}
FOLDS = 4
HELD_OUT_FOLD = 0


def _read(file: str) -> pl.DataFrame:
    rows = pl.read_csv(SHARED_DATA / "people" / file, separator=";", infer_schema=False, truncate_ragged_lines=True)
    return rows.select(pl.col(f"^(LCA_)?(CASE_)?{header}$").alias(name) for header, name in COLUMNS.items())


def read_filings() -> pl.DataFrame:
    """One row for each case that has a readable code, with the fold of its employer."""
    filings = (
        pl.concat(map(_read, FILES), how="diagonal")
        .unique("case", keep="first", maintain_order=True)
        .filter(pl.col("occupation_code").str.contains(r"^\d\d-\d{4}"))
        .drop_nulls(["case", "employer", "job_title"])
    )
    return filings.with_columns(fold=integer_keys(company_columns(filings["employer"]).select("company_id")) % FOLDS)


def scores() -> list[Score]:
    """An unknown counts as wrong."""
    filings = read_filings().filter(fold=HELD_OUT_FOLD)
    code, truth = pl.col("occupation_code"), pl.col("truth")
    judged = (
        filings.select("employer", title="job_title", truth=current_code(filings["occupation_code"]))
        .hstack(occupation_columns(filings.select(title="job_title")))
        .with_columns(major=code.str.head(2).eq_missing(truth.str.head(2)), detailed=code.eq_missing(truth))
    )
    return [
        Score("Title to SOC, in filings", measure, sum(hits) / len(hits), target, len(hits))
        for measure, hits, target in [
            ("major group", judged["major"], 0.85),
            ("detailed code", judged["detailed"], None),
            ("major group, each title and code once", judged.unique(["title", "truth"])["major"], None),
        ]
    ]
