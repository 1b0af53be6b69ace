"""Trains the model of whether a job asks for a skill in its prose: `python -m scripts.train_relevance`.

`benchmarks/accuracy/labels/skills.csv` has the judgements, and the postings are read from `../shared/data`.
"""

import numpy as np
import polars as pl
from scipy.sparse import csr_matrix, hstack
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder

from benchmarks.accuracy.relevance import judged_postings, labels
from job_assets.parsers.parts.parts import parts_of
from job_assets.parsers.skills.relevance import MODEL, WORD_COLUMNS, doubtful_skills, measures, words
from job_assets.parsers.skills.skills import posting_mentions

# A smaller value makes a feature slower to learn. The last applies to the words next to the term.
WORD_VALUE, NEAR_WORD_VALUE = 0.3, 0.7
DECIMALS = 3


def usual_places(mentions: pl.DataFrame) -> pl.DataFrame:
    """For each tag, how often titles and qualifications name it. That needs no labels, so it knows rare tags too."""
    named = mentions.group_by("posting", "tag").agg(asked=pl.col("place").is_in(["title", "qualification"]).any())
    asked = pl.col("asked").sum()
    return named.group_by("tag").agg(share=2 * (asked + 1) / (pl.len() + 2) - 1, count=asked.log1p() / 3).sort("tag")


def main() -> None:
    postings = judged_postings("train")
    mentions = posting_mentions(postings, parts_of(postings["description"]))
    tags = usual_places(mentions)
    judged = (
        doubtful_skills(mentions)
        .join(postings.select("file", "record").with_row_index("posting"), on="posting")
        .join(labels("train"), on=["file", "record", "tag"])
        .join(tags, on="tag")
        .with_columns(pl.col("category").fill_null(""))
        .sort("posting", "tag")
    )
    categories = judged["category"].unique().sort().to_list()
    names = OneHotEncoder(categories=[tags["tag"].to_list(), categories])
    rows, columns = words(judged)
    values = np.where(np.arange(WORD_COLUMNS) < WORD_COLUMNS // 3, WORD_VALUE, NEAR_WORD_VALUE)
    blocks = [
        csr_matrix((values[columns], (rows, columns)), (len(judged), WORD_COLUMNS)),
        measures(judged),
        judged.select("share", "count").to_numpy(),
        names.fit_transform(judged.select("tag", "category").to_numpy()),
    ]
    model = LogisticRegression(C=0.8, solver="liblinear", fit_intercept=False, random_state=0)
    weights = model.fit(hstack(blocks).tocsr(), judged["is_asked_for"]).coef_[0]
    ends = np.cumsum([*(block.shape[1] for block in blocks[:-1]), len(tags)])
    of_words, of_measures, of_places, of_tags, of_categories = np.split(weights, ends)
    np.savez_compressed(
        MODEL,
        words=(of_words * values).round(DECIMALS),
        measures=of_measures.round(DECIMALS),
        tag=tags["tag"].to_list(),
        tag_weights=(of_tags + tags.select("share", "count").to_numpy() @ of_places).round(DECIMALS),
        category=categories,
        category_weights=of_categories.round(DECIMALS),
    )
    print(f"{len(judged)} skills in {len(postings)} postings, {(~judged['is_asked_for']).sum()} not asked for")


if __name__ == "__main__":
    main()
