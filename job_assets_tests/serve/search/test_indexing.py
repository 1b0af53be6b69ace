import json
import os
import resource
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from job_assets.core.errors import JobAssetsError
from job_assets.defs.search import definitions
from job_assets.serve.search import generations
from job_assets.serve.search.generations import current_generation, is_current
from job_assets.serve.search.indexing import update_index
from job_assets.serve.search.query import Query
from job_assets.serve.search.searcher import Searcher
from job_assets.warehouse import documents
from job_assets.warehouse.snapshot import Snapshot
from job_assets_tests.running import materialize

FIRST = "id,title,company,description\n1,Baker,Crumb,Rye\n2,Diver,Kelp,Pearls\n3,Miner,Gnome,Gems\n"
SECOND = "id,title,company,description\n1,Baker,Crumb,Rye\n2,Diver,Kelp,Wrecks\n4,Pilot,Blimp,Clouds\n"
# Dies after tantivy has committed the new documents, just before the generation would be named current.
KILLED_UPDATE = """
import os, signal
from job_assets.storage.lake import Lake
from job_assets.serve.search import indexing
indexing.Generation = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
indexing.update_index(Lake())
"""


def titles(searcher, words=""):
    return sorted(hit.posting.title for hit in searcher.search(Query(q=words)).hits)


def folders(warehouse):
    return [path for path in (warehouse.home.path / "search").iterdir() if path.is_dir()]


@pytest.fixture
def behind(warehouse):
    """A warehouse with one load more than its index."""
    warehouse.load(warehouse.file("first.csv", FIRST))
    assert update_index(warehouse.lake).indexed == 3
    warehouse.load(warehouse.file("second.csv", SECOND))
    return warehouse


def test_only_changes_are_indexed_and_a_searcher_follows(behind):
    searcher = Searcher(behind.home)
    held = searcher.index()
    assert not is_current(Snapshot(behind.lake))
    update = update_index(behind.lake)
    assert (update.indexed, update.generation.openings) == (2, 4)
    assert (titles(searcher, "pearls"), titles(searcher, "wrecks")) == ([], ["Diver"])
    assert searcher.index().manifest == Snapshot(behind.lake).manifest
    assert titles(held, "pearls") == ["Diver"]
    assert update_index(behind.lake).generation.folder == update.generation.folder

    assert behind.run("unload", "first.csv").exit_code == 0
    update = update_index(behind.lake)
    assert (update.indexed, titles(searcher)) == (0, ["Baker", "Diver", "Pilot"])
    assert len(folders(behind)) == 1


def test_a_killed_update_leaves_the_old_index_and_the_next_completes(behind):
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.run([sys.executable, "-c", KILLED_UPDATE], env=environment).returncode == -signal.SIGKILL
    assert titles(Searcher(behind.home)) == ["Baker", "Diver", "Miner"]
    assert update_index(behind.lake).indexed == 2
    assert titles(Searcher(behind.home)) == ["Baker", "Diver", "Miner", "Pilot"]
    assert len(folders(behind)) == 1


@pytest.mark.parametrize("largest_file", [300, 20_000])
def test_a_failed_write_leaves_the_old_index(behind, largest_file):
    for table in generations.indexed_tables():
        Snapshot(behind.lake).state(table)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, limits[1]))
    try:
        with pytest.raises(JobAssetsError, match="is as it was"):
            update_index(behind.lake)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (titles(Searcher(behind.home)), len(folders(behind))) == (["Baker", "Diver", "Miner"], 1)
    assert update_index(behind.lake).indexed == 2


def test_two_updaters_do_the_work_once_while_searches_go_on(behind):
    searcher, seen = Searcher(behind.home), set()
    with ThreadPoolExecutor() as threads:
        updates = [threads.submit(update_index, behind.lake) for _ in range(2)]
        seen.add(len(titles(searcher)))
        while not all(update.done() for update in updates):
            seen.add(len(titles(searcher)))
    assert sorted(update.result().indexed for update in updates) == [0, 2]
    assert seen | {len(titles(searcher))} == {3, 4}


def test_another_release_builds_afresh(behind, monkeypatch):
    update_index(behind.lake)
    for module in ("generations", "indexing"):
        monkeypatch.setattr(f"job_assets.serve.search.{module}.index_code_version", lambda home: "another")
    assert current_generation(behind.home) is None
    assert update_index(behind.lake).indexed == 4


def test_a_damaged_index_says_how_to_mend_it(behind):
    (folders(behind)[0] / "index/meta.json").write_text("{")
    with pytest.raises(JobAssetsError, match="built afresh"):
        Searcher(behind.home).index()


def test_the_asset_and_the_command_both_catch_up(behind):
    (event,) = materialize(behind.home, definitions(behind.home).assets).get_asset_materialization_events()
    assert event.materialization.metadata["indexed"].value == 2
    behind.load(behind.file("third.csv", "title,company\nTailor,Thread\n"))
    assert [job["title"] for job in json.loads(behind.run("search", "tailor", "--format", "json").stdout)] == ["Tailor"]


def test_an_empty_warehouse(warehouse):
    result = warehouse.run("search", "anything", "--country", "DE", "--format", "json")
    assert (json.loads(result.stdout), "is empty" in result.stderr) == ([], True)
    assert update_index(warehouse.lake).generation.openings == 0


def test_an_index_built_a_file_at_a_time_has_each_opening_once_and_follows_edits(warehouse, monkeypatch):
    monkeypatch.setattr(documents, "FILES_AT_ONCE", 1)
    warehouse.load(warehouse.file("first.csv", FIRST), partition="2021")
    warehouse.load(warehouse.file("paid.csv", "id,title,company,salary\n8,Baker,Crumb,$50000\n9,Clown,Tent,\n"))
    assert update_index(warehouse.lake).indexed == 4
    warehouse.load(warehouse.file("second.csv", SECOND), partition="2023")
    assert update_index(warehouse.lake).indexed == 2
    searcher = Searcher(warehouse.home)
    assert titles(searcher) == ["Baker", "Clown", "Diver", "Miner", "Pilot"]
    assert (titles(searcher, "wrecks"), titles(searcher, "pearls")) == (["Diver"], [])
    assert [hit.posting.salary for hit in searcher.search(Query(q="baker")).hits] == [50_000]
