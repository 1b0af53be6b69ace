"""Which rows of a table changed from one version to the next, so that what follows from it redoes only those."""

from pathlib import Path
from typing import TYPE_CHECKING

from job_assets.core.model.declaration import OBSERVATION, Table
from job_assets.core.versions import fingerprint
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import Change, TableState
from job_assets.storage.parquet import copy_to_parquet, scan
from job_assets.storage.views import select_some, typed_select

if TYPE_CHECKING:
    import duckdb

FOLDER = "changes"
# What is further behind than this, or follows a load that more than doubles a large table, is built afresh.
_MOST_CHANGES = 100
_ALWAYS_COMPARED_ROWS = 100_000
# `content_hash` stands for the description, and nothing follows from which input showed a row last.
_NOT_COMPARED = {"description", *(column.name for column in OBSERVATION)}


def record_changes(
    lake: Lake,
    connection: "duckdb.DuckDBPyConnection",
    table: Table,
    old: TableState | None,
    new: TableState,
    scratch: Path,
) -> list[Change]:
    """Compares the files that only one of the two has. Returns the changes that lead to `new`."""
    if not table.tracked or old is None or old.code_version != new.code_version:
        return []
    if new.rows > 2 * old.rows + _ALWAYS_COMPARED_ROWS:
        return []
    retired, added = {*old.files} - {*new.files}, {*new.files} - {*old.files}
    compared = [column for column in table.columns if column.name not in _NOT_COMPARED]
    tracked = ", ".join(table.tracked)
    sides = " UNION ALL ".join(
        f"SELECT {tracked}, hash(r) AS digest, {sign} AS sign FROM ({select_some(lake, compared, state, files)}) AS r"
        for sign, state, files in ((-1, old, retired), (1, new, added))
    )
    query = f"SELECT DISTINCT {tracked} FROM ({sides}) GROUP BY {tracked}, digest HAVING sum(sign) <> 0"
    change = Change(old.version, f"{FOLDER}/{table.name}/{fingerprint(old.version, new.version)}.parquet")
    copy_to_parquet(connection, query, scratch / "change")
    lake.store.put(scratch / "change", change.key)
    return [*old.changes, change][-_MOST_CHANGES:]


def delete_older_changes(lake: Lake, table: Table, state: TableState) -> None:
    if table.tracked:
        lake.store.delete({*lake.store.keys(f"{FOLDER}/{table.name}")} - {change.key for change in state.changes})


def changed_since(lake: Lake, table: Table, state: TableState | None, version: str | None) -> str | None:
    """A query of the tracked columns of what has changed since that version. None if that is not known."""
    if state is None or not table.tracked:
        return None
    if state.version == version:
        return typed_select(list(map(table.column, table.tracked)), "range(0)", present=())
    start = max((number for number, change in enumerate(state.changes) if change.since == version), default=None)
    keys = [change.key for change in state.changes[start:]]
    if start is None or not {*keys} <= {*lake.store.keys(f"{FOLDER}/{table.name}")}:
        return None
    return f"FROM {scan(map(lake.store.fetch, keys))}"
