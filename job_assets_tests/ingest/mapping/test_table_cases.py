"""The shared tables in layouts that no source declares, each with its model-labelled values."""

import json
from pathlib import Path

import pytest

from job_assets_tests.conftest import SHARED

CASES = Path(SHARED, "cases/tables")
EXPECTED = (CASES / "expected.jsonl").read_text(encoding="utf-8").splitlines() if CASES.is_dir() else []
CITIES = "SELECT vacancy_id, city FROM vacancy_locations JOIN locations ON location_id = id"


def has(row, name, value):
    if name == "city":
        return value in row["cities"]
    if name == "published_at" and value:
        return str(row[name])[:10] == value
    return row[name] == value if value is None or isinstance(value, str) else float(row[name] or 0) == value


@pytest.mark.parametrize("case", [*map(json.loads, EXPECTED)], ids=lambda case: case["file"])
def test_a_table_loads_with_no_options(warehouse, case):
    assert warehouse.load(CASES / case["file"]) == []
    cities = warehouse.rows(CITIES)
    rows = [
        row | {"cities": [city for vacancy, city in cities if vacancy == row["id"]]}
        for row in warehouse.records(f"SELECT * FROM {case['table']}")
    ]
    assert case["rows"] <= len(rows) <= case.get("rows_max", case["rows"])
    for expected in case["expect"]:
        found = [row for row in rows if all(has(row, *pair) for pair in expected["where"].items())]
        assert found, expected["where"]
        values = expected["values"].items()
        assert [
            (name, row.get(name), value) for row in found for name, value in values if not has(row, name, value)
        ] == []
