import gzip
import subprocess
import sys

import pytest
from click.testing import CliRunner

from job_assets.cli import commands
from job_assets_tests.warehouses import FIXTURES

HEADER = "CASE_STATUS;SOC_NAME;WORKSITE_STATE\n"


@pytest.fixture
def report(tmp_path):
    """Runs the command on a path or on some content, and gives its result and the rows of its two lists."""

    def run(source, *options, outputs=("out/occupations.txt", "out/states.txt")):
        if isinstance(source, str | bytes):
            (tmp_path / "input").write_bytes(source.encode() if isinstance(source, str) else source)
            source = tmp_path / "input"
        paths = [tmp_path / name for name in outputs]
        arguments = ["visa-report", *map(str, [source, *paths, *options])]
        result = CliRunner().invoke(commands(), arguments, catch_exceptions=False)
        return result, *(path.read_text(encoding="utf-8").splitlines() if path.exists() else None for path in paths)

    return run


def test_the_published_cases(report, shared):
    cases = sorted((shared / "data/people/h1b-insight").iterdir())
    assert len(cases) == 13
    for case in cases:
        _, *lists = report(case / "input.csv", "--force")
        expected = [(case / f"top_10_{name}.txt").read_text().splitlines() for name in ("occupations", "states")]
        assert lists == expected, case.name


def test_ties_go_by_name_and_blanks_count_in_shares_that_round_half_up(report):
    rows = 'CERTIFIED; COOKS ;TX\nCertified;"BAKERS; ALL";TX\ncertified;WELDERS;CA\nCERTIFIED-WITHDRAWN;COOKS;TX\n'
    _, occupations, states = report(HEADER + rows + "CERTIFIED;;\n" * 13, "--top", 2)
    assert occupations[1:] == ['"BAKERS; ALL";1;6.3%', "COOKS;1;6.3%"]
    assert states == ["TOP_STATES;NUMBER_CERTIFIED_APPLICATIONS;PERCENTAGE", "TX;2;12.5%", "CA;1;6.3%"]


@pytest.mark.parametrize(
    ("year", "states"),
    [(2008, ["MA;1;100.0%"]), (2010, ["GA;2;100.0%"]), (2019, ["WASHINGTON;1;100.0%"]), (2025, [])],
)
def test_only_the_first_worksite_of_a_case_that_stands_is_counted(report, year, states):
    assert report(FIXTURES / f"h1b/fy{year}.csv")[2][1:] == states


def test_shifted_rows_are_left_out_and_reported(report):
    result, _, states = report(gzip.compress((FIXTURES / "h1b/fy2015.csv").read_bytes()))
    assert states[1:] == ["MA;2;66.7%", "TX;1;33.3%"]
    assert "19 fields" in result.stderr
    assert "shifted columns" in result.stderr


def test_a_header_alone_gives_empty_lists(report):
    result, occupations, states = report(HEADER)
    assert (result.exit_code, len(occupations), len(states)) == (0, 1, 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("CASE_STATUS,SOC_TITLE,EMPLOYER_STATE\nCertified,Cooks,TX\n", "missing: WORKSITE_STATE"),
        ("", "empty"),
        (HEADER + "CERTIFIED;COOKS;AUSTIN\n", "1 of its 1 rows cannot be used"),
    ],
)
def test_an_unusable_input_is_refused_and_nothing_is_written(report, content, message):
    result, *lists = report(content)
    assert (result.exit_code, lists) == (1, [None, None])
    assert message in result.stderr


def test_no_file_is_overwritten_by_accident(report, tmp_path):
    content = HEADER + "CERTIFIED;COOKS;TX\n"
    assert "does not exist" in report(tmp_path / "absent.csv")[0].stderr
    (tmp_path / "mine").write_text("mine")
    result, *lists = report(content, outputs=("new", "mine"))
    assert (result.exit_code, lists) == (1, [None, ["mine"]])
    assert "two different files" in report(content, "--force", outputs=("new", "new"))[0].stderr
    assert report(content, "--force", outputs=("new", "input"))[2] == content.splitlines()
    assert report(content, "--force", outputs=("new", "mine"))[2][1:] == ["TX;1;100.0%"]


def test_it_needs_no_home_and_none_of_the_slow_libraries(tmp_path, monkeypatch):
    monkeypatch.setenv("JOB_ASSETS_HOME", str(tmp_path / "home"))
    script = """if True:
        import sys
        from job_assets.cli import commands
        commands()(sys.argv[1:], standalone_mode=False)
        print({"dagster", "duckdb", "pandas", "pandera", "pyarrow.compute"} & {*sys.modules})
    """
    arguments = ["visa-report", FIXTURES / "h1b/fy2010.csv", tmp_path / "a", tmp_path / "b"]
    assert subprocess.check_output([sys.executable, "-c", script, *arguments], cwd=FIXTURES.parents[1]) == b"set()\n"
    assert not (tmp_path / "home").exists()
