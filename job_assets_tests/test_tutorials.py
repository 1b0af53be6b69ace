"""Follows each page of docs/tutorials on a copy of the demo."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from job_assets_tests.warehouses import Warehouse

PAGES = sorted((Path(__file__).parents[1] / "docs/tutorials").glob("*.md"))
BLOCK = re.compile(r'```(\w+)(?: title="(.+?)")?\n(.*?)```', re.DOTALL)
SETUP = ("sh", "", 'job-assets demo --home demo\nexport JOB_ASSETS_HOME="$PWD/demo"\n')
SERVERS = (["up"], ["web"])  # they run until they are stopped, and have tests of their own


def output_of(warehouse, line):
    program, *arguments = shlex.split(line)
    assert program == "job-assets"
    if arguments in SERVERS:
        return ""
    result = warehouse.run(*arguments)
    assert result.exit_code == 0, result.output
    assert result.stdout.strip()[-1] != "─", f"{line} gives an empty table"
    return result.output


def is_shown(line, output):
    """Whatever the widths of the columns. `…` stands for anything."""
    return re.search(r" +".join(".*" if word == "…" else re.escape(word) for word in line.split()), output)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_its_commands_run_and_print_what_it_shows(page, demo_home, tmp_path, monkeypatch):
    setup, *blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    assert setup == SETUP
    warehouse, output = Warehouse(tmp_path, shutil.copytree(demo_home, tmp_path / "demo")), ""
    monkeypatch.setenv("JOB_ASSETS_HOME", str(warehouse.home.path))
    monkeypatch.chdir(tmp_path)
    for language, file_name, text in blocks:
        if file_name:
            warehouse.file(file_name, text)
        elif language == "sh":
            output = "".join(output_of(warehouse, line) for line in text.splitlines())
        elif language == "python":
            exec(text, {})
        else:
            assert [line for line in text.splitlines() if not is_shown(line, output)] == [], output
