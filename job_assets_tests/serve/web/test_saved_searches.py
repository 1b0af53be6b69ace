import re

import pytest

from job_assets_tests.serve.watches.jobs import job, load, new, watch
from job_assets_tests.serve.web.serving import MARKUP, serving, until, until_current

PASSWORD = "correct horse battery"
ANN, BOB = ("ann", PASSWORD), ("bob", PASSWORD)


@pytest.fixture
def client(warehouse, monkeypatch):
    monkeypatch.setenv("JOB_ASSETS_WEB_PASSWORD", PASSWORD)
    monkeypatch.setenv("JOB_ASSETS_SMTP_URL", "smtp://127.0.0.1:1")
    load(warehouse, job("1", "Baker"), job("2", "Head Baker", "Crumb"), job("3", "Driver"))
    with serving(warehouse) as client:
        client.auth = ANN
        until_current(client)
        yield client


def test_a_search_belongs_to_its_user_and_only_what_was_shown_is_marked(client, warehouse):
    watch(warehouse, "add", "the operator's", "driver")
    assert client.post("/watches", data={"name": "bread", "search": "q=baker"}).status_code == 303
    assert client.post("/watches", data={"name": "Bread", "search": "q=cook"}).status_code == 400
    assert client.post("/watches", data={"name": "x" * 40_000}).status_code == 413
    (address,) = re.findall(r'href="(/watches/\w{32})"', client.get("/watches").text)
    assert "bread" not in client.get("/watches", auth=BOB).text + watch(warehouse, "list")
    for method, path in (("GET", ""), ("POST", "/seen"), ("POST", "/remove")):
        assert client.request(method, address + path, auth=BOB).status_code == 404
    token = warehouse.run("token", "add", "ann", "reader").stdout.strip()
    assert client.get(address, auth=("", token)).status_code == 403

    shown = re.search(r'name="round" value="(\d+)"', client.get(address).text)[1]
    load(warehouse, job("4", "Night Baker", "Owl Loaves"))
    until(lambda: "Night" in client.get(address).text)
    assert client.post(f"{address}/seen", data={"round": shown}).status_code == 409
    assert len(new(warehouse, "--user", "ann")) == 3


def test_in_a_browser_one_logs_in_saves_a_search_and_reads_its_news(page, warehouse):
    # The form that stands in for a closed page has status 401, which the browser would log as an error.
    page.goto("/login")
    page.get_by_label("Name").fill("Ann")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url("/")
    page.goto("/?q=baker&country=DE")
    page.get_by_role("link", name="Save this search").click()
    assert page.locator(".badge").all_inner_texts() == ["“baker”", "Germany"]
    assert page.get_by_label("Name").input_value() == "baker, Germany"
    page.get_by_label("Name").fill(MARKUP)
    page.get_by_label("Mail new jobs to").fill("ann@mail.example")
    page.get_by_role("button", name="Save").click()
    page.get_by_text("2 new").wait_for()
    assert "mailed to ann@mail.example" in page.inner_text("main")
    page.get_by_role("link", name=MARKUP, exact=True).click()
    page.get_by_role("link", name="Head Baker").wait_for()
    page.get_by_role("button", name="Mark as seen").click()
    page.get_by_role("link", name="See all its results").click()
    page.wait_for_url("/?q=baker&country=DE")
    assert new(warehouse, "--user", "ann") == []
    page.get_by_role("link", name="Saved", exact=True).click()
    page.get_by_role("button", name="Remove").click()
    page.get_by_text("You have no saved searches").wait_for()
    page.get_by_role("link", name="Account").click()
    page.get_by_role("button", name="Log out").click()
    page.wait_for_url("/login")
