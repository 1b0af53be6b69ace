"""Reads a posting by its parts: which passages tell of the job, and which of the company, the perks or the law.

A passage's part is the best sum of three kinds of evidence: its own wording, that of the passages around it, and the
heading that it stands under. So a notice is found under any heading, and a text without headings is still read.
"""

from collections.abc import Collection
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from job_assets.parsers.parts.headings import GENERAL, headings
from job_assets.parsers.parts.wording import WORDINGS, wording_scores
from job_assets.parsers.text.passages import ascii_boundaries, numbered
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
    """`row`, `passage`, `part` and `is_heading` for each line or sentence, in order. They add up to the description."""
    passages = laid_out(descriptions)
    distinct, numbers = numbered(passages.select("passage"))
    scores = with_surroundings(wording_scores(distinct["passage"])[numbers.to_numpy()], passages) + _JOB_BIAS
    best = pl.Series("best", WORDINGS, PART).gather(scores.argmax(axis=1))
    heading = pl.col("heading")
    passages = passages.with_columns(part=pl.when("is_heading", heading.is_not_null()).then(heading).otherwise(best))
    part = passages["part"].scatter(_preferred_places(passages), "preferred")
    return passages.select("row", "passage", part, "is_heading")


def text_of(parts: pl.DataFrame, wanted: Collection[str], height: int) -> pl.Series:
    """Each of `height` descriptions with only the wanted parts, or null. A line break stands for what is left out."""
    is_wanted = pl.col("part").is_in(list(wanted))
    kept = parts.with_columns(
        pl.when(is_wanted.shift(-1, fill_value=True) | pl.col("passage").str.ends_with("\n"))
        .then("passage")
        .otherwise(pl.col("passage") + "\n")
    ).filter(is_wanted)
    texts = kept.group_by("row").agg(pl.col("passage").str.join())
    return pl.repeat(None, height, dtype=pl.String, eager=True).scatter(texts["row"], texts["passage"])


def explain(line: str, vocabularies: Vocabularies = BUILT_IN) -> dict[str, Any]:
    """Each passage of a line, with its part."""
    parts = parts_of(pl.Series([line]))
    return {"parts": parts.select("part", text=pl.col("passage").str.strip_chars()).to_dicts()}


def laid_out(descriptions: pl.Series) -> pl.DataFrame:
    """Each passage with the `heading` over it, whether it `is_near` that, and the numbers of its `section` and `block`.

    A block is a paragraph or a list.
    """
    passage, heading, is_label = pl.col("passage"), pl.col("heading"), pl.col("is_label")
    is_first = pl.col("row").ne_missing(pl.col("row").shift())
    starts_line = is_first | passage.shift().str.ends_with("\n")
    is_item = pl.when(starts_line).then(passage.str.starts_with("- ")).forward_fill()
    passages = _with_blank_lines_joined(passages_of(descriptions)).with_columns(
        is_first=is_first, starts_line=starts_line, is_item=is_item
    )
    is_first, starts_line, is_item = map(pl.col, ("is_first", "starts_line", "is_item"))
    opens_list = passages.select(starts_line & ~is_item & (is_item & ~is_first).shift(-1, fill_value=False)).to_series()
    passages = passages.hstack(headings(passages["passage"], opens_list))
    # "Salary: 50k" heads its own line only, unless the text has no lines to go by.
    is_aside = is_label & passage.str.ends_with("\n") & (heading != "role")
    is_heading, is_aside = heading.is_not_null() & ~is_label, is_aside.fill_null(False)
    opens_section = is_first | (heading.is_not_null() & ~is_aside)
    is_set_off = (passage.shift().str.ends_with("\n\n") & ~is_item) | (is_item != is_item.shift())
    opens_block = opens_section | (is_set_off & ~is_heading.shift())
    number = pl.int_range(pl.len())
    section_start, block_start = (pl.when(opens).then(number).forward_fill() for opens in (opens_section, opens_block))
    over = pl.when(is_aside).then(heading).otherwise(heading.gather(section_start))
    is_close = passage.str.ends_with("\n") | (number - section_start <= _NEAR_PASSAGES)
    return passages.select(
        "row",
        "passage",
        is_heading=is_heading,
        heading=pl.when(over != GENERAL).then(over).cast(PART),
        is_near=is_aside | is_item | ((section_start == block_start) & is_close),
        section=section_start,
        block=block_start,
    )


def with_surroundings(scores: NDArray[np.float32], passages: pl.DataFrame) -> NDArray[np.float32]:
    """Adds to each passage's scores those of its neighbours in the section, and the weight of its heading."""
    in_block, in_section = (np.diff(passages[name].to_numpy()) == 0 for name in ("block", "section"))
    share = np.select([in_block, in_section], [_NEIGHBOUR_SHARE, _FAR_NEIGHBOUR_SHARE]).astype(np.float32)[:, None]
    total = scores.copy()
    from_before = from_after = scores.clip(-_NEIGHBOUR_LIMIT, _NEIGHBOUR_LIMIT)
    for step in (1, 2):
        from_before, from_after = from_before[:-1] * share[step - 1 :], from_after[1:] * share[: len(share) - step + 1]
        total[step:] += from_before
        total[:-step] += from_after
    headed = passages.with_row_index().drop_nulls("heading")
    columns = headed["heading"].replace("preferred", "required").to_physical().to_numpy()
    total[headed["index"].to_numpy(), columns] += np.where(headed["is_near"], _HEADING_WEIGHT, _FAR_HEADING_WEIGHT)
    return total


def _with_blank_lines_joined(passages: pl.DataFrame) -> pl.DataFrame:
    passage, row = pl.col("passage"), pl.col("row")
    is_joined = ((passage == "\n") & (passage.shift() != "\n") & (row == row.shift())).fill_null(False)
    joined = pl.when(is_joined.shift(-1)).then(passage + "\n").otherwise(passage)
    return passages.select("row", joined, is_joined=is_joined).filter(~pl.col("is_joined")).drop("is_joined")


def _preferred_places(passages: pl.DataFrame) -> pl.Series:
    """Of the qualifications that stand under such a heading, or say as a whole that they are optional."""
    text = pl.col("passage")
    required = passages.with_row_index().filter(part="required").with_columns(text.str.to_lowercase())
    optional = (
        required.filter(text.str.contains(OPTIONAL))
        .with_columns(text.str.replace_all(rf"\([^()]*\s[^()]*\)|.{{12}} {NARROWING}.*", ""))
        .filter(text.str.contains(OPTIONAL), ~text.str.contains(DEMANDED))
    )
    return pl.concat([required.filter(heading="preferred")["index"], optional["index"]])
