"""From a new home to open jobs with their employers' filings."""

import dagster as dg
import pytest

from job_assets_tests.ingest.downloads.publishers import HUB_2023, File, filings, workbook
from job_assets_tests.ingest.feeds.service import Answer, board, board_path
from job_assets_tests.running import Daemon
from job_assets_tests.warehouses import FIXTURES

WORKDAY = "/wday/cxs/nvidia/NVIDIAExternalCareerSite"
SPONSOR_JOBS = [
    ("Instacart", "6 certified LCA filings (latest 2025)", 150_000),
    ("NVIDIA", "5 certified LCA filings; 1 certified green-card filing (latest 2025)", 150_000),
]


@pytest.fixture(autouse=True)
def filings_and_boards(publishers, warehouse):
    # Real names, since the catalogue is the real one. Maplebear is Instacart.
    employers = ["MAPLEBEAR INC."] * 6 + ["NVIDIA CORPORATION"] * 5 + ["Teapot Dynamo LLC"] * 2 + ["Databricks Inc"]
    green_cards = (FIXTURES / "perm/new_form.csv").read_text().replace("Dodo Revival Labs LLC", "NVIDIA Corporation")
    publishers.dol(
        {
            "LCA_Disclosure_Data_FY2025_Q4.xlsx": File(filings(2025, *employers), cuts=1),
            "LCA_Dislclosure_Data_FY2026_Q2.xlsx": Answer(status=403),
            "PERM_Disclosure_Data_FY2025_Q4.xlsx": workbook(green_cards),
        }
    )
    publishers.answers[HUB_2023] = (FIXTURES / "uscis_hub/yearly.csv").read_bytes()
    publishers.uk("2025-12-30", "Teapot Ltd")
    publishers.canada()
    publishers.nl("3 September 2025")
    job = {"title": "Software Engineer", "externalPath": "/job/Santa-Clara/Software-Engineer_JR1"}
    detail = {"jobDescription": "Build chips.", "location": "Santa Clara, CA", "externalUrl": job["externalPath"]}
    publishers.answers[f"{WORKDAY}/jobs"] = {"total": 1, "jobPostings": [job]}
    publishers.answers[WORKDAY + job["externalPath"]] = {"jobPostingInfo": job | detail}
    in_texas = {"title": "Software Developer", "location": {"name": "Austin, TX"}, "company_name": "Carrot"}
    publishers.answers[board_path("instacart")] = board(1, job_1=in_texas)
    with warehouse.home.settings_file.open("a") as settings:
        for feed in ("greenhouse", "workday"):
            settings.write(f'[feeds.{feed}]\nenabled = false\nbase_url = "{publishers.service.url}"\n')


def sponsor_jobs(warehouse):
    jobs = warehouse.report("sponsor-jobs")
    return sorted((job["company"], job["employer_history"], job["median_filed_wage_usd"]) for job in jobs)


def test_fetch_add_and_refresh(publishers, warehouse):
    fetched = warehouse.run("fetch", "visas")
    assert fetched.exit_code == 1 and "refuses this program" in fetched.stderr, fetched.output
    assert warehouse.value("SELECT count(DISTINCT source) FROM loads") == 6
    publishers.asked()

    added = warehouse.run("add", "--sponsors", 3)
    assert "a board for 2 of the 3 largest sponsors in US" in added.stdout, added.output
    assert publishers.asked() == {}

    refreshed = warehouse.run("refresh")
    assert refreshed.exit_code == 0, refreshed.output
    assert sponsor_jobs(warehouse) == SPONSOR_JOBS


def test_the_schedules_and_sensors_do_the_same(publishers, warehouse):
    def made(result):
        return {event.asset_key.to_user_string() for event in result.get_asset_materialization_events()}

    for name in ("h1b", "perm"):
        warehouse.run("add", name)
    with dg.DagsterInstance.ephemeral() as instance:
        daemon = Daemon(warehouse.home, instance)
        # The file that is refused fails its run, and the other year is still taken.
        refused, whole = daemon.run_schedule("h1b_downloads"), daemon.run_schedule("perm_downloads")
        assert (refused.success, whole.success) == (False, True)
        assert made(refused) | made(whole) == {"raw/h1b", "staged/h1b", "raw/perm", "staged/perm"}
        assert daemon.run("follow_updates").success

        assert "a board for 2 of the 3 largest" in warehouse.run("add", "--sponsors", 3).stdout
        daemon = Daemon(warehouse.home, instance)  # as when `up` is started again
        for feed in ("greenhouse", "workday"):
            read = daemon.run_schedule(f"{feed}_daily")
            assert read.success and made(read) == {f"{layer}/{feed}" for layer in ("feed", "raw", "staged")}
        updated = daemon.run("follow_updates")
        assert updated.success and {"openings", "search_index"} <= {key.split("/")[-1] for key in made(updated)}
        assert daemon.tick("stage_changes") + daemon.tick("follow_updates") == []
    assert sponsor_jobs(warehouse) == SPONSOR_JOBS
