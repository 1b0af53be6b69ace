"""Spares the jobs of a feed from being indexed again at each read, which moves `open_until` for all that it lists.

The day that most of a feed's openings share is kept with the generation. Those openings are indexed under a *stand-in*,
a number that stands for that day, whichever it is now.
"""

from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from job_assets.core.model.openings import OPENINGS
from job_assets.storage.parquet import copy_to_parquet, scan

if TYPE_CHECKING:
    import duckdb

# The columns of the opening `o` that stay as they are when it is only seen again.
LASTING_COLUMNS = ", ".join(f"o.{name}" for name in OPENINGS.column_names if name not in ("last_seen_on", "open_until"))
# Above the ordinal of every day, so that one range finds all that are open.
_FIRST_STAND_IN = date.max.toordinal() + 1
_FILE = "renewable.parquet"


def stand_ins(shared_days: Mapping[str, date]) -> dict[int, date]:
    return dict(enumerate(shared_days.values(), _FIRST_STAND_IN))


def find_renewable(
    connection: "duckdb.DuckDBPyConnection", earlier: Mapping[str, date], folder: Path
) -> dict[str, date]:
    """Makes the table `renewable`, and keeps it in the folder. Returns each feed's day, with the earlier ones first."""
    commonest = connection.execute("""
        SELECT sources, mode(open_until)
        FROM openings
        WHERE sources IN (SELECT source FROM loads WHERE is_live) AND open_until IS NOT NULL
        GROUP BY sources
    """).fetchall()
    shared_days = {**earlier, **dict(commonest)}
    connection.execute(
        f"""
        CREATE TABLE renewable AS
        SELECT id, stand_in, hash(stand_in, {LASTING_COLUMNS}) AS digest
        FROM openings AS o
        JOIN (SELECT unnest(?::TEXT[]) AS sources, unnest(?::DATE[]) AS open_until, unnest(?::INT[]) AS stand_in)
            USING (sources, open_until)
        """,
        [[*shared_days], [*shared_days.values()], [*stand_ins(shared_days)]],
    )
    copy_to_parquet(connection, "SELECT id, digest FROM renewable", folder / _FILE)
    return shared_days


def beyond_renewal(changed: str, earlier_folder: Path) -> str:
    """A query of the ids in `changed`, without those that were only renewed, and with those whose stand-in changes."""
    return f"""
        SELECT id FROM ({changed}) ANTI JOIN renewable USING (id)
        UNION
        SELECT id
        FROM renewable AS now
        FULL JOIN {scan([earlier_folder / _FILE])} AS earlier USING (id)
        WHERE now.digest IS DISTINCT FROM earlier.digest
    """
