from concurrent.futures import ThreadPoolExecutor

import pytest

from job_assets.storage import audit


def test_entries_written_at_once_are_all_kept(warehouse):
    lake = warehouse.lake
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: audit.record(lake, "publish", rows=number), range(40)))
    assert sorted(entry.details["rows"] for entry in audit.entries(lake)) == list(range(40))


@pytest.mark.parametrize(
    ("text", "logged"),
    [
        ("postgresql://app:p@ss/w0rd@db.example:5432/jobs", "postgresql://db.example:5432/jobs"),
        ("postgresql://db.example/jobs?password=hunter2&a=b", "postgresql://db.example/jobs?password=[hidden]&a=b"),
        ("host=db sslpassword='two words'", "host=db sslpassword=[hidden]"),
        ("for Ann.O'Neil@example.org only", "for [address] only"),
    ],
)
def test_no_address_or_password_is_logged(warehouse, text, logged):
    audit.record(warehouse.lake, "publish", targets=[{"url": text}])
    assert [entry.details for entry in audit.entries(warehouse.lake)] == [{"targets": [{"url": logged}]}]
