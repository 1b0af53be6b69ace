import json
import random
import shutil
from datetime import date, timedelta

import pytest

from job_assets.core import clock
from job_assets.ingest.registry import sources
from job_assets.storage.manifest import read_manifest
from job_assets.storage.raw import raw_ids, read_inputs, remove_input
from job_assets.warehouse import folding
from job_assets.warehouse.hierarchy import broken_categories
from job_assets.warehouse.staging import stage_partitions
from job_assets.warehouse.star import commit_star
from job_assets_tests.ingest.feeds.service import Answer, board, board_path
from job_assets_tests.warehouses import FIXTURES, Warehouse


def march(day):
    return date(2025, 3, day)


def read_days(feeds, go_to_day, **replies_of_board):
    feeds.on("greenhouse", *replies_of_board, attempts=1, timeout_seconds=2)
    for day, replies in enumerate(zip(*replies_of_board.values(), strict=True), 1):
        go_to_day(day)
        feeds.service.answers = dict(zip(map(board_path, replies_of_board), replies, strict=True))
        feeds.sync("greenhouse")
    assert feeds.warehouse.catch_up() == []


def closed(warehouse):
    rows = warehouse.rows("SELECT remote_id_on_provider::INTEGER, day(closed_on) FROM job_vacancies")
    assert len(dict(rows)) == len(rows)
    return dict(rows)


def test_postings_open_change_close_and_reopen(feeds, warehouse, go_to_day):
    raised = {"job_1": {"content": "Brew pot 1. The salary is $90,000 per year."}}
    read_days(feeds, go_to_day, a=[board(1, 2, 3, 4), board(1, 4, **raised), board(1, 2, 4, **raised), board(1, 2, 4)])
    spans = "SELECT day(first_seen_on), day(last_seen_on), day(closed_on), open_until FROM job_vacancies ORDER BY id"
    still_open = (1, 4, None, date(2025, 4, 3))
    assert warehouse.rows(spans) == [still_open, still_open, (1, 1, 2, march(31)), still_open]
    assert warehouse.rows("SELECT * FROM vacancy_closings ORDER BY ALL") == [
        ("greenhouse:2", 1, march(2), march(3), "missing"),
        ("greenhouse:3", 1, march(2), None, "missing"),
    ]
    versions = "SELECT vacancy_id, version, first_seen_on, replaced_on, salary FROM vacancy_versions ORDER BY ALL"
    assert warehouse.rows(versions) == [
        ("greenhouse:1", 1, march(1), march(2), None),
        ("greenhouse:1", 2, march(2), march(4), 90_000),
        ("greenhouse:1", 3, march(4), None, None),
    ]
    # The star holds the text of the three that never changed once.
    tables = read_manifest(warehouse.lake).tables
    assert (tables["job_vacancies"].rows, tables["vacancy_versions"].rows) == (4, 3)

    lake = warehouse.lake
    (second_day,) = read_inputs(lake, "greenhouse", "2025-03-02")
    remove_input(lake, second_day)
    warehouse.catch_up()
    assert closed(warehouse) == {1: None, 2: None, 3: 3, 4: None}


def test_no_fault_closes_a_posting_or_stops_the_other_boards(feeds, warehouse, go_to_day):
    many = range(100, 112)
    faults = {
        "busy": Answer(status=429),
        "broken": Answer(status=500),
        "refusing": Answer(status=401),
        "stalled": Answer(stalls=True),
        "cut": Answer(board(5, 55), is_cut=True),
        "page": Answer("<html>Down for tea</html>"),
        "empty": board(),
        "short": board(80) | {"meta": {"total": 2}},
        "rejected": board(9, 90, job_9={"title": ""}),
    }
    replies = {name: [board(number), fault] for number, (name, fault) in enumerate(faults.items(), 1)}
    read_days(feeds, go_to_day, **replies, halved=[board(*many), board(100)], well=[board(20, 21), board(21, 22)])
    assert closed(warehouse) == dict.fromkeys([*range(1, 10), 80, 90, *many, 21, 22]) | {20: 2}
    assert warehouse.rows("SELECT reason FROM rejects") == [("title is missing",)]


def test_a_new_reject_is_not_hidden_by_one_that_was_mended(feeds, warehouse, go_to_day):
    untitled = {"title": ""}
    swapped = [board(1, 2, 3, job_1=untitled), board(1, 2, 3, job_2=untitled)]
    lasting = [board(4, 5, 6, job_4=untitled), board(4, 5, job_4=untitled | {"content": "Edited"})]
    read_days(feeds, go_to_day, swapped=swapped, lasting=lasting)
    assert closed(warehouse) == {1: None, 2: None, 3: None, 5: None, 6: 2}


def test_a_list_that_is_empty_twice_closes_its_postings(feeds, warehouse, go_to_day):
    read_days(feeds, go_to_day, gone=[board(1), board(), board()], back=[board(2), board(), board(2)])
    assert closed(warehouse) == {1: 3, 2: None}


def test_a_saved_reply_closes_nothing_and_a_live_read_closes_what_it_held(feeds, service, warehouse, go_to_day):
    go_to_day(1)
    warehouse.load(FIXTURES / "greenhouse", as_of=clock.now())
    go_to_day(2)
    other = '{"jobs": [{"id": 3, "title": "Cook", "absolute_url": "https://boards.greenhouse.io/teapotdynamo/jobs/3"}]}'
    warehouse.load(warehouse.file("later.json", other), as_of=clock.now())
    assert warehouse.rows("SELECT count(*), count(closed_on) FROM job_vacancies") == [(3, 0)]
    go_to_day(3)
    feeds.on("greenhouse", "TeapotDynamo")
    service.answers[board_path("TeapotDynamo")] = board(3)
    feeds.sync("greenhouse")
    warehouse.catch_up()
    # The other saved posting does not name its board.
    assert warehouse.rows("SELECT id FROM job_vacancies WHERE closed_on IS NOT NULL") == [("greenhouse:5101832008",)]


def test_removals_alone_make_no_posting_and_close_one_that_comes_later(warehouse):
    removal = '[{"id": 2, "removed": true, "removed_date": "2020-03-05T10:00:00"}]'
    assert warehouse.load(warehouse.file("removals.json", removal)) == []
    assert warehouse.value("SELECT count(*) FROM job_vacancies") == 0
    again = warehouse.file("again.json", removal + " ")
    republished = '[{"id": "1", "headline": "Tekokare", "removed": false, "timestamp": 1590000000000}]'
    warehouse.load(
        FIXTURES / "jobstream", again, warehouse.file("back.json", republished), source=sources()["jobstream"]
    )
    assert closed(warehouse) == {1: None, 2: 5}
    assert warehouse.rows("SELECT vacancy_id, reopened_on IS NULL FROM vacancy_closings ORDER BY ALL") == [
        ("jobtechdevse:1", False),
        ("jobtechdevse:2", True),
    ]


def test_the_visa_filter_marks_a_job_whichever_read_is_the_newer(feeds, service, warehouse, go_to_day):
    def job(slug, text="Tee."):
        return {"slug": slug, "title": "Koch", "company_name": "Teekanne", "description": text}

    refusing = job("c", "We cannot sponsor visas.")
    lists = {"true": [job("a"), refusing], None: [job("a"), job("b"), refusing]}
    service.answers["/api/job-board-api"] = lambda request: {"data": lists[request.query.get("visa_sponsorship")]}
    feeds.on("arbeitnow", delay_seconds=0)
    for day in (1, 2):
        go_to_day(day)
        feeds.sync("arbeitnow")
        lists["true"] = []
    warehouse.catch_up()
    assert warehouse.rows("SELECT visa_sponsorship FROM job_vacancies ORDER BY id") == [("yes",), (None,), ("no",)]


def test_jboards_full_reads_show_edits_deletions_and_a_broken_hierarchy(feeds, service, go_to_day, monkeypatch):
    def categories(*rows):
        return {"data": [{"id": n, "name": name, "parent_id": parent} for n, name, parent in rows], "last_page": 1}

    monkeypatch.setenv("JBOARD_API_KEY", "some-key-123")
    feeds.on("jboard", "categories")
    service.in_turn(
        "/categories",
        categories((1, "Top", None), (2, "Tea", 1), (3, "Pots", 2)),
        categories((2, "Tea", 1), (3, "Teapots", 2), (4, "Hen", 5), (5, "Egg", 4)),
    )
    found = []
    for day in (1, 2):
        go_to_day(day)
        feeds.sync("jboard")
        feeds.warehouse.catch_up()
        found.append(broken_categories(feeds.warehouse.lake))
    assert found == [
        [],
        ["The parents of 1 categories do not exist: 2.", "These categories are their own ancestors: 4, 5."],
    ]
    history = "SELECT name, day(changed_on), day(removed_on) FROM jboard.categories ORDER BY id LIMIT 3"
    assert feeds.warehouse.rows(history) == [("Top", 1, 2), ("Tea", 1, None), ("Teapots", 2, None)]


def test_thirty_days_in_order_and_backfilled_in_any_order_give_the_same_true_tables(
    feeds, service, go_to_day, tmp_path
):
    pick, warehouse, source = random.Random(4), feeds.warehouse, sources()["greenhouse"]
    listed = {"a": set(range(8)), "b": set(range(20, 28))}
    edits, closed_on, closings = dict.fromkeys(range(40), 0), {}, 0
    feeds.on("greenhouse", *listed, attempts=1)
    for day in range(1, 31):
        go_to_day(day)
        for first, (name, jobs) in zip((0, 20), listed.items(), strict=True):
            jobs ^= {first + pick.randrange(1, 12)}
            edits[pick.choice(sorted(jobs))] += 1
            texts = {f"job_{n}": {"content": f"Edit {edits[n]}."} for n in jobs}
            is_up = pick.random() > 0.15
            service.answers[board_path(name)] = board(*jobs, **texts) if is_up else Answer(status=500)
            if is_up:
                gone = {n for n, on in closed_on.items() if first <= n < first + 20 and on is None} - jobs
                closed_on |= dict.fromkeys(gone, day) | dict.fromkeys(jobs)
                closings += len(gone)
        feeds.sync("greenhouse")
        if day % 10 == 0:
            warehouse.catch_up()
    assert closed(warehouse) == closed_on
    assert warehouse.value("SELECT count(*) FROM vacancy_closings") == closings

    backfilled = Warehouse(tmp_path / "backfilled")
    days = sorted(raw_ids(warehouse.lake, source.name))
    pick.shuffle(days)
    for number, day in enumerate(days, 1):
        shutil.copytree(*(each.home.path / "lake/raw/greenhouse" / day for each in (warehouse, backfilled)))
        stage_partitions(backfilled.lake, source, [day])
        if number % 10 == 0 or number == len(days):
            assert commit_star(backfilled.lake).failures == []
    assert backfilled.tables() == warehouse.tables()


@pytest.mark.parametrize("seed", [1, 2])
def test_folding_finished_months_and_years_changes_no_table(feeds, service, go_to_day, monkeypatch, seed):
    pick, warehouse, jobs, edits = random.Random(seed), feeds.warehouse, set(range(12)), [0] * 16
    feeds.on("greenhouse", "a", attempts=1)
    for day in sorted(pick.choices(range(250, 380), k=30)):  # from November to March
        go_to_day(day)
        jobs ^= {pick.randrange(4, 16)}
        edits[pick.randrange(2, 16)] ^= 1
        reply = board(*jobs, **{f"job_{n}": {"content": f"Edit {edits[n]}."} for n in jobs})
        service.answers[board_path("a")] = reply if pick.random() > 0.1 else board()
        feeds.sync("greenhouse")
        if pick.random() < 0.15:
            saved = warehouse.file("saved.json", json.dumps(board(*pick.sample(range(16), 4))))
            warehouse.load(saved, as_of=clock.now())
    warehouse.catch_up()
    for days_ago in (20, 90, 110):  # into months that are folded already, and filed under another
        saved = warehouse.file("late.json", json.dumps(board(0, 1, job_1={"content": f"Saved {days_ago}."})))
        warehouse.load(saved, as_of=clock.now() - timedelta(days_ago), partition="2026-03-01")
    remove_input(warehouse.lake, read_inputs(warehouse.lake)[3])
    warehouse.catch_up()
    folded, store = warehouse.tables(), warehouse.lake.store
    assert all(len(folded[name]) > 10 for name in ("vacancy_versions", "vacancy_closings"))
    folds = [json.loads(store.read(key)) for key in store.keys("folded") if key.endswith(".json")]
    assert len(folds) == 3  # the old year, January and February
    staged = warehouse.value("SELECT sum(rows_loaded) FROM loads WHERE partition_key < '2026-03'")
    assert sum(file["rows"] for fold in folds for file in fold["files"]) < 0.8 * staged

    monkeypatch.setattr(folding, "_span_of", lambda day, latest: day)
    store.delete(store.keys("star"))
    warehouse.catch_up()
    assert warehouse.tables() == folded
