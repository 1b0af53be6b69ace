"""Groups cross-posts and reposts into openings. Texts are read only for postings that could have a twin."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from operator import itemgetter

import numpy as np
import polars as pl
from numpy.typing import NDArray

from job_assets.parsers.duplicates.matcher import Posting, match_blocks
from job_assets.parsers.duplicates.places import sites_of
from job_assets.parsers.duplicates.text_sketch import BINS, sketch_texts
from job_assets.parsers.titles.words import BREAK, title_words
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

ReadDescriptions = Callable[[pl.Series], Iterable[pl.DataFrame]]

_LEVELS = r"\b(?:senior|junior|lead|staff|principal|intern|associate|manager|director|parttime|[1-5])\b"
_TEXTS_AT_ONCE = 500
_ROWS_AT_ONCE = 50_000
# These stand where an employer's number would.
_UNNAMED, _UNTITLED, _AGENCIES = -1, -2, -3


def group_openings(
    postings: pl.DataFrame,
    locations: pl.DataFrame,
    read_descriptions: ReadDescriptions,
    vocabularies: Vocabularies = BUILT_IN,
) -> pl.DataFrame:
    """`vacancy_id` and `opening_id` for each posting, in order. An opening has the id of its earliest posting.

    `postings` has `id, board, requisition_id, company_id, is_agency, title, location, location_ids, country_code,
    posted_on`, and `locations` is the table of that name. `is_agency` is the same in all postings of an employer.
    `read_descriptions(ids)` is called at most once, and yields frames of `id, description` in any order.
    """
    candidates = _candidates(postings, vocabularies)
    leaders = np.arange(postings.height, dtype=np.uint32)
    if candidates.height:
        sketches, letters = _read_sketches(postings["id"].gather(candidates["row"]), read_descriptions)
        rows = _postings(candidates.with_columns(letters=letters), postings, locations, sketches)
        for row, leader in match_blocks(map(itemgetter(1), block) for _, block in groupby(rows, itemgetter(0))):
            leaders[row] = leader
    members = postings.select("id", pl.col("posted_on").cast(pl.Date), leader=leaders)
    by_age = members.select(pl.arg_sort_by("posted_on", "id", nulls_last=True)).to_series().to_numpy()
    earliest = np.full(postings.height, postings.height, np.uint32)
    np.minimum.at(earliest, leaders[by_age], np.arange(postings.height, dtype=np.uint32))
    return members.select(vacancy_id="id", opening_id=postings["id"].gather(by_age[earliest[leaders]]))


def _numbered(values: pl.Series) -> pl.Series:
    """Small integers in the order of the values, so that nothing depends on the order of the rows."""
    distinct = values.cast(pl.String).unique().drop_nulls().sort()
    return values.cast(pl.String).replace_strict(
        distinct, pl.int_range(len(distinct), dtype=pl.UInt32, eager=True), default=None, return_dtype=pl.UInt32
    )


def _title_keys(titles: pl.Series, vocabularies: Vocabularies) -> pl.DataFrame:
    """Numbers for each title's words in any order, and for its stem: the part before a comma, dash or bracket."""

    def key(words: pl.Expr) -> pl.Expr:
        return words.str.extract_all(rf"[^ {BREAK}]+").list.unique().list.sort().list.join(" ")

    words = pl.col("words")
    stem = pl.concat_str(
        words.str.extract(rf"^([^{BREAK}]*)"), words.str.extract_all(_LEVELS).list.join(" "), separator=" "
    )
    written = titles.cast(pl.String).to_frame("written")
    distinct = pl.concat(
        batch.with_columns(words=title_words(pl.col("written"), vocabularies)).select(
            "written", title=key(words).replace("", None), stem=key(stem)
        )
        for batch in written.unique().iter_slices(_ROWS_AT_ONCE)
    )
    keys = distinct.select(
        "written",
        pl.col("title", "stem").rank("dense"),
        is_plain_title=pl.col("title") == pl.col("stem"),
    )
    return written.join(keys, on="written", how="left", maintain_order="left").drop("written")


def _candidates(postings: pl.DataFrame, vocabularies: Vocabularies) -> pl.DataFrame:
    """The postings that share a requisition, or an employer and a title's stem, with another; in matching order.

    All agencies count as one employer here, since each may carry the same client's ad.
    """
    if postings.is_empty():
        return postings
    company, requisition = pl.col("company"), pl.col("requisition")
    board, requisition_id = pl.col("board"), pl.col("requisition_id")
    employer = pl.when("is_agency").then(_AGENCIES).otherwise(company.cast(pl.Int64)).fill_null(_UNNAMED)
    keys = _title_keys(postings["title"], vocabularies).with_columns(
        company=_numbered(postings["company_id"]),
        is_agency=postings["is_agency"].cast(pl.Boolean).fill_null(False),
        board=_numbered(postings["board"]),
        requisition_id=_numbered(postings["requisition_id"]),
        day=postings["posted_on"].cast(pl.Date).cast(pl.Int32),
        id=postings["id"],
    )
    return (
        keys.with_row_index("row")
        .with_columns(
            requisition=_pair(board, requisition_id),
            # "Analyst, Risk" and "Risk Analyst" are one title with two stems.
            stem=pl.col("stem").min().over(_pair(employer, pl.col("title"))),
        )
        .with_columns(
            block=pl.when(pl.col("title").is_null())
            .then(_pair(pl.lit(_UNTITLED), pl.col("id").rank("ordinal")))
            .otherwise(_pair(employer, pl.col("stem"))),
            is_plain_title=pl.col("is_plain_title").fill_null(False),
            is_requisition_repeated=requisition.is_not_null() & requisition.is_duplicated(),
        )
        .filter(pl.col("block").is_duplicated() | pl.col("is_requisition_repeated"))
        # A requisition's posts go first, so that copies elsewhere find the opening that it already has.
        .sort("block", ~pl.col("is_requisition_repeated"), "day", "id", nulls_last=True)
        .drop("id", "stem", "requisition_id")
    )


def _pair(first: pl.Expr, second: pl.Expr) -> pl.Expr:
    return first.cast(pl.Int64) * 2**32 + second


def _read_sketches(ids: pl.Series, read_descriptions: ReadDescriptions) -> tuple[NDArray[np.uint8], NDArray[np.int32]]:
    sketches, letters = np.zeros((len(ids), BINS), np.uint8), np.zeros(len(ids), np.int32)
    order = ids.arg_sort()
    sorted_ids = ids.gather(order).rechunk()

    def sketch(batch: pl.DataFrame) -> None:
        positions = batch["position"].to_numpy()
        sketches[positions], letters[positions] = sketch_texts(batch["description"].cast(pl.String))

    # Half of the work is in numpy, outside the interpreter's lock.
    with ThreadPoolExecutor(2) as pool:
        for frame in read_descriptions(ids):
            found = sorted_ids.search_sorted(frame["id"].cast(ids.dtype)).clip(upper_bound=len(ids) - 1)
            wanted = frame.with_columns(position=order.gather(found)).filter(sorted_ids.gather(found) == frame["id"])
            list(pool.map(sketch, wanted.iter_slices(_TEXTS_AT_ONCE)))
    return sketches, letters


def _postings(
    candidates: pl.DataFrame, postings: pl.DataFrame, locations: pl.DataFrame, sketches: NDArray[np.uint8]
) -> Iterator[tuple[int, Posting]]:
    """Each candidate with its block. Only a slice at a time becomes Python objects."""
    site_numbers, sites = sites_of(
        postings.select("location_ids", "location", "country_code")[candidates["row"]], locations
    )
    for start in range(0, candidates.height, _ROWS_AT_ONCE):
        batch = candidates.slice(start, _ROWS_AT_ONCE)
        columns = [batch[name].to_list() for name in Posting._fields[:-2]]
        columns.append([sites[number] for number in site_numbers.slice(start, _ROWS_AT_ONCE).to_list()])
        numbers = map(int.from_bytes, sketches[start : start + _ROWS_AT_ONCE].view(f"V{BINS}").ravel().tolist())
        yield from zip(batch["block"].to_list(), map(Posting._make, zip(*columns, numbers, strict=True)), strict=True)
