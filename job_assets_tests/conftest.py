import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from job_assets.cli import commands
from job_assets_tests.aws_server import aws, aws_endpoint, bucket  # noqa: F401
from job_assets_tests.postgres_server import postgres  # noqa: F401
from job_assets_tests.warehouses import Warehouse

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of real files beside the checkout. They are other people's, so a checkout may lack them."""
    if not SHARED.is_dir():
        pytest.skip("the real sample files are not beside the checkout")
    return SHARED


@pytest.fixture
def warehouse(tmp_path, monkeypatch):
    """An empty warehouse, which is also the one that commands and `job_assets.query` find."""
    monkeypatch.setenv("JOB_ASSETS_HOME", str(tmp_path / "home"))
    return Warehouse(tmp_path)


@pytest.fixture(scope="session")
def demo_home(tmp_path_factory):
    """The demo's home, built once for each test process. Tests only read it."""
    home = tmp_path_factory.mktemp("demo") / "home"
    result = CliRunner().invoke(commands(), ["demo", "--home", str(home)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return home


@pytest.fixture
def demo(demo_home, tmp_path, monkeypatch):
    monkeypatch.setenv("JOB_ASSETS_HOME", str(demo_home))
    return Warehouse(tmp_path, demo_home)


@pytest.fixture(scope="session", autouse=True)
def _apart_from_the_user(tmp_path_factory):
    """No test sees the user's own warehouse, settings or secrets."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("JOB_ASSETS_", "AWS_", "DAGSTER_"))]:
            patch.delenv(name)
        folder = tmp_path_factory.mktemp("elsewhere")
        patch.setenv("JOB_ASSETS_HOME", str(folder / "home"))
        patch.chdir(folder)
        yield
