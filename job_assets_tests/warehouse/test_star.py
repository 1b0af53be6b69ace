from datetime import date, datetime, timedelta
from decimal import Decimal

import pytest

from job_assets.core import clock
from job_assets.core.errors import InputError, JobAssetsError
from job_assets.core.model import tables
from job_assets.ingest.intake import Intake, Options
from job_assets.ingest.registry import sources
from job_assets.storage.manifest import read_manifest
from job_assets.storage.raw import read_inputs, remove_input
from job_assets.warehouse import staging
from job_assets.warehouse.queries import executed
from job_assets.warehouse.snapshot import Snapshot
from job_assets.warehouse.star import commit_star
from job_assets_tests.warehouses import FIXTURES, Warehouse

MAY, JUNE = datetime.fromisoformat("2024-05-01"), datetime.fromisoformat("2024-06-01")
FIRST = "id,title,salary,tags\n1,Baker,$20 an hour,python\n2,Cook,,java\n"
SECOND = "id,title,salary,tags\n1,Head Baker,$25 an hour,sql\n3,Waiter,,\n"


def test_neither_order_nor_repetition_changes_the_tables(tmp_path):
    folders = [FIXTURES / name for name in ("custom", "glassdoor", "jobspy", "jobtech", "linkedin", "monster")]
    files = [path for folder in folders for path in sorted(folder.iterdir())]
    together, apart = Warehouse(tmp_path / "a"), Warehouse(tmp_path / "b")
    together.load(*files)
    for path in [*reversed(files), files[0]]:
        apart.load(path)
    assert together.tables() == apart.tables()
    assert together.tables()["job_vacancies"]


@pytest.mark.parametrize("order", [1, -1])
def test_the_later_observation_wins_and_unloading_it_restores_the_earlier(warehouse, order):
    for name, content, as_of in [("a.csv", FIRST, MAY), ("b.csv", SECOND, JUNE)][::order]:
        warehouse.load(warehouse.file(name, content), as_of=as_of)
    query = "SELECT title, salary, first_seen_on, last_seen_on FROM job_vacancies WHERE id = 'custom:1'"
    assert warehouse.rows(query) == [("Head Baker", Decimal(25), date(2024, 5, 1), date(2024, 6, 1))]
    assert warehouse.rows("SELECT tag FROM tags WHERE tag IN ('python', 'sql')") == [("sql",)]

    remove_input(warehouse.lake, next(raw for raw in read_inputs(warehouse.lake) if raw.file == "b.csv"))
    warehouse.catch_up()
    only_first = Warehouse(warehouse.folder / "other")
    only_first.load(warehouse.folder / "a.csv", as_of=MAY)
    assert warehouse.tables() == only_first.tables()


def test_the_same_bytes_under_another_name_change_nothing(warehouse):
    warehouse.load(warehouse.file("a.csv", FIRST), as_of=MAY)
    before = read_manifest(warehouse.lake)
    warehouse.load(warehouse.file("copy-2020.csv", FIRST))
    assert read_manifest(warehouse.lake) == before


@pytest.mark.parametrize(
    ("name", "content", "options", "partition"),
    [
        ("jobs-2019.csv", "title,published_at\nA,2021-01-05\n", {"partition": "2018"}, "2018"),
        ("jobs-2019.csv", "title,published_at\nA,2021-01-05\n", {}, "2019"),
        ("jobs_20190001.csv", "title,published_at\nA,2020-01-05\nB,2021-01-05\nC,2099-01-05\n", {}, "2021"),
        ("jobs.csv", "Jobs,Companies,Locations\nA,B,C\n", {}, "2019"),
        ("jobs.csv", "title\nA\n", {"as_of": MAY}, "2024"),
    ],
)
def test_filing(warehouse, name, content, options, partition):
    warehouse.load(warehouse.file(name, content), **options)
    assert warehouse.value("SELECT partition_key FROM loads") == partition


def test_a_bad_file_does_not_hold_back_those_staged_with_it(warehouse):
    bad = warehouse.file("bad.csv", "title,company\n,Teapot\n")
    assert len(warehouse.load(warehouse.file("a.csv", FIRST), bad, warehouse.file("b.csv", SECOND))) == 1
    assert warehouse.rows("SELECT file FROM loads ORDER BY file") == [("a.csv",), ("b.csv",)]


def test_rows_stay_when_new_rules_cannot_read_their_file(warehouse, monkeypatch):
    warehouse.load(warehouse.file("a.csv", FIRST))
    before = warehouse.tables()

    def fail(*_):
        raise InputError("The new rules fail.")

    monkeypatch.setattr(staging, "stage_batch", fail)
    warehouse.home.settings_file.write_text("[checks]\nmax_rejected_share = 0.1\n")
    assert warehouse.catch_up() == ["The new rules fail."]
    assert warehouse.tables() == before


def test_a_reader_keeps_its_commit_until_the_grace_period_ends(warehouse, monkeypatch):
    warehouse.load(warehouse.file("a.csv", FIRST), as_of=MAY)
    reader = Snapshot(warehouse.lake)
    warehouse.load(warehouse.file("b.csv", SECOND), as_of=JUNE)
    with executed(
        reader, "SELECT title FROM job_vacancies JOIN vacancy_tags ON id = vacancy_id WHERE tag = 'python'"
    ) as result:
        assert result.fetchall() == [("Baker",)]
    later = clock.now() + timedelta(hours=2)
    monkeypatch.setattr(clock, "now", lambda: later)
    commit_star(warehouse.lake)
    assert set(warehouse.lake.store.keys("star")) == {*read_manifest(warehouse.lake).file_keys, "star/manifest.json"}


@pytest.mark.parametrize(
    ("table", "sql", "check"),
    [
        ("tags", "SELECT 'java' AS tag, 'Java' AS name, NULL AS category FROM range(2)", "keys_unique_and_not_null"),
        (
            "tags",
            "SELECT DISTINCT 'java' AS tag, 'Java' AS name, NULL AS category FROM mentions",
            "foreign_keys_resolve",
        ),
        ("loads", "SELECT * FROM staged_loads LIMIT 0", "not_empty"),
        ("loads", "SELECT * FROM staged_loads LIMIT 1", "row_count_in_bounds"),
    ],
)
def test_a_failing_check_leaves_the_star_as_it_was(warehouse, monkeypatch, table, sql, check):
    warehouse.load(warehouse.file("a.csv", FIRST))
    before = warehouse.tables()
    monkeypatch.setitem(tables()[table].__dict__, "sql", sql)
    (taken,) = Intake(warehouse.lake, Options()).take([warehouse.file("b.csv", SECOND)])
    staging.stage_partitions(warehouse.lake, sources()["custom"], [taken.raw.partition])
    assert any(check in failure for failure in commit_star(warehouse.lake).failures)
    assert warehouse.tables() == before


def test_a_lake_from_a_newer_release_is_refused(warehouse):
    warehouse.lake.store.write("format.json", b'{"version": 99}')
    with pytest.raises(JobAssetsError, match="Upgrade"):
        warehouse.value("SELECT 1")


def test_a_home_may_have_any_name(tmp_path):
    warehouse = Warehouse(tmp_path / "it's [a] year=1 *")
    warehouse.load(warehouse.file("a.csv", FIRST), warehouse.file("b.csv", SECOND))
    assert warehouse.value("SELECT count(*) FROM job_vacancies") == 3


def test_one_commit_that_takes_an_unload_and_a_load(warehouse):
    warehouse.load(warehouse.file("a-2023.csv", FIRST), as_of=MAY)
    warehouse.load(warehouse.file("b-2024.csv", "id,title\n1,Head Baker\n"), as_of=JUNE)
    remove_input(warehouse.lake, *read_inputs(warehouse.lake, "custom", "2024"))
    warehouse.load(warehouse.file("c-2024.csv", "id,title\n2,Head Cook\n"), as_of=JUNE)
    assert warehouse.rows("SELECT title FROM job_vacancies ORDER BY id") == [("Baker",), ("Head Cook",)]
