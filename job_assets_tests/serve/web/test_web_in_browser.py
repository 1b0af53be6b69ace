import re

import pytest
from playwright.sync_api import expect

from job_assets.serve.web.addresses import page_url, search_url
from job_assets.serve.web.dashboard_panels import DASHBOARDS
from job_assets_tests.serve.web.serving import HOSTILE_ID, MARKUP, RAISED, postings_file, serving, until_current

expect.set_options(timeout=30_000)


def drawn(page):
    expect(page.locator("[data-pending], [data-drawing]:not([data-drawn-at])")).to_have_count(0)
    return page.locator("[data-drawing]")


def test_a_seeker_searches_filters_opens_a_job_and_follows_it_to_its_company(page, client):
    page.goto("/")
    page.get_by_role("searchbox").fill("engineer")
    page.keyboard.press("Enter")
    expect(page).to_have_url("/?q=engineer")
    expect(page.locator(".hit h2 mark").first).to_have_text("Engineer")

    option = page.get_by_role("navigation", name="Filters").locator("label", has_text="Employer has sponsored")
    promised = option.locator("small").inner_text()
    option.click()
    expect(page).to_have_url("/?q=engineer&has_sponsored=true")
    expect(page.locator(".found")).to_have_text(f"{promised} jobs")
    expect(page.locator(".hit").filter(has_not_text="Employer has sponsored")).to_have_count(0)

    first = client.get("/api/search?q=engineer&has_sponsored=true").json()["hits"][0]["posting"]
    page.locator(".hit h2 a").first.click()
    expect(page.locator("h1")).to_have_text(first["title"])
    expect(page.locator("#sponsorship")).to_contain_text("(latest 20")

    page.locator(".masthead").get_by_role("link", name=first["company_name"]).click()
    expect(page).to_have_url(page_url("companies", first["company_id"]))
    expect(page.locator("#registers tbody tr").first).to_be_visible()
    expect(drawn(page).first.locator(".bars path").first).to_be_attached()

    page.locator(".hit .tags a").first.click()
    expect(page.get_by_role("heading", name="Supply against demand")).to_be_visible()
    assert drawn(page).count() >= 2


@pytest.mark.parametrize("name", [*DASHBOARDS, "health"])
def test_each_dashboard_draws_its_charts_and_has_their_figures_as_text(page, name):
    page.goto(f"/dashboards/{name}")
    charts = drawn(page)
    assert charts.count() >= 1
    expect(page.locator(".panel [role=alert]")).to_have_count(0)
    # The demo has one read of each board, and one year of filings.
    lacking = {each.get_attribute("id") for each in page.locator(".panel[id]:has(.lacking)").all()}
    assert lacking <= {"open-jobs", "sponsor-trends"}
    for chart in charts.all():
        assert chart.locator(".point, .annotation").count()
    panel = page.locator(".panel:has(.chart:is(.bars, .grid))").first
    panel.locator(".point").first.hover(force=True)
    expect(panel.locator(".hovertext")).to_be_attached()
    panel.get_by_text("Show as a table").press("Enter")
    expect(panel.locator("tbody tr")).to_have_count(panel.locator(".ytick").count())
    with page.expect_download() as download:
        page.locator(".panel").get_by_role("link", name="as CSV").first.click()
    assert len(download.value.path().read_text().splitlines()) > 1


def test_a_dashboard_is_filtered_and_a_bar_leads_to_its_skill(page, served):
    page.goto("/dashboards/market")
    page.get_by_label("Country").select_option("DE")
    page.get_by_role("button", name="Apply").click()
    expect(page).to_have_url("/dashboards/market?country=DE")
    drawn(page)
    (summary,) = served.report("market-summary", country="DE")
    expect(page.locator(".totals dd").first).to_have_text(str(summary["openings"]))
    page.locator("#top-skills .point").first.click(force=True)
    expect(page).to_have_url(page_url("skills", served.report("top-skills", country="DE")[0]["tag"]))


def test_going_back_shows_the_filters_of_the_charts(page):
    page.goto("/dashboards/market?country=US")
    page.get_by_label("Country").select_option("DE")
    page.get_by_role("button", name="Apply").click()
    expect(page).to_have_url("/dashboards/market?country=DE")
    page.go_back()
    expect(page.get_by_label("Country")).to_have_value("US")


def test_an_open_dashboard_follows_a_load_and_keeps_what_is_being_typed(browser, warehouse):
    warehouse.load(postings_file(warehouse, "first.json", [{"title": "Baker", "company": "Foghorn Works"}]))
    with serving(warehouse) as client, browser.new_context() as context:
        until_current(client)
        page = context.new_page()
        page.goto(f"{client.base_url}/dashboards/pay")
        expect(page.locator(".totals dd").first).to_have_text("1", timeout=60_000)
        page.get_by_label("Skills").fill("pyth")
        warehouse.load(postings_file(warehouse, "second.json", [{"title": "Cook", "company": "Foghorn Works"}]))
        expect(page.locator(".totals dd").first).to_have_text("2", timeout=60_000)
        expect(page.get_by_label("Skills")).to_have_value("pyth")


def test_a_plot_is_drawn_without_a_server(browser, served, tmp_path):
    result = served.run("report", "hiring-companies", "--country", "IS", "--plot", tmp_path / "chart.html")
    assert result.exit_code == 0, result.output
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((tmp_path / "chart.html").as_uri())
        expect(page.locator(".ytick")).to_have_text(f"{RAISED} Mischief")


def test_a_request_that_fails_on_the_api_page_is_explained(browser, client):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{client.base_url}/api/docs")
        operation = page.locator(".operation", has_text="/api/status")
        operation.get_by_text("Try it").click()
        context.set_offline(True)
        operation.get_by_role("button").click()
        expect(operation.locator("output")).to_contain_text("The server did not answer.")


def test_pages_fit_a_phone(page, client):
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    for address in (
        page_url("jobs", HOSTILE_ID),
        "/companies/moonbase-freight",
        "/dashboards/health",
        "/dashboards/trends",
        "/api/docs",
        "/",
    ):
        page.goto(address)
        drawn(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, address
    remote = page.locator("#by-workplace").get_by_label("Remote")
    expect(remote).to_be_hidden()
    page.locator("#filters > summary").click()
    remote.click()
    expect(page).to_have_url("/?workplace=remote")


def test_the_api_can_be_tried_from_its_page(page):
    page.goto("/api/docs")
    operation = page.locator(".operation", has_text="/api/skills/{name}")
    operation.get_by_text("try it").click()
    operation.get_by_role("textbox").fill("k8s")
    operation.get_by_role("button").click()
    expect(operation.locator("output")).to_contain_text('"tag": "kubernetes"')


def test_hostile_postings_stay_text_even_without_the_security_policy(browser, client):
    posting = client.get("/api" + page_url("jobs", HOSTILE_ID)).json()["posting"]
    addresses = (
        search_url(q="mischief"),
        search_url(q=f"mischief {MARKUP}"),
        page_url("jobs", HOSTILE_ID),
        page_url("jobs", "custom:formula"),
        page_url("companies", posting["company_id"]),
        "/dashboards/market?country=IS",
    )
    with browser.new_context(base_url=str(client.base_url), bypass_csp=True) as context:
        page, dialogs = context.new_page(), []
        page.on("dialog", lambda dialog: (dialogs.append(dialog.message), dialog.dismiss()))
        for address in addresses:
            assert page.goto(address).ok
            drawn(page)
            expect(page.locator("main")).to_contain_text(RAISED)
            assert not page.locator("main :is(script, iframe, sup, [onload])").count()
            for link in page.locator("a").evaluate_all("links => links.map(link => link.href)"):
                assert re.match("https?://", link)
        expect(page.locator("#hiring-companies .ytick")).to_have_text(f"{RAISED} Mischief")
        page.locator("#hiring-companies .point").hover(force=True)
        expect(page.locator("#hiring-companies .hovertext")).to_contain_text(RAISED)
    assert dialogs == []
