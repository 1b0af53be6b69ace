import subprocess
import sys

import pytest

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.storage.locks import LockBusyError, hold_lock
from job_assets.storage.manifest import Manifest
from job_assets_tests.postgres_server import run_sql
from job_assets_tests.warehouses import FIXTURES

HOLDER = "from job_assets.storage.lake import Lake\nwith Lake().lock('star'): input('held\\n')"


@pytest.fixture
def database(postgres, monkeypatch):
    url = postgres.new_database()
    monkeypatch.setenv("JOB_ASSETS_DATABASE_URL", url.replace("postgresql:", "postgres:"))
    return url


def test_a_lock_keeps_out_other_homes_and_dies_with_its_process(warehouse, database, tmp_path):
    other_machine = Home.open(tmp_path / "other")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLDER], cwd=FIXTURES.parents[1], **pipes) as holder:
        assert holder.stdout.readline() == b"held\n"
        with pytest.raises(LockBusyError), hold_lock(other_machine, "star", wait=False):
            pass
        holder.kill()
    with hold_lock(other_machine, "star"):
        pass


def test_whoever_has_lost_a_lock_commits_nothing(warehouse, database):
    lake = warehouse.lake
    with lake.lock("star"):
        ours = "datname = current_database() AND application_name = 'job-assets lock star'"
        run_sql(database, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {ours}")
        with pytest.raises(JobAssetsError, match="was lost"):
            lake.write("star/manifest.json", Manifest())
    assert lake.store.keys("star") == []


@pytest.mark.parametrize("password", ["wrong-secret", "wrong-secret%zz"])
def test_a_refused_database_is_explained_without_the_password(warehouse, postgres, monkeypatch, password):
    monkeypatch.setenv("JOB_ASSETS_DATABASE_URL", postgres.url(password=password))
    result = warehouse.run("load", FIXTURES / "candidates/candidates.csv")
    assert "Cannot take a lock in JOB_ASSETS_DATABASE_URL" in result.output
    assert "wrong-secret" not in result.output


def test_one_setting_moves_dagsters_storage(warehouse, database):
    assert warehouse.run("load", FIXTURES / "candidates/candidates.csv").exit_code == 0
    assert run_sql(database, "SELECT DISTINCT status FROM runs") == [("SUCCESS",)]
    files = [path for path in warehouse.home.path.rglob("*") if path.is_file()]
    assert not [path for path in files if path.suffix == ".db" or b"fictional-secret" in path.read_bytes()]
