import json
import random
import shutil
from datetime import timedelta

import pytest

from job_assets.core.model import tables
from job_assets.core.model.declaration import View
from job_assets.operations.privacy.erasing import forget
from job_assets.serve.search.indexing import update_index
from job_assets.serve.search.query import Query
from job_assets.serve.search.searcher import Searcher
from job_assets.storage.raw import read_inputs, remove_input
from job_assets.storage.staged import all_staged
from job_assets.warehouse import mart_building, merging
from job_assets.warehouse.parsing import pay, place, skills
from job_assets_tests.ingest.feeds.conftest import feeds, go_to_day, service  # noqa: F401
from job_assets_tests.ingest.feeds.service import Answer, board, board_path
from job_assets_tests.traces import files_holding
from job_assets_tests.warehouses import FIXTURES, Warehouse

TEXT = "You brew tea with Python and SQL for the guests of our many tearooms, and keep the kettles in good repair. " * 3


@pytest.fixture
def parsed(monkeypatch):
    """How many postings each of three steps has parsed."""
    counts = dict.fromkeys(("pay", "place", "skills"), 0)
    for name, step in zip(counts, (pay, place, skills), strict=True):

        def counting(postings, name=name, columns=step.columns):
            counts[name] += postings.rows.height
            return columns(postings)

        monkeypatch.setattr(step, "columns", counting)
    return counts


def stored_contents(warehouse):
    return sum(file.rows for each in all_staged(warehouse.lake).values() for file in each.files_of("job_vacancies"))


def dated(*numbers, **changes):
    reply = board(*numbers, **changes)
    return reply | {"jobs": [job | {"first_published": "2025-02-20T00:00:00Z"} for job in reply["jobs"]]}


@pytest.mark.parametrize("stages_each_day", [True, False])
def test_each_distinct_content_is_parsed_once_and_stored_once(feeds, go_to_day, parsed, stages_each_day):  # noqa: F811
    warehouse, edited = feeds.warehouse, {"job_2": {"content": "Edited."}}
    feeds.on("greenhouse", "a")
    for day, reply in enumerate([dated(1, 2, 3), dated(1, 2, 3), dated(1, 2, 4, **edited), dated(1, 2, 4)], 1):
        go_to_day(day)
        feeds.service.answers[board_path("a")] = reply
        feeds.sync("greenhouse")
        if stages_each_day or day == 4:
            warehouse.catch_up()
    assert (parsed, stored_contents(warehouse)) == ({"pay": 5, "place": 5, "skills": 5}, 5)
    assert warehouse.rows("SELECT day(last_seen_on) FROM job_vacancies ORDER BY id") == [(4,), (4,), (2,), (4,)]
    store = warehouse.lake.store
    assert all(store.fetch(each.data_keys[0]).stat().st_size < each.size / 2 for each in read_inputs(warehouse.lake))

    warehouse.file("home/overrides/skills.csv", "name,category\nBrew pot,craft\n")
    warehouse.catch_up()
    assert parsed == {"pay": 5, "place": 5, "skills": 10}
    assert warehouse.rows("SELECT DISTINCT tags FROM job_vacancies") == [("brew pot",)]


def test_an_address_in_a_content_that_days_share_is_forgotten_everywhere(feeds, go_to_day):  # noqa: F811
    warehouse, address = feeds.warehouse, "pip@mail.example"
    reply = dated(1, 2, job_1={"title": f"Cook, ask {address}", "content": f"{TEXT} We sponsor visas, says {address}."})
    feeds.on("greenhouse", "a")
    for day in (1, 2, 3, 35):
        go_to_day(day)
        feeds.service.answers[board_path("a")] = reply
        feeds.sync("greenhouse")
    warehouse.catch_up()
    everything(warehouse)
    assert {name.split("/")[1] for name in files_holding(warehouse.home.path, address)} >= {"raw", "star", "marts"}
    assert forget(warehouse.lake, address).unreached == []
    assert files_holding(warehouse.home.path, address) == []
    seen = "SELECT title, last_seen_on - first_seen_on FROM job_vacancies ORDER BY id LIMIT 1"
    assert warehouse.rows(seen) == [("Cook, ask [erased]", 34)]


def test_a_repeat_of_a_rejected_content_is_rejected_too(warehouse):
    rows = "".join(f"{number},Cook {number},Teapot\n" for number in range(2, 9))
    warehouse.load(warehouse.file("jobs.csv", f"id,title,company\n1,,Teapot\n1,,Teapot\n{rows}"))
    assert warehouse.rows("SELECT rows_read, rows_loaded, rows_rejected FROM loads") == [(9, 7, 2)]


def test_one_changed_posting_is_all_that_is_indexed_again(warehouse):
    def table(last_title):
        rows = "".join(f"{n},Cook {n},Firm {n}\n" for n in range(20))
        return warehouse.file("jobs.csv", f"id,title,company\n{rows}20,{last_title},Firm 20\n")

    warehouse.load(table("Baker"))
    assert update_index(warehouse.lake).indexed == 21
    warehouse.load(table("Head Baker"))
    assert update_index(warehouse.lake).indexed == 1


def test_a_job_that_is_only_seen_again_is_not_indexed_again_and_lapses_on_its_own_day(feeds, go_to_day):  # noqa: F811
    warehouse = feeds.warehouse
    feeds.on("greenhouse", "a", "b")

    def indexed_on(day, a, b):
        go_to_day(day)
        feeds.service.answers |= {board_path("a"): a, board_path("b"): b}
        feeds.sync("greenhouse")
        warehouse.catch_up()
        indexed = update_index(warehouse.lake).indexed
        index, days = Searcher(warehouse.home).index(), dict(warehouse.rows("SELECT id, open_until FROM openings"))
        for today in {day + timedelta(later) for day in days.values() if day for later in (0, 1)}:
            still_open = {key: day for key, day in days.items() if day and day >= today}
            for status, expected in (("open", still_open.items()), ("historical", days.items() - still_open.items())):
                found = index.search(Query(status=status), today=today)
                assert {(hit.posting.opening_id, hit.posting.open_until) for hit in found.hits} == expected
                assert (found.open_total, found.historical_total) == (len(still_open), len(days) - len(still_open))
        return indexed

    assert indexed_on(1, dated(1, 2, 3, 4), dated(5)) == 5
    assert indexed_on(2, dated(1, 2, 3, 4), dated(5)) == 0
    assert indexed_on(3, dated(1, 2, 3, 4, job_2={"content": "Edited."}), dated(5)) == 1
    assert indexed_on(4, dated(1, 2, 3, 4, job_2={"content": "Edited."}), Answer(status=404)) == 1
    assert indexed_on(5, dated(1, 2, 3, job_2={"content": "Edited."}), dated(5)) == 2


def everything(warehouse):
    stored = (table for table in tables().values() if not isinstance(table.build, View))
    rows = {table.name: warehouse.rows(f"FROM {table.qualified_name} ORDER BY ALL") for table in stored}
    update_index(warehouse.lake)
    hits = Searcher(warehouse.home).search(Query(status="all", page_size=100), with_facets=False).hits
    return rows, sorted((hit.posting for hit in hits), key=lambda posting: posting.id)


@pytest.mark.parametrize("seed", [1, 2])
def test_any_loads_reads_and_unloads_give_what_a_build_from_scratch_does(feeds, go_to_day, tmp_path, monkeypatch, seed):  # noqa: F811
    monkeypatch.setattr(merging, "_SMALLEST_FILE_ROWS", 4)
    monkeypatch.setattr(mart_building, "_SMALLEST_FILE_ROWS", 2)
    pick, warehouse = random.Random(seed), feeds.warehouse
    employers = ["Teapot Dynamo", "Kettle Works", "Apex Staffing", "Zenith Recruitment"]

    def job():
        """Few enough choices that many are cross-posts of one another."""
        pay = pick.choice(["", "The salary is $90,000 per year.", "We cannot sponsor visas."])
        place = pick.choice(["Berlin, Germany", "Germany", "Austin, TX"])
        return pick.choice(["Tea Engineer", "Cook"]), pick.choice(employers), place, TEXT + pay

    def read():
        for name, first in (("a", 0), ("b", 10)):
            numbers = [n for n in range(first, first + 6) if pick.random() < 0.8]
            posts[pick.choice(numbers)] = job()
            fields = {
                f"job_{n}": {"title": title, "company_name": firm, "location": {"name": place}, "content": text}
                | {"internal_job_id": n % 5}
                for n in numbers
                for title, firm, place, text in [posts.setdefault(n, job())]
            }
            feeds.service.answers[board_path(name)] = (
                board(*numbers, **fields) if pick.random() < 0.9 else Answer(status=500)
            )
        feeds.sync("greenhouse")

    def load():
        posts[pick.randrange(20, 26)] = job()
        keys = ("id", "title", "company", "location", "description")
        rows = [dict(zip(keys, (n, *posts.setdefault(n, job())), strict=True)) for n in pick.sample(range(20, 26), 4)]
        warehouse.load(warehouse.file("jobs.json", json.dumps(rows)))

    def unload():
        remove_input(warehouse.lake, pick.choice(read_inputs(warehouse.lake)))

    posts = {}
    feeds.on("greenhouse", "a", "b", attempts=1)
    steps = [read, read, load, *pick.choices([read, read, load, unload], k=6), unload]
    steps.insert(pick.randrange(3, 9), lambda: warehouse.load(FIXTURES / "uscis_hub"))
    for day, step in zip(range(24, 60, 2), steps, strict=False):
        go_to_day(day)
        step()
        warehouse.catch_up()
        if pick.random() < 0.7:
            update_index(warehouse.lake)
    scratch = Warehouse(tmp_path / "scratch")
    shutil.copytree(*(each.home.path / "lake/raw" for each in (warehouse, scratch)))
    scratch.catch_up()
    rows, indexed = everything(warehouse)
    assert (rows, indexed) == everything(scratch)
    assert len(indexed) == len(rows["openings"]) < len(rows["job_vacancies"])
