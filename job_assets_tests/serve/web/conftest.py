import shutil
from datetime import timedelta

import pytest
from playwright.sync_api import sync_playwright

from job_assets.core import clock
from job_assets_tests.serve.web.serving import hostile_postings, postings_file, serving, until_current
from job_assets_tests.warehouses import Warehouse, program

_QUIET = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


@pytest.fixture(scope="session")
def served(demo_home, tmp_path_factory):
    """The demo, with hostile postings and a posting whose pay changed."""
    folder = tmp_path_factory.mktemp("web")
    shutil.copytree(demo_home / "lake", folder / "home" / "lake")
    warehouse = Warehouse(folder)
    keeper = {"id": "keeper", "title": "Lighthouse Keeper", "company": "Foghorn Works", "location": "Portland, ME"}
    keeper["description"] = "You have 4+ years of experience and fluent Dutch and German. You need the right to work."
    earlier = postings_file(warehouse, "earlier.json", [{**keeper, "salary": "$50,000 a year"}])
    assert warehouse.load(earlier, as_of=clock.now() - timedelta(3)) == []
    later = postings_file(warehouse, "later.json", [{**keeper, "salary": "$60,000 a year"}, *hostile_postings()])
    assert warehouse.load(later) == []
    return warehouse


@pytest.fixture(scope="module")
def client(served):
    """Its threads end with the module, since other tests swap the model and the clock of this process."""
    with serving(served, dagster_url="http://127.0.0.1:3000") as client:
        until_current(client)
        yield client


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium", "apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_QUIET)


@pytest.fixture
def page(browser, client):
    """The test fails if a page logs an error, opens a dialog or asks another host for anything."""
    base_url, troubles = str(client.base_url), []
    with browser.new_context(base_url=base_url) as context:
        page = context.new_page()
        page.on("pageerror", troubles.append)
        page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda message: message.type == "error" and troubles.append(message.text))
        page.on("request", lambda request: request.url.startswith(base_url) or troubles.append(request.url))
        yield page
    assert troubles == []
