import json
import os
from datetime import timedelta

import pytest

from job_assets.core import clock
from job_assets.storage.raw import read_inputs

OPEN = "SELECT title FROM job_vacancies WHERE closed_on IS NULL AND open_until >= current_date ORDER BY 1"


def ago(days):
    return clock.now() - timedelta(days)


def table(warehouse, name, title, published=None, saved_days_ago=0):
    published = "" if published is None else f"{ago(published):%F}"
    path = warehouse.file(name, f"id,title,company,published_at\n1,{title},Teapot Dynamo,{published}\n")
    saved = path.stat().st_mtime - saved_days_ago * 86_400
    os.utime(path, (saved, saved))
    return path


def titles(warehouse):
    return [title for (title,) in warehouse.rows("SELECT title FROM job_vacancies")]


@pytest.mark.parametrize(("days", "is_open"), [(400, False), (70, False), (40, True), (2, True)])
def test_a_fresh_copy_of_a_saved_reply_is_as_old_as_its_dates_show(warehouse, days, is_open):
    url = "https://boards.greenhouse.io/teapot/jobs/1"
    job = {"id": 1, "title": "Cook", "absolute_url": url, "first_published": f"{ago(days):%FT%TZ}"}
    assert warehouse.load(warehouse.file("reply.json", json.dumps({"jobs": [job]}))) == []
    assert bool(warehouse.rows(OPEN)) == is_open


@pytest.mark.parametrize(
    ("name", "published", "is_open"),
    [
        (f"jobs-{ago(400):%F}.csv", None, False),
        (f"jobs_{ago(100):%Y_%m}.csv", None, False),
        (f"jobs {ago(800):%Y}.csv", None, False),
        (f"jobs-{ago(400):%F}.csv", 1, True),  # it has been edited since it was named
        (f"jobs-{ago(1):%Y%m%d}.csv", 400, True),  # a new export of old jobs
        (f"jobs-{ago(-800):%F}.csv", 400, False),
    ],
)
def test_a_date_in_the_name_says_when_the_file_was_made(warehouse, name, published, is_open):
    assert warehouse.load(table(warehouse, name, "Cook", published)) == []
    assert bool(warehouse.rows(OPEN)) == is_open


def test_a_fresh_copy_of_an_old_export_does_not_beat_the_newer_export(warehouse):
    warehouse.load(table(warehouse, "new/jobs.csv", "Head Cook", published=5, saved_days_ago=3))
    for _ in range(2):
        warehouse.load(table(warehouse, "old/jobs.csv", "Cook", published=400))
        assert titles(warehouse) == ["Head Cook"]


def test_a_time_in_the_future_counts_for_nothing(warehouse):
    warehouse.load(table(warehouse, "a/jobs.csv", "Cook", saved_days_ago=-900))
    warehouse.load(table(warehouse, "b/jobs.csv", "Chef"), as_of=ago(-900))
    warehouse.load(warehouse.file("c/jobs.csv", f"id,title,company,updated_at\n1,Baker,Teapot Dynamo,{ago(-900):%F}"))
    warehouse.load(table(warehouse, "d/jobs.csv", "Head Cook"))
    assert warehouse.rows("SELECT title, open_until FROM job_vacancies") == [("Head Cook", ago(-30).date())]


@pytest.mark.parametrize("published", [None, 400])
def test_loading_a_file_again_undoes_a_mistaken_one_and_adds_no_row(warehouse, published):
    right = table(warehouse, "a/jobs.csv", "Cook", published, saved_days_ago=2)
    mistaken = table(warehouse, "b/jobs.csv", "Crook", published, saved_days_ago=1)
    for path, title in ((right, "Cook"), (mistaken, "Crook"), (right, "Cook"), (mistaken, "Crook")):
        warehouse.load(path)
        assert titles(warehouse) == [title]
    assert warehouse.value("SELECT count(*) FROM loads") == 2


def test_loading_a_folder_again_keeps_the_order_of_its_files(warehouse):
    table(warehouse, "exports/z/jobs.csv", "Cook", saved_days_ago=2)
    table(warehouse, "exports/a/jobs.csv", "Head Cook", saved_days_ago=1)
    for _ in range(2):
        warehouse.load(warehouse.folder / "exports")
        assert titles(warehouse) == ["Head Cook"]


def test_an_unchanged_table_is_open_again_once_it_is_loaded_again(warehouse):
    path = table(warehouse, "jobs.csv", "Cook", saved_days_ago=40)
    warehouse.load(path)
    assert warehouse.rows(OPEN) == []
    warehouse.load(path)
    assert warehouse.rows(OPEN) == [("Cook",)]
    assert warehouse.rows("SELECT first_seen_on, last_seen_on FROM job_vacancies") == [(ago(40).date(), ago(0).date())]
    before = read_inputs(warehouse.lake)
    warehouse.load(path)
    assert read_inputs(warehouse.lake) == before


def test_as_of_and_partition_apply_to_bytes_that_were_loaded_before(warehouse):
    path = table(warehouse, "jobs.csv", "Cook")
    warehouse.load(path)
    then = ago(500)
    warehouse.load(path, as_of=then, partition="2020")
    assert warehouse.rows("SELECT partition_key, observed_at FROM loads") == [("2020", then)]
    assert (titles(warehouse), warehouse.rows(OPEN)) == (["Cook"], [])
