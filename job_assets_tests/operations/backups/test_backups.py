import gzip
import json
import shutil

import msgspec
import pytest

from job_assets.core.errors import JobAssetsError
from job_assets.operations.backups.destination import Destination, disown, known_destinations
from job_assets.operations.backups.restoring import finish, restore
from job_assets.operations.backups.saving import back_up
from job_assets.operations.privacy.erasing import forget
from job_assets.storage import audit
from job_assets.storage.raw import read_inputs, remove_input
from job_assets.storage.store import file_digest
from job_assets_tests.applicants import ANN, as_csv
from job_assets_tests.running import execute
from job_assets_tests.traces import files_holding
from job_assets_tests.warehouses import Warehouse

JOBS = "id,title,company\n1,Python Developer,Fictional AB\n"


@pytest.fixture
def backups(warehouse, tmp_path):
    """A folder with one backup of one input."""
    warehouse.load(warehouse.file("people.csv", as_csv()))
    back_up(warehouse.lake, str(tmp_path / "backups"))
    return tmp_path / "backups"


@pytest.fixture
def empty(tmp_path):
    return Warehouse(tmp_path / "empty")


def test_a_restore_gives_identical_tables_and_a_backup_holds_no_secret(warehouse, empty, tmp_path):
    warehouse.home.settings_file.write_text('warehouse_url = "postgresql://u:hunter2@db"\n[hiring]\nmin_score = 9\n')
    warehouse.file("home/.env", "JBOARD_API_KEY=hunter2")
    warehouse.file("home/overrides/company_aliases.csv", "name,same_as\n")
    warehouse.load(warehouse.file("people-2021.csv", as_csv()), warehouse.file("jobs-2021.csv", JOBS))
    forget(warehouse.lake, ANN)
    assert warehouse.run("backup", tmp_path / "backups").exit_code == 0
    assert files_holding(tmp_path / "backups", "hunter2") == []

    result = empty.run("restore", tmp_path / "backups")

    assert result.exit_code == 0, result.output
    assert [entry.action for entry in audit.entries(empty.lake)][-3:] == ["forget", "backup", "restore"]
    assert empty.tables() == warehouse.tables()
    assert (empty.home.overrides / "company_aliases.csv").read_text() == "name,same_as\n"
    empty.load(empty.file("again.csv", as_csv(delimiter=";")))
    assert files_holding(empty.home.path, ANN) == []
    assert "has data" in empty.run("restore", tmp_path / "backups").output


def test_backups_to_s3_are_incremental_and_only_the_newest_are_kept(warehouse, empty, bucket):
    url, lake = f"s3://{bucket}/backups", warehouse.lake
    warehouse.home.settings_file.write_text("[backup]\nkeep = 2")
    warehouse.load(warehouse.file("people.csv", as_csv()))
    first, second = back_up(lake, url), back_up(lake, url)
    remove_input(lake, *read_inputs(lake))
    third = back_up(lake, url)
    assert [saved.files_copied for saved in (first, second, third)] == [1, 0, 0]
    with pytest.raises(JobAssetsError, match=f"There are: {second.snapshot}, {third.snapshot}"):
        restore(empty.lake, url, first.snapshot)
    assert restore(empty.lake, url, second.snapshot) == (second.snapshot, 1)


def test_damage_stops_a_restore_before_it_writes_and_verify_repairs_it(warehouse, backups, empty):
    (copy,) = backups.rglob("*.data")
    copy.write_bytes(copy.read_bytes().replace(b"Sweden", b"Swedem"))
    with pytest.raises(JobAssetsError, match="damaged"):
        restore(empty.lake, str(backups))
    assert read_inputs(empty.lake) == []
    assert back_up(warehouse.lake, str(backups), verify_all=True).files_copied == 1
    restore(empty.lake, str(backups))
    restore(empty.lake, str(backups))  # as after a kill
    finish(empty.lake)
    assert read_inputs(empty.lake) == read_inputs(warehouse.lake)


def test_the_forgotten_stay_out_of_unloaded_inputs_and_of_old_copies(warehouse, backups, empty, tmp_path):
    shutil.copytree(backups, tmp_path / "old copy")
    remove_input(warehouse.lake, *read_inputs(warehouse.lake))
    assert forget(warehouse.lake, ANN).records == {str(backups): 2}
    assert files_holding(backups, ANN) + files_holding(warehouse.home.path, ANN) == []
    restore(warehouse.lake, str(tmp_path / "old copy"))
    warehouse.catch_up()
    assert warehouse.value("SELECT count(*) FROM dim_candidates") == 3
    assert files_holding(warehouse.home.path, ANN) == []


def test_a_restored_home_forgets_in_the_other_destinations_too(warehouse, backups, empty, tmp_path):
    for name in ("later", "disowned"):
        back_up(warehouse.lake, str(tmp_path / name))
    disown(warehouse.lake, str(tmp_path / "disowned"))
    restore(empty.lake, str(backups))
    assert known_destinations(empty.lake) == [str(backups), str(tmp_path / "later")]
    assert forget(empty.lake, ANN).unreached == []
    assert files_holding(backups, ANN) + files_holding(tmp_path / "later", ANN) == []


def test_no_new_folder_takes_the_place_of_an_unmounted_disk(warehouse, backups, tmp_path):
    backups.rename(tmp_path / "unmounted")
    back_up(warehouse.lake, str(tmp_path / "another"))
    with pytest.raises(JobAssetsError, match=r"Mount its disk.*--disown"):
        back_up(warehouse.lake, str(backups))
    assert not backups.exists()
    disown(warehouse.lake, str(backups))
    assert back_up(warehouse.lake, str(backups)).files_copied == 1


def test_a_failed_catch_up_with_erasures_is_tried_again(warehouse, backups, tmp_path, monkeypatch):
    def full(*_):
        raise OSError("disk full")

    backups.rename(tmp_path / "unmounted")
    forget(warehouse.lake, ANN)
    (tmp_path / "unmounted").rename(backups)
    with monkeypatch.context() as patch, pytest.raises(OSError, match="disk full"):
        patch.setattr(Destination, "put", full)
        back_up(warehouse.lake, str(backups))
    assert files_holding(backups, ANN)
    back_up(warehouse.lake, str(backups))
    assert files_holding(backups, ANN) == []


def test_places_that_would_lose_data_are_refused(warehouse, backups, empty):
    assert "another warehouse" in empty.run("backup", backups).output
    assert "inside" in warehouse.run("backup", warehouse.home.inbox / "backups").output
    assert "JOB_ASSETS_BACKUP_URL" in warehouse.run("backup").output
    assert "no backup in" in empty.run("restore", backups / "raw").output


def test_a_newer_backup_is_refused(backups, empty):
    (snapshot,) = backups.glob("snapshots/*")
    snapshot.write_bytes(gzip.compress(json.dumps({"format": 3}).encode()))
    assert "format 3" in empty.run("restore", backups).output


def test_the_daily_backup_exists_once_a_destination_is_set(warehouse, monkeypatch, tmp_path):
    from job_assets.defs.housekeeping import definitions

    assert [schedule.name for schedule in definitions(warehouse.home).schedules] == ["daily_retention"]
    monkeypatch.setenv("JOB_ASSETS_BACKUP_URL", str(tmp_path / "nightly"))
    assert all(execute(warehouse.home, schedule.job).success for schedule in definitions(warehouse.home).schedules)
    assert len(list(tmp_path.glob("nightly/snapshots/*"))) == 1


@pytest.mark.parametrize("is_backed_up", [False, True])
def test_a_raw_file_that_was_cut_short_stops_a_backup_and_spoils_no_earlier_one(
    warehouse, empty, tmp_path, is_backed_up
):
    warehouse.load(warehouse.file("people.csv", as_csv()))
    if is_backed_up:
        back_up(warehouse.lake, str(tmp_path / "backups"))
    (page,) = warehouse.home.path.rglob("*.data")
    page.write_bytes(as_csv()[:250])
    for options in ([], ["--verify"]):
        result = warehouse.run("backup", tmp_path / "backups", *options)
        assert (result.exit_code, "people.csv" in result.output) == (1, True)
    assert len(list(tmp_path.glob("backups/snapshots/*"))) == is_backed_up
    if is_backed_up:
        restore(empty.lake, str(tmp_path / "backups"))
        assert [page.read_bytes() for page in empty.home.path.rglob("*.data")] == [as_csv()]


@pytest.mark.parametrize("has_checksums", [False, True])
def test_a_file_that_was_damaged_before_its_backup_is_not_restored(warehouse, backups, empty, has_checksums):
    destination, (copy,) = Destination(warehouse.lake, str(backups)), backups.rglob("*.data")
    (name,) = destination.names()
    backup = destination.read(name)
    if not has_checksums:
        backup.inputs = [msgspec.structs.replace(raw, checksums=()) for raw in backup.inputs]
        destination.write(name, backup)
        assert restore(Warehouse(backups.parent / "whole").lake, str(backups)) == (name, 1)
    copy.write_bytes(copy.read_bytes().replace(b"Sweden", b"Swedem"))
    backup.digests = dict.fromkeys(backup.digests, file_digest(copy))
    destination.write(name, backup)
    with pytest.raises(JobAssetsError, match=r"Nothing was restored.*people\.csv"):
        restore(empty.lake, str(backups))
