"""What a command prints or writes does no harm, and gives no password away."""

import json

import pytest

import job_assets
from job_assets.core.errors import JobAssetsError
from job_assets.core.logins import has_clear_login


@pytest.mark.parametrize(
    "sql",
    [
        "create table mine as select 1",
        "/* keep */ CREATE VIEW mine AS SELECT 1",
        "create table mine as select 1; from mine",
        "create temp table mine as select 1",
        "create table mine as pivot (select 1 a, 2 b) on a using sum(b)",
        "drop view job_vacancies",
        "delete from job_vacancies",
    ],
)
def test_a_write_is_refused_with_what_to_do_instead(warehouse, sql):
    result = warehouse.run("sql", sql)
    assert (result.exit_code, "To keep a result" in result.output) == (1, True)
    with pytest.raises(JobAssetsError, match="only read"):
        job_assets.query(sql)


@pytest.mark.parametrize(
    "sql",
    [
        "pivot (select 'a' k, 2 v) on k using sum(v)",
        "create temp table step as select 2; from step",
        "set variable n = 2; select getvariable('n') -- create table",
    ],
)
def test_a_read_may_take_several_steps(warehouse, sql):
    assert warehouse.value(sql) == 2


@pytest.mark.parametrize("output_format", ["table", "csv", "json"])
def test_no_format_passes_an_escape_to_the_terminal(warehouse, output_format):
    text = "\x1b]0;title\x07\x9b2J"
    output = warehouse.run("sql", f"""SELECT '{text}' AS "{text}" """, "--format", output_format).stdout
    assert ("title" in output, set(output) & set("\x1b\x07\x9b")) == (True, set())
    if output_format == "json":
        assert json.loads(output) == [{text: text}]


def test_an_error_passes_no_escape_either(warehouse):
    output = warehouse.run("sql", "SELECT error(chr(27) || ']0;title')").output
    assert ("title" in output, "\x1b" in output) == (True, False)


def test_the_visa_report_writes_a_formula_as_text(warehouse, tmp_path):
    filings = warehouse.file("filings.csv", "CASE_STATUS;SOC_NAME;WORKSITE_STATE\nCERTIFIED;=1+1;CA\n")
    warehouse.run("visa-report", filings, tmp_path / "occupations.txt", tmp_path / "states.txt")
    assert (tmp_path / "occupations.txt").read_text().splitlines()[1] == "'=1+1;1;100.0%"


@pytest.mark.parametrize(
    "password", ["Hunter/Gather", "Hunter@Gather", "1234/Gather", "Hunter/x?a=Gather", "Hunter%zz"]
)
@pytest.mark.parametrize(
    ("variable", "url", "command"),
    [
        ("DATABASE_URL", "postgresql://me:{}@127.0.0.1:1/db", ["forget", "ann@mail.example"]),
        ("WAREHOUSE_URL", "postgresql://me:{}@127.0.0.1:1/db", ["publish"]),
        ("LAKE_URL", "s3://me:{}@bucket/lake", ["status"]),
    ],
)
def test_no_part_of_a_password_is_printed(warehouse, monkeypatch, password, variable, url, command):
    monkeypatch.setenv(f"JOB_ASSETS_{variable}", url.format(password))
    result = warehouse.run(*command)
    assert result.exit_code == 1
    assert [part for part in ("Hunter", "Gather", "1234") if part in result.output] == []


@pytest.mark.parametrize(
    ("url", "is_clear"),
    [
        ("postgresql://me:p%2F#?@[::1]:5432,other/db?sslmode=require", True),
        ("postgresql:///db?host=/run/postgresql&user=me@corp", True),
        ("redis://:secret@queue:6379/0", True),
        ("redis://:sec#ret@queue:6379/0", False),
        ("redis://:sec/ret@queue:6379/0", False),
    ],
)
def test_a_login_is_clear_if_its_parser_cannot_mistake_its_end(url, is_clear):
    assert has_clear_login(url) is is_clear
