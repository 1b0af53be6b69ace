import os
import sys

import pytest

from job_assets.core.errors import JobAssetsError
from job_assets.defs.instance import executor_for, open_instance
from job_assets.ingest.intake import Intake, Options
from job_assets.storage.staged import read_staged
from job_assets_tests.cluster import kill, running_cluster, wait_for
from job_assets_tests.warehouses import FIXTURES


def test_the_step_of_a_killed_worker_is_finished_by_another(warehouse, postgres, monkeypatch, tmp_path):
    if not os.environ.get("CI"):
        pytest.importorskip("dagster_celery", reason="pip install '.[celery]'")
    with running_cluster(tmp_path, postgres.new_database(), str(tmp_path / "lake")) as cluster:
        for name, value in cluster.settings.items():
            monkeypatch.setenv(name, value)
        lake, folder = warehouse.lake, open_instance(warehouse.home).root_directory
        Intake(lake, Options(partition="2022")).take([FIXTURES / "candidates/candidates.csv"])
        first = cluster.start_worker("first")
        selection = ["-m", "job_assets.definitions", "--select", "staged/candidates", "--partition", "2022"]
        # The partition's lock keeps the step from ending before its worker is killed.
        with lake.lock("staged-candidates-2022"):
            run = cluster.start(
                "home", sys.executable, "-m", "dagster", "asset", "materialize", *selection, DAGSTER_HOME=folder
            )
            wait_for(lambda: cluster.waiting_for_a_lock() or run.poll() is not None, "the step to start")
            kill(first)
        second = cluster.start_worker("second")
        assert run.wait(240) == 0, (tmp_path / "home.log").read_text()
        assert cluster.pids_that_ran("staged__candidates") == [first.pid, second.pid]
        assert [load.rows_loaded for load in read_staged(lake, "candidates", "2022").loads] == [3]


@pytest.mark.parametrize(("broker", "said"), [("amqp://127.0.0.1", "Redis"), ("redis://127.0.0.1", "DATABASE_URL")])
def test_settings_that_cannot_work_are_explained(warehouse, monkeypatch, broker, said):
    monkeypatch.setenv("JOB_ASSETS_BROKER_URL", broker)
    with pytest.raises(JobAssetsError, match=said):
        executor_for(warehouse.home)
