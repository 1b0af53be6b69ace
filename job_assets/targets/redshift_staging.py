"""The files in S3 that Redshift's COPY loads a table from."""

from collections.abc import Sequence
from uuid import uuid4

import msgspec
import polars as pl
import pyarrow.parquet as pq

from job_assets.core.errors import JobAssetsError
from job_assets.core.model.declaration import Column, Table, Type
from job_assets.storage.lake import Lake
from job_assets.storage.parquet import DataFile
from job_assets.storage.store import store_at
from job_assets.targets.batches import read_batches
from job_assets.targets.names import server_name
from job_assets.targets.redshift_schema import longest_bytes
from job_assets.targets.redshift_settings import redshift_settings
from job_assets.targets.server_tables import is_key


class Staging:
    def __init__(self, lake: Lake, target_id: str) -> None:
        settings = redshift_settings(lake.home)
        if not (settings.staging_url and settings.iam_role):
            raise JobAssetsError(
                f"Redshift loads from S3. Under [redshift] in {lake.home.settings_file}, set staging_url to an s3:// "
                "folder in the cluster's region, and iam_role to a role of the cluster that may read it."
            )
        self.lake, self.iam_role = lake, settings.iam_role
        self.store = store_at(lake.home, settings.staging_url)
        self.folder = f"job-assets-staging/{target_id}"
        self.warnings: list[str] = []

    def upload(self, table: Table, files: Sequence[DataFile]) -> str:
        """Returns the COPY. It names a manifest, because a plain path is a prefix and would load its neighbours too."""
        stem = f"{self.folder}/{uuid4().hex}"
        entries: list[dict[str, object]] = []
        cut = dict.fromkeys((column for column in table.public_columns if column.type is Type.TEXT), 0)
        with self.lake.home.scratch() as scratch:
            for rows in (rows for file in files for rows in read_batches(self.lake, table, file)):
                for column in cut:
                    fitted, count = _fitted(table, column, rows[column.name])
                    rows, cut[column] = rows.with_columns(fitted), cut[column] + count
                path, key = scratch / "part.parquet", f"{stem}/{len(entries)}.parquet"
                pq.write_table(rows.to_arrow(compat_level=pl.CompatLevel.oldest()), path, compression="snappy")
                meta = {"content_length": path.stat().st_size}
                entries.append({"url": f"{self.store.url}/{key}", "mandatory": True, "meta": meta})
                self.store.put(path, key)
        self.store.write(f"{stem}/manifest", msgspec.json.encode({"entries": entries}))
        self.warnings += [
            f"{count:,} values of {table.name}.{column.name} were cut to {longest_bytes(table, column):,} bytes."
            for column, count in cut.items()
            if count
        ]
        source = f"'{self.store.url}/{stem}/manifest' IAM_ROLE '{self.iam_role}'"
        return f"COPY {server_name(table)} FROM {source} FORMAT AS PARQUET MANIFEST"

    def clear(self) -> None:
        """Also what a killed publish left, and old versions: the files hold private rows."""
        self.store.delete(self.store.keys(self.folder))
        self.store.purge(self.folder)


def _fitted(table: Table, column: Column, texts: pl.Series) -> tuple[pl.Series, int]:
    """COPY cannot truncate Parquet, and one long value would fail the load."""
    limit = longest_bytes(table, column)
    positions = (texts.str.len_bytes() > limit).arg_true()
    if positions.is_empty():
        return texts, 0
    if is_key(table, column):
        raise JobAssetsError(
            f"{table.name}.{column.name} has a key of over {limit:,} bytes, which cannot be cut to fit Redshift. "
            "Unload the input that it came from."
        )
    shortened = [text.encode()[:limit].decode(errors="ignore") for text in texts.gather(positions)]
    return texts.scatter(positions, shortened), len(positions)
