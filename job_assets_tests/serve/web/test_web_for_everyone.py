"""Accessibility, and a second browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from job_assets.serve.web.dashboard_panels import DASHBOARDS
from job_assets_tests.serve.web.firefox import ENTER, firefox

CV = "Data Engineer, 2020 - present\nSkills: Python, SQL"
PAGES = (
    *("/?q=engineer&country=DE&language=en", "/?city=Xyzzyville", "/jobs/custom:keeper", "/skills/python", "/match"),
    *("/companies", "/companies/moonbase-freight", "/filings", "/watches", "/watches/add?q=a", "/api/docs", "/nowhere"),
    *(f"/dashboards/{name}" for name in (*DASHBOARDS, "health")),
)
LOOKS = {
    "light desktop": {"color_scheme": "light", "viewport": {"width": 1280, "height": 800}},
    "dark phone": {"color_scheme": "dark", "viewport": {"width": 360, "height": 740}},
}


def violations(page):
    expect(page.locator("[data-pending], [data-drawing]:not([data-drawn-at])")).to_have_count(0, timeout=60_000)
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    found = Axe().run(page).response["violations"]
    return [f"{page.url} {each['id']}: {[node['html'][:120] for node in each['nodes'][:2]]}" for each in found]


@pytest.mark.parametrize("look", LOOKS)
def test_axe_finds_nothing_on_any_page(browser, client, look):
    with browser.new_context(base_url=str(client.base_url), **LOOKS[look]) as context:
        page, found = context.new_page(), []
        for address in PAGES:
            page.goto(address)
            found += violations(page)
        page.goto("/match")
        page.get_by_label("paste").fill(CV)
        page.get_by_role("button", name="Match").click()
        expect(page.locator("#gaps")).to_be_visible(timeout=60_000)
        found += violations(page)
    assert not found, "\n".join(found)


def test_the_main_tasks_in_firefox(client, tmp_path):
    (tmp_path / "cv.txt").write_text(CV)
    with firefox(tmp_path, str(client.base_url)) as tab:
        tab.resize(1280, 900)
        tab.visit("/")
        tab.type("[name=q]", f"engineer{ENTER}")
        tab.until("location.search === '?q=engineer' && $('.hit mark')")
        tab.click("[name=workplace][value=remote]")
        tab.until("$('.chosen-filters')?.innerText.includes('Remote') && document.activeElement.value === 'remote'")
        tab.back()
        tab.until("$('[name=q]').value === 'engineer' && !$('[value=remote]').checked && !$('.chosen-filters')")
        tab.until("document.readyState === 'complete'")
        tab.click(".hit h2 a")
        tab.until("$('#sponsorship') && $('#similar a')")

        tab.visit("/companies")
        tab.type("main [name=q]", f"moonbase{ENTER}")
        tab.until("location.search.includes('moonbase') && $('main').innerText.includes('Moonbase Freight')")
        tab.visit("/dashboards/market")
        tab.until("$('[data-drawn-at] .point')")

        tab.resize(360, 740)
        tab.visit("/match")
        tab.upload("[name=file]", tmp_path / "cv.txt")
        tab.click("#finder .primary")
        tab.until("$('.hit .matched')?.innerText.includes('Python')")
        tab.click("#filters > summary")
        tab.click("[name=workplace][value=remote]")
        tab.until("$('#filters > summary').innerText.includes('1') && $('#filters').open")
        tab.until("document.documentElement.scrollWidth <= 360")
