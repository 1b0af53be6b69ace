"""Career pages, and Wellfound in a browser."""

import json

import pytest

from job_assets.lake.raw import read_units
from job_assets_tests.feeds.service import Answer
from job_assets_tests.warehouse import FIXTURES, program


def job_page(title):
    posting = {"@type": "JobPosting", "title": title, "hiringOrganization": "Teapot Dynamo"}
    return f'<html><script type="application/ld+json">{json.dumps(posting)}</script></html>'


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
    assert {unit.pages: unit.is_complete for unit in read_units(warehouse.lake)} == {2: True, 1: False}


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
    (kept,) = (path.read_text() for path in warehouse.home.path.glob("lake/raw/angel_co/*/*.data"))
    assert "Nest Builder" in kept
    assert "seeker@example.com" not in kept
