"""Career pages, and Wellfound in a browser."""

import gzip
import json

import pytest

from job_assets.storage.raw import read_inputs
from job_assets_tests.ingest.feeds.service import Answer
from job_assets_tests.traces import unpacked
from job_assets_tests.warehouses import FIXTURES, program


def job(title, **more):
    return {"@type": "JobPosting", "title": title, "hiringOrganization": "Teapot Dynamo", **more}


def page_of(*nodes, markup=""):
    return f'<html><script type="application/ld+json">{json.dumps(nodes)}</script>{markup}</html>'


def job_page(title):
    return page_of(job(title))


def sitemap(root, entry, urls):
    entries = "".join(f"<{entry}><loc>{url}</loc></{entry}>" for url in urls)
    return f'<?xml version="1.0"?><{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'


def test_a_list_of_jobs_is_followed_on_its_own_site_as_far_as_robots_txt_allows(feeds, service, elsewhere, warehouse):
    other_site = f"{elsewhere.url}/jobs/9"
    links = ("/jobs/1", "/jobs/1#apply", "/jobs/gone", "/jobs/2?draft=1", "/jobs/terms.pdf", "/about", other_site)
    service.answers = {
        "/robots.txt": "User-agent: *\nDisallow: /*?draft=",
        "/careers": "<html>" + "".join(f'<a href="{to}">x</a>' for to in links) + '<a rel="next" href="/more">x</a>',
        "/more": '<html><a href="jobs/3">x</a></html>',
        "/jobs/1": job_page("Cook"),
        "/jobs/3": job_page("Taster"),
    }
    feeds.on("career_page", f"{service.url}/careers", delay_seconds=0)
    sync = feeds.sync("career_page")
    assert (sync.failures, sync.traffic.requests, sync.traffic.failed_requests) == ([], 6, 0)
    assert {request.path for request in service.requests} == {*service.answers, "/jobs/gone"}
    assert elsewhere.requests == []
    warehouse.catch_up()
    assert warehouse.rows("SELECT title, remote_url FROM job_vacancies ORDER BY 1") == [
        ("Cook", f"{service.url}/jobs/1"),
        ("Taster", f"{service.url}/jobs/3"),
    ]
    assert warehouse.value("SELECT is_complete FROM loads") is False


def test_only_a_sitemap_whose_pages_all_answer_is_a_complete_read(feeds, service, warehouse):
    service.answers = {
        "/sitemap.xml": sitemap("sitemapindex", "sitemap", [f"{service.url}/part-1.xml"]),
        "/part-1.xml": sitemap("urlset", "url", [f"{service.url}/jobs/{n}" for n in (1, 2)]),
        "/jobs/2": job_page("Taster"),
    }
    service.in_turn("/jobs/1", job_page("Cook"), Answer(status=500))
    feeds.on("career_page", f"{service.url}/sitemap.xml", delay_seconds=0)
    assert [feeds.sync("career_page").outcomes[0].rows for _ in range(2)] == [2, 1]
    assert {raw.pages: raw.is_complete for raw in read_inputs(warehouse.lake)} == {2: True, 1: False}


def test_a_page_that_lost_its_job_is_doubted_once_and_a_sitemap_that_is_a_page_always(feeds, service, warehouse):
    down = "<html>Down for maintenance</html>"
    part = sitemap("urlset", "url", [f"{service.url}/jobs/1"])
    service.answers = {
        "/sitemap.xml": sitemap("sitemapindex", "sitemap", [f"{service.url}/part-{n}.xml" for n in (1, 2)]),
        "/part-2.xml": sitemap("urlset", "url", [f"{service.url}/jobs/2"]),
        "/jobs/2": job_page("Taster"),
    }
    service.in_turn("/part-1.xml", part, down, part)
    service.in_turn("/jobs/1", job_page("Cook"), down)
    feeds.on("career_page", f"{service.url}/sitemap.xml", delay_seconds=0)
    assert [len(feeds.sync("career_page").failures) for _ in range(4)] == [0, 1, 0, 0]
    reads = sorted(read_inputs(warehouse.lake), key=lambda raw: raw.observed_at)
    assert [raw.is_complete for raw in reads] == [True, False, False, True]


def site(service, *numbers):
    """Serves these jobs, and gives a sitemap of them."""
    service.answers |= {f"/jobs/{n}": job_page(f"Job {n}") for n in numbers}
    return sitemap("urlset", "url", [f"{service.url}/jobs/{n}" for n in numbers])


def crawled(feeds):
    """The error, the rows and the completeness of one more read."""
    (outcome,) = feeds.sync("career_page").outcomes
    inputs = [raw for raw in read_inputs(feeds.warehouse.lake) if raw.id == outcome.input_id]
    return outcome.error, outcome.rows, any(raw.is_complete for raw in inputs)


@pytest.mark.parametrize("start", ["/sitemap.xml", "/careers", "/", "/robots.txt"])
def test_packed_sitemaps_and_those_that_robots_txt_names_are_read(feeds, service, start):
    pages = {
        "/robots.txt": f"Sitemap: {service.url}/sitemap.xml\nsitemap: {service.url}/more.txt",
        "/sitemap.xml": sitemap("sitemapindex", "sitemap", [f"{service.url}/part.xml.gz"]),
        "/part.xml.gz": gzip.compress(site(service, 1, 2).encode()),
        "/more.txt": f"{service.url}/jobs/3\n",
        "/jobs/3": job_page("Job 3"),
    }
    service.answers |= pages | dict.fromkeys(("/", "/careers"), '<html><a href="/jobs/1">x</a></html>')
    feeds.on("career_page", service.url + start, delay_seconds=0)
    assert crawled(feeds) == (None, 3, True)


def test_a_packed_sitemap_may_be_the_board_and_unpacks_within_the_limit(feeds, service):
    whole = site(service, 1)
    service.in_turn("/sitemap.xml.gz", gzip.compress(whole.encode()), gzip.compress(whole.encode() + b" " * (2 << 20)))
    feeds.on("career_page", f"{service.url}/sitemap.xml.gz", delay_seconds=0, max_reply_mb=1)
    assert crawled(feeds) == (None, 1, True)
    assert "max_reply_mb" in crawled(feeds)[0]


@pytest.mark.parametrize("named_in", ["/robots.txt", "/sitemap.xml"])
@pytest.mark.parametrize("fault", ["gone", "cut", "moved", "elsewhere"])
def test_a_sitemap_that_is_not_read_makes_the_read_incomplete(feeds, service, elsewhere, named_in, fault):
    unread = f"{elsewhere.url if fault == 'elsewhere' else service.url}/{fault}.xml.gz"
    parts = [f"{service.url}/part.xml", *[unread] * (named_in == "/sitemap.xml")]
    pages = {
        "/robots.txt": f"Sitemap: {unread}" * (named_in == "/robots.txt"),
        "/sitemap.xml": sitemap("sitemapindex", "sitemap", parts),
        "/part.xml": site(service, 1),
        "/cut.xml.gz": gzip.compress(site(service, 2).encode())[:-20],
        "/moved.xml.gz": Answer(status=302, headers={"Location": elsewhere.url}),
    }
    service.answers |= pages
    feeds.on("career_page", f"{service.url}/sitemap.xml", delay_seconds=0)
    assert (crawled(feeds)[1:], elsewhere.requests) == ((1, False), [])


def test_a_job_page_that_fails_is_reported_however_it_was_found(feeds, service):
    service.answers["/sitemap.xml"] = site(service, 1, 2)
    service.answers["/robots.txt"] = f"Sitemap: {service.url}/gone.xml\nSitemap: {service.url}/sitemap.xml"
    service.in_turn("/jobs/2", job_page("Job 2"), Answer(status=500))
    feeds.on("career_page", f"{service.url}/robots.txt", delay_seconds=0)
    assert crawled(feeds) == (None, 2, False)
    assert "answered 500" in crawled(feeds)[0]


def test_a_sites_sitemap_brings_no_jobs_from_beyond_the_part_that_was_named(feeds, service):
    jobs = {f"/at/{name}/jobs/1": job_page(name) for name in ("tea", "teapot")}
    service.answers = jobs | {
        "/robots.txt": f"Sitemap: {service.url}/sitemap.xml",
        "/sitemap.xml": sitemap("urlset", "url", [service.url + path for path in jobs]),
        "/at/tea": "<html>A script draws the list.</html>",
    }
    feeds.on("career_page", f"{service.url}/at/tea", delay_seconds=0)
    assert crawled(feeds) == (None, 1, True)


def test_a_sitemap_that_lacks_a_linked_job_closes_nothing(feeds, service):
    service.answers["/sitemap.xml"] = site(service, 1)
    service.answers["/robots.txt"] = f"Sitemap: {service.url}/sitemap.xml"
    service.answers |= {"/careers": '<html><a href="/jobs/2">x</a></html>', "/jobs/2": job_page("Job 2")}
    feeds.on("career_page", f"{service.url}/careers", delay_seconds=0)
    assert crawled(feeds) == (None, 2, False)


def test_a_job_that_moves_between_the_parts_of_a_sitemap_is_found(feeds, service):
    service.answers["/sitemap.xml"] = sitemap("sitemapindex", "sitemap", [f"{service.url}/{n}.xml" for n in "ab"])
    service.in_turn("/a.xml", site(service, 1, 2), site(service, 1, 2), site(service, 2, 3))
    service.in_turn("/b.xml", site(service, 3, 4), site(service, 4))
    feeds.on("career_page", f"{service.url}/sitemap.xml", delay_seconds=0)
    assert [crawled(feeds) for _ in range(2)] == [(None, 4, True)] * 2


def test_a_job_page_that_redirects_off_the_site_is_skipped(feeds, service, elsewhere):
    service.answers["/sitemap.xml"] = site(service, 1, 2)
    service.in_turn("/jobs/1", job_page("Job 1"), Answer(status=302, headers={"Location": elsewhere.url}))
    feeds.on("career_page", f"{service.url}/sitemap.xml", delay_seconds=0)
    assert [crawled(feeds) for _ in range(3)] == [(None, 2, True), (None, 1, False), (None, 1, True)]
    assert elsewhere.requests == []


def test_listed_jobs_with_one_title_and_place_are_told_apart_by_their_texts(warehouse):
    cooks = (job("Cook", description=text) for text in ("Mornings.", "Nights.", "Nights."))
    warehouse.load(warehouse.file("list.html", page_of(*cooks)))
    assert warehouse.rows("SELECT description FROM job_vacancies ORDER BY 1") == [("Mornings.",), ("Nights.",)]


def test_each_job_is_one_posting_whatever_its_site_shares_between_them(feeds, service, warehouse):
    general = f'<link rel="canonical" href="{service.url}/about-us">'
    pages = {}
    for n in (1, 2):
        pages[f"/jobs/a{n}"] = page_of(job(f"Canonical {n}", url=f"{service.url}/jobs/a{n}"), markup=general)
        pages[f"/jobs/b{n}"] = page_of(job(f"Identifier {n}", identifier={"value": "4711"}), markup=general)
        pages[f"/jobs/c{n}"] = page_of(job(f"Url {n}", url=f"{service.url}/careers/"))
    twice = [job("Twice 1", url="/jobs/d1"), job("Twice 2")]
    pages |= {"/jobs/d1": page_of(twice[0]), "/jobs/d2": page_of(twice[1])}
    only_listed = [job(f"Listed {n}", identifier="4711") for n in (1, 2)]
    links = "".join(f'<a href="{path}">x</a>' for path in pages)
    service.answers = pages | {"/careers": page_of(*twice, *only_listed, markup=links)}
    feeds.on("career_page", f"{service.url}/careers", delay_seconds=0)
    assert feeds.sync("career_page").failures == []
    for n in (1, 2):
        employer = {"@id": f"https://site-{n}.example/#org"}
        nodes = job(f"Site {n}", hiringOrganization=employer, identifier="12"), employer | {"name": f"Pot {n}"}
        warehouse.load(warehouse.file(f"site-{n}.html", page_of(*nodes)))
    kinds = ("Canonical", "Identifier", "Listed", "Site", "Twice", "Url")
    assert warehouse.rows("SELECT title FROM job_vacancies ORDER BY 1") == [(f"{k} {n}",) for k in kinds for n in "12"]
    assert warehouse.value("SELECT company_name FROM job_vacancies WHERE title = 'Site 2'") == "Pot 2"


@pytest.mark.parametrize(
    ("robots", "said", "is_asked"),
    [
        ("User-agent: job-assets\nDisallow: /", "robots.txt does not allow", False),
        (Answer(status=503), "503", False),
        ("User-agent: *\nCrawl-delay: 600", "long delay", False),
        (Answer(status=404), "No schema.org JobPosting", True),
    ],
)
def test_a_site_that_bars_us_or_has_no_postings_fails_loudly(feeds, service, robots, said, is_asked):
    service.answers = {"/robots.txt": robots, "/careers": "<html>Nothing here.</html>"}
    feeds.on("career_page", f"{service.url}/careers", delay_seconds=0)
    assert said in feeds.sync("career_page").failures[0]
    assert any(request.path == "/careers" for request in service.requests) == is_asked


def test_the_browser_logs_in_keeps_each_page_and_stops_at_a_bot_check(feeds, service, warehouse, monkeypatch):
    pytest.importorskip("playwright")
    program("chromium", "apt-get install chromium")
    monkeypatch.setenv("WELLFOUND_EMAIL", "seeker@example.com")
    monkeypatch.setenv("WELLFOUND_PASSWORD", "tea-and-biscuits")
    html = {"Content-Type": "text/html; charset=utf-8"}
    form = '<form method="post" action="/home"><input type="email" name="e"><input type="password" name="p"><button>'
    page = (FIXTURES / "angel_co/search.html").read_text().replace("</body>", "seeker@example.com</body>")
    service.answers["/login"] = Answer(form, headers=html)
    service.answers["/home"] = Answer("<p>Hello</p>", headers={**html, "Set-Cookie": "session=1"})
    service.in_turn("/role/builder", Answer(page, headers=html), Answer("<p>Solve this captcha</p>", headers=html))
    feeds.on("angel_co", "role/builder", delay_seconds=0)
    (outcome,) = feeds.sync("angel_co").outcomes
    assert (outcome.rows, "bot check" in outcome.error) == (1, True)
    assert [r.body for r in service.requests if r.body] == [b"e=seeker%40example.com&p=tea-and-biscuits"]
    assert [r.headers["Cookie"] for r in service.requests if r.path == "/role/builder"] == ["session=1"] * 2
    (kept,) = (unpacked(path.read_bytes()).decode() for path in warehouse.home.path.glob("lake/raw/angel_co/*/*.data"))
    assert "Nest Builder" in kept
    assert "seeker@example.com" not in kept
