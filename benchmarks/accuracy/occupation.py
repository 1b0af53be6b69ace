"""Title to SOC code, scored against what employers filed. Whole employers are held out, and an unknown is wrong."""

import polars as pl

from benchmarks.accuracy import SHARED_DATA, Score
from job_assets.parsers.company.company import company_columns
from job_assets.parsers.keys import integer_keys
from job_assets.parsers.occupation.occupation import classify_titles, current_code

FILES = [
    *(f"h1b-insight/{case}/input.csv" for case in ("fy2014_2000", "fy2014_9966", "fy2015_999", "fy2017_9948")),
    *(f"h1b-layouts/fy{year}.csv" for year in (2010, 2011, 2012)),
]
COLUMNS = {"CASE_NUMBER": "case", "EMPLOYER_NAME": "employer", "JOB_TITLE": "job_title", "SOC_CODE": "occupation_code"}
FOLDS = 4
HELD_OUT_FOLD = 0
_EMPLOYERS_OF_A_SHARED_TITLE = 5


def read_filings() -> pl.DataFrame:
    """One row for each case that has a readable code, with the fold of its employer."""
    filings = (
        pl.concat(
            pl.read_csv(
                SHARED_DATA / "people" / file, separator=";", infer_schema=False, truncate_ragged_lines=True
            ).select(pl.col(f"^(LCA_)?(CASE_)?{header}$").alias(name) for header, name in COLUMNS.items())
            for file in FILES
        )
        .unique("case", keep="first", maintain_order=True)
        .filter(pl.col("occupation_code").str.contains(r"^\d\d-\d{4}"))
        .drop_nulls()
    )
    return filings.with_columns(fold=integer_keys(company_columns(filings["employer"]).select("company_id")) % FOLDS)


def predictions(learned_from: pl.DataFrame, asked: pl.DataFrame) -> pl.DataFrame:
    filed = learned_from.group_by("job_title", "occupation_code").len("filings")
    answers = classify_titles(asked["job_title"], filed)
    code, truth = pl.col("occupation_code"), pl.col("truth")
    return (
        asked.select("employer", title="job_title", truth=current_code(asked["occupation_code"]))
        .join(answers, on="title", how="left")
        .with_columns(major=code.str.head(2).eq_missing(truth.str.head(2)), detailed=code.eq_missing(truth))
    )


def _best_possible(answers: pl.DataFrame) -> pl.Series:
    """Whether each filing is in its title's commonest group here. No method that reads only titles scores more."""
    group = pl.col("truth").str.head(2)
    return answers.select(group == group.mode().min().over("title")).to_series()


def scores() -> list[Score]:
    filings = read_filings()
    held_out = filings.filter(fold=HELD_OUT_FOLD)
    learned = predictions(filings.filter(pl.col("fold") != HELD_OUT_FOLD), held_out)
    unaided = predictions(filings.clear(), held_out)
    shared = learned.filter(pl.col("employer").n_unique().over("title") >= _EMPLOYERS_OF_A_SHARED_TITLE)
    return [
        Score("Title to SOC", measure, sum(hits) / len(hits), target, len(hits))
        for measure, hits, target in [
            ("major group", learned["major"], 0.85),
            ("major group, ceiling", _best_possible(learned), None),
            ("major group, shared titles", shared["major"], None),
            ("major group, shared titles: ceiling", _best_possible(shared), None),
            ("detailed code", learned["detailed"], None),
            ("major group, each title and code once", learned.unique(["title", "truth"])["major"], None),
            ("major group, no filings loaded", unaided["major"], None),
            ("detailed code, no filings loaded", unaided["detailed"], None),
        ]
    ]
