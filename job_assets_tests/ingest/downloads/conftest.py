from contextlib import closing

import pytest

from job_assets_tests.ingest.downloads.publishers import Publishers
from job_assets_tests.ingest.feeds.service import Service


@pytest.fixture
def publishers(warehouse):
    with closing(Service()) as service:
        yield Publishers(warehouse, service)
