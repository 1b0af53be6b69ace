import subprocess

import pytest

from job_assets.defs.instance import open_instance
from job_assets.ingest.intake import Intake, Options
from job_assets.storage.raw import read_inputs
from job_assets_tests.cluster import JOB_ASSETS, free_port, wait_for
from job_assets_tests.warehouses import FIXTURES

JOBS = FIXTURES / "custom/jobs.csv"


@pytest.mark.parametrize("command", [["catch-up"], ["publish", "postgresql://nobody@127.0.0.1:{port}/none"]])
def test_status_warns_of_a_stale_star_until_a_command_updates_it(warehouse, command):
    Intake(warehouse.lake, Options()).take([JOBS])
    assert "out of date: custom 2024. To update it: job-assets catch-up" in warehouse.run("status").stderr
    warehouse.run(*(word.format(port=free_port()) for word in command))
    assert warehouse.run("status").stderr == ""
    assert warehouse.value("SELECT count(*) FROM job_vacancies") == 3


def test_loading_a_file_whose_copy_is_damaged_fails_with_the_remedy(warehouse):
    warehouse.load(JOBS)
    (raw,) = read_inputs(warehouse.lake)
    warehouse.lake.store.write(raw.data_keys[0], b"cut")
    result = warehouse.run("load", JOBS)
    assert (result.exit_code, "is damaged, cut short or missing. Unload it" in result.stderr) == (1, True)


def test_the_run_of_a_killed_command_fails(warehouse):
    instance = open_instance(warehouse.home)
    with warehouse.lake.lock("star"), subprocess.Popen([*JOB_ASSETS, "load", JOBS]) as load:
        try:
            wait_for(instance.get_runs, "the run")
        finally:
            load.kill()
    wait_for(lambda: instance.get_runs()[0].is_failure, "the run to fail")
