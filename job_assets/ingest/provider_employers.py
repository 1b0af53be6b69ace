"""How a provider's own list of employers becomes `provider_employers`."""

import polars as pl

from job_assets.core.model.postings import PROVIDER_EMPLOYERS
from job_assets.ingest.declaration import Context, RowKind, Value
from job_assets.ingest.postings import employer_key, with_scheme
from job_assets.parsers.company.company import company_columns
from job_assets.parsers.text.cleaning import clean_line


def _derive(frame: pl.DataFrame, context: Context) -> pl.DataFrame:
    assert context.source.provider
    return frame.with_columns(
        *company_columns(clean_line(frame["company_name"]), context.vocabularies).select("company_id", "company_name"),
        id=employer_key(pl.lit(context.source.provider.id)),
        company_url=with_scheme(pl.col("company_url")),
    )


LISTED_EMPLOYERS = RowKind(
    PROVIDER_EMPLOYERS,
    {"employer_id": Value.IDENTIFIER, "company_name": Value.TEXT, "company_url": Value.TEXT},
    _derive,
)
