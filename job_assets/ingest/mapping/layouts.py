"""The layout that an input is read with: its source's own, or the one that its mapping describes."""

from dataclasses import replace
from functools import lru_cache, partial

import polars as pl

from job_assets.ingest.declaration import Layout, Source
from job_assets.ingest.mapping.cells import MISSING
from job_assets.ingest.mapping.conversion import as_filing, as_posting
from job_assets.ingest.reading.envelopes import records_at
from job_assets.ingest.reading.printed import INSIDE
from job_assets.ingest.reading.records import flattened
from job_assets.storage.raw import ColumnMapping, RawInput

MAPPED = "mapped"
# The sources that take a table which no layout claims.
POSTINGS_SOURCE, FILINGS_SOURCE = "custom", "h1b"


def layout_of(source: Source, raw: RawInput) -> Layout:
    return mapped_layout(source, raw.layout, raw.mapping) if raw.mapping else source.layout(raw.layout)


@lru_cache(maxsize=256)
def mapped_layout(source: Source, name: str, mapping: ColumnMapping) -> Layout:
    """Under any name but MAPPED, the mapping adds columns to the source's layout of that name."""
    convert = as_filing if source.name == FILINGS_SOURCE else partial(as_posting, mapping)
    fields = {field: tuple(c.partition(INSIDE)[0] for c in found) for field, found in mapping.columns.items()}
    if name == MAPPED:
        return Layout(
            name,
            fields,
            signature=(next(name for name in ("title", "status", "company_name") if name in mapping.columns),),
            unwrap=partial(records_at, mapping.records_at),
            prepare=flattened,
            convert=convert,
            missing=MISSING,
            date_order=source.layouts[0].date_order,
            mapping=mapping,
        )
    known = source.layout(name)
    if not mapping.columns:
        return replace(known, mapping=mapping)

    def convert_both(fields: pl.DataFrame) -> pl.DataFrame:
        return convert(known.convert(fields) if known.convert else fields)

    return replace(known, fields={**known.fields, **fields}, convert=convert_both, mapping=mapping)
