"""The Dagster instance in the home, which the commands, the UI and the daemon share."""

import dagster as dg
from filelock import FileLock

from job_assets.home import Home

_NEW_CONFIG = """\
telemetry:
  enabled: false
nux:
  enabled: false
concurrency:
  runs:
    max_concurrent_runs: 2
retention:
  sensor:
    purge_after_days:
      skipped: 1
"""


def open_instance(home: Home) -> dg.DagsterInstance:
    """Its dagster.yaml is written once, and is then the user's to edit."""
    folder = home.path / "dagster"
    # SQLite storage that two processes create at once ends up half migrated.
    with FileLock(folder / ".opening"):
        if not (folder / "dagster.yaml").exists():
            (folder / "dagster.yaml").write_text(_NEW_CONFIG)
        return dg.DagsterInstance.from_config(str(folder))


def executor_for(home: Home) -> dg.ExecutorDefinition:
    # A process for each step would spend three seconds on imports to do a tenth of a second's work.
    return dg.in_process_executor
