"""Which hosts the client asks, and how. Names resolve through a stub, and only to the tests' own servers."""

import json
import socket
from dataclasses import replace

import httpx
import pytest

from job_assets.ingest.feeds import addresses
from job_assets.ingest.feeds.settings import subscriptions
from job_assets.ingest.feeds.syncing import sync_feed
from job_assets.sources.employers.greenhouse import POSTS
from job_assets_tests.ingest.feeds.service import Answer, board, board_path

PUBLIC = "93.184.216.34"


@pytest.fixture
def mocked(monkeypatch):
    """No socket is opened. `answers` gives the reply of each host, and `hosts` what a name resolves to."""

    class Mocked:
        answers, hosts, asked = {}, {}, []

    def answer(_transport, request):
        Mocked.asked.append(request.url.host)
        return Mocked.answers.get(request.url.host) or httpx.Response(200, json=[])

    def resolve(host, *_, **__):
        return [(0, 0, 0, "", (address, 0)) for address in Mocked.hosts.get(host, [PUBLIC])]

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", answer)
    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    return Mocked


def sync_with(feeds, source, **changes):
    """Reads the feed as if its source had declared these."""
    subscription = subscriptions(feeds.warehouse.home)[source]
    return sync_feed(feeds.warehouse.lake, replace(subscription, feed=replace(subscription.feed, **changes)))


def test_a_board_may_have_a_host_of_its_own(feeds, mocked):
    feeds.on("lever", "teapot", "eu:kettle", base_url="")
    assert feeds.sync("lever").failures == []
    assert sorted(mocked.asked) == ["api.eu.lever.co", "api.lever.co"]


def test_a_pause_that_one_host_asks_for_holds_for_its_providers_others(feeds, mocked):
    mocked.answers = dict.fromkeys(
        ("api.lever.co", "api.eu.lever.co"), httpx.Response(429, headers={"Retry-After": "900"})
    )
    feeds.on("lever", "teapot", base_url="")
    feeds.sync("lever")
    feeds.warehouse.run("add", "lever", "eu:kettle")
    assert ["asked for a pause" in failure for failure in feeds.sync("lever").failures] == [True, True]
    assert mocked.asked == ["api.lever.co"]


def test_one_career_sites_pause_does_not_hold_for_another(feeds, mocked):
    mocked.answers = {"tea.example": httpx.Response(429, headers={"Retry-After": "900"})}
    feeds.on("career_page", "https://tea.example/jobs", delay_seconds=0)
    feeds.sync("career_page")
    feeds.warehouse.run("add", "career_page", "https://pot.example/jobs")
    assert ["asked for a pause" in failure for failure in feeds.sync("career_page").failures] == [True, False]


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.0.1", "169.254.0.9", "100.64.0.1", "0.0.0.0", "224.0.0.1"),
        *("::1", "fd00::1", "fe80::1%1", "::ffff:127.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"),
    ],
)
def test_a_boards_host_with_any_private_address_is_not_asked(feeds, mocked, address):
    mocked.hosts = {"api.eu.lever.co": [PUBLIC, address]}
    feeds.on("lever", "eu:kettle", base_url="")
    assert "private network" in feeds.sync("lever").failures[0]
    assert mocked.asked == []


def test_a_redirect_within_the_site_does_not_lead_to_a_private_host(feeds, mocked):
    mocked.answers = {"tea.example": httpx.Response(302, headers={"Location": "https://www.tea.example/"})}
    mocked.hosts = {"tea.example": ["10.0.0.1"], "www.tea.example": ["10.0.0.2"]}
    feeds.on("lever", "teapot", base_url="https://tea.example")
    assert "www.tea.example is on this machine or a private network" in feeds.sync("lever").failures[0]
    assert mocked.asked == ["tea.example"]


def test_a_name_that_turns_private_after_it_was_checked_is_sent_nothing(feeds, service, monkeypatch):
    monkeypatch.setattr(addresses, "resolved", lambda _: [PUBLIC])
    service.answers[board_path("teapot")] = board(1)
    feeds.on("greenhouse", "teapot", base_url="")
    assert "private network" in sync_with(feeds, "greenhouse", board_url=lambda _: service.url).failures[0]
    assert service.requests == []


def test_a_career_page_that_the_user_typed_may_be_private(feeds, service):
    feeds.on("career_page", f"{service.url}/careers", base_url="", delay_seconds=0)
    feeds.sync("career_page")
    assert [request.path for request in service.requests] == ["/robots.txt", "/careers"]


def test_a_post_is_retried_follows_redirects_as_http_says_and_is_never_conditional(feeds, service):
    service.in_turn("/search", Answer(status=503), Answer(status=307, headers={"Location": "/moved"}))
    service.answers["/moved"] = Answer(status=303, headers={"Location": "/results"})
    service.answers["/results"] = Answer(board(1, 2), headers={"ETag": '"v1"'})
    feeds.on("greenhouse", "teapot")
    for _ in range(2):
        sync = sync_with(feeds, "greenhouse", read=lambda read: not read.page(POSTS, "/search", body={"offset": 0}))
        assert sync.outcomes[0].rows == 2
    sent = [(request.method, request.body and json.loads(request.body)) for request in service.requests[:4]]
    assert sent == [("POST", {"offset": 0})] * 3 + [("GET", b"")]
    assert not any("If-None-Match" in request.headers for request in service.requests)
