import dagster as dg

from job_assets.defs.raw import raw_asset
from job_assets.defs.wiring import all_definitions
from job_assets.ingest.registry import sources
from job_assets.storage.raw import raw_ids
from job_assets_tests.ingest.downloads.publishers import DOL_FILES, DOL_PAGE, UK_INDEX, filings
from job_assets_tests.ingest.feeds.service import Answer
from job_assets_tests.running import materialize


def backfill(warehouse, first, last):
    tags = {"dagster/asset_partition_range_start": first, "dagster/asset_partition_range_end": last}
    asset = raw_asset(warehouse.lake, sources()["h1b"])
    result = materialize(warehouse.home, [asset], tags=tags, raise_on_error=False)
    return result.success, sorted(event.partition for event in result.get_asset_materialization_events())


def test_materializing_years_downloads_them_once_the_data_set_is_on(publishers, warehouse):
    files = {f"LCA_FY{year}.xlsx": filings(year, "Teapot") for year in (2011, 2012, 2014)}
    publishers.dol(files | {"LCA_FY2013.xlsx": Answer(status=403)})
    assert (backfill(warehouse, "2011", "2012")[0], publishers.asked()) == (True, {})
    warehouse.run("add", "h1b")
    assert backfill(warehouse, "2010", "2011") == (True, ["2010", "2011"])
    assert publishers.asked() == {DOL_PAGE: 1, f"{DOL_FILES}LCA_FY2011.xlsx": 1}
    assert backfill(warehouse, "2012", "2013") == (False, ["2012"])
    assert sorted(raw_ids(warehouse.lake, "h1b")) == ["2011", "2012"]


def test_the_schedule_stages_a_new_edition_and_nothing_else(publishers, warehouse):
    warehouse.run("add", "uk_sponsors")
    definitions = all_definitions(warehouse.home)
    assert [each.name for each in definitions.schedules if "download" in each.name] == ["uk_sponsors_downloads"]
    schedule = definitions.resolve_schedule_def("uk_sponsors_downloads")

    def tick():
        return schedule.evaluate_tick(dg.build_schedule_context(repository_def=definitions.get_repository_def()))

    def run():
        (request,) = tick().run_requests
        result = definitions.resolve_job_def(schedule.job_name).execute_in_process(request.run_config)
        return [(event.asset_key.path[0], event.partition) for event in result.get_asset_materialization_events()]

    publishers.uk("2025-12-30", "Teapot Ltd")
    assert run() == [("raw", "2025"), ("staged", "2025")]
    publishers.asked()
    assert (run(), publishers.asked()) == ([], {UK_INDEX: 1})
    publishers.uk("2026-01-02", "Teapot Ltd", "Dodo Ltd")
    assert run() == [("raw", "2026"), ("staged", "2026")]
    warehouse.run("remove", "uk_sponsors")
    assert tick().skip_message == "uk_sponsors has been turned off."
