"""Builds what the pages read, for the manifest on standard input. A process of its own, so that no request waits."""

import os
import sys

import msgspec

from job_assets.core.errors import JobAssetsError
from job_assets.serve.search.generations import is_current
from job_assets.serve.web.dashboard_panels import DASHBOARDS
from job_assets.serve.web.lookups import write_lookups
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import Manifest
from job_assets.warehouse.graph import tables_read_by
from job_assets.warehouse.snapshot import Snapshot

_NICENESS = 5  # below requests, yet not starved on a busy machine


def prepare(snapshot: Snapshot) -> None:
    if not is_current(snapshot):
        from job_assets.serve.search.indexing import update_index

        update_index(snapshot.lake)
    write_lookups(snapshot)
    for dashboard in DASHBOARDS.values():
        for table in (table for panel in dashboard.panels for table in tables_read_by(panel.report.sql)):
            snapshot.state(table)  # builds it if it is a mart


if __name__ == "__main__":
    os.nice(_NICENESS)
    try:
        prepare(Snapshot(Lake(), msgspec.json.decode(sys.stdin.buffer.read(), type=Manifest)))
    except (JobAssetsError, OSError) as error:
        sys.exit(str(error))
