import ast
import json
import os
import shutil
import subprocess
import sys

import pytest

from job_assets.core.code_facts import CATALOG, sql_facts
from job_assets.core.errors import JobAssetsError
from job_assets.core.sql_files import PACKAGE, SQL
from job_assets.core.versions import code_of
from job_assets.ingest.registry import sources
from job_assets.parsers.vocabulary import VOCABULARY_FILES
from job_assets.warehouse.staging import pending_partitions
from job_assets_tests.warehouses import FIXTURES

PRINT_VERSIONS = """
import json
from job_assets.core.home import Home
from job_assets.core.model import tables
from job_assets.ingest.registry import sources
from job_assets.warehouse.graph import code_version
from job_assets.warehouse.staging import step_versions

home = Home.open()
versions = {name: code_version(home, table) for name, table in tables().items()}
for source in ("lever", "h1b"):
    versions |= {f"{source}: {step}": version for step, version in step_versions(home, sources()[source]).items()}
print(json.dumps(versions))
"""


class Checkout:
    """A copy of the code, to edit."""

    def __init__(self, folder):
        self.folder = folder
        for source in (PACKAGE, SQL):
            shutil.copytree(source, folder / source.name)
        self.before = self.versions()

    def versions(self):
        environment = os.environ | {"PYTHONPATH": str(self.folder)}
        return json.loads(subprocess.check_output([sys.executable, "-c", PRINT_VERSIONS], env=environment))

    def changed_by(self, edits):
        originals = {path: (self.folder / path).read_text() for path in edits}
        for path, edit in edits.items():
            assert edit(originals[path]) != originals[path]
            (self.folder / path).write_text(edit(originals[path]))
        changed = {name for name, version in self.versions().items() if version != self.before[name]}
        for path, text in originals.items():
            (self.folder / path).write_text(text)
        return changed


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    return Checkout(tmp_path_factory.mktemp("checkout"))


def test_comments_docstrings_and_descriptions_redo_nothing(checkout):
    assert not checkout.changed_by(
        {
            "job_assets/parsers/pay/salary.py": lambda text: text.replace('"""', '"""Now: ', 1) + "\n# Why.\n",
            "job_assets/core/model/postings.py": lambda text: text.replace("The job title.", "What it is called."),
            "sql/marts/openings.sql": lambda text: "-- Why.\n" + text.replace("\nFROM", "\n\n  FROM"),
        }
    )


def appended(text):
    return text + "\nCHANGED = True\n"


@pytest.mark.parametrize(
    ("path", "edit", "steps"),
    [
        ("job_assets/parsers/skills/skills.csv", lambda text: text + "\n", {"lever: skills", "tags"}),
        ("job_assets/parsers/pay/salary.py", appended, {"lever: pay"}),
        ("job_assets/sources/employers/lever.py", appended, {"lever: reading"}),
        ("sql/marts/openings.sql", lambda text: text.replace("min(visa_s", "max(visa_s"), {"openings"}),
    ],
)
def test_a_change_of_behaviour_redoes_just_what_depends_on_it(checkout, path, edit, steps):
    assert checkout.changed_by({path: edit}) == steps


def test_a_change_to_merging_or_to_the_contracts_reaches_their_tables(checkout):
    merged = checkout.changed_by({"job_assets/warehouse/merging.py": appended})
    assert {"job_vacancies", "visa_filings"} <= merged
    assert not {"lever: reading", "companies"} & merged
    assert {"lever: reading", "h1b: reading"} <= checkout.changed_by({"job_assets/core/contracts.py": appended})


def test_each_vocabulary_that_a_module_reads_is_part_of_its_version():
    checked = 0
    for path in PACKAGE.rglob("*.py"):
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and getattr(call.func, "attr", "") == "rows" and call.args:
                name = getattr(call.args[0], "value", None)
                # A table's mapping is kept in raw, so no step depends on the words that chose it.
                if name in VOCABULARY_FILES and not name.startswith("column_"):
                    assert f"{name}.csv" in code_of((module,)).data_files, module
                    checked += 1
    assert checked > 10


@pytest.mark.parametrize(
    ("sql", "read"),
    [
        ("SELECT tags FROM job_vacancies WHERE title ILIKE '%trade show%' -- FROM rejects", {"job_vacancies"}),
        ("WITH companies AS (FROM jboard.employers) FROM companies JOIN Tags USING (x)", {"employers", "tags"}),
        ("WITH tags AS (FROM tags) SELECT (WITH loads AS (SELECT 1) FROM loads) FROM tags, loads", {"tags", "loads"}),
        ("EXPLAIN ANALYZE SELECT 1 FROM loads", {"loads"}),
        ("DESCRIBE loads; SUMMARIZE tags; PIVOT rejects ON source", {"loads", "tags", "rejects"}),
        ("SHOW TABLES", {CATALOG}),
        ("FROM information_schema.columns, duckdb_views()", {CATALOG}),
    ],
)
def test_a_query_reads_the_tables_that_it_selects_from(sql, read):
    assert set(sql_facts(sql).reads) == read


def test_an_override_makes_only_the_sources_that_use_it_stale(warehouse):
    warehouse.load(warehouse.file("jobs.csv", "title,description\nBaker,You know Zorblax.\n"), FIXTURES / "candidates")
    warehouse.file("home/overrides/skills.csv", "Name;Category\r\nZorblax;baking\r\n".encode("utf-8-sig"))
    assert [name for name, source in sources().items() if pending_partitions(warehouse.lake, source)] == ["custom"]
    warehouse.catch_up()
    assert warehouse.rows("SELECT tag, name, category FROM tags") == [("zorblax", "Zorblax", "baking")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("skils", "tag\nx\n", "overrides no vocabulary"), ("skills", "word\nx\n", "must name columns from")],
)
def test_a_mistaken_override_says_what_to_correct(warehouse, name, content, message):
    warehouse.file(f"home/overrides/{name}.csv", content)
    with pytest.raises(JobAssetsError, match=message):
        warehouse.load(FIXTURES / "custom")
