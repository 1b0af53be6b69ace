"""Builds the catalogue of boards: `python -m scripts.build_catalogue FOLDER`.

FOLDER holds `boards.csv` (company, system, board, domain) and the MIT licences of the lists that it was merged from.
"""

import re
import sys
from pathlib import Path

import polars as pl

from job_assets.ingest.catalogue.entries import CATALOGUE, board_of

_LISTS = {
    "LICENSE.ats-scrapers-2025": "stapply-ai/ats-scrapers, December 2025",
    "LICENSE.ats-scrapers-2026": "shivavvs7/ats-scrapers, June 2026",
    "LICENSE.jobseek": "colophon-group/jobseek, August 2026",
}
_NOTICE = """\
boards.parquet is derived from the three lists below. Only each employer's name, its site and its board were taken.
Boards are respelled as the settings have them, names have lost words such as "Careers", and closed sites are left out.
"""
# Many names are the titles of pages.
_AROUND_THE_NAME = (
    r"(?i)^(careers?|jobs|karriere|working|work|werken) (at|bei|bij|with) "
    r"|( external| global| corporate)? (careers?( (site|page|portal|website))?|jobs|candidate experience( site)?)$"
)
# Sites for tests, for those who are invited or already employed, and a language that was taken for a site.
_NOT_FOR_THE_PUBLIC = re.compile(
    r"(?i)sandbox|invit(e|ation)|confidential|unposted|(?<![a-z])(test|demo|uat|internal|private)(?![a-z])"
    r"|myworkdayjobs\.com/[a-z]{2}$"
)


def catalogue_from(listed: pl.DataFrame) -> pl.DataFrame:
    boards = [board_of(system, board) for system, board in listed.select("system", "board").rows()]
    return (
        listed.with_columns(
            company=pl.col("company").str.replace_all(_AROUND_THE_NAME, "").str.strip_chars(" -|"),
            board=pl.Series([None if not board or _NOT_FOR_THE_PUBLIC.search(board) else board for board in boards]),
        )
        .drop_nulls(["company", "board"])
        .sort("system", pl.col("board").str.to_lowercase(), "domain", nulls_last=True)
        .filter(pl.struct("system", pl.col("board").str.to_lowercase()).is_first_distinct())
        .select("company", "system", "board", "domain")
    )


def main(folder: Path) -> None:
    listed = pl.read_csv(folder / "boards.csv", infer_schema=False)
    catalogue = catalogue_from(listed)
    catalogue.write_parquet(CATALOGUE, compression="zstd", compression_level=22, statistics=False)
    licences = (f"== {origin} ==\n\n{(folder / name).read_text().strip()}\n" for name, origin in _LISTS.items())
    CATALOGUE.with_name("LICENSE").write_text("\n".join([_NOTICE, *licences]))
    print(f"Kept {catalogue.height:,} of {listed.height:,} boards, in {CATALOGUE.stat().st_size:,} bytes.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
