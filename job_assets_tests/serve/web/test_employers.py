import csv
import io
import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from job_assets_tests.serve.web.serving import MARKUP, serving, until_current
from job_assets_tests.serve.web.sponsors import FILINGS, MOONBASE, TATA, YEAR, load_sponsors
from job_assets_tests.warehouses import Warehouse

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def market(tmp_path_factory):
    return load_sponsors(Warehouse(tmp_path_factory.mktemp("sponsors")))


@pytest.fixture(scope="module")
def client(market):
    with serving(market) as client:
        until_current(client)
        yield client


def rows_of(page, selector):
    return [" ".join(text.split()) for text in page.locator(f"{selector} tbody tr").all_inner_texts()]


def test_an_employer_without_a_job_is_suggested_despite_a_typo_and_chosen_by_keyboard(page):
    page.goto("/")
    box, options = page.get_by_role("searchbox"), page.get_by_role("listbox", name="Employers").get_by_role("option")
    box.press_sequentially("tata ketle")
    expect(options).to_have_text([f"{TATA}66 certified filings · Has sponsored: United States"])
    box.press("Escape")
    expect(options).to_have_count(0)
    expect(box).to_have_value("tata ketle")
    box.press("ArrowDown")
    expect(options).to_have_count(1)
    box.press("ArrowDown")
    expect(box).to_have_attribute("aria-activedescendant", options.get_attribute("id"))
    assert Axe().run(page).response["violations"] == []
    box.press("Enter")
    expect(page.locator("h1")).to_have_text(TATA)


def test_a_search_for_a_sponsors_name_shows_it_and_is_not_corrected(page, client):
    page.goto("/")
    page.get_by_role("searchbox").fill("Tata")
    expect(page.locator(".suggestions li")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.locator("#employers h3")).to_have_text([TATA])
    expect(page.locator(".hit")).to_have_count(0)
    assert client.get("/api/search?q=Tata").json()["corrections"] == {}
    assert client.get("/api/search?q=Wata").json()["corrections"] == {"wata": "data"}


def test_the_list_of_employers_finds_a_trading_name_and_filters(page):
    page.goto("/companies?q=snorkel")
    expect(page.locator(".employer-list li.card")).to_contain_text("Also known as Snorkelwood")
    page.get_by_label("Name").fill("")
    page.get_by_label("Hiring now").check()
    page.get_by_role("button", name="Search").click()
    expect(page.locator(".employer-list h3")).to_have_text(["Moonbase Freight"])
    expect(page.locator(".employer-list")).to_contain_text("5 open jobs")


def test_an_employers_page_says_whether_it_sponsors_people_like_me(page):
    page.goto("/companies/moonbase-freight")
    assert rows_of(page, "#registers") == [f"{YEAR} 14 13 17 3 3 2", f"{YEAR - 8} 6 6 – – – –"]
    assert rows_of(page, "#visa-by-occupation")[1] == f"Accountants and Auditors 4 – {YEAR}"
    assert rows_of(page, "#visa-by-place")[0] == f"Seattle, WA 11 $50,000 {YEAR}"
    assert rows_of(page, "#visa-by-level")[1] == f"Level II, qualified 5 $120,000 {YEAR}"
    assert rows_of(page, "#green_card-by-occupation") == [f"Software Developers 2 – {YEAR}"]
    expect(page.locator("#entities > ul")).to_contain_text(f'{MOONBASE} Why: same name but for "services"')
    expect(page.locator(".hit")).to_have_count(5)

    page.get_by_label("Your job title").fill("engineer software")
    page.get_by_label("City or state").fill("seattle")
    page.get_by_label("Fiscal year").select_option(str(YEAR))
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#answer")).to_contain_text(
        f"5 of 6 visa filings certified in FY{YEAR}, at a median of $120,000"
    )
    page.get_by_role("link", name="See the visa filings").click()
    expect(page.locator(".found")).to_have_text("6 filings")


def test_a_doubtful_entity_is_shown_with_its_record_and_not_counted(page):
    page.goto("/companies/spring")
    expect(page.locator(".masthead .badge, #like-me")).to_have_count(0)
    expect(page.locator("#doubtful")).to_contain_text("1 certified LCA filing")
    page.get_by_role("link", name="Spring Business Corporation").click()
    expect(page.locator(".masthead")).to_contain_text("Has sponsored: United States")


def test_an_employer_without_open_jobs_says_how_to_find_them_and_few_offers_give_no_median(page, market):
    page.goto("/companies/tata-kettle-consultancy")
    expect(page.locator("#no-jobs code")).to_have_text(f"job-assets add --find '{TATA}'")
    assert f"add --find '{TATA}'" in market.run("company", "tata").stderr
    page.goto("/companies/moonbase-freight")
    expect(page.locator("#no-jobs")).to_have_count(0)
    expect(page.locator(".totals")).not_to_contain_text("Median pay")


def test_each_row_of_a_breakdown_leads_to_as_many_filings(page, client):
    page.goto("/companies/moonbase-freight")
    for row in page.locator("#like-me tbody tr").all():
        summary = client.get("/api" + row.get_by_role("link").get_attribute("href")).json()["summary"]
        assert str(summary["filings"]) == row.locator("td").first.inner_text()


def test_filings_are_browsed_and_downloaded_whole(page):
    page.goto("/filings")
    page.get_by_role("textbox", name="Employer").fill("tat")
    page.get_by_role("option", name=TATA).click()
    page.get_by_label("City or state").fill("Texas")
    page.get_by_role("button", name="Search").click()
    expect(page.locator(".found")).to_have_text("60 filings")
    page.get_by_text("Show as a table").press("Enter")
    assert rows_of(page, "#distribution") == ["$90,000 to under $100,000 60"]
    page.get_by_role("link", name="Next").click()
    expect(page.locator("#filings tbody tr")).to_have_count(10)
    with page.expect_download() as download:
        page.get_by_role("link", name="as CSV").click()
    rows = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    assert len({row["case_number"] for row in rows}) == 60


@pytest.mark.parametrize(
    ("filters", "count"),
    [
        ("", sum(len(filing[-1]) for filing in FILINGS)),
        ("city=st louis", 2),
        ("city=Seattle WA", 14),
        ("city=seattle, texas", 0),
        ("city=NYC", 4),
        ("city=New York", 4),
        ("city=NY", 5),
        ("city=Port Washington", 1),
        ("city=Texas, MD", 1),
        ("employer=moonbase", 20),
        ("company=spring", 0),
        ("employer=tata ketle", 66),
        ("employer=nobody", 0),
        ("company=moonbase-freight", 20),
        ("title=%25", 0),
        ("title=software engineer&employer=untitled", 1),
        ("title=accountant&employer=untitled", 0),
        ("title=software engineer&employer=tata", 0),
        ('title="software engineer"', 12),
        (f"year={YEAR - 1}", 2),
        ("kind=green_card&certified=true", 2),
    ],
)
def test_which_filings_are_selected(client, filters, count):
    assert client.get(f"/api/filings?{filters}").json()["summary"]["filings"] == count
    assert len(client.get(f"/filings.csv?{filters}").text.splitlines()) == 1 + count
    assert client.get(f"/filings?{filters}").is_success


def test_a_distribution_holds_each_certified_wage_and_needs_five(client):
    everyone = client.get("/api/filings").json()["summary"]
    assert sum(band["filings"] for band in everyone["bands"]) == everyone["wages"] == everyone["filings"] - 1
    few = client.get("/api/filings?title=accountant").json()["summary"]
    assert (few["wages"], few["median_yearly_usd"], few["bands"]) == (4, None, [])


def test_a_filings_text_stays_text_and_mistakes_are_explained(client):
    (row,) = csv.DictReader(io.StringIO(client.get("/filings.csv?employer=teapots").text))
    assert row["job_title"] == f"'=1+1 {MARKUP}"
    for address in ("/filings?employer=teapots", "/companies/big-data-teapots"):
        assert "<iframe" not in client.get(address).raise_for_status().text.lower()
    for address, words in {"/filings?year=last": "Correct year", "/filings.csv?state=ZZ": "No US state"}.items():
        assert (client.get(address).status_code, words in client.get(address).text) == (400, True)


def test_a_jobs_pay_stands_beside_recent_wages_of_its_occupation_and_city(page):
    page.goto("/jobs/custom:seattle")
    expect(page.locator(".wage")).to_contain_text(
        [
            "This job$150,000",
            f"$120,000 5 certified visa filings in Seattle, WA, FY{YEAR}.",
            f"$110,000 7 certified visa filings in Seattle, WA, FY{YEAR - 1}–{YEAR}.",
            "$169,000 The government’s OEWS survey, for about 5,000 jobs in Seattle-Tacoma-Bellevue, WA",
        ]
    )


@pytest.mark.parametrize(
    ("job", "employer", "everyone", "survey"),
    [
        ("austin", None, ("Texas", 64), "Texas"),
        ("nationwide", ("the United States", 9), ("the United States", 76), "U.S."),
        ("few", None, None, None),
        ("abroad", None, None, None),
    ],
)
def test_too_few_filings_widen_the_area_to_the_state_and_no_further(client, job, employer, everyone, survey):
    found = client.get(f"/api/jobs/custom:{job}").json()
    filed = [found["employer_wages"], found["occupation_wages"]]
    assert [each and (each["area"], each["certified_filings"]) for each in filed] == [employer, everyone]
    assert (found["survey_wages"] or {}).get("area_name") == survey


def test_the_report_of_sponsored_jobs_gives_a_filed_wage_only_from_five(market):
    wages = {row["title"]: row["median_filed_wage_usd"] for row in market.report("sponsor-jobs")}
    assert (wages["Software Engineer"], wages["Accountant"]) == (110_000, None)


def test_the_pages_fit_a_phone_and_pass_an_accessibility_check(page):
    page.set_viewport_size({"width": 360, "height": 740})
    for address in ("/companies", "/companies/moonbase-freight", "/filings", "/jobs/custom:seattle"):
        page.goto(address)
        expect(page.locator("[data-drawing]:not([data-drawn-at])")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, address
        assert Axe().run(page).response["violations"] == [], address


def test_the_command_shows_what_the_page_does(market):
    result = market.run("company", "moonbase", "frieght", "--city", "WA", "--format", "json")
    rows = {(row["section"], row["name"]): row for row in json.loads(result.stdout)}
    assert {row["company_id"] for row in rows.values()} == {"moonbase-freight"}
    assert rows["visa_level", "Level II, qualified"]["median_filed_wage_usd"] == 120_000
    assert rows["visa_all", "All"]["filings"] == 12
    assert rows.keys() > {("entity", MOONBASE), ("open_job", "Accountant")}
    assert "nearest name" in result.stderr
    assert "Visa filings by place" in market.run("company", "tata").stdout
    assert len(market.run("company", "moonbase", "--list", "--format", "csv").stdout.splitlines()) == 1 + 1
    assert "doubtful_entity" in market.run("company", "spring", "--format", "csv").stdout
    missing = market.run("company", "Xyzzy")
    assert (missing.exit_code, "Try fewer words" in missing.stderr) == (1, True)


def test_an_empty_warehouse_says_what_to_do_next(warehouse):
    with serving(warehouse) as client:
        for address in ("/", "/match", "/companies", "/companies?q=tata", "/filings", "/filings?employer=tata"):
            assert "job-assets fetch visas" in client.get(address).raise_for_status().text, address
    for command in (["company", "tata"], ["search"], ["match", "-"], ["status"]):
        assert "job-assets fetch visas" in warehouse.run(*command, stdin="Cook, 2020 - 2024").output, command
