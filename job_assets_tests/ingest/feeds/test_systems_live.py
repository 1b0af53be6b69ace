"""The hiring systems read live, from servers that page and refuse as they do."""

from contextlib import closing

import pytest

from job_assets.core import clock
from job_assets.ingest.feeds import details
from job_assets.sources.employers import oracle, workday
from job_assets.storage.raw import read_inputs, remove_input
from job_assets_tests.ingest.feeds.hiring_systems import SYSTEMS, HiringSystems, board_name
from job_assets_tests.ingest.feeds.service import Answer, Feeds
from job_assets_tests.warehouses import FIXTURES

WORKDAY = board_name("workday", "teapot")
OPEN = "SELECT title, description FROM job_vacancies WHERE closed_on IS NULL ORDER BY ALL"


def turn_on(warehouse, systems, source, *employers, **settings):
    feeds = Feeds(warehouse, systems)
    feeds.on(source, *(board_name(source, name) for name in employers), base_url=systems.url_of(source), **settings)
    return feeds


def is_complete(warehouse, sync):
    (raw,) = (raw for raw in read_inputs(warehouse.lake, sync.source) if raw.id == sync.outcomes[0].input_id)
    return raw.is_complete


@pytest.mark.parametrize("is_recorded", [False, True])
def test_every_system_is_read_and_then_only_its_changes_are_asked_for(warehouse, request, is_recorded):
    if is_recorded:
        request.getfixturevalue("shared")
    with closing(HiringSystems(is_recorded)) as systems:
        boards = {source: systems.add(source, board_name(source, "teapot"), 4) for source in SYSTEMS}
        for source in SYSTEMS:
            systems.add(source, board_name(source, "empty"), 0)
            feeds = turn_on(warehouse, systems, source, "teapot", "empty", "unknown")
            failed = [each.board for each in feeds.sync(source).outcomes if each.error]
            assert failed == [
                board_name(source, name) for name in ["empty"] * (source == "smartrecruiters") + ["unknown"]
            ]
        assert set(systems.details.values()) == {4}
        systems.details.clear()
        for source, board in boards.items():
            board.jobs[0] = systems.job()
            board.jobs[1].title, board.jobs[1].text = "Head Brewer", "Lead the brewing."
            feeds.sync(source)
    assert list(systems.details.values()) == [2] * 8
    assert systems.refusals.total() == 0
    assert warehouse.catch_up() == []
    for source, board in boards.items():
        found = warehouse.rows(OPEN.replace("WHERE", f"WHERE source = '{source}' AND"))
        expected = sorted((job.title, job.text) for job in board.jobs)
        assert [title for title, _ in found] == [title for title, _ in expected], source
        assert all(text in description for (_, text), (_, description) in zip(expected, found, strict=True)), source
    assert warehouse.value("SELECT count(closed_on) FROM job_vacancies") == len(SYSTEMS)


@pytest.mark.parametrize(
    ("source", "jobs"), [("workday", 41), ("teamtailor", 200), ("oracle", 201), ("successfactors", 26), ("icims", 21)]
)
def test_a_list_is_read_to_its_last_page(warehouse, systems, source, jobs):
    systems.add(source, board_name(source, "teapot"), jobs)
    sync = turn_on(warehouse, systems, source, "teapot").sync(source)
    assert (sync.failures, sync.outcomes[0].rows, is_complete(warehouse, sync)) == ([], jobs, True)


def test_boards_that_count_their_jobs_alike_keep_them_apart(warehouse, systems):
    for source in ("workday", "bamboohr", "oracle", "successfactors", "icims"):
        one, other = (systems.add(source, board_name(source, name), 1) for name in ("teapot", "kettle"))
        other.jobs = one.jobs
        turn_on(warehouse, systems, source, "teapot", "kettle").sync(source)
    warehouse.catch_up()
    assert warehouse.rows("SELECT DISTINCT count(*) FROM job_vacancies GROUP BY source") == [(2,)]


def test_a_read_is_whole_without_the_earlier_ones(warehouse, systems, monkeypatch):
    monkeypatch.setattr(details, "JOBS_IN_A_PAGE", 2)
    board = systems.add("workday", WORKDAY, 5)
    feeds = turn_on(warehouse, systems, "workday", "teapot")
    feeds.sync("workday")
    (first,) = read_inputs(warehouse.lake, "workday")
    feeds.sync("workday")
    remove_input(warehouse.lake, first)
    warehouse.catch_up()
    assert (warehouse.rows(OPEN), systems.details["workday"]) == ([(job.title, job.text) for job in board.jobs], 5)
    remove_input(warehouse.lake, *read_inputs(warehouse.lake, "workday"))
    feeds.sync("workday")
    assert systems.details["workday"] == 10


def test_an_edit_that_no_list_shows_is_found_as_details_age(warehouse, systems, go_to_day):
    systems.add("workday", WORKDAY, 10)
    feeds, asked = turn_on(warehouse, systems, "workday", "teapot", detail_days=20), []
    for day in (1, 10, 22):
        go_to_day(day)
        feeds.sync("workday")
        asked.append(systems.details["workday"])
    assert asked == [10, 10, 20]


def test_a_detail_that_fails_keeps_its_text_and_is_asked_for_again(warehouse, systems):
    first, _ = systems.add("bamboohr", "teapot", 2).jobs
    feeds = turn_on(warehouse, systems, "bamboohr", "teapot")
    feeds.sync("bamboohr")
    first.title, path = "Head Brewer", f"/bamboohr/careers/{first.id}/detail"
    systems.answers[path] = Answer(status=500)
    assert feeds.sync("bamboohr").failures == []
    warehouse.catch_up()
    assert warehouse.value("SELECT count(description) FROM job_vacancies") == 2
    del systems.answers[path]
    feeds.sync("bamboohr")
    assert systems.details["bamboohr"] == 3


def test_a_read_that_runs_out_of_budget_is_taken_up_where_it_stopped(warehouse, systems):
    systems.add("bamboohr", "teapot", 30)
    feeds = turn_on(warehouse, systems, "bamboohr", "teapot", requests_per_day=11)
    assert "details could not be read. The budget" in feeds.sync("bamboohr").failures[0]
    warehouse.home.settings_file.write_text("")
    assert turn_on(warehouse, systems, "bamboohr", "teapot").sync("bamboohr").failures == []
    assert systems.details["bamboohr"] == 30


def test_a_list_that_breaks_off_loses_no_details(warehouse, systems):
    board = systems.add("icims", board_name("icims", "teapot"), 25)
    feeds = turn_on(warehouse, systems, "icims", "teapot", attempts=1)
    feeds.sync("icims")
    first_page = board.page(0, 20).replace("</head>", '<link rel="next"></head>')
    systems.in_turn("/icims/jobs/search", first_page, Answer(status=503))
    sync = feeds.sync("icims")
    assert (len(sync.failures), sync.outcomes[0].rows, is_complete(warehouse, sync)) == (1, 20, False)
    systems.answers.clear()
    feeds.sync("icims")
    assert systems.details["icims"] == 25


@pytest.mark.parametrize(
    ("families", "rows", "is_whole"),
    [
        ("ab" * 25, 50, True),
        ("a" * 50, 40, False),
        ("a" * 45 + "b" * 5, 45, False),
        ([*"ab" * 24, None, None], 48, False),
    ],
)
def test_workday_splits_a_list_at_its_ceiling_or_else_closes_nothing(
    warehouse, systems, monkeypatch, families, rows, is_whole
):
    monkeypatch.setattr(workday, "_CEILING", 40)
    systems.ceilings["workday"] = 40
    for job, family in zip(systems.add("workday", WORKDAY, 50).jobs, families, strict=True):
        job.family = family
    sync = turn_on(warehouse, systems, "workday", "teapot").sync("workday")
    assert (sync.failures, sync.outcomes[0].rows, is_complete(warehouse, sync)) == ([], rows, is_whole)


def test_oracle_closes_nothing_past_its_ceiling(warehouse, systems, monkeypatch):
    monkeypatch.setattr(oracle, "_PAGE_SIZE", 5)
    systems.ceilings["oracle"] = 10
    systems.add("oracle", board_name("oracle", "teapot"), 12)
    sync = turn_on(warehouse, systems, "oracle", "teapot").sync("oracle")
    assert (sync.outcomes[0].rows, is_complete(warehouse, sync)) == (10, False)


def test_workdays_passing_redirect_is_retried_and_not_followed(warehouse, systems):
    page = systems.add("workday", WORKDAY, 1).page()
    systems.in_turn("/workday/wday/cxs/teapot/Careers/jobs", Answer(status=303, headers={"Location": "/x"}), page)
    assert turn_on(warehouse, systems, "workday", "teapot").sync("workday").failures == []
    assert [request.method for request in systems.requests] == ["POST", "POST", "GET"]


@pytest.mark.parametrize(("today", "requests"), [("2027-02-09", 2), ("2027-02-10", 1)])
def test_recruitee_is_read_as_xml_once_its_json_needs_a_token(warehouse, systems, monkeypatch, today, requests):
    now = clock.now().fromisoformat(today)
    monkeypatch.setattr(clock, "now", lambda: now)
    systems.add("recruitee", "teapot", 2)
    sync = turn_on(warehouse, systems, "recruitee", "teapot").sync("recruitee")
    assert (sync.outcomes[0].rows, sync.traffic.requests) == (2, requests)


def test_no_more_requests_are_in_flight_than_a_system_allows(warehouse, systems):
    systems.latency_seconds, names = 0.02, [f"b{number}" for number in range(6)]
    for source in ("workable", "breezy"):
        for name in names:
            systems.add(source, name, 2)
        assert turn_on(warehouse, systems, source, *names).sync(source).failures == []
    assert systems.refusals.total() == 0
    warehouse.home.settings_file.write_text("")
    systems.latency_seconds = 0.3
    assert turn_on(warehouse, systems, "workable", *names, concurrency=6, attempts=1).sync("workable").failures


def test_second_lists_give_personio_its_translations_and_teamtailor_its_pay(feeds, service, warehouse):
    english = (FIXTURES / "personio/list.xml").read_text()
    bare = english.replace("<![CDATA[<p>Build kettles in Python.</p>]]>", "")
    service.answers["/xml"] = lambda request: english if request.query.get("language") == "en" else bare
    service.answers["/jobs.rss"] = (FIXTURES / "teamtailor/list.rss").read_text()
    pay = {"baseSalary": {"currency": "EUR", "value": {"unitText": "MONTH", "value": "4000"}}}
    item = {"id": "00000000-0000-4000-8000-000000007001", "_jobposting": pay}
    service.answers["/jobs.json"] = {"version": "https://jsonfeed.org/version/1.1", "items": [item]}
    for source in ("personio", "teamtailor"):
        feeds.on(source, "teapot")
        feeds.sync(source)
        assert feeds.sync(source).traffic.requests == 1
    warehouse.catch_up()
    assert warehouse.rows("SELECT description, salary, workplace, remote_url FROM job_vacancies ORDER BY source") == [
        ("Your work\n\nBuild kettles in Python.", 90_000, "remote", "https://teapot.jobs.personio.com/job/7001"),
        ("Build kettles in Python.", 4_000, "onsite", "https://teapot.teamtailor.com/jobs/7000001-kettle-engineer"),
    ]


def test_successfactors_is_read_from_its_feed_or_its_older_one(feeds, service, warehouse):
    item = (
        "<item><title>{0} (Austin, TX, US)</title><description>{1}</description><g:id>{2}</g:id><g:employer>Teapot"
        "</g:employer><link>https://jobs.teapot.example/job/x/{2}/</link><g:location>Austin, TX, US</g:location></item>"
    )
    items = item.format("Brewer", "&lt;p&gt;Brew.", 7000002) + item.format(
        "Kettle Engineer", "Kettle Engineer", 7000001
    )
    service.answers["/sitemal.xml"] = f'<rss xmlns:g="http://base.google.com/ns/1.0"><channel>{items}</channel></rss>'
    service.answers["/job/x/7000001/"] = (FIXTURES / "successfactors/detail.html").read_text()
    service.answers["/career"] = (
        "<Job-Listing><Job><ReqId>7</ReqId><>123</><JobTitle><![CDATA[Potter]]></JobTitle><Job-Description>"
        "<![CDATA[Throw pots.[[salaryMin]] ]]></Job-Description><filter1><label>Country</label><value>Germany</value>"
        "</filter1><filter2><label>City</label><value>Bonn</value></filter2></Job></Job-Listing>"
    )
    feeds.on("successfactors", "jobs.teapot.example", "https://career5.successfactors.eu/career?company=Pottery")
    assert feeds.sync("successfactors").failures == []
    warehouse.catch_up()
    assert warehouse.rows("SELECT title, description, company_name, country_code FROM job_vacancies ORDER BY 1") == [
        ("Brewer", "Brew.", "Teapot", "US"),
        ("Kettle Engineer", "Build kettles in Python.", "Teapot", "US"),
        ("Potter", "Throw pots.", "Pottery", "DE"),
    ]


def test_hacker_news_reads_the_newest_thread_of_employers(feeds, service):
    titles = {7009: "Ask HN: Who wants to be hired? (February 2025)", 7000: "Ask HN: Who is hiring? (February 2025)"}
    service.answers["/api/v1/search_by_date"] = {"hits": [{"objectID": str(n), "title": t} for n, t in titles.items()]}
    service.answers["/api/v1/items/7000"] = (FIXTURES / "hackernews/thread.json").read_text()
    feeds.on("hackernews")
    assert [(each.rows, each.error) for each in feeds.sync("hackernews").outcomes] == [(1, None)]


@pytest.mark.parametrize("body", ["<html><body>We will be back soon.</body></html>", {"error": "busy"}, {"items": []}])
def test_an_error_page_is_no_empty_board(warehouse, systems, body):
    systems.answer = lambda _: body
    for source in SYSTEMS:
        (outcome,) = turn_on(warehouse, systems, source, "teapot").sync(source).outcomes
        assert (bool(outcome.error), outcome.input_id) == (True, None), source
