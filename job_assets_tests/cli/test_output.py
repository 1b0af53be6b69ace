import sys

import pytest

from job_assets.cli.output import print_rows

NAMES = ["title", "pay", "remarks", "url"]
ROW = ["Data Engineer", 123456.5, None, "https://teapot.example/jobs/1"]


@pytest.fixture
def in_terminal(capsys, monkeypatch):
    def printed(columns):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        monkeypatch.setenv("COLUMNS", str(columns))
        print_rows(NAMES, [ROW, ROW])
        return capsys.readouterr().out

    return printed


def test_a_table_that_fits_the_terminal_has_a_line_for_each_row(in_terminal):
    assert sum("Data Engineer" in line and "123456.5" in line for line in in_terminal(80).splitlines()) == 2


def test_one_that_would_break_its_values_has_a_paragraph_for_each_row(in_terminal):
    assert (
        in_terminal(30) == 2 * "title    Data Engineer\npay      123456.5\nurl      https://teapot.example/jobs/1\n\n"
    )
