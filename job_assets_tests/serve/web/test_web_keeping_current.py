import threading

from filelock import FileLock

from job_assets.serve.web.answers import Answers
from job_assets.serve.web.figures import by_period
from job_assets_tests.serve.web.serving import postings_file, serving, until, until_current


def test_an_empty_app_says_how_to_fill_it_and_then_follows_loads_without_waiting_for_them(warehouse):
    def titles():
        return sorted(hit["posting"]["title"] for hit in client.get("/api/search").json()["hits"])

    def openings():
        return client.get("/api/dashboards/market/market-summary").json()[0]["openings"]

    def load(title):
        before = client.get("/api/status").json()["committed_at"]
        posting = {"id": title, "title": title, "company": "Foghorn Works"}
        assert warehouse.load(postings_file(warehouse, f"{title}.json", [posting])) == []
        until(lambda: client.get("/api/status").json()["committed_at"] != before)

    with serving(warehouse) as client:
        for address in ("/", "/dashboards/market", "/dashboards/visas", "/dashboards/hiring", "/dashboards/health"):
            until(lambda address=address: "<pre><code>job-assets " in client.get(address).raise_for_status().text)
        load("Baker")
        until_current(client)
        assert (titles(), openings()) == (["Baker"], 1)
        until(lambda: "No applications are loaded" in client.get("/dashboards/hiring").text)

        with FileLock(warehouse.home.path / "search" / "update.lock"):
            load("Cook")
            assert (titles(), openings()) == (["Baker"], 1)
            assert "catching up" in client.get("/jobs/custom:Baker").raise_for_status().text
            assert client.get("/jobs/custom:Cook").status_code == 503
        until_current(client)
        assert (titles(), openings()) == (["Baker", "Cook"], 2)
        assert len(list((warehouse.home.path / "web").glob("postings.*"))) == 1


def test_a_failure_to_catch_up_is_shown(warehouse):
    warehouse.load(postings_file(warehouse, "jobs.json", [{"title": "Baker", "company": "Foghorn Works"}]))
    (warehouse.home.path / "search" / "update.lock").mkdir(parents=True)
    with serving(warehouse) as client:
        assert "update.lock" in until(lambda: client.get("/api/status").json()["problem"])
        assert "may be out of date" in client.get("/api/docs").text


def test_an_earlier_answer_stands_in_until_the_new_one_is_ready():
    answers, may_finish = Answers(), threading.Event()
    answers.ask("key", "1", lambda: "old").future.result()
    assert answers.ask("key", "1", lambda: "not asked").value == "old"
    answer = answers.ask("key", "2", lambda: may_finish.wait() and "new")
    assert (answer.is_pending, answer.value) == (True, "old")
    refused = [answers.ask(number, "1", str).future is None for number in range(100)]
    may_finish.set()
    assert answer.future.result() == answer.value == "new"
    assert refused.count(False) == 63
    answers.close()


def test_a_failed_answer_is_reported_and_then_tried_again():
    answers = Answers()
    answers.ask("key", "1", lambda: 1 / 0).future.exception()
    assert isinstance(answers.ask("key", "1", lambda: 2).error, ZeroDivisionError)
    assert answers.ask("key", "1", lambda: 2).future.result() == 2
    answers.close()


def test_a_failure_ahead_of_any_request_is_not_shown_later():
    answers = Answers()
    answers.ask("key", "1", lambda: 1 / 0, is_awaited=False).future.exception()
    assert answers.ask("key", "1", lambda: 2).future.result() == 2
    answers.close()


def test_a_long_time_is_summed_by_year():
    months = [{"month": month, "openings": 2} for month in ("2016-01", "2016-09", "2019-12")]
    assert by_period(months) == months
    longer = by_period([*months, {"month": "2020-01", "openings": 1}])
    assert [tuple(row.values()) for row in longer] == [("2016", 4), ("2019", 2), ("2020", 1)]
