from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of real files beside the checkout. They are other people's, so a checkout may lack them."""
    if not SHARED.is_dir():
        pytest.skip("the real sample files are not beside the checkout")
    return SHARED
