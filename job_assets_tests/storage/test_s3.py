import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from job_assets.core.errors import JobAssetsError
from job_assets.ingest.inbox import fetched, open_inbox
from job_assets.storage.store import store_at
from job_assets_tests.aws_server import aws_client
from job_assets_tests.warehouses import FIXTURES, Warehouse

CANDIDATES = FIXTURES / "candidates/candidates.csv"
JOBS = "id,title,company,location\n1,Python Developer,Fictional AB,Stockholm\n2,Nurse,Made Up Ltd,London\n"


def test_a_lake_on_s3_has_the_same_tables_and_is_encrypted(warehouse, aws, bucket, monkeypatch, tmp_path):
    inputs = warehouse.file("jobs-2024.csv", JOBS), CANDIDATES
    warehouse.load(*inputs)
    local = warehouse.tables()

    monkeypatch.setenv("JOB_ASSETS_LAKE_URL", f"s3://{bucket}/team/lake/")
    assert Warehouse(tmp_path / "writer").load(*inputs) == []
    reader = Warehouse(tmp_path / "reader")
    assert reader.tables() == local
    assert not (reader.home.path / "lake").exists()
    s3 = aws_client("s3", aws)
    keys = [entry["Key"] for entry in s3.list_objects_v2(Bucket=bucket)["Contents"]]
    assert {s3.head_object(Bucket=bucket, Key=key).get("ServerSideEncryption") for key in keys} == {"AES256"}


def test_listings_and_deletions_go_past_a_thousand_keys(warehouse, bucket):
    from moto.core import DEFAULT_ACCOUNT_ID
    from moto.s3.models import s3_backends

    keys = [f"raw/{number:04}" for number in range(1100)]
    for key in (*keys, "raw/", "rawer/other"):
        s3_backends[DEFAULT_ACCOUNT_ID]["aws"].put_object(bucket, f"lake/{key}", b"")
    store = store_at(warehouse.home, f"s3://{bucket}/lake")
    assert store.keys("raw") == keys
    store.delete(keys)
    assert store.keys("") == ["rawer/other"]


def test_a_kms_key_is_used(warehouse, aws, bucket):
    warehouse.home.settings_file.write_text('[s3]\nkms_key_id = "alias/lake"')
    store_at(warehouse.home, f"s3://{bucket}").put(warehouse.file("one", "1"), "one")
    stored = aws_client("s3", aws).head_object(Bucket=bucket, Key="one")
    assert (stored["ServerSideEncryption"], stored["SSEKMSKeyId"]) == ("aws:kms", "alias/lake")


def test_the_cache_drops_old_files_past_its_limit_and_keeps_those_in_use(warehouse, bucket):
    warehouse.home.settings_file.write_text("[s3]\ncache_mb = 1")
    store = store_at(warehouse.home, f"s3://{bucket}")
    for name in "abc":
        store.write(f"star/{name}", name.encode() * 600_000)
    old, in_use = store.fetch("star/a"), store.fetch("star/b")
    os.utime(old, (0, 0))
    store.fetch("star/c")
    assert (old.exists(), in_use.exists()) == (False, True)
    with ThreadPoolExecutor(4) as pool:
        assert {path.read_bytes() for path in pool.map(store.fetch, ["star/a"] * 4)} == {b"a" * 600_000}


def test_an_inbox_on_s3_feeds_the_lake(warehouse, aws, bucket, monkeypatch):
    monkeypatch.setenv("JOB_ASSETS_INBOX_URL", f"s3://{bucket}/inbox")
    for name in ("team/jobs 2024.csv", "team/", ".hidden", "more.csv.part", "../outside.csv"):
        aws_client("s3", aws).put_object(Bucket=bucket, Key=f"inbox/{name}", Body=JOBS)
    names = list(open_inbox(warehouse.home).settled_files())
    assert names == ["team/jobs 2024.csv"]
    for path in fetched(warehouse.home, names):
        assert warehouse.load(path) == []
    assert warehouse.rows("SELECT file, partition_key, rows_loaded FROM loads") == [("jobs 2024.csv", "2024", 2)]


@pytest.mark.parametrize(
    ("url", "said"), [("s3://absent/lake", "NoSuchBucket"), ("gs://b", "Give s3://"), ("s3://", "bucket")]
)
def test_a_wrong_address_is_explained(warehouse, aws, monkeypatch, url, said):
    monkeypatch.setenv("JOB_ASSETS_LAKE_URL", url)
    with pytest.raises(JobAssetsError, match=said):
        _ = warehouse.lake


def test_a_local_query_imports_neither_boto3_nor_dagster(warehouse):
    script = "import sys, job_assets; job_assets.query('SELECT 1'); print({'boto3', 'dagster'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=FIXTURES.parents[1], text=True) == "set()\n"
