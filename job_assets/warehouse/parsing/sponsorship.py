"""Visas, relocation and the right to work."""

import polars as pl

from job_assets.parsers.sponsorship.sponsorship import sponsorship_columns
from job_assets.warehouse.parsing import Postings
from job_assets.warehouse.parsing._parts import statements


def columns(postings: Postings) -> pl.DataFrame:
    stated = sponsorship_columns(postings.shared(statements), postings.vocabularies)
    # The text wins over a source's flag, since a posting that says no must never read as yes.
    flag = pl.col("sponsorship_flag")
    return postings.rows.select(
        *stated.select("requires_right_to_work", "right_to_work_evidence"),
        visa_sponsorship=pl.coalesce(stated["visa_sponsorship"], pl.when(flag.is_not_null()).then(pl.lit("yes"))),
        visa_evidence=pl.coalesce(stated["visa_evidence"], flag),
        has_relocation_package=pl.coalesce("has_relocation_package", stated["has_relocation_package"]),
    )
