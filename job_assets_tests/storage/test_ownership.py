"""The user's own files stay, wherever a setting or a command points."""

import pytest

from job_assets.core.errors import JobAssetsError
from job_assets.operations.backups.saving import back_up
from job_assets.operations.demo import fresh_demo_home, write_samples
from job_assets.operations.privacy.erasing import forget
from job_assets.serve.search.indexing import update_index
from job_assets.serve.web.lookups import delete_old_lookups
from job_assets.storage.staged import mark_stale, staged_keys
from job_assets.warehouse.snapshot import Snapshot
from job_assets_tests.applicants import ANN, as_csv
from job_assets_tests.aws_server import aws_client

JOBS = "id,title,company\n1,Python Developer,Fictional AB\n"
IN_A_BACKUP = ["published/paper.txt", "snapshots/holiday.json.gz", "raw/candidates/2021/a.cr2", "audit/tax.json"]
IN_A_LAKE = ["star/a.txt", "raw/candidates/2021/a.json", "staged/candidates/2021/a.csv", "folded/job_vacancies/a"]


def test_files_among_the_products_own_stay(warehouse, tmp_path):
    warehouse.load(warehouse.file("people.csv", as_csv()))
    in_the_home = ["search/applications/cv.txt", "web/my.arrow", *(f"lake/{key}" for key in IN_A_LAKE)]
    names = [*(f"backups/{key}" for key in IN_A_BACKUP), *(f"home/{key}" for key in in_the_home)]
    files = [warehouse.file(name, "mine") for name in names]
    warehouse.home.settings_file.write_text("[backup]\nkeep = 1")

    assert warehouse.load(warehouse.file("jobs.csv", JOBS)) == []
    back_up(warehouse.lake, str(tmp_path / "backups"))
    update_index(warehouse.lake)
    delete_old_lookups(Snapshot(warehouse.lake))
    assert forget(warehouse.lake, ANN).unreached == []

    assert [path.read_text() for path in files] == ["mine"] * len(files)


def test_on_s3_they_stay_with_their_old_versions(warehouse, aws, bucket):
    s3 = aws_client("s3", aws)
    s3.put_bucket_versioning(Bucket=bucket, VersioningConfiguration={"Status": "Enabled"})
    for key in IN_A_BACKUP * 2:
        s3.put_object(Bucket=bucket, Key=key, Body=b"mine")
    warehouse.load(warehouse.file("people.csv", as_csv()))
    back_up(warehouse.lake, f"s3://{bucket}")
    assert forget(warehouse.lake, ANN).unreached == []
    versions = [version["Key"] for version in s3.list_object_versions(Bucket=bucket)["Versions"]]
    assert [versions.count(key) for key in IN_A_BACKUP] == [2] * len(IN_A_BACKUP)


@pytest.mark.parametrize("key", [*IN_A_LAKE, "format.json"])
def test_a_folder_with_other_files_in_the_lakes_places_is_not_made_a_lake(warehouse, monkeypatch, tmp_path, key):
    mine = warehouse.file(f"project/{key}", "mine")
    monkeypatch.setenv("JOB_ASSETS_LAKE_URL", str(tmp_path / "project"))
    assert f"it holds {key}" in warehouse.run("status").output
    assert [path for path in (tmp_path / "project").rglob("*") if path.is_file()] == [mine]


def test_a_file_with_the_name_of_the_backups_mark_is_not_overwritten(warehouse, tmp_path):
    mine = warehouse.file("backups/backup.json", '{"of": "my phone"}')
    assert warehouse.run("backup", mine.parent).exit_code == 1
    assert "my phone" in mine.read_text()


def test_a_demo_replaces_only_its_own_samples_and_enters_no_other_lake(warehouse, tmp_path, monkeypatch):
    samples = write_samples(fresh_demo_home(tmp_path / "demo"))
    mine = warehouse.file("demo/samples/mine.csv", JOBS)
    with pytest.raises(JobAssetsError, match="inputs of yours"):
        fresh_demo_home(tmp_path / "demo")
    mine = mine.rename(warehouse.file("demo/lake/mine.csv", ""))
    fresh_demo_home(tmp_path / "demo")
    assert (mine.read_text(), list(samples.iterdir())) == (JOBS, [])

    monkeypatch.setenv("JOB_ASSETS_LAKE_URL", str(tmp_path / "real"))
    assert "would go into your lake" in warehouse.run("demo").output


def test_a_raw_file_that_was_cut_short_is_not_staged(warehouse):
    warehouse.load(warehouse.file("jobs.csv", f"{JOBS}2,Nurse,Fictional AB\n"))
    (page,) = warehouse.home.path.rglob("*.data")
    page.write_text(JOBS)
    mark_stale(warehouse.lake, *staged_keys(warehouse.lake)[0])
    warehouse.home.settings_file.write_text("[checks]\nmax_rejected_share = 0.5")
    (reason,) = warehouse.catch_up()
    assert "cut short" in reason
    assert warehouse.value("SELECT count(*) FROM job_vacancies") == 2
