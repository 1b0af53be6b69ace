"""Duplicates, scored on model-labelled pairs of real postings. The labels name each posting by file and record."""

import polars as pl

from benchmarks.accuracy import LABELS, SHARED_DATA, Score
from job_assets.normalize.company import company_columns
from job_assets.normalize.keys import integer_keys
from job_assets.normalize.openings import group_openings

FIELDS = ("company", "title", "place", "description", "posted_on")
# None of these files is an employer's own board, and only the Swedish one has dates to go by.
COLUMNS_BY_FILE = {
    "glassdoor/glassdoor_jobs.csv": ("Company Name", "Job Title", "Location", "Job Description"),
    "indeed/df_all_indeed.csv": ("Companies", "Jobs", "Locations", "Summary"),
    "linkedin-2019/df_linkedin_California.csv": ("Company", "Job_Title", "Location", "Description"),
    "linkedin-2024/postings_sample.csv": ("company_name", "title", "location", "description"),
    "jobspy/2024-05/jobs.csv": ("company", "title", "location", "description"),
    "jobspy/2025-06/jobs.csv": ("company", "title", "location", "description"),
    "jobtech-2006-2017/test.json": (
        "AG_NAMN",
        "PLATSRUBRIK",
        "KOMMUN_KOD",
        "PLATSBESKRIVNING",
        "FORSTA_PUBLICERINGSDATUM",
    ),
}


def _read(file: str) -> pl.DataFrame:
    path = SHARED_DATA / "postings" / file
    rows = pl.read_csv(path, infer_schema=False) if path.suffix == ".csv" else pl.read_ndjson(path)
    return rows.select(
        id=pl.format("{}#{}", pl.lit(file), pl.int_range(pl.len()) + 1),
        **dict(zip(FIELDS, COLUMNS_BY_FILE[file], strict=False)),
    )


def read_postings() -> pl.DataFrame:
    """A place is its text up to the first comma, so that the place parser's errors are not counted twice."""
    postings = pl.concat(map(_read, COLUMNS_BY_FILE), how="diagonal")
    towns = postings.select(pl.col("place").str.extract("^([^,]+)").str.to_lowercase())
    return postings.with_columns(
        pl.col("posted_on").str.to_date(),
        company_id=company_columns(postings["company"])["company_id"],
        location_ids=pl.when(towns["place"].is_not_null()).then(pl.concat_list(pl.lit(integer_keys(towns)))),
        **dict.fromkeys(("board", "requisition_id", "country_code")),
    )


def judged_pairs() -> pl.DataFrame:
    postings = read_postings()
    openings = dict(group_openings(postings, lambda _: [postings.select("id", "description")]).rows())
    first, second = (pl.col(side).replace_strict(openings) for side in ("first", "second"))
    return pl.read_csv(LABELS / "duplicates.csv").with_columns(found=first == second)


def scores() -> list[Score]:
    pairs = judged_pairs().filter(part="held out")
    measured = []
    for name, subset in {"": pairs, ", exact repeats left out": pairs.filter(pl.col("kind") != "repeat")}.items():
        right = len(subset.filter("same", "found"))
        f1 = 2 * right / (len(subset.filter("same")) + len(subset.filter("found")))
        measured.append(Score("Duplicates", f"pairwise F1{name}", f1, 0.95, len(subset)))
    return measured
