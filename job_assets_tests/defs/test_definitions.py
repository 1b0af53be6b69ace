import dagster as dg
import pytest

from job_assets.core.model import tables
from job_assets.defs.conventions import table_key
from job_assets.defs.wiring import all_definitions
from job_assets.ingest import inbox
from job_assets.ingest.registry import sources
from job_assets_tests.warehouses import FIXTURES

LAYERS = ["raw", "staged", "star", "serve"]


@pytest.fixture
def definitions(warehouse):
    return all_definitions(warehouse.home)


def test_every_source_and_table_is_a_described_asset_and_lineage_runs_one_way(definitions):
    dg.Definitions.validate_loadable(definitions)
    specs = {spec.key: spec for spec in definitions.resolve_all_asset_specs()}
    layered = {dg.AssetKey([layer, name]) for layer in LAYERS[:2] for name in sources()}
    assert layered | set(map(table_key, tables().values())) <= specs.keys()
    for spec in specs.values():
        assert spec.description, spec.key
        assert bool(spec.deps) == (spec.group_name != "raw"), spec.key
        assert all(LAYERS.index(specs[d.asset_key].group_name) <= LAYERS.index(spec.group_name) for d in spec.deps)


def test_a_partition_reports_its_counts_and_sample_failures(warehouse, definitions):
    warehouse.load(warehouse.file("jobs-2016.csv", "title,company,published_at,mood\nA,B,soon,\n,B,,\nC,B,,\n"))
    job = definitions.resolve_implicit_global_asset_job_def()
    result = job.execute_in_process(asset_selection=[dg.AssetKey(["staged", "custom"])], partition_key="2016")
    checks = {check.check_name: check for check in result.get_asset_check_evaluations()}
    assert {name: (check.passed, check.partition) for name, check in checks.items()} == {
        "inputs_usable": (True, "2016"),
        "pandera_schema": (False, "2016"),
        "values_readable": (False, "2016"),
        "columns_known": (False, "2016"),
    }
    assert checks["values_readable"].metadata["samples"].records[0].data["samples"] == "record 1: soon"


def test_an_old_year_reaches_the_star_once_although_other_years_are_missing(definitions):
    selection = dg.AssetSelection.groups("star")
    with dg.DagsterInstance.ephemeral() as instance:
        tick = dg.evaluate_automation_conditions(definitions, instance, selection)
        assert tick.total_requested == 0
        for year in ("2006", "2007"):
            instance.report_runless_asset_event(dg.AssetMaterialization(["staged", "jobtech"], partition=year))
        tick = dg.evaluate_automation_conditions(definitions, instance, selection, cursor=tick.cursor)
        requested = {
            name
            for name, table in tables().items()
            if table.build.layer == "star" and tick.get_num_requested(table_key(table))
        }
        assert {"job_vacancies", "companies", "vacancy_tags", "loads"} <= requested
        assert "fact_applications" not in requested
        assert (
            dg.evaluate_automation_conditions(definitions, instance, selection, cursor=tick.cursor).total_requested == 0
        )


def test_a_file_in_the_inbox_is_taken_once_it_has_stopped_growing(warehouse, definitions, monkeypatch):
    monkeypatch.setattr(inbox, "QUIET_SECONDS", 0)
    cursors = {}

    def tick(name):
        context = dg.build_sensor_context(instance, cursors.get(name), definitions=definitions)
        result = definitions.resolve_sensor_def(name).evaluate_tick(context)
        cursors[name] = result.cursor
        return result.run_requests

    whole = (FIXTURES / "custom/jobs.csv").read_bytes()
    with dg.instance_for_test() as instance:
        warehouse.file("home/inbox/other.csv.crdownload", whole)
        for content in (whole[:80], whole[:160], whole):
            warehouse.file("home/inbox/jobs.csv", content)
            assert tick("inbox") == []
        (request,) = tick("inbox")
        assert tick("inbox") == []
        definitions.resolve_job_def("take_inbox_files").execute_in_process(request.run_config)
        (staging,) = tick("stage_changes")
        assert (staging.partition_key, staging.asset_selection[1].path) == ("2024", ["staged", "custom"])
        warehouse.catch_up()
        assert tick("stage_changes") == []
    assert warehouse.rows("SELECT file, rows_loaded FROM loads") == [("jobs.csv", 3)]
