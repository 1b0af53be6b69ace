"""Duplicates, scored on model-labelled pairs of real postings. The labels name each posting by file and record."""

import polars as pl

from benchmarks.accuracy import LABELS, SHARED_DATA, Score
from job_assets.parsers.company.company import company_columns
from job_assets.parsers.duplicates.agencies import is_agency_ad
from job_assets.parsers.duplicates.openings import group_openings
from job_assets.parsers.place.location import place_columns
from job_assets.parsers.vocabulary import BUILT_IN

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
_DETAILS = {"sector": "Industry|company_industry", "company_url": "company_url_direct|HEMSIDA"}


def _read(file: str) -> pl.DataFrame:
    path = SHARED_DATA / "postings" / file
    rows = pl.read_csv(path, infer_schema=False) if path.suffix == ".csv" else pl.read_ndjson(path)
    return rows.select(
        id=pl.format("{}#{}", pl.lit(file), pl.int_range(pl.len()) + 1),
        **{name: pl.coalesce(pl.col(f"^({headers})$"), pl.lit(None, pl.String)) for name, headers in _DETAILS.items()},
        **dict(zip(FIELDS, COLUMNS_BY_FILE[file], strict=False)),
    )


def read_postings() -> pl.DataFrame:
    postings = pl.concat(map(_read, COLUMNS_BY_FILE), how="diagonal")
    # The Swedish file gives a municipality's code.
    location = pl.col("place").replace(dict(BUILT_IN.rows("swedish_municipalities").select(pl.nth(0, 1)).rows()))
    postings = postings.with_columns(location=location, country_hint=None)
    agency_ads = is_agency_ad(pl.col("company"), pl.col("sector"), pl.col("description"))
    return postings.with_columns(
        pl.col("posted_on").str.to_date(),
        company_id=company_columns(postings["company"])["company_id"],
        **dict.fromkeys(("board", "requisition_id")),
    ).with_columns(
        *place_columns(postings.select("location", "country_hint")).select("places", "country_code"),
        is_agency=pl.col("company_id").is_not_null() & (agency_ads.mean().over("company_id") >= 0.5),
    )


def judged_pairs() -> pl.DataFrame:
    postings = read_postings().with_columns(location_ids=pl.col("places").list.eval(pl.element().struct.field("id")))
    locations = postings["places"].explode().drop_nulls().struct.unnest().unique()
    openings = dict(group_openings(postings, locations, lambda _: [postings.select("id", "description")]).rows())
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
