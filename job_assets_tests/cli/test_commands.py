import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import dagster as dg
import pytest

import job_assets
from job_assets.defs.instance import open_instance
from job_assets.ingest.intake import Intake, Options
from job_assets.warehouse.reports import reports
from job_assets_tests.warehouses import FIXTURES

JOBS = FIXTURES / "custom/jobs.csv"


def test_load_status_and_unload(warehouse):
    loaded = warehouse.run("load", JOBS, warehouse.file("empty.csv", ""))
    assert loaded.exit_code == 1
    assert "jobs.csv custom 2024 its rows 2024-05-06 3 3 0 0" in " ".join(loaded.stdout.split())
    assert "empty.csv was refused. The file is empty." in loaded.stderr
    assert [run.is_success for run in open_instance(warehouse.home).get_runs()] == [False]

    (status,) = json.loads(warehouse.run("status", "--format", "json").stdout)
    assert (status["source"], status["partitions"], status["rows_loaded"]) == ("custom", "2024", 3)
    assert job_assets.query("SELECT count(*) AS n FROM job_vacancies WHERE title = $t", {"t": "Baker"})["n"][0] == 1

    assert warehouse.run("unload", "jobs.csv").exit_code == 0
    assert not any(warehouse.tables().values())
    assert "No input is named jobs.csv" in warehouse.run("unload", "jobs.csv").stderr


def test_a_held_file_fails_its_own_load_and_no_later_one(warehouse):
    held = warehouse.run("load", warehouse.file("bad-2024.csv", "title,company\n,Teapot\n"))
    assert (held.exit_code, "title is missing" in held.stderr) == (1, True)
    assert warehouse.run("load", JOBS).exit_code == 0
    assert warehouse.value("SELECT count(*) FROM job_vacancies") == 3
    assert "bad-2024.csv" in warehouse.run("status").stdout


def test_two_inputs_of_one_name_are_told_apart_by_id_or_path(warehouse):
    first, second = warehouse.file("a/jobs.csv", "title\nA\n"), warehouse.file("b/jobs.csv", "title\nB\n")
    warehouse.load(first, second)
    assert "2 inputs are named jobs.csv" in warehouse.run("unload", "jobs.csv").stderr
    warehouse.run("unload", second)
    assert warehouse.rows("SELECT title FROM job_vacancies") == [("A",)]


def test_two_loads_at_once_both_succeed_while_queries_run(warehouse):
    def load(path):
        return subprocess.run([sys.executable, "-m", "job_assets", "load", path], capture_output=True, text=True)

    counts = set()
    with ThreadPoolExecutor() as pool:
        loads = [pool.submit(load, path) for path in (JOBS, FIXTURES / "linkedin/postings.csv")]
        while not all(each.done() for each in loads):
            counts.add(warehouse.value("SELECT count(*) FROM job_vacancies"))
    assert [(each.result().returncode, each.result().stderr) for each in loads] == [(0, ""), (0, "")]
    assert counts <= {0, 2, 3, 5}
    assert warehouse.value("SELECT count(*) FROM job_vacancies") == 5


def test_formats_keep_text_as_text(warehouse):
    warehouse.load(warehouse.file("jobs.csv", "title,description,salary\n=1+1,[bold]x\x1b[2J,$20.50 an hour\n"))
    query = "SELECT title, description, salary, -1 AS salary FROM job_vacancies"
    assert warehouse.run("sql", query, "--format", "csv").stdout.splitlines()[1].startswith("'=1+1,")
    assert json.loads(warehouse.run("sql", query, "--format", "json").stdout) == [
        {"title": "=1+1", "description": "[bold]x\x1b[2J", "salary": 20.5, "salary_1": -1}
    ]
    assert "[bold]x [2J" in warehouse.run("sql", query).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sql", "SELECT * FROM nothing"], "The tables are:"),
        (["sql", "SELEC"], "syntax error"),
        (["report", "nothing"], "top-skills"),
        (["report", "top-skills", "--colour", "red"], "--country: a country's code or name"),
        (["report", "top-skills", "--top", "many"], "must be a whole number"),
        (["load", "nowhere.csv"], "No such file"),
        (["load", JOBS, "--source", "nothing"], "The sources are:"),
        (["load", JOBS, "--source", "dice"], "The nearest is dice"),
        (["load", JOBS, "--partition", "24"], "filed by year"),
        (["load", JOBS, "--as-of", "03/04/2021"], "not a clear date"),
    ],
)
def test_mistakes_get_a_cause_and_a_remedy(warehouse, arguments, message):
    result = warehouse.run(*arguments)
    assert result.exit_code == 1
    assert message in result.stderr


def test_explain_prints_one_object_for_each_line(warehouse):
    lines = warehouse.run("explain", "salary", stdin="£450 per day\n\n").stdout.splitlines()
    assert [json.loads(line)["salary"] for line in lines] == [450, None]


@pytest.mark.parametrize("name", reports())
def test_every_report_has_rows_in_the_demo(demo, name):
    assert not job_assets.report(name).empty


def test_the_demo_has_green_cards_and_recent_wages_to_compare_pay_with(demo):
    for table, year in (
        ("visa_filings", "fiscal_year"),
        ("green_card_filings", "fiscal_year"),
        ("occupation_wages", "year"),
    ):
        assert demo.value(f"SELECT year(current_date) - max({year}) FROM {table}") == 1


def test_reports_take_parameters_and_count_openings(demo):
    def openings(*options):
        rows = json.loads(demo.run("report", "jobs-by-country", "--format", "json", *options).stdout)
        return sum(row["openings"] for row in rows)

    assert 0 < openings("--since=2024-01-01") < openings() < openings("--every-posting")


def test_the_analysis_platforms_queries_run_unchanged(demo):
    salaries = """SELECT company_location.country, company_location.city, job_salary.estimated_salary FROM job_salary
        JOIN company_location on (job_salary.company = company_location.company);"""
    newest = """SELECT jobs.job_title, jobs.company, jobs.location, time_details.source_year FROM jobs
        JOIN time_details on (jobs.source_fetch_date = time_details.source_fetch_date) order by source_year desc;"""
    assert demo.rows(salaries)
    assert len(demo.rows(newest)) == demo.value("SELECT count(*) FROM job_vacancies")


def test_the_demo_does_not_replace_a_users_folder(warehouse):
    kept = warehouse.file("mine/notes.txt", "Keep this")
    assert warehouse.run("demo", "--home", kept.parent).exit_code == 1
    assert list(kept.parent.iterdir()) == [kept]


def test_help_imports_nothing_slow():
    code = "import sys; from job_assets.cli import commands; commands(); print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"dagster", "polars", "duckdb", "pandas", "pyarrow", "sqlalchemy", "httpx"} & set(imported)


def test_many_partitions_are_staged_in_one_run_and_keep_their_own_checks(warehouse):
    years = [str(year) for year in range(2010, 2014)]
    files = [warehouse.file(f"jobs-{year}.csv", f"title,company\nBaker {year},Teapot\n") for year in years[1:]]
    result = warehouse.run("load", warehouse.file("jobs-2010.csv", "title,company\n,Teapot\n"), *files)
    assert (result.exit_code, result.output.count("Error")) == (1, 1)
    assert "jobs-2010.csv was held back" in result.output
    assert warehouse.value("SELECT count(*) FROM job_vacancies") == 3
    instance, key = open_instance(warehouse.home), dg.AssetKey(["staged", "custom"])
    assert len(instance.get_runs()) == 1
    assert instance.get_materialized_partitions(key) == set(years)
    checks = instance.event_log_storage.get_asset_check_execution_history(dg.AssetCheckKey(key, "inputs_usable"), 50)
    assert {check.partition: check.evaluation.passed for check in checks} == {year: year != "2010" for year in years}


def test_the_documents_in_a_folder_are_skipped_even_if_they_quote_a_header(warehouse):
    warehouse.file("export/jobs.csv", "title,company\nBaker,Teapot\n")
    warehouse.file("export/LICENSE", "Free to use.\n")
    warehouse.file("export/FORMAT.md", "# Columns\n\ntitle,company\n\nFirst the job, then the employer.\n")
    result = warehouse.run("load", warehouse.folder / "export")
    assert (result.exit_code, result.output.count("Skipped")) == (0, 2)
    assert warehouse.rows("SELECT title FROM job_vacancies") == [("Baker",)]


def test_in_one_run_for_many_partitions_one_that_fails_stops_no_other(warehouse):
    files = [warehouse.file(f"jobs-{n}.csv", f"title\nBaker {n}\n") for n in range(2010, 2014)]
    (damaged,) = Intake(warehouse.lake, Options()).take(files[:1])
    warehouse.lake.store.delete(damaged.raw.data_keys)
    result = warehouse.run("load", *files[1:])
    assert result.exit_code == 1
    assert "custom 2010: " in result.output
    assert warehouse.value("SELECT count(*) FROM job_vacancies") == 3


@pytest.mark.parametrize("said", ["database or disk is full", "disk I/O error"])
def test_a_full_disk_under_dagsters_storage_gives_the_remedy(warehouse, monkeypatch, said):
    def fail(*_):
        raise sqlite3.OperationalError(said)

    monkeypatch.setattr("job_assets.defs.recording.open_instance", fail)
    result = warehouse.run("load", warehouse.file("jobs.csv", "title\nBaker\n"))
    assert result.exit_code == 1
    assert "Free some space" in result.output


def test_many_files_are_summed_up(warehouse, monkeypatch):
    monkeypatch.setattr("job_assets.cli.load_summary.SHOWN_FILES", 2)
    for number, year in enumerate((2023, 2024, 2024)):
        warehouse.file(f"many/{number}.csv", f"id,title,company,date\n{number},Cook,Teapot,{year}-05-01\n")
    lines = warehouse.run("load", warehouse.folder / "many").stdout.splitlines()
    assert [line.split()[:2] + line.split()[-4:] for line in lines[-2:]] == [
        ["0.csv", "custom", "1", "1", "0", "0"],
        ["2", "files", "2", "2", "0", "0"],
    ]
