import re
import textwrap
from importlib import import_module
from pathlib import Path

import pytest

from job_assets.ingest.registry import _modules, sources
from job_assets.operations.manual import pages

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"


def example(page, language):
    return textwrap.dedent(re.search(rf"```{language}\n(.*?) *```", (DOCS / page).read_text("utf-8"), re.DOTALL)[1])


@pytest.mark.parametrize("name", pages())
def test_generated_pages_are_current(name):
    assert (DOCS / name).read_text("utf-8") == pages()[name], "run `make generated`"


def test_links_between_pages_resolve():
    for page in [ROOT / "README.md", *DOCS.rglob("*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_example_table_loads(warehouse):
    warehouse.load(warehouse.file("jobs.csv", example("loading.md", "csv")))
    assert warehouse.rows("SELECT country_code, salary, currency_code FROM job_vacancies") == [("DE", 85_000, "EUR")]


def test_the_example_source_needs_no_other_edit(warehouse, monkeypatch):
    monkeypatch.syspath_prepend(warehouse.file("noticeboard.py", example("architecture.md", "python")).parent)
    source = import_module("noticeboard").NOTICEBOARD
    monkeypatch.setitem(sources(), "noticeboard", source)
    monkeypatch.setitem(_modules(), source, "noticeboard")
    notices = warehouse.file("notices.csv", "Ref,Role,Firm,Town,Pinned by\n7,Python Tutor,Teapot,Lisbon,me\n")
    assert warehouse.run("load", notices).stderr == ""
    assert warehouse.rows("SELECT id, tags, country_code FROM job_vacancies") == [("noticeboard:7", "python", "PT")]
    assert "## noticeboard" in pages()["sources.md"]
