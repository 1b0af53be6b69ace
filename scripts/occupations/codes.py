"""Writes the SOC's occupations, the successors of its older codes, and the older names of both."""

import polars as pl

from job_assets.parsers.vocabulary import VOCABULARY_FILES
from scripts.occupations.reference import crosswalk, jobs, onet

# The crosswalks lack the codes that only O*NET, the wage survey or the Labor Department's filing system used.
_UNLISTED = [
    ("15-1081", "Network Systems and Data Communications Analysts", "15-1241"),
    ("15-1022", "Computer Programmers, Non R&D", "15-1251"),
    ("15-1023", "Computer Programmers, R&D", "15-1251"),
    ("15-1034", "Software Developers, Applications, Non R&D", "15-1252"),
    ("15-1035", "Software Developers, Applications, R&D", "15-1252"),
    ("15-1036", "Software Developers, Systems Software, Non R&D", "15-1252"),
    ("15-1037", "Software Developers, Systems Software, R&D", "15-1252"),
    ("15-1052", "Computer Systems Analysts, Non R&D", "15-1211"),
    ("15-1053", "Computer Systems Analysts, R&D", "15-1211"),
    ("15-1199.01", "Software Quality Assurance Engineers and Testers", "15-1253"),
    ("15-1199.06", "Database Architects", "15-1243"),
    ("15-1199.07", "Data Warehousing Specialists", "15-1243"),
    ("15-1199.08", "Business Intelligence Analysts", "15-2051"),
    ("17-2073", "Electrical Engineers, Non R&D", "17-2071"),
    ("17-2074", "Electrical Engineers, R&D", "17-2071"),
    ("17-2143", "Mechanical Engineers, Non R&D", "17-2141"),
    ("17-2144", "Mechanical Engineers, R&D", "17-2141"),
    ("13-1078", None, "13-1071"),
    ("15-1150", "Computer Support Specialists", "15-1232"),
    ("15-1245", "Database Administrators and Architects", "15-1242"),
    ("15-1256", "Software Developers and Software Quality Assurance Analysts and Testers", "15-1252"),
    ("15-1257", "Web Developers and Digital Interface Designers", "15-1254"),
    ("15-1799", None, "15-1299"),
]
# Filings also use these names from O*NET's edition of 2010.
_FORMER_NAMES = {
    "Accountants": "13-2011",
    "Auditors": "13-2011",
    "Architectural Drafters": "17-3011",
    "Civil Drafters": "17-3011",
    "Energy Engineers": "17-2199",
    "Instructional Designers and Technologists": "25-9031",
    "Logistics Managers": "11-3071",
    "Risk Management Specialists": "13-2054",
    "Software Developers, Non R&D": "15-1252",
}


def _heirs(pairs: pl.DataFrame) -> pl.DataFrame:
    """`old, old_title, code`. A split occupation goes to the heir with its code, else its words, else most jobs."""
    old, new = (pl.col(name).str.to_lowercase().str.extract_all(r"\w{4,}") for name in ("old_title", "title"))
    likeness = old.list.set_intersection(new).list.len() / old.list.set_union(new).list.len()
    return (
        pairs.join(jobs(), on="code")
        .sort(pl.col("old") != pl.col("code"), -likeness * pl.col("jobs").sqrt(), -pl.col("jobs"), "code")
        .unique("old", keep="first", maintain_order=True)
        .select("old", "old_title", "code")
    )


def main() -> None:
    recent = crosswalk(2010, 2018)
    occupations = recent.select("code", "title").unique("code", keep="first").sort("code")
    from_2010 = _heirs(recent)
    from_2000 = _heirs(crosswalk(2000, 2010).with_columns(pl.col("code").replace(from_2010["old"], from_2010["code"])))
    older = pl.concat([from_2010, pl.DataFrame(_UNLISTED, from_2010.columns, orient="row"), from_2000])
    successors = older.filter(~pl.col("old").is_in(occupations["code"].implode())).unique("old", keep="first")
    names = pl.concat(
        [
            occupations,
            older.select(code="old", title="old_title").drop_nulls(),
            onet("Occupation Data.txt").select("code", title="Title"),
            pl.DataFrame({"code": _FORMER_NAMES.values(), "title": _FORMER_NAMES.keys()}),
        ]
    )
    other_names = names.unique("title", keep="first").join(occupations, on="title", how="anti")
    occupations.write_csv(VOCABULARY_FILES["occupations"])
    successors.select(old_code="old", code="code").sort("old_code").write_csv(VOCABULARY_FILES["occupation_successors"])
    other_names.sort("code", "title").write_csv(VOCABULARY_FILES["occupation_other_names"])


if __name__ == "__main__":
    main()
