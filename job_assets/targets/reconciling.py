"""Counts a target's rows, and compares them with the lake's."""

from job_assets.core.errors import JobAssetsError
from job_assets.core.model.declaration import Table
from job_assets.storage.lake import Lake
from job_assets.targets.batches import files_of, stored_tables
from job_assets.targets.names import server_name
from job_assets.targets.server import Address, Session, connected
from job_assets.warehouse.snapshot import Snapshot


def count_rows(session: Session, table: Table) -> int:
    return int(session.value(f"SELECT count(*) FROM {server_name(table)}"))


def require_count(session: Session, table: Table, expected: int) -> None:
    """For before a commit."""
    if (found := count_rows(session, table)) != expected:
        raise JobAssetsError(
            f"{_difference(table, found, expected)}, so nothing was published. "
            "Remove any trigger or rule of yours from it, and run `job-assets publish --full`."
        )


def differences(lake: Lake, address: Address) -> list[str]:
    snapshot = Snapshot(lake)
    expected = {table: sum(file.rows for file in files_of(snapshot, table)) for table in stored_tables()}
    with connected(address, "Run `job-assets publish`.") as session:
        # One statement, so that all counts are of one publish.
        (counts,) = session.rows(f"SELECT {', '.join(f'(SELECT count(*) FROM {server_name(t)})' for t in expected)}")
    return [
        _difference(t, found, expected[t]) for t, found in zip(expected, counts, strict=True) if found != expected[t]
    ]


def _difference(table: Table, found: int, expected: int) -> str:
    return f"{table.qualified_name} has {found:,} rows where the lake has {expected:,}"
