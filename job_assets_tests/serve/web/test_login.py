"""The app with a login. It listens on loopback, where a login holds as it does anywhere."""

import re
import socket
import time
from contextlib import contextmanager

import httpx
import pytest
from fastapi.routing import iter_route_contexts

from job_assets.serve.access import credentials
from job_assets.serve.web.app import create_app
from job_assets.serve.web.login import OPEN_PATHS
from job_assets.serve.web.rendering import STATIC
from job_assets.serve.web.site import Site
from job_assets_tests.serve.web.serving import serving

PASSWORD, BOBS = "correct horse battery", "only-bob-knows-this"
PASSWORDS = {"JOB_ASSETS_WEB_PASSWORD": PASSWORD, "JOB_ASSETS_WEB_PASSWORDS": f"Bob:{BOBS}"}
PROXY = {"JOB_ASSETS_WEB_USER_HEADER": "X-Forwarded-User"}
BROWSER = {"Accept": "text/html"}


@pytest.fixture
def server(warehouse, monkeypatch):
    @contextmanager
    def start(settings):
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        with serving(warehouse) as client:
            yield client

    return start


def log_in(client, name="Ann", password=PASSWORD, headers=None, **more):
    return client.post("/login", data={"name": name, "password": password, **more}, headers=headers)


def new_token(client, name="reader", **options):
    return re.search(r"jat_[\w-]+", client.post("/account", data={"name": name}, **options).text)[0]


def every_request(warehouse):
    """From the app's own list of routes, so that it holds those that are added later."""
    routes = list(iter_route_contexts(create_app(Site(warehouse.lake)).routes))
    found = {(method, re.sub(r"\{.*?\}", "x", r.path)) for r in routes for method in r.methods or ["GET"]}
    assert {("GET", "/"), ("GET", "/api/search"), ("GET", "/feed.atom"), ("GET", "/search.csv")} <= found
    files = {("GET", f"/static/{path.name}") for path in STATIC.iterdir()}
    around = {("GET", path) for path in ("/nothing", "/login/", "/login/%2e%2e/api/status", "/static/base.css/x")}
    return sorted((method, path) for method, path in found | files | around if method != "HEAD")


@pytest.mark.parametrize("settings", [PASSWORDS, PROXY], ids=["passwords", "proxy"])
def test_no_route_answers_without_the_login(server, warehouse, settings):
    with server(settings) as client:
        for method, path in every_request(warehouse):
            if settings is PASSWORDS and path in OPEN_PATHS:
                continue
            for headers in ({}, BROWSER, {"Authorization": "Bearer jat_x", "Cookie": "job_assets_session=e30="}):
                response = client.request(method, path, headers=headers)
                assert response.status_code == 401, (method, path)
                assert 'action="/login"' in response.text or response.json().keys() == {"error"}


def test_without_a_login_no_route_answers_through_a_proxy(server, warehouse):
    with server({}) as client:
        for method, path in every_request(warehouse):
            assert client.request(method, path, headers={"X-Forwarded-For": "127.0.0.9"}).status_code == 403
        assert client.get("/api/status").status_code == 200
        assert client.get("/account").status_code == 404


@pytest.mark.parametrize("command", ["web", "up"])
def test_off_loopback_it_does_not_start_without_a_login(warehouse, monkeypatch, command):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("it began to listen"))
    result = warehouse.run(command, "--host", "0.0.0.0")
    assert (result.exit_code, "needs a login. Set JOB_ASSETS_WEB_PASSWORD" in result.output) == (1, True)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"JOB_ASSETS_WEB_PASSWORD": "hunter2"}, "at least 12 characters"),
        ({"JOB_ASSETS_WEB_PASSWORDS": "hunter2hunter2"}, "as NAME:PASSWORD"),
        (PASSWORDS | PROXY, "has one login"),
        ({"JOB_ASSETS_WEB_PROXIES": "0.0.0.0/0"}, "would trust every machine"),
        ({"JOB_ASSETS_WEB_PROXIES": "proxy"}, "Correct JOB_ASSETS_WEB_PROXIES"),
        ({"JOB_ASSETS_WEB_URL": "https://jobs.example/path"}, "without a path"),
    ],
)
def test_unsafe_settings_are_refused_without_the_password(warehouse, monkeypatch, settings, said):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    result = warehouse.run("token", "list")
    assert (result.exit_code, said in result.output, "hunter2" in result.output) == (1, True, False)


def test_logging_in_leads_to_the_wanted_page_and_logging_out_closes_it(server):
    with server(PASSWORDS) as client:
        assert 'name="next" value="/?q=cook"' in client.get("/?q=cook", headers=BROWSER).text
        assert log_in(client, password="wrong").status_code == log_in(client, "bob").status_code == 401
        for elsewhere in ("//other.example", "/\\other.example", "https://other.example", "/\t/other.example"):
            assert log_in(client, next=elsewhere).headers["location"] == "/"
        entered = log_in(client, next="/?q=cook")
        assert entered.headers["location"] == "/?q=cook"
        assert "httponly; samesite=lax" in entered.headers["set-cookie"]
        assert "<strong>ann</strong>" in client.get("/account").text
        assert client.get("/api/status").headers["cache-control"].startswith("private")
        client.post("/logout")
        assert client.get("/api/status").status_code == 401
        assert client.get("/api/status", auth=("BOB", BOBS)).status_code == 200


def test_sessions_and_tokens_outlive_a_restart_but_not_their_password(server):
    with server(PASSWORDS) as client:
        log_in(client)
        ways = [{"Cookie": f"job_assets_session={client.cookies['job_assets_session']}"}]
        ways.append({"Authorization": f"Bearer {new_token(client)}"})
    for password, status in ((PASSWORD, 200), ("another long password", 401)):
        with server({"JOB_ASSETS_WEB_PASSWORD": password}) as client:
            assert [client.get("/api/status", headers=way).status_code for way in ways] == [status, status]


def test_a_token_only_reads_and_ends_when_it_is_removed(server, warehouse):
    with server(PASSWORDS) as client:
        token = warehouse.run("token", "add", "Ann", "reader").stdout.strip()
        assert client.get("/feed.atom").headers["www-authenticate"].startswith("Basic")
        assert client.get("/feed.atom", auth=("anyone", token)).status_code == 200
        feed = client.get("/feed.atom", params={"token": token})
        assert (feed.status_code, token in feed.text) == (200, False)
        assert client.get("/api/status", params={"token": token}).status_code == 401
        for method in ("GET", "POST"):
            assert client.request(method, "/account", auth=("", token)).status_code == 403
        assert token.encode() not in (warehouse.home.path / "access" / "logins.sqlite").read_bytes()
        assert "reader" not in client.get("/account", auth=("bob", BOBS)).text.partition("<table")[2]
        assert client.post("/account/remove-token", data={"name": "reader"}, auth=("bob", BOBS)).status_code == 400
        assert "ann,reader" in warehouse.run("token", "list", "--format", "csv").stdout
        assert warehouse.run("token", "remove", "ann", "reader").exit_code == 0
        assert client.get("/feed.atom", params={"token": token}).status_code == 401


def test_wrong_passwords_are_counted_across_servers_and_forgiven_in_time(server, monkeypatch):
    with server(PASSWORDS) as first, server(PASSWORDS) as second:
        for _ in range(credentials.FAILURES_FROM_AN_ADDRESS // 2):
            assert log_in(first, password="wrong").status_code == 401
            assert second.get("/api/status", auth=("cy", "wrong")).status_code == 401
        refused = log_in(first)
        assert (refused.status_code, 0 < int(refused.headers["retry-after"]) <= 900) == (429, True)
        assert second.get("/api/status", auth=("ann", PASSWORD)).status_code == 429
        assert log_in(second, headers={"X-Forwarded-For": "127.0.0.9"}).status_code == 303
        later = time.time() + credentials.FAILURE_SECONDS + 1
        monkeypatch.setattr(time, "time", lambda: later)
        assert log_in(first).status_code == 303


def test_one_password_is_not_guessed_at_from_many_addresses(server, monkeypatch):
    monkeypatch.setattr(credentials, "FAILURES_AT_A_PASSWORD", 3)
    with server(PASSWORDS) as client:
        tries = [log_in(client, f"user{n}", "wrong", {"X-Forwarded-For": f"127.0.1.{n}"}) for n in range(4)]
        assert [each.status_code for each in tries] == [401, 401, 401, 429]
        assert log_in(client, "bob", BOBS).status_code == 303


def test_the_user_header_counts_only_from_the_proxy_and_under_our_name(server):
    ann = {"X-Forwarded-User": "Ann"}
    with server(PROXY | {"JOB_ASSETS_WEB_URL": "https://jobs.example"}) as client:
        assert "<strong>ann</strong>" in client.get("/account", headers=ann | {"Host": "jobs.example"}).text
        assert client.get("/account", headers=ann | {"Host": "other.example"}).status_code == 400
        assert client.get("/account", headers=[*ann.items(), ("X-Forwarded-User", "bob")]).status_code == 401
        token = new_token(client, headers=ann)
        not_the_proxy = httpx.HTTPTransport(local_address="127.0.0.2")
        with httpx.Client(base_url=client.base_url, transport=not_the_proxy) as other:
            assert other.get("/api/status", headers=ann | {"X-Forwarded-For": "127.0.0.1"}).status_code == 401
            assert other.get("/api/status", auth=("", token)).status_code == 200


@pytest.mark.parametrize("settings", [{}, PASSWORDS], ids=["alone", "team"])
def test_no_route_takes_a_form_from_another_site(server, warehouse, settings):
    with server(settings) as client:
        log_in(client)
        for _, path in every_request(warehouse):
            for headers in (
                {"Sec-Fetch-Site": "cross-site"},
                {"Sec-Fetch-Site": "same-site"},
                {"Origin": "http://127.0.0.1:1"},
                {"Origin": "null"},
            ):
                assert "another site" in client.post(path, headers=headers).text
        assert client.post("/", headers={"Origin": str(client.base_url)}).status_code == 405
