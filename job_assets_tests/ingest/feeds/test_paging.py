"""Lists that change while their pages are read."""

import pytest

from job_assets.storage.raw import read_inputs


class ShiftingList:
    """Two records to a page. Once the first page of a walk has been sent, the next of `changes` is made."""

    def __init__(self, count):
        self.ids, self.changes = list(range(count)), []

    def page(self, offset):
        ids = self.ids[offset : offset + 2]
        if offset == 0 and self.changes:
            self.changes.pop(0)(self.ids)
        return ids


def landing_jobs(listed, request):
    return [{"id": n, "title": "Diver", "role_description": "Dive."} for n in listed.page(int(request.query["offset"]))]


def github_jobs(listed, request):
    return [{"id": n, "title": "Diver", "how_to_apply": "Knock."} for n in listed.page(2 * int(request.query["page"]))]


def subscribers(listed, request):
    return {"data": [{"id": n, "email": f"r{n}@example.com"} for n in listed.page(2 * int(request.query["page"]) - 2)]}


CLOSED_JOBS = "SELECT remote_id_on_provider::INTEGER FROM job_vacancies WHERE closed_on IS NOT NULL ORDER BY 1"
REMOVED_SUBSCRIBERS = "SELECT id::INTEGER FROM jboard.alert_subscriptions WHERE removed_on IS NOT NULL ORDER BY 1"
LISTS = {
    "landing_jobs": ((), "/api/v1/jobs", landing_jobs, CLOSED_JOBS),
    "github_jobs": ((), "/positions.json", github_jobs, CLOSED_JOBS),
    "jboard": (("alert_subscriptions",), "/alert_subscriptions", subscribers, REMOVED_SUBSCRIBERS),
}


@pytest.fixture
def listed(feeds, service, source, monkeypatch):
    monkeypatch.setenv("JBOARD_API_KEY", "some-key-123")
    boards, path, answer, _ = LISTS[source]
    shifting = ShiftingList(8)
    feeds.on(source, *boards)
    service.answers = {path: lambda request: answer(shifting, request), "/api/v1/companies": []}
    return shifting


@pytest.mark.parametrize("source", LISTS)
def test_a_record_that_slips_past_a_pages_edge_stays_and_one_that_left_goes(feeds, listed, source, go_to_day):
    go_to_day(1)
    feeds.sync(source)
    go_to_day(2)
    listed.ids.remove(7)
    listed.changes = [lambda ids: ids.remove(0)]
    assert feeds.sync(source).failures == []
    assert feeds.warehouse.catch_up() == []
    assert feeds.warehouse.rows(LISTS[source][-1]) == [(7,)]


@pytest.mark.parametrize("source", ["jboard"])
def test_a_list_that_never_holds_still_is_no_complete_read(feeds, listed, source):
    listed.changes = [lambda ids: ids.append(len(ids))] * 3
    (outcome,) = feeds.sync(source).outcomes
    assert (outcome.error, [raw.is_complete for raw in read_inputs(feeds.warehouse.lake)]) == (None, [False])


@pytest.mark.parametrize("source", ["jboard"])
def test_confirming_stores_no_page_twice_and_an_unchanged_list_needs_none(feeds, listed, source):
    syncs = [feeds.sync(source) for _ in range(2)]
    assert [(sync.traffic.requests, sync.outcomes[0].rows) for sync in syncs] == [(10, 8), (5, 8)]
    assert [(raw.pages, raw.is_complete) for raw in read_inputs(feeds.warehouse.lake)] == [(4, True)] * 2
