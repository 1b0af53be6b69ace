"""Homes that releases made from fictional files and reads. Beside each are queries, with what they gave then."""

import json
import tarfile
from pathlib import Path

import pytest

from job_assets_tests.warehouses import Warehouse

HOMES = Path(__file__).parent / "homes"


@pytest.fixture(params=["format-1"])
def released(request, tmp_path):
    with tarfile.open(HOMES / f"{request.param}.tar.xz") as archive:
        archive.extractall(tmp_path / "home", filter="data")
    return Warehouse(tmp_path), json.loads((HOMES / f"{request.param}.json").read_text(encoding="utf-8"))


def answers(warehouse, queries):
    return {query: json.loads(json.dumps(warehouse.rows(query), default=str)) for query in queries}


def test_it_answers_as_it_did_before_and_after_it_is_staged_again(released):
    warehouse, expected = released
    assert answers(warehouse, expected) == expected
    assert "Baker" in warehouse.run("search", "baker").stdout
    assert warehouse.catch_up() == []
    assert answers(warehouse, expected) == expected
