"""A seeker's ordinary tasks, on a warehouse that is large enough for lists, downloads and feeds to overflow."""

import csv
import io
import tempfile
from datetime import timedelta

import feedparser
import pycountry
import pytest
from playwright.sync_api import expect

from job_assets.core import clock
from job_assets.serve.match.cv import MAX_BYTES
from job_assets.serve.web import searching
from job_assets_tests.serve.web.serving import postings_file, serving, until, until_current
from job_assets_tests.warehouses import FIXTURES, Warehouse

expect.set_options(timeout=30_000)

COUNTRIES = [country for country in pycountry.countries if country.name.isalpha()][:25]
JOBS = {
    "munich": ("Python Engineer", "Munich, Germany", "€80,000 a year", "We use Python, SQL and Docker."),
    "berlin": ("Senior Python Engineer", "Berlin, Germany", "€60,000 - €70,000 a year", "We use Python and Kafka."),
    "world": ("Support Engineer", "Remote, Worldwide", "", "You must have a BSc and 6+ years of experience."),
    "europe": ("Translator", "Remote, Europe", "", "Fluent French is required. We cannot sponsor visas."),
    "piece": ("Software Developer", "Austin, TX", "$500 per project", r"We.\n\nThe job\nDuties\n• Code\n• Test"),
}
CV = "Python Developer at Zanzibar Zeppelins, 2021 - present\n- Built services in Python and SQL\n"


def clerks(numbers, days_old):
    published = (clock.now() - timedelta(days_old)).isoformat()
    shared = {"title": "Filing Clerk", "published_at": published}
    return [
        {"id": f"clerk{n}", "company": f"Firm {n}", "location": COUNTRIES[n % len(COUNTRIES)].name, **shared}
        for n in numbers
    ]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    warehouse, fields = Warehouse(tmp_path_factory.mktemp("seeker")), ("title", "location", "salary", "description")
    now = clock.now().isoformat()
    jobs = [
        {"id": key, "company": f"{key.title()} Works", "published_at": now, **dict(zip(fields, job, strict=True))}
        for key, job in JOBS.items()
    ]
    files = [postings_file(warehouse, "jobs.json", jobs + clerks(range(600), 0))]
    assert warehouse.load(*files, *(next((FIXTURES / name).iterdir()) for name in ("remoteok", "remotive"))) == []
    return warehouse


def titles(page):
    return page.locator(".hit h2")


def tick(page, label):
    page.locator("#filters").get_by_label(label).check()


def test_any_amount_of_pay_in_any_currency(page):
    page.goto("/?q=python&provider=custom")
    expect(page.locator("#by-pay")).to_contain_text("A range counts by its middle")
    page.get_by_label("Currency").fill("eur")
    page.get_by_label("At least", exact=True).fill("65,001")
    page.keyboard.press("Enter")
    expect(titles(page)).to_have_text(["Python Engineer"])
    expect(page.locator(".found")).to_have_text("1 job")
    expect(page.locator(".chosen-filters")).to_contain_text("€65,001 or more")


def test_remote_in_one_country_includes_its_region_and_the_world(page):
    page.goto("/?country=DE&provider=custom&sort=date")
    expect(page.locator("#by-workplace label", has_text="Remote").locator("small")).to_have_text("2")
    tick(page, "Remote")
    expect(titles(page)).to_have_count(2)
    assert sorted(titles(page).all_inner_texts()) == ["Support Engineer", "Translator"]


def test_every_country_with_jobs_is_listed(page):
    page.goto("/?q=clerk")
    page.locator("#more-country summary").click()
    expect(page.locator("#by-country").get_by_role("checkbox")).to_have_count(len(COUNTRIES))


def test_the_download_has_every_result_and_no_verdict_on_unknown_employers(page):
    page.goto("/?q=clerk")
    with page.expect_download() as download:
        page.get_by_role("link", name="as CSV").click()
    rows = list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
    assert len({row["id"] for row in rows}) == len(rows) == 600
    assert {row["has_sponsored"] for row in rows} == {""}


@pytest.mark.parametrize(("words", "count"), [("python München", 1), ("python engineers works", 2)])
def test_other_names_and_forms_of_a_word(page, words, count):
    page.goto("/?provider=custom")
    page.get_by_role("searchbox").fill(words)
    page.keyboard.press("Enter")
    expect(titles(page)).to_have_count(count)


def test_typed_words_go_with_a_filter_and_with_an_order(page):
    page.goto("/?provider=custom")
    page.get_by_role("searchbox").fill("engineer")
    page.keyboard.press("Tab")
    tick(page, "Remote")
    expect(titles(page)).to_have_text(["Support Engineer"])
    page.get_by_role("searchbox").fill("translator")
    page.keyboard.press("Tab")
    page.get_by_role("link", name="Best paid").click()
    expect(titles(page)).to_have_text(["Translator"])


def test_going_back_shows_the_earlier_search(page):
    page.goto("/?q=engineer&provider=custom")
    tick(page, "Remote")
    expect(titles(page)).to_have_count(1)
    page.get_by_role("searchbox").fill("translator")
    page.keyboard.press("Enter")
    expect(titles(page)).to_have_text(["Translator"])
    page.go_back()
    expect(titles(page)).to_have_text(["Support Engineer"])
    expect(page.get_by_role("searchbox")).to_have_value("engineer")
    page.go_back()
    expect(titles(page)).to_have_count(3)
    expect(page.locator("#by-workplace").get_by_label("Remote")).not_to_be_checked()


def test_the_panel_and_the_focus_stay_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/?provider=custom")
    page.locator("#filters > summary").press("Enter")
    remote = page.locator("#by-workplace").get_by_label("Remote")
    remote.press("Space")
    expect(page.locator("#announcer")).to_have_text("2 jobs")
    expect(remote).to_be_visible()
    expect(remote).to_be_focused()


def test_cities_are_ticked_and_unticked_and_a_refusal_keeps_the_filters(browser, client):
    with browser.new_context(base_url=str(client.base_url)) as context:
        page = context.new_page()
        page.goto("/?q=python&provider=custom&city=Berlin")
        tick(page, "Munich")
        expect(titles(page)).to_have_count(2)
        page.locator("#by-city").get_by_label("Berlin").uncheck()
        expect(titles(page)).to_have_text(["Python Engineer"])
        page.get_by_label("At least", exact=True).fill("lots")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("min_pay")
        expect(page.get_by_label("At least", exact=True)).to_have_value("lots")


def test_jobs_that_ask_for_more_are_hidden_even_without_scripts(browser, client):
    with browser.new_context(base_url=str(client.base_url), java_script_enabled=False) as context:
        page = context.new_page()
        page.goto("/?q=works&provider=custom")
        page.get_by_label("Years of work").fill("3")
        page.get_by_label("An employer to leave out").fill("Berlin Works")
        tick(page, "Hide jobs that refuse sponsorship")
        page.get_by_role("button", name="Apply the filters").click()
        expect(titles(page)).to_have_count(2)
        assert sorted(titles(page).all_inner_texts()) == ["Python Engineer", "Software Developer"]


def test_a_job_shows_its_pay_its_lists_similar_jobs_and_separate_credits(page):
    page.goto("/jobs/custom:piece")
    expect(page.locator(".masthead .pay")).to_contain_text("$500")
    expect(page.locator("main")).not_to_contain_text("no pay")
    expect(page.locator(".prose li")).to_have_text(["Code", "Test"])
    expect(page.locator(".prose .lead-in")).to_have_text(["The job", "Duties"])
    expect(page.locator("footer .credits li")).to_have_count(3)
    page.goto("/jobs/custom:munich")
    expect(page.locator("#similar a").first).to_have_text("Senior Python Engineer")


def test_on_a_phone_sponsorship_comes_first_and_no_sentence_is_quoted_twice(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/jobs/custom:world")
    expect(page.locator("#requirements strong")).to_have_count(2)
    expect(page.locator("#requirements blockquote")).to_have_count(1)
    assert page.locator("#sponsorship").bounding_box()["y"] < page.locator("article").bounding_box()["y"]


def test_a_cv_is_uploaded_once_and_then_filtered(page):
    page.goto("/match?provider=custom")
    page.get_by_label("Choose your CV").set_input_files({"name": "cv", "mimeType": "text/plain", "buffer": CV.encode()})
    page.get_by_role("button", name="Match").click()
    best = page.locator(".hit").first
    expect(best.locator("h2")).to_have_text("Python Engineer")
    expect(best.locator(".matched li")).to_have_text(["Python", "SQL"])
    expect(best.locator(".missing li")).to_have_text(["Docker"])
    expect(page.locator("#gaps")).to_contain_text("Kafka")
    tick(page, "Berlin")
    expect(titles(page)).to_have_text(["Senior Python Engineer"])
    expect(page).to_have_url("/match?provider=custom")


def test_a_large_cv_touches_no_file_and_no_log(client, served, monkeypatch, caplog):
    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "rollover", lambda _: pytest.fail("It went to disk."))
    caplog.set_level("DEBUG")
    damaged = client.post("/match", files={"file": ("cv.pdf", b"%PDF-1.4\n" + CV.encode() * 30_000)})
    assert (damaged.status_code, "damaged" in damaged.text) == (400, True)
    response = client.post("/match", files={"file": ("cv.txt", CV.encode())})
    assert (response.status_code, response.headers["cache-control"]) == (200, "no-store")
    assert "Zanzibar" not in caplog.text
    assert not [path for path in served.home.path.rglob("*") if path.is_file() and b"Zanzibar" in path.read_bytes()]


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        ({"files": {"file": ("cv.txt", b"a" * (MAX_BYTES + 1))}}, "larger than 10 MB"),
        ({"files": {"text": (None, " ")}}, "Choose a file"),
        ({"files": {"text": (None, CV), "city": (None, "Xyzzyville")}}, "No city"),
        ({"content": CV}, "multipart/form-data"),
    ],
    ids=["large", "blank", "filter", "no form"],
)
def test_a_refused_match_says_why(client, sent, words):
    response = client.post("/match", **sent)
    assert (response.status_code, words in response.text) == (400, True)


def test_no_job_is_lost_between_two_polls(warehouse, monkeypatch):
    def poll(address="/feed.atom?q=clerk"):
        feed = feedparser.parse(client.get(address).content)
        assert not feed.bozo
        later = [link.href for link in feed.feed.links if link.rel == "next"]
        return [entry.id for entry in feed.entries] + (poll(later[0]) if later else [])

    assert warehouse.load(postings_file(warehouse, "first.json", clerks(range(60), 0))) == []
    with serving(warehouse) as client:
        until_current(client)
        before, committed_at = poll(), client.get("/api/status").json()["committed_at"]
        seen = {"If-None-Match": client.get("/feed.atom?q=clerk").headers["ETag"]}
        assert client.get("/feed.atom?q=clerk", headers=seen).status_code == 304
        # They were published, and their file was saved, before any that the reader has seen.
        late = postings_file(warehouse, "late.json", clerks(range(60, 130), 20))
        assert warehouse.load(late, as_of=clock.now() - timedelta(15)) == []
        until(lambda: client.get("/api/status").json()["committed_at"] != committed_at)
        until_current(client)
        assert len(set(poll()) - set(before)) == 70
        assert client.get("/feed.atom?q=clerk", headers=seen).status_code == 200
        monkeypatch.setattr(searching, "MOST_ENTRIES", 50)
        assert len(set(poll())) == 130
