"""The Dagster instance in the home, which the commands, the UI and the daemon share."""

import os
from collections.abc import Mapping
from typing import Any

import dagster as dg

from job_assets.core.home import Home
from job_assets.storage.locks import database_url, hold_lock

_NEW_CONFIG = """\
telemetry:
  enabled: false
nux:
  enabled: false
concurrency:
  runs:
    max_concurrent_runs: {runs}
retention:
  sensor:
    purge_after_days:
      skipped: 1
"""
# Through a variable, so that the password is in no file and in no message to a worker.
_URL_VARIABLE = "DAGSTER_POSTGRES_URL_OF_JOB_ASSETS"
_ON_POSTGRES = f"""\
storage:
  postgres:
    postgres_url:
      env: {_URL_VARIABLE}
"""
_RUNS_ON_ONE_MACHINE, _RUNS_ON_WORKERS = 2, 8
DAEMON_LOCK = "daemon"


def open_instance(home: Home, overrides: Mapping[str, Any] | None = None) -> dg.DagsterInstance:
    """Its dagster.yaml is written once, and is then the user's to edit.

    With `database_url` it sets a variable that processes started from here must inherit.
    """
    folder, config = home.path / "dagster", _NEW_CONFIG.format(runs=_RUNS_ON_ONE_MACHINE)
    if url := database_url(home):
        # dagster-postgres fails on psycopg 3, which SQLAlchemy would choose.
        os.environ[_URL_VARIABLE] = url.replace("postgresql://", "postgresql+psycopg2://", 1)
        folder, config = folder / "postgres", config + _ON_POSTGRES
        if home.setting("broker_url"):
            folder, config = folder.with_name("workers"), _NEW_CONFIG.format(runs=_RUNS_ON_WORKERS) + _ON_POSTGRES
    folder.mkdir(parents=True, exist_ok=True)
    # Storage that two processes create at once ends up half migrated.
    with hold_lock(home, "dagster"):
        if not (folder / "dagster.yaml").exists():
            (folder / "dagster.yaml").write_text(config)
        instance = dg.DagsterInstance.local_temp(str(folder), overrides)  # persistent, despite its name
        if url:  # these connect, and create their tables, on first use
            _ = instance.run_storage, instance.event_log_storage, instance.schedule_storage
        return instance


def executor_for(home: Home) -> dg.ExecutorDefinition:
    if not home.setting("broker_url"):
        # A process for each step would spend three seconds on imports to do a tenth of a second's work.
        return dg.in_process_executor
    from job_assets.defs.workers import executor_on_workers

    return executor_on_workers(home)
