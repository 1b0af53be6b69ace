"""Adding boards by their addresses, and living with hundreds of them."""

import csv
import json
import signal
import subprocess
import sys
import time
from threading import Event

import pytest

from job_assets.cli import progress
from job_assets.core.errors import JobAssetsError
from job_assets.ingest.feeds.health import board_health
from job_assets.ingest.feeds.records import board_states
from job_assets.ingest.feeds.settings import board_at, subscriptions, turn_on
from job_assets.ingest.feeds.syncing import sync_feed
from job_assets.storage.raw import read_inputs
from job_assets_tests.ingest.feeds.service import Answer, board, board_path

ORACLE = "ab.fa.us2.oraclecloud.com/hcmUI/CandidateExperience"
ADDRESSES = {
    "https://job-boards.eu.greenhouse.io/teapot/jobs/1?gh_src=x": "greenhouse teapot",
    "https://boards.greenhouse.io/embed/job_app?token=1&for=teapot": "greenhouse teapot",
    "https://jobs.eu.lever.co/teapot/0a-1b/apply": "lever eu:teapot",
    "HTTPS://Jobs.AshbyHQ.com/Tea%20Pot/0a": "ashby Tea Pot",
    "https://tea.wd5.myworkdayjobs.com/en-US/Pots/job/Austin/Brewer_R1": "workday tea.wd5.myworkdayjobs.com/Pots",
    "tea.wd5.myworkdayjobs.com/Pots?q=brew": "workday tea.wd5.myworkdayjobs.com/Pots",
    "https://wd3.myworkdaysite.com/de-DE/recruiting/tea/Pots/": "workday wd3.myworkdaysite.com/recruiting/tea/Pots",
    "https://jobs.smartrecruiters.com/Teapot/744-brewer": "smartrecruiters Teapot",
    "https://apply.workable.com/teapot/j/AB12/": "workable teapot",
    "https://teapot.workable.com": "workable teapot",
    "https://teapot.recruitee.com/o/brewer": "recruitee teapot",
    "https://careers.teapot.example/o/brewer": "recruitee careers.teapot.example",
    "https://teapot.jobs.personio.com/job/1?language=de": "personio teapot",
    "https://teapot.na.teamtailor.com/jobs": "teamtailor teapot.na",
    "https://work.teapot.example/jobs/7000001-brewer": "teamtailor work.teapot.example",
    "https://teapot.bamboohr.com/careers/7": "bamboohr teapot",
    "https://teapot.breezy.hr/p/ab-brewer": "breezy teapot",
    "https://ats.rippling.com/en-GB/teapot/jobs/0a": "rippling teapot",
    f"https://{ORACLE}/de/sites/CX_2/job/7": f"oracle {ORACLE}/en/sites/CX_2",
    "https://jobs.teapot.example/job/Austin-Brewer/7000001/": "successfactors jobs.teapot.example",
    "https://career5.sapsf.eu/career?jobId=7&company=Tea": "successfactors career5.sapsf.eu/career?company=Tea",
    "https://careers-teapot.icims.com/jobs/7/brewer/job": "icims careers-teapot.icims.com",
    "teapot.example/careers": "career_page https://teapot.example/careers",
    "https://teapot.breezy.hr.example/": "career_page https://teapot.breezy.hr.example/",
}


@pytest.mark.parametrize("address", ADDRESSES)
def test_add_works_out_the_system_and_the_board(warehouse, address):
    assert warehouse.run("add", address).exit_code == 0
    source, _, name = ADDRESSES[address].partition(" ")
    assert {source: each.boards for source, each in subscriptions(warehouse.home).items()} == {source: [name]}


@pytest.mark.parametrize("address", ["https://apply.workable.com/j/AB12", "https://tea.wd5.myworkdayjobs.com/en-US"])
def test_an_address_that_shows_no_board_is_explained(address):
    with pytest.raises(JobAssetsError, match="does not show its board"):
        board_at(address)


def test_a_board_is_the_same_by_any_of_its_addresses(warehouse):
    warehouse.run("add", "successfactors", "https://Jobs.Teapot.example/search/?q=", "jobs.kettle.example")
    warehouse.run("add", "https://jobs.teapot.example/job/Brewer/7000001/")
    assert subscriptions(warehouse.home)["successfactors"].boards == ["jobs.teapot.example", "jobs.kettle.example"]
    warehouse.run("remove", "successfactors", "https://jobs.teapot.example/")
    assert subscriptions(warehouse.home)["successfactors"].boards == ["jobs.kettle.example"]


def test_the_listed_boards_can_be_added(shared, warehouse):
    with (shared / "data/reference/boards/boards.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for source in {row["system"] for row in rows}:
        boards = [row["board"] for row in rows if row["system"] == source]
        warehouse.home.settings_file.write_text("")
        assert len(turn_on(warehouse.home, source, boards, None, None).boards) > 0.98 * len(boards)


def test_add_warns_of_a_service_that_bars_programs(warehouse):
    assert "bar automated reading" in warehouse.run("add", "smartrecruiters", "Teapot").output
    assert "bar automated reading" not in warehouse.run("add", "lever", "teapot").output


def test_an_employers_name_holds_for_one_systems_board(feeds, systems, warehouse):
    for source in ("lever", "bamboohr"):
        systems.add(source, "teapot", 1)
        turn_on(warehouse.home, source, ["teapot"], systems.url_of(source), "Pots" if source == "lever" else None)
        feeds.sync(source)
    warehouse.catch_up()
    assert warehouse.rows("SELECT company_name FROM job_vacancies ORDER BY source") == [("Teapot",), ("Pots",)]


def serve(feeds, service, boards, attempts=1, **settings):
    names = [f"b{number}" for number in range(boards)]
    service.answers |= {board_path(name): board(number) for number, name in enumerate(names)}
    feeds.on("greenhouse", *names, attempts=attempts, **settings)


def test_a_dead_board_rests_ever_longer_and_one_with_passing_faults_does_not(feeds, service, warehouse, go_to_day):
    serve(feeds, service, 3)
    service.answers |= {board_path("b1"): Answer(status=404), board_path("b2"): Answer(status=503)}
    tried = {"b1": [], "b2": []}
    for day in range(1, 13):
        go_to_day(day)
        for outcome in feeds.sync("greenhouse").outcomes[1:]:
            tried[outcome.board].append(day)
    assert tried == {"b1": [1, 2, 3, 5, 9], "b2": [*range(1, 13)]}
    listed = json.loads(warehouse.run("feeds", "--state", "dead", "--format", "json").output)
    assert [each["board"] for each in listed] == ["b1"]
    service.answers[board_path("b1")] = board(1)
    subscription = subscriptions(warehouse.home)["greenhouse"]
    sync_feed(warehouse.lake, subscription, ["b1"])
    assert [each.state for each in board_health(warehouse.lake, subscription)] == ["healthy", "healthy", "failing"]


def test_a_few_failures_among_many_boards_are_a_warning_and_are_summarised(feeds, service, warehouse):
    serve(feeds, service, 70)
    for number in range(6):
        del service.answers[board_path(f"b{number}")]
    result = warehouse.run("refresh")
    assert (result.exit_code, "6 of the boards could not be read" in result.output) == (0, True)
    (status,) = json.loads(warehouse.run("status", "--format", "json").output)
    assert status["state"] == "warning"
    assert "has 70 boards: 6 failing, 64 healthy" in warehouse.run("status").output
    listed = warehouse.run("feeds").output
    assert ("b5 is failing" in listed, "b69" in listed) == (True, False)
    assert "b69" in warehouse.run("feeds", "--all").output
    feeds.on("remotive")
    assert warehouse.run("refresh").exit_code == 1


def heed_interrupts():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_a_refresh_that_is_ended_keeps_what_it_read(feeds, service, warehouse, ending):
    serve(feeds, service, 3, attempts=10, backoff_seconds=60)
    service.answers[board_path("b2")] = Answer(status=503)
    with subprocess.Popen([sys.executable, "-m", "job_assets", "refresh"], preexec_fn=heed_interrupts) as process:
        deadline = time.monotonic() + 120
        while len(board_states(warehouse.lake, "greenhouse")) < 2 and time.monotonic() < deadline:
            time.sleep(0.05)
        process.send_signal(ending)
        process.wait(60)
    assert sorted(raw.board for raw in read_inputs(warehouse.lake, "greenhouse")) == ["b0", "b1"]
    assert [each["state"] for each in json.loads(warehouse.run("feeds", "--format", "json").output)] == [
        "healthy",
        "healthy",
        "never read",
    ]


def test_an_interrupted_read_is_no_failure_of_its_board(feeds, service, warehouse):
    serve(feeds, service, 2)
    stopping = Event()
    service.answers[board_path("b0")] = lambda _: stopping.set() or board(1)
    sync = sync_feed(warehouse.lake, subscriptions(warehouse.home)["greenhouse"], stopping=stopping)
    assert sync.outcomes[0].error
    assert board_states(warehouse.lake, "greenhouse")["b0"].failures_in_a_row == 0


def test_a_log_is_told_the_progress_and_the_time_left(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_LINES", 0)
    with progress.sync_progress() as watch:
        for read in range(3):
            watch("workday", read, 2_000)
    assert "2 of 2,000 boards read, about 0:" in capsys.readouterr().err
