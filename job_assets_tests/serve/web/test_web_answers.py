import csv
import io
from xml.etree import ElementTree

import feedparser
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from jsonschema import validate
from selectolax.lexbor import LexborHTMLParser

from job_assets.serve.search.query import Query
from job_assets.serve.web.addresses import page_url
from job_assets.serve.web.dashboard_panels import DASHBOARDS, HIRING
from job_assets.serve.web.lookups import declared_lookups
from job_assets.warehouse.graph import tables_read_by
from job_assets_tests.serve.web.serving import HOSTILE_ID, MARKUP, RAISED


def text_of(response, selector):
    return " ".join(LexborHTMLParser(response.text).css_first(selector).text().split())


def records_of(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_a_job_lists_every_place_it_was_posted_under_any_of_its_ids(client, served):
    ids = served.value(
        "SELECT list(vacancy_id) FROM vacancy_openings GROUP BY opening_id ORDER BY count(*) DESC, 1 LIMIT 1"
    )
    jobs = [client.get("/api" + page_url("jobs", each)).json() for each in ids]
    assert len(ids) > 1
    assert all(job == jobs[0] for job in jobs)
    assert sorted(posting["id"] for posting in jobs[0]["postings"]) == sorted(ids)


def test_a_job_shows_what_changed(client):
    response = client.get("/jobs/custom:keeper")
    assert "$60,000 a year" in text_of(response, ".masthead")
    assert "The pay was 50,000 USD yearly." in text_of(response, "#history")


def test_a_job_shows_its_requirements_and_a_right_to_work_as_that(client):
    response = client.get("/jobs/custom:keeper")
    assert "At least 4 years of experience" in text_of(response, "#requirements")
    assert "German, Dutch" in text_of(response, "#requirements")
    assert "You need the right to work." in text_of(response, "#sponsorship")
    assert "No sponsorship" not in response.text
    assert "Right to work required" in text_of(client.get("/?q=lighthouse+keeper"), ".badges")


def test_companies_and_skills_agree_with_the_reports(client, served):
    for row in served.report("hiring-companies", top=3):
        assert client.get(f"/api/companies/{row['company_id']}").json()["details"]["openings"] == row["openings"]
    for row in served.report("top-skills", top=3):
        skill = client.get("/api" + page_url("skills", row["tag"])).json()
        assert skill["details"]["openings"] == row["openings"]
        assert 0 < sum(month["openings"] for month in skill["months"]) <= row["openings"]


def test_a_download_holds_the_filtered_report(client, served):
    rows = records_of(client.get("/dashboards/market/top-skills.csv?country=de"))
    expected = served.report("top-skills", country="DE", top=12)
    assert [(row["tag"], int(row["openings"])) for row in rows] == [(row["tag"], row["openings"]) for row in expected]


def test_the_visas_dashboard_shows_one_year_and_by_default_the_latest(client, served):
    first, last = served.rows("SELECT min(fiscal_year), max(fiscal_year) FROM visa_filings")[0]
    for year, parameters in ((last, {}), (first, {"year": first})):
        rows = client.get("/api/dashboards/visas/visa-states", params=parameters).json()
        assert {row["fiscal_year"] for row in rows} == {year}


def test_downloads_keep_formulas_as_text(client):
    for address in ("/search.csv?q=mischief", "/dashboards/market/pay-by-title.csv?country=IS"):
        assert "'=1+1 Mischief maker" in [row["title"] for row in records_of(client.get(address))]


def test_a_feed_holds_the_open_results_of_this_week_as_text(client):
    feed = feedparser.parse(client.get("/feed.atom?skill=python").content)
    hits = records_of(client.get("/search.csv?skill=python&status=open"))
    assert (feed.version, feed.bozo) == ("atom10", False)
    assert hits
    assert {entry.link for entry in feed.entries} == {f"{client.base_url}{page_url('jobs', hit['id'])}" for hit in hits}
    hostile = ElementTree.fromstring(client.get("/feed.atom?q=mischief").content)
    assert f"Mischief {MARKUP} at {RAISED} Mischief" in [title.text for title in hostile.findall("*/{*}title")]
    assert all(link.get("href").startswith("http") for link in hostile.findall(".//{*}link"))


def test_answers_have_the_shapes_that_the_openapi_document_gives(client):
    document = client.get("/api/openapi.json").json()
    examples = {
        "/api/jobs/{id}": "/api" + page_url("jobs", HOSTILE_ID),
        "/api/companies/{id}": "/api/companies/moonbase-freight",
        "/api/skills/{name}": "/api/skills/python",
        "/api/dashboards/{dashboard}/{report}": "/api/dashboards/hiring/hire-rate",
    }
    assert document["paths"].keys() > examples.keys()
    for path, methods in document["paths"].items():
        schema = methods["get"]["responses"]["200"]["content"]["application/json"]["schema"]
        answer = client.get(examples.get(path, path)).raise_for_status().json()
        validate(answer, {**schema, "components": document["components"]})


def test_health_counts_what_loads_does_and_links_into_dagster(client, served):
    rows = records_of(client.get("/dashboards/health/sources.csv"))
    counted = served.rows("SELECT source, sum(rows_loaded), sum(rows_rejected) FROM loads GROUP BY 1 ORDER BY 1")
    assert sorted((row["source"], int(row["rows_loaded"]), int(row["rows_rejected"])) for row in rows) == counted
    assert 'href="http://127.0.0.1:3000/assets/staged/custom"' in client.get("/dashboards/health").text


@given(
    st.text(max_size=400) | st.text('"*-:()[]{}^~\\/<>&%+. aOR', max_size=30),
    st.sampled_from(["q", *Query.__struct_fields__]),
)
@settings(max_examples=25)
@example("\x00\ufffe\x0b", "q")
@example("9" * 30, "page")
@example("0001-01-01", "since")
@example("36500", "days")
def test_any_text_in_any_parameter_is_answered(client, text, name):
    for path in ("/", "/feed.atom"):
        for parameters in ({"q": text}, {name: text}):
            response = client.get(path, params=parameters)
            assert response.status_code in ((200,) if "q" in parameters else (200, 400))
            if path == "/feed.atom" and response.is_success:
                ElementTree.fromstring(response.content)
    for kind in ("jobs", "companies", "skills", "dashboards"):
        assert client.get(page_url(kind, f"{text}!")).status_code in (200, 404)


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("/?city=Nowhereville-upon-Nothing", 400, "No city is known"),
        ("/api/search?page=101", 400, "first 2,000 results"),
        ("/api/search?page_size=101", 400, "page_size"),
        ("/dashboards/market?country=Oz'--", 400, "Correct country"),
        ("/api/dashboards/market/top-skills?contry=DE", 400, "no filter 'contry'"),
        ("/api/dashboards/market/top-skills?since=soon", 400, "such as 2024-05-31"),
        ("/api/dashboards/pay/pay-by-skill?currency=XYZ", 400, "such as EUR"),
        ("/api/search?contry=DE", 400, "no parameter 'contry'"),
        ("/dashboards/market?since=2025&until=2024", 400, "is later than"),
        ("/dashboards/market?days=30&year=2024", 400, "in one way"),
        ("/dashboards/visas?year=undated", 200, "No date"),
        ("/?q=" + "a" * 8000, 414, "Shorten"),
        ("/?page=99", 200, "no more results"),
        ("/dashboards/market?country=AQ&days=0", 200, "Market"),
        ("/jobs/custom:none", 404, "no such job"),
        ("/static/%2e%2e/app.py", 404, "no page"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_limits_and_mistakes_are_explained(client, address, status, words):
    response = client.get(address)
    assert (response.status_code, words in response.text) == (status, True)
    assert "default-src 'none'; script-src 'self';" in response.headers["content-security-policy"]


def test_only_get_and_only_by_a_loopback_name(client):
    for method in ("POST", "PUT", "DELETE", "OPTIONS"):
        assert client.request(method, "/api/search").status_code == 405
    for host, status in {
        "localhost:1": 200,
        "jobs.example": 400,
        "localhost.jobs.example": 400,
        "localhost:1@a": 400,
    }.items():
        assert client.get("/api/status", headers={"Host": host}).status_code == status


def test_private_tables_are_read_by_the_six_hiring_reports_alone(client):
    def is_private(sql):
        return any(table.private for table in tables_read_by(sql))

    private = [panel for dashboard in DASHBOARDS.values() for panel in dashboard.panels if is_private(panel.report.sql)]
    assert private == list(HIRING.panels)
    assert len(private) == 6
    assert not any(is_private(lookup.sql) for lookup in declared_lookups().values())
    for name in ("rejects", "dim_candidates", "alert_subscriptions", "newest-jobs"):
        assert client.get(f"/api/dashboards/hiring/{name}").status_code == 404
        assert client.get(f"/dashboards/hiring/{name}.csv").status_code == 404


def test_no_answer_and_no_file_of_the_app_names_a_candidate(client, served):
    emails = [email for (email,) in served.rows("SELECT email FROM dim_candidates LIMIT 50")]
    addresses = [f"/api/dashboards/hiring/{panel.report_name}" for panel in HIRING.panels]
    addresses += ["/dashboards/hiring", "/dashboards/health", "/dashboards/health/sources.csv"]
    shown = b"".join(client.get(address).raise_for_status().content for address in addresses)
    kept = b"".join(path.read_bytes() for path in (served.home.path / "web").iterdir())
    assert emails
    assert not [email for email in emails if email.encode() in shown + kept]
