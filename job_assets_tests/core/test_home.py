import stat

import pytest

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_home_is_its_owners_alone_even_after_it_was_opened_up(warehouse):
    assert mode(warehouse.home.path) == 0o700
    warehouse.home.path.chmod(0o755)
    assert mode(Home.open().path) == 0o700


def test_in_a_folder_of_other_things_only_our_part_is_closed(tmp_path):
    (tmp_path / "notes.txt").touch(0o644)
    tmp_path.chmod(0o755)
    Home.open(tmp_path)
    assert mode(tmp_path) == 0o755
    assert [path.name for path in tmp_path.iterdir() if mode(path) & 0o077] == ["notes.txt"]
    assert (tmp_path / "lake").is_dir()


def test_sweeping_takes_only_the_scratch_of_dead_processes(warehouse):
    with warehouse.home.scratch() as in_use:
        for name in (f"job-assets-{'0' * 32}", "mine"):
            (in_use.parent / name).mkdir()
            (in_use.parent / name / "file").touch()
        warehouse.home.sweep_scratch()
        assert {path.name for path in in_use.parent.iterdir() if path.is_dir()} == {in_use.name, "mine"}
    assert [path.name for path in in_use.parent.iterdir()] == ["mine"]


def test_a_newer_lake_is_refused(warehouse):
    warehouse.lake.store.write("format.json", b'{"version": 3}')
    with pytest.raises(JobAssetsError, match=r"format 3.*Upgrade"):
        _ = warehouse.lake
