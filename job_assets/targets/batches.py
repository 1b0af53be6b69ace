"""The lake's rows as they are published, in batches of bounded size."""

from collections.abc import Iterator

import polars as pl
import pyarrow.parquet as pq

from job_assets.core.contracts import conformed
from job_assets.core.model import tables
from job_assets.core.model.declaration import Mart, Table, View
from job_assets.storage.lake import Lake
from job_assets.storage.parquet import DataFile
from job_assets.warehouse.snapshot import Snapshot

# A batch is about this large before compression, however long its texts are.
_BATCH_BYTES = 16_000_000
MOST_BATCH_ROWS = 200_000


def stored_tables() -> list[Table]:
    """The star's first, so that marts can be built while those are sent."""
    stored = (table for table in tables().values() if not isinstance(table.build, View))
    return sorted(stored, key=lambda table: isinstance(table.build, Mart))


def files_of(snapshot: Snapshot, table: Table) -> list[DataFile]:
    state = snapshot.state(table)
    return [file for file in state.files if file.rows] if state else []


def read_batches(lake: Lake, table: Table, file: DataFile) -> Iterator[pl.DataFrame]:
    """The file's rows, with the table's public columns in the model's order and types."""
    public = [column.name for column in table.public_columns]
    with pq.ParquetFile(lake.store.fetch(file.key)) as parquet:
        size = sum(parquet.metadata.row_group(n).total_byte_size for n in range(parquet.num_row_groups))
        batch_rows = min(MOST_BATCH_ROWS, 1 + _BATCH_BYTES * file.rows // (size + 1))
        for batch in parquet.iter_batches(batch_rows, columns=public, use_threads=False):
            yield _without_nul(conformed(pl.DataFrame(batch), table).select(public))


def _without_nul(rows: pl.DataFrame) -> pl.DataFrame:
    """A server's text cannot hold it."""
    found = rows.select(pl.col(pl.String).str.contains("\0", literal=True).any())
    names = [column.name for column in found if column.item()]
    return rows.with_columns(pl.col(names).str.replace_all("\0", "\N{REPLACEMENT CHARACTER}", literal=True))
