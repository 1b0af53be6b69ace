import re
import textwrap
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

from job_assets.ingest.registry import _modules, sources
from job_assets.operations.manual import pages

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [*ROOT.glob("*.md"), *DOCS.rglob("*.md")]


def example(page, language):
    return textwrap.dedent(re.search(rf"```{language}\n(.*?) *```", (DOCS / page).read_text("utf-8"), re.DOTALL)[1])


@pytest.mark.parametrize("name", pages())
def test_generated_pages_are_current(name):
    assert (DOCS / name).read_text("utf-8") == pages()[name], "run `make generated`"


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def anchors(page):
    return {
        re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"(?m)^#+ (.+)", prose(page))
    }


def test_links_lead_to_a_file_and_a_heading():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def test_the_files_and_modules_that_pages_name_exist():
    missing = []
    for page in PAGES:
        text = page.read_text("utf-8")
        paths = re.findall(r"`((?:job_assets|job_assets_tests|benchmarks|scripts|sql|docs|examples)/[\w./-]*)`", text)
        modules = re.findall(r"python -m ((?:job_assets|benchmarks|scripts)(?:\.\w+)+)", text)
        missing += [f"{page.name}: {path}" for path in paths if not (ROOT / path).exists()]
        missing += [f"{page.name}: {module}" for module in modules if not find_spec(module)]
    assert missing == []


def test_the_readme_links_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in DOCS.rglob("*.md") if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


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
