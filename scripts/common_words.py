"""Lists the words that are no unknown product's name: `python -m scripts.common_words POSTINGS.parquet`.

The file needs `company_id` and `description`, as `job_vacancies` has them.
"""

import sys

import polars as pl

from job_assets.parsers.skills.names import COMMON_WORDS

# A word is common if this many employers write it in lower case, or the larger number write it in any way.
IN_LOWER_CASE, IN_ANY_CASE = 2, 6


def main(path: str) -> None:
    word, employer = pl.col("word"), pl.col("company_id")
    common = (
        pl.read_parquet(path)
        .select(employer, word=pl.col("description").str.extract_all(r"[\w./@-]+"))
        .explode("word")
        .with_columns(word.str.strip_chars("./-"))
        .filter(word.str.contains("^[A-Za-z][A-Za-z0-9]{2,14}$"))
        .group_by(key=word.str.to_lowercase())
        .agg(lower=employer.filter(word == word.str.to_lowercase()).n_unique(), every=employer.n_unique())
        .filter((pl.col("lower") >= IN_LOWER_CASE) | (pl.col("every") >= IN_ANY_CASE))
    )
    COMMON_WORDS.write_text("".join(f"{key}\n" for key in common["key"].sort()), "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
