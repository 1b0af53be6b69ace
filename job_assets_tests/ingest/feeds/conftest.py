from contextlib import closing
from datetime import datetime, timedelta

import pytest

from job_assets.core import clock
from job_assets_tests.ingest.feeds.hiring_systems import HiringSystems
from job_assets_tests.ingest.feeds.service import Feeds, Service


@pytest.fixture
def service():
    with closing(Service()) as running:
        yield running


@pytest.fixture
def elsewhere():
    """Another site, which no feed has been pointed at."""
    with closing(Service()) as running:
        yield running


@pytest.fixture
def systems():
    """Every hiring system, with the fixtures' jobs."""
    with closing(HiringSystems(replays_recordings=False)) as running:
        yield running


@pytest.fixture
def feeds(warehouse, service):
    return Feeds(warehouse, service)


@pytest.fixture
def go_to_day(monkeypatch):
    """Sets the clock to noon on that day of March 2025, from where it runs on."""
    real_now = clock.now

    def go(day):
        shift = datetime.fromisoformat("2025-03-01T12:00") + timedelta(days=day - 1) - real_now()
        monkeypatch.setattr(clock, "now", lambda: real_now() + shift)

    return go
