"""Skills that only a posting's prose names, and whether the job asks for them. `labels/skills.md` has the method."""

import polars as pl

from benchmarks.accuracy import LABELS, SHARED_DATA, Score
from benchmarks.derived_postings import derived
from job_assets.parsers.parts.parts import parts_of
from job_assets.parsers.skills.skills import tag_columns


def labels(part: str) -> pl.DataFrame:
    """`file, record, tag, is_asked_for`, of the part `train` or `check`."""
    rows = pl.read_csv(LABELS / "skills.csv").filter(part=part)
    return pl.concat(
        rows.select("file", "record", tag=pl.col(name).str.split("|"), is_asked_for=name == "asked")
        .drop_nulls()
        .explode("tag")
        for name in ("asked", "not_asked")
    )


def judged_postings(part: str) -> pl.DataFrame:
    records = labels(part).group_by("file").agg(pl.col("record").unique()).sort("file")
    return pl.DataFrame(
        [
            (file, row["record_number"], row["title"], row["company_name"], row["description"], None)
            for file, numbers in records.rows()
            for row in derived(SHARED_DATA / file, numbers)
        ],
        ["file", "record", "title", "company_name", "description", "tags"],
        orient="row",
    )


def scores() -> list[Score]:
    postings = judged_postings("check")
    found = tag_columns(postings, parts_of(postings["description"]))["tags"].str.split(",")
    judged = labels("check").join(postings.select("file", "record", found), on=["file", "record"])
    judged = judged.with_columns(is_kept=pl.col("tags").list.contains(pl.col("tag")).fill_null(False))
    shares = {
        "tags that the job asks for": judged.filter("is_kept")["is_asked_for"],
        "skills asked for that are kept": judged.filter("is_asked_for")["is_kept"],
    }
    return [Score("Skills in prose", name, int(of.sum()) / len(of), None, len(of)) for name, of in shares.items()]
