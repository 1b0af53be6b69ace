"""Tells which openings have changed since a saved search last reported, so that it need look at no others.

A commit's own list of changes will not do: each read of a feed changes when all of its jobs were last seen. So each
state of the warehouse that is looked at is a numbered round, and a file says since which round each opening has been
as it is. All of this only saves time. Without it every opening is looked at, with the same result.
"""

from collections.abc import Iterable
from datetime import date
from uuid import uuid4

import duckdb
import msgspec

from job_assets.core.model.sponsorship import COMPANY_SPONSORSHIP
from job_assets.serve.search.generations import index_code_version, wanted_version
from job_assets.serve.search.renewals import LASTING_COLUMNS
from job_assets.serve.watches.saved import FILES_LOCK, FOLDER, all_watches
from job_assets.storage.lake import Lake
from job_assets.storage.parquet import copy_to_parquet, scan
from job_assets.warehouse.snapshot import Snapshot

_KEY, _FILES = f"{FOLDER}/rounds.json", f"{FOLDER}/rounds"
_DIGESTS = f"""
    SELECT o.id, hash({LASTING_COLUMNS}, o.open_until >= $today, employer.digest, $code) AS digest
    FROM openings AS o
    LEFT JOIN (
        SELECT company_id, sum(hash(s)) AS digest FROM {COMPANY_SPONSORSHIP.name} AS s GROUP BY company_id
    ) AS employer USING (company_id)
"""


class Rounds(msgspec.Struct):
    number: int = 0
    version: str = ""  # of what the newest round saw
    file: str = ""
    reported: dict[str, int] = {}  # for each saved search, the last round of which it has reported everything


def current_round(snapshot: Snapshot, connection: duckdb.DuckDBPyConnection, today: date) -> Rounds:
    """Also makes the table `unchanged` (id, since). The caller holds the lock."""
    lake, version = snapshot.lake, f"{wanted_version(snapshot)} {today}"
    rounds, files = lake.read(_KEY, Rounds) or Rounds(), lake.store.keys(_FILES)
    earlier = "(SELECT 0::UBIGINT AS digest, 0 AS since LIMIT 0)"
    if rounds.file in files:
        earlier = scan([lake.store.fetch(rounds.file)])
    is_new = rounds.version != version or rounds.file not in files
    rounds.number += is_new
    connection.execute(
        f"""
        CREATE TABLE unchanged AS
        SELECT id, digest, coalesce(since, {rounds.number}) AS since
        FROM ({_DIGESTS}) LEFT JOIN {earlier} USING (digest)
        """,
        {"today": today, "code": index_code_version(lake.home)},
    )
    if is_new:
        rounds.version, rounds.file = version, f"{_FILES}/{uuid4().hex}.parquet"
        with lake.home.scratch() as scratch:
            copy_to_parquet(connection, "SELECT digest, since FROM unchanged", scratch / "round")
            lake.store.put(scratch / "round", rounds.file)
        lake.write(_KEY, rounds)
        lake.store.delete(files)
    return rounds


def note_reported(lake: Lake, watch_ids: Iterable[str], number: int) -> None:
    with lake.lock(FILES_LOCK):
        if rounds := lake.read(_KEY, Rounds):
            noted = rounds.reported | dict.fromkeys(watch_ids, number)
            rounds.reported = {watch.id: noted[watch.id] for watch in all_watches(lake) if watch.id in noted}
            lake.write(_KEY, rounds)
