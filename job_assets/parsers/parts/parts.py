"""Reads a posting by its parts: which passages tell of the job, and which of the company, the perks or the law.

A passage's part is the best sum of three kinds of evidence: its own wording, that of the passages around it, and the
heading that it stands under. So a notice is found under any heading, and a text without headings is still read.
"""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from job_assets.parsers.parts.headings import headings
from job_assets.parsers.parts.wording import WORDINGS, wording_scores
from job_assets.parsers.text.cleaning import BULLET
from job_assets.parsers.text.passages import ascii_boundaries, scanned
from job_assets.parsers.text.sentences import passages_of
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

PART = pl.Enum([*WORDINGS, "preferred"])
ABOUT_THE_JOB = ("role", "required", "preferred")

OPTIONAL = ascii_boundaries(
    r"\b(?:prefer(?:red|ably|able|ence)|desir(?:ed|able)|nice.to.have|good to have|(?:an?|big|huge"
    r"|definite) (?:[a-z]+ )?(?:plus|bonus|asset|advantage)\b|plus+es|bonus (?:points|if|for)|advantageous|beneficial"
    r"|ideally|helpful|optional|not (?:required|essential|necessary|mandatory|a must|a requirement)|even better"
    r"|would be (?:great|nice|useful)|meriterande|merit\b|fördel|gärna|önskvär|ett plus|von vorteil|wünschenswert"
    r"|idealerweise|ein plus|kein muss|vorteilhaft|bevorzugt|un (?:vrai )?(?:plus|atout)|idéalement|appréci[ée]"
    r"|souhait[ée]|deseable|valora|een pr[eé]|een plus|bij voorkeur)"
)
"""Words, in lower case, that make a qualification optional."""
DEMANDED = r"(?:[^t] required|must |minimum|ett krav|ist erforderlich|zwingend|obligatoire|vereist)"
# Wording that opens so qualifies only what follows: "Experience with a database, preferably Oracle".
NARROWING = "(?:preferably|ideally|gärna|idealerweise|bevorzugt|idéalement|bij voorkeur)"

# In log-odds. A heading surely covers the list or paragraph under it, and less surely what comes after.
_HEADING_WEIGHT, _FAR_HEADING_WEIGHT = 5.0, 1.5
_NEAR_PASSAGES = 12
# The share of a neighbour's scores that a passage takes: in the same paragraph or list, and in the next.
_NEIGHBOUR_SHARE, _FAR_NEIGHBOUR_SHARE = 0.4, 0.15
_NEIGHBOUR_LIMIT = 2.5
# It costs more to skip a requirement than to read a perk, so a passage in doubt is about the job.
_JOB_BIAS = np.array([0.7 * (name in ABOUT_THE_JOB) for name in WORDINGS], np.float32)


def parts_of(descriptions: pl.Series) -> pl.DataFrame:
    """`row`, `passage`, `part` and `is_heading` for each line or sentence, in order. They add up to the description.

    Passages with the same `number` are the same, so a parser needs to read only one of them.
    """
    passages, distinct = laid_out(descriptions)
    numbers = passages["number"]
    scores = with_surroundings(wording_scores(distinct).take(numbers.to_numpy(), axis=0), passages) + _JOB_BIAS
    best = pl.Series("best", WORDINGS, PART).gather(scores.argmax(axis=1))
    heading, part = pl.col("heading"), pl.col("part")
    passages = passages.with_columns(part=pl.when("is_heading", heading.is_not_null()).then(heading).otherwise(best))
    optional = _optional(distinct, passages.filter(part="required")["number"].unique())
    is_preferred = (part == "required") & ((heading == "preferred") | pl.col("number").is_in(optional.implode()))
    return passages.select(
        "row",
        distinct.gather(numbers).alias("passage"),
        pl.when(is_preferred).then(pl.lit("preferred", PART)).otherwise(part).alias("part"),
        "is_heading",
        "number",
    )


def explain(line: str, vocabularies: Vocabularies = BUILT_IN) -> dict[str, Any]:
    """Each passage of a line, with its part."""
    parts = parts_of(pl.Series([line]))
    return {"parts": parts.select("part", text=pl.col("passage").str.strip_chars()).to_dicts()}


def laid_out(descriptions: pl.Series) -> tuple[pl.DataFrame, pl.Series]:
    """As `passages_of`, with the `heading` over each passage, whether it `is_near` that, and its `section` and `block`.

    A block is a paragraph or a list.
    """
    passages, distinct = passages_of(descriptions)
    shapes = headings(distinct).with_columns(
        has_bullet=distinct.str.starts_with(BULLET),
        ends_line=distinct.str.ends_with("\n"),
        ends_paragraph=distinct.str.ends_with("\n\n"),
    )
    heading, is_label, ends_line = pl.col("heading"), pl.col("is_label"), pl.col("ends_line")
    is_first, starts_line, is_item = pl.col("is_first"), pl.col("starts_line"), pl.col("is_item")
    opens_list = starts_line & ~is_item & (is_item & ~is_first).shift(-1)
    passages = (
        passages.hstack(shapes[passages["number"]])
        .with_columns(is_first=pl.col("row").ne_missing(pl.col("row").shift()))
        .with_columns(starts_line=is_first | ends_line.shift())
        .with_columns(is_item=pl.when(starts_line).then("has_bullet").forward_fill())
        .with_columns(heading=pl.when(opens_list).then("list_heading").otherwise(heading))
    )
    # "Salary: 50k" heads its own line only, unless the text has no lines to go by.
    is_aside = (is_label & ends_line & (heading != "role")).fill_null(False)
    is_heading = heading.is_not_null() & ~is_label
    opens_section = is_first | (heading.is_not_null() & ~is_aside)
    is_set_off = (pl.col("ends_paragraph").shift() & ~is_item) | (is_item != is_item.shift())
    opens_block = opens_section | (is_set_off & ~is_heading.shift())
    place, section, block = pl.int_range(pl.len(), dtype=pl.UInt32), pl.col("section"), pl.col("block")
    over = pl.when(is_aside).then(heading).otherwise(heading.gather(section))
    is_close = ends_line | (place - section <= _NEAR_PASSAGES)
    passages = passages.with_columns(section=(place * opens_section).cum_max(), block=(place * opens_block).cum_max())
    return passages.select(
        "row",
        "number",
        "section",
        "block",
        is_heading=is_heading,
        heading=over.cast(PART, strict=False),
        is_near=is_aside | is_item | ((section == block) & is_close),
    ), distinct


def with_surroundings(scores: NDArray[np.float32], passages: pl.DataFrame) -> NDArray[np.float32]:
    """Adds to each passage's scores those of its neighbours in the section, and the weight of its heading."""
    in_block, in_section = (np.diff(passages[name].to_numpy()) == 0 for name in ("block", "section"))
    share = np.select([in_block, in_section], [_NEIGHBOUR_SHARE, _FAR_NEIGHBOUR_SHARE]).astype(np.float32)
    # With a row for each part, NumPy's inner loops are long.
    total = scores.T.copy()
    from_before = from_after = total.clip(-_NEIGHBOUR_LIMIT, _NEIGHBOUR_LIMIT)
    for step in (1, 2):
        from_before = from_before[:, :-1] * share[step - 1 :]
        from_after = from_after[:, 1:] * share[: len(share) - step + 1]
        total[:, step:] += from_before
        total[:, :-step] += from_after
    headed = passages.with_row_index().drop_nulls("heading")
    columns = headed["heading"].replace("preferred", "required").to_physical().to_numpy()
    total[columns, headed["index"].to_numpy()] += np.where(headed["is_near"], _HEADING_WEIGHT, _FAR_HEADING_WEIGHT)
    return total.T


def _optional(distinct: pl.Series, numbers: pl.Series) -> pl.Series:
    """Those of the numbers whose passages say, as a whole, that they are optional."""
    text = pl.col("text")
    return (
        pl.DataFrame({"number": numbers, "text": distinct.gather(numbers).str.to_lowercase()})
        .filter(text.str.contains(scanned(OPTIONAL)))
        .with_columns(text.str.replace_all(rf"\([^()]* [^()]*\)|[^ ]+ [^ ]+ {NARROWING}.*", ""))
        .filter(text.str.contains(OPTIONAL), ~text.str.contains(DEMANDED))["number"]
    )
