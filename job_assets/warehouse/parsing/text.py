"""Whether a posting says enough for its silence on a skill, on pay or on remote work to mean something."""

import polars as pl

from job_assets.warehouse.parsing import Postings

_LONGEST_SNIPPET = 250
_LONGEST_CUT_TEXT = 600  # a longer text that ends in an ellipsis is only written that way


def columns(postings: Postings) -> pl.DataFrame:
    text = pl.col("description").cast(pl.String)
    length = text.str.len_bytes()
    is_cut = (length <= _LONGEST_CUT_TEXT) & text.str.tail(5).str.contains(r"\.\.\.|…")
    is_whole = (length > _LONGEST_SNIPPET) & ~is_cut
    return postings.rows.select(has_whole_text=is_whole.fill_null(False), has_skill_list=pl.col("tags").is_not_null())
