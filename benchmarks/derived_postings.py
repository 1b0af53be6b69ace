"""What staging derives from chosen records of a file, without the cost of loading the rest."""

from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from job_assets.core.home import Home
from job_assets.ingest.declaration import Context
from job_assets.ingest.fields import FieldReader
from job_assets.ingest.reading.dates import DateOrders
from job_assets.ingest.reading.document import Document
from job_assets.ingest.recognition import layouts_of, recognise
from job_assets.ingest.registry import sources
from job_assets.ingest.typed import as_text_fields, as_typed_fields
from job_assets.parsers.vocabulary import BUILT_IN
from job_assets.warehouse.contents import as_contents

# Later than every sample, and fixed so that no result depends on the day.
_LOADED_AT = datetime(2027, 1, 1, tzinfo=UTC).replace(tzinfo=None)


def derived(path: Path, records: Collection[int] | None = None) -> list[dict[str, Any]]:
    """The postings with these `record_number`s, or all, in the file's order and with no overrides."""
    document = Document(path)
    match = recognise(document, layouts_of(sources().values()))
    layout, kind = match.layout, match.source.kind_of(match.layout)
    rows = pl.concat(FieldReader(document, match)).with_columns(
        record_number=pl.int_range(1, pl.len() + 1),
        load_id=pl.lit(path.name),
        file=pl.lit(path.name),
        partition_key=pl.lit(str(_LOADED_AT.year)),
        observed_at=_LOADED_AT,
        earlier_sightings=pl.lit(None, pl.List(pl.Datetime("us"))),
        loaded_at=_LOADED_AT,
        read_board=pl.lit(None, pl.String),
        is_live=False,
        is_complete=False,
    )
    if records is not None:
        rows = rows.filter(pl.col("record_number").is_in(list(records)))
    typed = as_typed_fields(as_text_fields(rows, layout, kind), layout, kind, DateOrders({}, layout.date_order))
    with TemporaryDirectory() as home:
        context = Context(match.source, layout, Home.open(home), BUILT_IN)
        return as_contents(kind.derive(typed, context), context).to_dicts()


def derived_from_table(postings: Iterable[Mapping[str, str]]) -> list[dict[str, Any]]:
    """The same for postings given as the rows of a user's own table."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "postings.csv"
        pl.DataFrame(list(postings)).write_csv(path)
        return derived(path)
