import dagster as dg
import pytest

from job_assets.core.model import tables
from job_assets.defs.events import table_key
from job_assets.defs.runs import catching_up
from job_assets.defs.wiring import all_definitions
from job_assets.ingest import inbox
from job_assets.ingest.intake import Intake, Options
from job_assets.ingest.registry import sources
from job_assets_tests.running import Daemon
from job_assets_tests.warehouses import FIXTURES

LAYERS = ["raw", "staged", "star", "serve"]


@pytest.fixture
def definitions(warehouse):
    return all_definitions(warehouse.home)


def test_every_source_and_table_is_a_described_asset_and_lineage_runs_one_way(definitions):
    dg.Definitions.validate_loadable(definitions)
    specs = {spec.key: spec for spec in definitions.resolve_all_asset_specs()}
    layered = {dg.AssetKey([layer, name]) for layer in LAYERS[:2] for name in sources()}
    assert layered | {dg.AssetKey(table_key(table)) for table in tables().values()} <= specs.keys()
    for spec in specs.values():
        assert spec.description and spec.code_version, spec.key
        assert spec.deps or spec.group_name != "staged", spec.key
        assert all(LAYERS.index(specs[d.asset_key].group_name) <= LAYERS.index(spec.group_name) for d in spec.deps)


def test_a_partition_reports_its_counts_and_sample_failures(warehouse, definitions):
    rows = ["A,B,2016-13-45", ",B,", *(f"{title},B,2016-02-01" for title in "CDEFG")]
    warehouse.load(warehouse.file("jobs-2016.csv", "\n".join(["title,company,published_at", *rows])))
    job = definitions.resolve_implicit_global_asset_job_def()
    result = job.execute_in_process(asset_selection=[dg.AssetKey(["staged", "custom"])], partition_key="2016")
    checks = {check.check_name: check for check in result.get_asset_check_evaluations()}
    assert {name: (check.passed, check.partition) for name, check in checks.items()} == {
        "inputs_usable": (True, "2016"),
        "pandera_schema": (False, "2016"),
        "values_readable": (False, "2016"),
        "columns_known": (True, "2016"),
    }
    assert checks["values_readable"].metadata["samples"].records[0].data["samples"] == "record 1: 2016-13-45"


def test_an_old_year_reaches_the_star_and_all_that_is_served_once(warehouse):
    with dg.instance_for_test() as instance:
        daemon = Daemon(warehouse.home, instance)
        assert daemon.tick("follow_updates") == []
        Intake(warehouse.lake, Options()).take([warehouse.file("jobs-2006.csv", "title,company\nBaker,Teapot\n")])
        assert daemon.run("stage_changes").success
        assert daemon.tick("stage_changes") == []
        result = daemon.run("follow_updates")
        assert result.success
        made = {event.asset_key.path[-1]: event.materialization for event in result.get_asset_materialization_events()}
        assert {"job_vacancies", "companies", "loads", "openings", "search_index"} <= made.keys()
        assert "fact_applications" not in made
        origins = made["openings"].metadata["dagster/column_lineage"].value.deps_by_column["title"]
        assert dg.TableColumnDep(dg.AssetKey("job_vacancies"), "title") in origins
        checks = {(check.asset_key.path[-1], check.check_name) for check in result.get_asset_check_evaluations()}
        assert ("openings", "keys_unique_and_not_null") in checks
        assert daemon.tick("follow_updates") == []


def test_a_file_in_the_inbox_is_taken_once_it_has_stopped_growing(warehouse, monkeypatch):
    monkeypatch.setattr(inbox, "QUIET_SECONDS", 0)
    whole = (FIXTURES / "custom/jobs.csv").read_bytes()
    with dg.instance_for_test() as instance:
        daemon = Daemon(warehouse.home, instance)
        warehouse.file("home/inbox/other.csv.crdownload", whole)
        for content in (whole[:80], whole[:160], whole):
            warehouse.file("home/inbox/jobs.csv", content)
            assert daemon.tick("inbox") == []
        assert daemon.run("inbox").success
        assert daemon.tick("inbox") + daemon.tick("stage_changes") == []
    assert warehouse.rows("SELECT file, rows_loaded FROM loads") == [("jobs.csv", 3)]


def test_a_range_is_one_run_in_which_each_partition_keeps_its_counts_and_checks(warehouse, definitions):
    files = {"a-2016.csv": "title,company\n,B\nA,B\nC,B\n", "b-2018.csv": "title,company\nD,B\n"}
    Intake(warehouse.lake, Options()).take([warehouse.file(*each) for each in files.items()])
    tags = {"dagster/asset_partition_range_start": "2016", "dagster/asset_partition_range_end": "2018"}
    job = definitions.resolve_implicit_global_asset_job_def()
    result = job.execute_in_process(asset_selection=[dg.AssetKey(["staged", "custom"])], tags=tags)
    made = result.asset_materializations_for_node("staged__custom")
    assert {each.partition: each.metadata["rows_loaded"].value for each in made} == {"2016": 2, "2017": 0, "2018": 1}
    checks = [check for check in result.get_asset_check_evaluations() if check.check_name == "pandera_schema"]
    assert {check.partition: check.passed for check in checks} == {"2016": False, "2017": True, "2018": True}


def test_the_sensors_leave_the_work_to_a_command(warehouse):
    with dg.instance_for_test() as instance:
        daemon = Daemon(warehouse.home, instance)
        with catching_up(warehouse.home):
            Intake(warehouse.lake, Options()).take([FIXTURES / "custom/jobs.csv"])
            assert daemon.tick("stage_changes") == []
        assert len(daemon.tick("stage_changes")) == 1
