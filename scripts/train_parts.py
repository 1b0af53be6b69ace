"""Trains the model of each part's wording: `python -m scripts.train_parts POSTINGS.parquet`.

The file needs `company_id` and `description`, as `job_vacancies` has them. Nobody labels it: headings and a few sure
phrases label some passages, a first model labels more, and the second model is kept.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from job_assets.parsers.parts.parts import laid_out, with_surroundings
from job_assets.parsers.parts.wording import HASH_BITS, MODEL, WEIGHT_UNIT, WORDINGS, damping, features

EXAMPLES = Path(__file__).with_name("part_examples.txt")
# Notices and instructions seldom have a heading, and would else take the label of the section before them.
SURE_WORDING = {
    "legal": (
        r"equal (employment )?opportunit|affirmative action|regard to race|national origin|sexual orientation|e-verify"
        r"|protected (veteran|by law|status|class)|reasonable accommodation|privacy (notice|policy)|unsolicited|\beeo\b"
        r"|criminal histor|fair chance|drug.free|not (intended|designed) to (be|cover|contain)|undanber|avböjer"
    ),
    "application": (
        r"(send|submit|email|attach|upload) (us )?(your|a|an) (updated )?(resume|cv|application)|cover letter"
        r"|to apply\b|apply (now|today|online|here)|interview process|din ansökan|ansökningsdag"
        r"|intervjuer (sker|kommer)|(deine|ihre) bewerbung|please (contact|call|visit|email)|välkommen att kontakta"
    ),
    "benefits": (
        r"401 ?\(?k|paid time off|parental leave|dental,? (and |& )?vision|tuition reimb|competitive (salary|pay|comp)"
        r"|(salary|pay) range|we offer|vi erbjuder|wir bieten"
    ),
    "required": (
        r"^(- )?(\d+\+? years|experience (with|in)|knowledge of|bachelor|ability to|du har (erfarenhet|god|en))"
        r"|meriterande|är ett krav|is a plus|som person är du"
    ),
    "role": (
        r"you will be responsible|arbetsuppgifter(na)? (består|är|ingår)|du kommer (att )?(arbeta|ansvara|jobba)"
        r"|\b(is|are) (currently )?(seeking|looking for|hiring) an? |söker (nu|vi) |vi söker (nu |en )"
    ),
    "company": r"founded in|headquartered|is (a|the) (global |world.s )?lead(ing|er)|our mission is|grundades|omsätter",
}
FEWEST_EMPLOYERS = 4
EXAMPLE_WEIGHT = 6.0
CONFIDENCE = 0.9


def examples() -> pl.DataFrame:
    lines = (line.split(": ", 1) for line in EXAMPLES.read_text("utf-8").splitlines() if not line.startswith("#"))
    rows = [(phrase, part) for part, phrases in lines for phrase in phrases.split("|")]
    return pl.DataFrame(rows, ["passage", "label"], orient="row")


def matrix(passages: pl.Series) -> csr_matrix:
    hashes, bounds = features(passages)
    return csr_matrix((np.repeat(damping(bounds), np.diff(bounds)), hashes, bounds), (len(passages), 2**HASH_BITS))


def shared_hashes(passages: pl.DataFrame) -> NDArray[np.int64]:
    """Those that several employers use, so that the model learns no employer's name or product."""
    hashes, bounds = features(passages["passage"])
    employers = passages["company_id"].rank("dense").fill_null(0).to_numpy()
    uses = pl.DataFrame({"hash": hashes, "employer": np.repeat(employers, np.diff(bounds))}).unique()
    shared = uses.group_by("hash").len().filter(pl.col("len") >= FEWEST_EMPLOYERS)["hash"]
    return np.union1d(shared, features(examples()["passage"])[0])


def fitted(passages: pl.DataFrame, hashes: NDArray[np.int64]) -> NDArray[np.float64]:
    """A row of weights for each hash. An employer with many postings, and a part with many passages, count for less."""
    labelled = (
        passages.drop_nulls("label").filter(~pl.col("is_heading")).unique("passage", keep="first", maintain_order=True)
    )
    by_employer = (100 / pl.len().over("company_id")).sqrt().clip(upper_bound=1)
    by_part = (pl.len() / len(WORDINGS) / pl.len().over("label")).sqrt()
    rows = pl.concat(
        [
            labelled.select("passage", "label", weight=by_employer * by_part),
            examples().with_columns(weight=EXAMPLE_WEIGHT),
        ]
    )
    labels = rows["label"].cast(pl.Enum(WORDINGS)).to_physical()
    model = LogisticRegression(C=1.0, fit_intercept=False, max_iter=60, tol=1e-3)
    return np.asarray(model.fit(matrix(rows["passage"])[:, hashes], labels, rows["weight"]).coef_.T)


def main(path: str) -> None:
    postings = pl.read_parquet(path, columns=["company_id", "description"]).unique().sort("description", "company_id")
    passages, distinct = laid_out(postings["description"])
    passages = passages.with_columns(passage=distinct.gather(passages["number"]))
    text = pl.col("passage").str.to_lowercase()
    sure = pl.coalesce(pl.when(text.str.contains(words)).then(pl.lit(part)) for part, words in SURE_WORDING.items())
    headed = pl.when("is_near").then(pl.col("heading").cast(pl.String).replace("preferred", "required"))
    passages = passages.with_columns(postings["company_id"].gather(passages["row"]), label=pl.coalesce(sure, headed))
    hashes = shared_hashes(passages)

    scores = matrix(passages["passage"])[:, hashes] @ fitted(passages, hashes)
    odds = softmax(with_surroundings(scores.astype(np.float32), passages), axis=1)
    guessed = pl.when(pl.Series(odds.max(axis=1) >= CONFIDENCE)).then(pl.Series(WORDINGS).gather(odds.argmax(axis=1)))
    weights = fitted(passages.with_columns(label=pl.coalesce(sure, guessed)), hashes)

    whole = np.round(weights / WEIGHT_UNIT).clip(-127, 127).astype(np.int8)
    is_telling = np.abs(whole).max(axis=1) > 2
    np.savez_compressed(MODEL, hashes=hashes[is_telling].astype(np.uint32), weights=whole[is_telling])
    print(f"{len(postings)} postings, {len(passages)} passages, {is_telling.sum()} features")


if __name__ == "__main__":
    main(sys.argv[1])
