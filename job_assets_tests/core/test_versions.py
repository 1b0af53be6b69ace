from fnmatch import fnmatch

import pytest

from job_assets.core.errors import JobAssetsError
from job_assets.core.model import tables
from job_assets.core.model.declaration import Derived
from job_assets.ingest.registry import sources
from job_assets.parsers.vocabulary import VOCABULARY_FILES
from job_assets.warehouse.staging import pending_partitions
from job_assets_tests.warehouses import FIXTURES


def test_an_override_makes_only_the_sources_that_use_it_stale_and_is_applied_from_raw(warehouse):
    warehouse.load(warehouse.file("jobs.csv", "title,description\nBaker,You know Zorblax.\n"), FIXTURES / "candidates")
    assert warehouse.value("SELECT tags FROM job_vacancies") is None
    warehouse.file("home/overrides/skills.csv", "Name;Category\r\nZorblax;baking\r\n".encode("utf-8-sig"))
    assert [name for name, source in sources().items() if pending_partitions(warehouse.lake, source)] == ["custom"]
    warehouse.catch_up()
    assert warehouse.rows("SELECT tag, name FROM tags") == [("zorblax", "Zorblax")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("skils", "tag\nx\n", "overrides no vocabulary"), ("skills", "word\nx\n", "must name columns from")],
)
def test_a_mistaken_override_says_what_to_correct(warehouse, name, content, message):
    warehouse.file(f"home/overrides/{name}.csv", content)
    with pytest.raises(JobAssetsError, match=message):
        warehouse.load(FIXTURES / "custom")


def test_every_vocabulary_is_part_of_some_recipe():
    users = [kind for source in sources().values() for kind in source.kinds]
    users += [table.build for table in tables().values() if isinstance(table.build, Derived)]
    patterns = [pattern for user in users for pattern in user.vocabularies]
    assert [name for name in VOCABULARY_FILES if not any(fnmatch(name, p) for p in patterns)] == []
