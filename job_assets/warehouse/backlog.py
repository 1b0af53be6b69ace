"""What the lake has yet to do, by the graph's versions. Commands and sensors ask here."""

from job_assets.core.model.audit import LOADS, REJECTS
from job_assets.core.model.declaration import Merged, Table
from job_assets.ingest.declaration import Source
from job_assets.ingest.registry import sources
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import Manifest, TableState
from job_assets.storage.staged import all_staged
from job_assets.warehouse.health import listed
from job_assets.warehouse.snapshot import Snapshot
from job_assets.warehouse.staging import pending_partitions
from job_assets.warehouse.star import stale_tables, wanted_versions


def sources_of(table: Table) -> list[Source]:
    """Those whose staged rows it is made from."""
    rows_of = (isinstance(table.build, Merged) and table.build.rows_of) or table
    return [s for s in sources().values() if table in (LOADS, REJECTS) or rows_of in (k.table for k in s.kinds)]


def all_pending(lake: Lake) -> dict[Source, list[str]]:
    return {source: keys for source in sources().values() if (keys := pending_partitions(lake, source))}


def backlog(lake: Lake) -> list[str]:
    """What is out of date, in words. Marts and the search index are not, since whoever reads one updates it."""
    pending = [f"{source.name} {listed(keys)}" for source, keys in all_pending(lake).items()]
    return pending or stale_tables(lake)


def next_snapshot(lake: Lake) -> Snapshot:
    """It has the versions that the next commit will give, and no files."""
    versions = wanted_versions(lake, all_staged(lake))
    return Snapshot(lake, Manifest(tables={name: TableState(version, [], []) for name, version in versions.items()}))
