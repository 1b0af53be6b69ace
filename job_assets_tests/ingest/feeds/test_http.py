"""A service that misbehaves. These look at raw alone; test_history.py follows failures through to the star."""

import gzip
import logging
import threading
import time
from email.utils import formatdate

import pytest

from job_assets.ingest.feeds.client import retry_after_seconds
from job_assets.ingest.feeds.pacing import Pacer
from job_assets.storage.raw import read_inputs, remove_input
from job_assets_tests.ingest.feeds.service import Answer, board, board_path
from job_assets_tests.traces import unpacked

PATH = board_path("teapot")
KEY, BACKUP = "first-key-123", "backup-key-456"
ADS = "".join(f'{{"id": "{n}", "headline": "Kock", "removed": false}}\n' for n in "123")


def inputs(feeds):
    return sorted(read_inputs(feeds.warehouse.lake), key=lambda raw: raw.observed_at)


@pytest.fixture
def waits(monkeypatch):
    """The waits that were asked for. They take no time, and move the clock that budgets go by."""
    asked, real_time = [], time.time
    monkeypatch.setattr(Pacer, "sleep", lambda _, seconds: asked.append(seconds))
    monkeypatch.setattr(
        "job_assets.ingest.feeds.pacing.time", type("Clock", (), {"time": lambda: real_time() + sum(asked)})
    )
    return asked


TRANSIENT = {
    "429": (Answer(status=429), "429 Too Many Requests"),
    "500": (Answer("<html>Oops</html>", 500), "500 Internal Server Error"),
    "stall": (Answer(stalls=True), "was silent"),
    "cut": (Answer(board(1, 2), is_cut=True), "broke off"),
}


@pytest.mark.parametrize("fault", TRANSIENT)
def test_a_passing_fault_is_retried_and_a_lasting_one_stores_nothing(feeds, service, fault):
    answer, said = TRANSIENT[fault]
    feeds.on("greenhouse", "teapot", attempts=2, timeout_seconds=1 if fault == "stall" else 30)
    service.in_turn(PATH, answer, board(1, 2), answer)
    sync = feeds.sync("greenhouse")
    assert (sync.failures, sync.traffic.requests, sync.traffic.failed_requests) == ([], 2, 1)
    assert said in feeds.sync("greenhouse").failures[0]
    assert [raw.is_complete for raw in inputs(feeds)] == [True]


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (Answer(status=401), "401"),
        (Answer("Not Found", 404), "Check the board's name"),
        (Answer(status=304), "304"),
        (Answer("<html><body>Down for tea</body></html>"), "not a list that this source knows"),
        (Answer({"results": []}), "not a list that this source knows"),
        (Answer({"jobs": [{"name": "another shape"}]}), "columns are missing"),
        (Answer('{"jobs": [{"id": 1, '), "cut short"),
        (Answer(""), "empty"),
        (Answer(gzip.compress(b" " * (3 << 20)), headers={"Content-Encoding": "gzip"}), "max_reply_mb"),
    ],
)
def test_what_will_not_pass_fails_at_once_and_never_loads_as_no_rows(feeds, service, answer, said):
    feeds.on("greenhouse", "teapot", max_reply_mb=1)
    service.answers[PATH] = answer
    (failure,) = feeds.sync("greenhouse").failures
    assert said in failure
    assert (len(service.requests), inputs(feeds)) == (1, [])


def test_backoff_grows_and_has_jitter(feeds, service, waits):
    feeds.on("greenhouse", "teapot", attempts=6, backoff_seconds=1)
    service.answers[PATH] = Answer(status=503)
    feeds.sync("greenhouse")
    assert [0 < wait < most for wait, most in zip(waits, (1, 2, 4, 8, 16), strict=True)] == [True] * 5


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_waited_for_in_both_forms(feeds, service, waits, as_date):
    feeds.on("greenhouse", "teapot")
    after = formatdate(time.time() + 100, usegmt=True) if as_date else 100
    service.in_turn(PATH, Answer(status=429, headers={"Retry-After": after}), board(1))
    assert feeds.sync("greenhouse").failures == []
    assert 70 < sum(waits) <= 100


@pytest.mark.parametrize("header", ["", "soon", "-5", "Mon, 01 Jan 2001 00:00:00 GMT", "Mon, 99 Jan 99999 00:00"])
def test_a_retry_after_that_is_past_or_unreadable_asks_for_nothing(header):
    assert retry_after_seconds(header) == 0


def test_a_long_retry_after_stops_the_other_boards_and_the_next_run(feeds, service):
    feeds.on("greenhouse", "teapot", concurrency=1)
    service.answers[PATH] = Answer(status=429, headers={"Retry-After": 3600})
    feeds.sync("greenhouse")
    feeds.warehouse.run("add", "greenhouse", "other")
    assert ["asked for a pause" in failure for failure in feeds.sync("greenhouse").failures] == [True, True]
    assert len(service.requests) == 1


def test_remotives_budgets_hold_across_runs(feeds, service, waits):
    feeds.on("remotive")
    service.answers["/api/remote-jobs"] = {"jobs": []}
    syncs = [feeds.sync("remotive") for _ in range(5)]
    assert len(service.requests) == 4
    assert 30 < sum(waits) <= 61
    assert "4 requests per day is used up" in syncs[4].failures[0]
    assert [sync.quota_used["day"] for sync in syncs] == [0.25, 0.5, 0.75, 1, 1]


def test_arbeitnows_pages_are_paced_and_a_429_that_names_no_pause_gets_one(feeds, service, waits):
    def page(slug, more):
        return {"data": [{"slug": slug, "title": "Koch", "company_name": "Teekanne"}], "links": {"next": more}}

    feeds.on("arbeitnow", "all")
    service.in_turn("/api/job-board-api", page("a", "?page=2"), Answer(status=429), page("b", None))
    assert feeds.sync("arbeitnow").outcomes[0].rows == 2
    assert 20 < max(waits) <= 30
    assert 0 < waits[0] <= 3


def test_boards_are_read_side_by_side_within_the_hosts_limit(feeds, service):
    names, meeting, inside, most = [f"b{n}" for n in range(9)], threading.Barrier(3, timeout=20), [], []

    def answer(request):
        inside.append(request)
        meeting.wait()
        most.append(len(inside))
        meeting.wait()
        inside.pop()
        return board(1)

    feeds.on("greenhouse", *names, concurrency=3)
    service.answers |= dict.fromkeys(map(board_path, names), answer)
    assert feeds.sync("greenhouse").failures == []
    assert max(most) == 3


def test_an_unchanged_board_is_not_sent_again_and_still_counts_as_read(feeds, service):
    feeds.on("greenhouse", "teapot")
    fresh = Answer(board(1, 2), headers={"ETag": '"v1"'})
    service.answers[PATH] = lambda request: Answer(status=304) if "If-None-Match" in request.headers else fresh
    syncs = [feeds.sync("greenhouse") for _ in range(3)]
    assert [(sync.traffic.not_modified, sync.outcomes[0].rows) for sync in syncs] == [(0, 2), (1, 2), (1, 2)]
    assert all(raw.is_complete for raw in inputs(feeds))
    remove_input(feeds.warehouse.lake, inputs(feeds)[-1])
    assert feeds.sync("greenhouse").traffic.not_modified == 0


def test_a_total_that_disagrees_makes_a_read_incomplete(feeds, service):
    feeds.on("greenhouse", "teapot")
    service.answers[PATH] = board(1) | {"meta": {"total": 2}}
    feeds.sync("greenhouse")
    assert [raw.is_complete for raw in inputs(feeds)] == [False]


def positions(*numbers):
    return [{"id": n, "title": f"Job {n}", "how_to_apply": "Knock."} for n in numbers]


@pytest.mark.parametrize(
    ("pages", "rows", "said"),
    [
        ([positions(1), positions(2), []], 2, None),
        ([positions(1), positions(1), positions(2), []], 2, None),
        ([[], positions(1), []], 1, None),
        ([positions(1)], 1, "same page twice"),
        ([positions(1), positions(2), Answer(status=500)], 2, "500"),
        ([positions(n) for n in range(9)], 3, "max_pages"),
    ],
)
def test_paging_keeps_what_came_and_is_complete_only_if_it_ended_well(feeds, service, pages, rows, said):
    feeds.on("github_jobs", max_pages=3)
    service.in_turn("/positions.json", *pages)
    (outcome,) = feeds.sync("github_jobs").outcomes
    assert outcome.rows == rows
    assert said in outcome.error if said else outcome.error is None
    assert [raw.is_complete for raw in inputs(feeds)] == [said is None]


def test_landing_jobs_is_paged_by_offset_whatever_limit_the_server_allows(feeds, service):
    feeds.on("landing_jobs")
    jobs = [{"id": n, "title": "Diver", "role_description": "Dive."} for n in range(5)]
    service.answers["/api/v1/jobs"] = lambda request: jobs[int(request.query["offset"]) :][:2]
    service.answers["/api/v1/companies"] = []
    assert [(each.board, each.rows) for each in feeds.sync("landing_jobs").outcomes] == [("jobs", 5), ("companies", 0)]


def test_jobstream_begins_with_the_snapshot_and_then_overlaps_its_last_success(feeds, service, go_to_day):
    feeds.on("jobstream", requests_per_minute=99, attempts=1)
    service.answers["/v2/snapshot"] = ADS
    service.in_turn("/v2/stream", Answer(status=500), [{"id": 1, "removed": True, "removed_date": "2025-03-02T10:00"}])
    for day in (1, 2, 3):
        go_to_day(day)
        feeds.sync("jobstream")
    assert [after and after[:16] for after in service.asked("updated-after")] == [None, *["2025-03-01T09:00"] * 2]
    assert feeds.warehouse.catch_up() == []
    assert feeds.warehouse.rows("SELECT count(*), count(closed_on) FROM job_vacancies") == [(3, 1)]


def test_a_snapshot_that_ends_within_a_line_fails_and_is_asked_for_again(feeds, service):
    feeds.on("jobstream", requests_per_minute=99)
    service.in_turn("/v2/snapshot", ADS[:-9], ADS)
    assert "cut short" in feeds.sync("jobstream").failures[0]
    assert feeds.sync("jobstream").outcomes[0].rows == 3
    assert [raw.is_complete for raw in inputs(feeds)] == [True]


def test_what_an_unloaded_read_held_is_asked_for_again(feeds, service, go_to_day):
    feeds.on("jobstream", requests_per_minute=99)
    service.answers = {"/v2/snapshot": ADS, "/v2/stream": []}
    for day, unloaded in enumerate((None, None, None, 1, None, 0), start=1):
        go_to_day(day)
        if unloaded is not None:
            remove_input(feeds.warehouse.lake, inputs(feeds)[unloaded])
        assert feeds.sync("jobstream").failures == []
    assert [after and after[8:10] for after in service.asked("updated-after")] == [None, "01", "02", "01", "04", None]


@pytest.fixture
def keys(monkeypatch):
    monkeypatch.setenv("JBOARD_API_KEY", KEY)
    monkeypatch.setenv("JBOARD_BACKUP_API_KEY", BACKUP)


def employers(*numbers, **envelope):
    return {"data": [{"id": n, "name": f"Teapot {n}"} for n in numbers], **envelope}


def test_a_refused_key_fails_over_and_no_key_is_kept_anywhere(feeds, service, keys, caplog):
    def answer(request):
        echo = {"you_sent": request.headers["Authorization"]}
        return employers(1, meta={"last_page": 1}, **echo) if BACKUP in echo["you_sent"] else Answer(echo, 401)

    caplog.set_level(logging.DEBUG)
    feeds.on("jboard", "employers")
    service.answers["/employers"] = answer
    sync = feeds.sync("jboard")
    assert (sync.failures, sync.traffic.uses_backup_key) == ([], True)
    service.answers["/employers"] = Answer({"error": f"{KEY} {BACKUP}"}, 401)
    assert "Check JBOARD_API_KEY and JBOARD_BACKUP_API_KEY" in feeds.sync("jboard").failures[0]
    files = (path for path in feeds.warehouse.home.path.rglob("*") if path.is_file())
    kept = caplog.text + "".join(unpacked(path.read_bytes()).decode() for path in files)
    assert "Teapot 1" in kept
    assert KEY not in kept
    assert BACKUP not in kept


@pytest.mark.parametrize(("key", "said"), [("", "Set JBOARD_API_KEY"), ("two words", "has no spaces")])
def test_a_missing_or_malformed_key_is_not_sent(feeds, service, monkeypatch, key, said):
    monkeypatch.setenv("JBOARD_API_KEY", key)
    monkeypatch.delenv("JBOARD_BACKUP_API_KEY", raising=False)
    feeds.on("jboard", "employers")
    assert said in feeds.sync("jboard").failures[0]
    assert service.requests == []


def test_a_redirect_is_followed_on_the_site_and_nowhere_else(feeds, service, elsewhere, keys):
    feeds.on("jboard", "employers", "categories", "jobs")
    service.answers["/employers"] = Answer(status=302, headers={"Location": "/moved"})
    service.answers["/moved"] = employers(1, last_page=1)
    service.answers["/categories"] = Answer(status=307, headers={"Location": f"{elsewhere.url}/categories"})
    service.answers["/jobs"] = Answer(status=302, headers={"Location": "/jobs"})
    moved, away, loop = feeds.sync("jboard").outcomes
    assert (moved.rows, elsewhere.requests) == (1, [])
    assert "is not followed" in away.error
    assert "more than 5 times" in loop.error


def test_jboard_reads_past_short_pages_when_the_server_knows_another_size_name(feeds, service, keys):
    feeds.on("jboard", "employers", page_size_name="perPage", plan="professional")
    service.in_turn("/employers", {"items": employers(1)["data"]}, {"items": employers(2)["data"]}, {"items": []})
    sync = feeds.sync("jboard")
    assert (sync.outcomes[0].rows, service.asked("perPage")) == (2, ["100"] * 4)
    assert sync.quota_used == {"hour": 0.0016, "day": 0.0002}


def test_jboard_does_not_take_an_empty_page_before_the_last_for_the_end(feeds, service, keys):
    feeds.on("jboard", "employers")
    service.in_turn("/employers", employers(1, meta={"last_page": 3}), employers(meta={"last_page": 3}))
    assert "Page 2 of 3 is empty" in feeds.sync("jboard").failures[0]
    assert [raw.is_complete for raw in inputs(feeds)] == [False]


def test_jboards_window_is_90_days_and_then_from_the_start_of_the_last_success(feeds, service, keys, go_to_day):
    feeds.on("jboard", "employers", only_new=True)
    service.answers["/employers"] = employers(1, meta={"last_page": 1})
    for day in (1, 2):
        go_to_day(day)
        feeds.sync("jboard")
    assert [since[:16] for since in service.asked("created_at_from")] == ["2024-12-01T12:00", "2025-03-01T11:00"]
    assert not any(raw.is_complete for raw in inputs(feeds))
    remove_input(feeds.warehouse.lake, inputs(feeds)[1])
    go_to_day(3)
    feeds.sync("jboard")
    assert service.asked("created_at_from")[2][:16] == "2025-03-01T11:00"


def test_jboards_drafts_and_expired_jobs_are_left_out_and_end_no_list(feeds, service, keys):
    feeds.on("jboard", "jobs")
    statuses = enumerate(("draft", "active", "expired", "active"))
    pages = ({"data": [{"id": n, "title": "Cook", "final_status": status}]} for n, status in statuses)
    service.in_turn("/jobs", *pages, {"data": []})
    assert feeds.sync("jboard").failures == []
    assert feeds.warehouse.catch_up() == []
    assert feeds.warehouse.rows("SELECT id FROM job_vacancies ORDER BY 1") == [("jboard:1",), ("jboard:3",)]
