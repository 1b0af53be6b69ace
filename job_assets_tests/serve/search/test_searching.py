import csv
import io
import json
from datetime import datetime, timedelta

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from job_assets.core import clock
from job_assets.serve.search.indexing import update_index
from job_assets.serve.search.query import Query, QueryError
from job_assets.serve.search.searcher import Searcher
from job_assets_tests.warehouses import Warehouse

TODAY = clock.now().date()
FILLER = "We count the sheep of insomniacs with care. " * 12
JOBS = {
    "cpp": ("C++ Developer", "Moonbase Freight", "Berlin, Germany", "Modern C++17 for rockets.", "€80,000 a year", 0),
    "sharp": ("Senior C# Developer", "Quokka Bank", "Potsdam, Germany", "We use ASP.NET and SQL.", "$90,000 a year", 5),
    "c": (
        "Firmware Engineer",
        "Gnome Tools",
        "Portland, OR",
        "Plain C. Write to jobs@gnome.net.",
        "$150,000 a year",
        20,
    ),
    "title": ("Python Engineer", "Yeti Soft", "Portland, ME", "Kubernetes. We offer visa sponsorship.", "", 40),
    "body": ("Analyst", "Kraken Data", "Remote, US", f"{FILLER}Café ☕ with Python, Python, Python. {FILLER}", "", 1),
    "nurse": ("Sjuksköterska", "Trollvård AB", "Göteborg, Sweden", "Vård på natten. 東京の病院", "", 3),
    "ml": ("Researcher", "Yeti Soft", "Austin, TX", "Machine learning on AWS. We offer a relocation package.", "", 2),
    "apart": ("Mechanic", "Gnome Tools", "Austin, TX", "Learning to mend each machine for engineers.", "", 9),
    "both": ("Pilot", "Yeti Soft", "Austin, TX; Berlin, Germany", "Fly the blimp.", "", 10),
    "no": ("Juggler", "Yeti Soft", "Austin, TX", "We are unable to sponsor visas.", "", 11),
}
OLD = "id,title,company,location,description\nold,Lamplighter,Gnome Tools,Austin TX,Python for gas lamps\n"
CROSS_POST = (
    "id,site,job_url,title,company,location,description,date_posted\n"
    f'x,indeed,https://x.example,C++ Developer,Moonbase Freight,"Berlin, Germany",{JOBS["cpp"][3]},{TODAY}\n'
)
ESTIMATED = (
    "Job Title,Salary Estimate,Job Description,Rating,Company Name,Location\n"
    'Astrologer,$200K-$300K (Glassdoor est.),Read stars.,4.0,Comet Co,"Denver, CO"\n'
)
FILINGS = (
    "CASE_NUMBER,CASE_STATUS,VISA_CLASS,EMPLOYER_NAME,SOC_CODE,SOC_NAME,WORKSITE_STATE,DECISION_DATE\n"
    "I-200-17001-000001,CERTIFIED,H-1B,YETI SOFT INC,15-1132,SOFTWARE DEVELOPERS,TX,2017-03-01\n"
)


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    warehouse, text = Warehouse(tmp_path_factory.mktemp("board")), io.StringIO()
    csv.writer(text).writerows(
        [
            ("id", "title", "company", "location", "description", "salary", "published_at"),
            *((key, *job[:-1], TODAY - timedelta(job[-1])) for key, job in JOBS.items()),
        ]
    )
    assert warehouse.load(warehouse.file("old.csv", OLD), as_of=datetime.fromisoformat("2016-05-01")) == []
    files = {"jobs.csv": text.getvalue(), "spy.csv": CROSS_POST, "stars.csv": ESTIMATED, "lca.csv": FILINGS}
    assert warehouse.load(*(warehouse.file(*file) for file in files.items())) == []
    update_index(warehouse.lake)
    return warehouse


@pytest.fixture(scope="module")
def index(board):
    return Searcher(board.home).index()


def ask(index, q="", **filters):
    return index.search(Query.from_parameters([("q", q), *((name, str(value)) for name, value in filters.items())]))


def keys(results):
    by_title = {job[0]: key for key, job in JOBS.items()}
    return [by_title.get(hit.posting.title, hit.posting.title) for hit in results.hits]


def marked(text):
    return [part for part, is_match in text.parts() if is_match]


@pytest.mark.parametrize(
    ("words", "expected"),
    {
        "c++": "cpp",
        "C#": "sharp",
        ".NET": "sharp",
        "dotnet": "sharp",
        '"c"': "c",
        "gnome.net": "c",
        "k8s": "title",
        "amazon web services": "ml",
        '"machine learning"': "ml",
        "machine learning": "ml apart",
        "firmw*": "c",
        "firmw": "c",
        "rokcets": "cpp",
        "rocket": "cpp",
        "kubernetis": "title",
        '"rokcets"': "",
        "sjukskoterska": "nurse",
        "SJUKSKO\u0308TERSKA": "nurse",
        "cafe": "body",
        "病院": "nurse",
        "gothenburg": "nurse",
        "quokka": "sharp",
        "developer -senior": "cpp",
        "pilot OR juggler": "both no",
        "pilot juggler": "",
        "developer jobs near berlin": "cpp",
        "sr developer": "sharp",
        "sköterska": "nurse",
        "?!": "",
    }.items(),
)
def test_words(index, words, expected):
    assert sorted(keys(ask(index, words))) == sorted(expected.split())


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"skill": "K8s"}, "title"),
        ({"country": "germany"}, "cpp sharp both"),
        ({"city": "Berlin"}, "cpp both"),
        ({"city": "Berlin", "radius_km": 40}, "cpp sharp both"),
        ({"city": "Borås", "radius_km": 80}, "nurse"),
        ({"city": "Göteborg"}, "nurse"),
        ({"city": "Portland, ME"}, "title"),
        ({"workplace": "remote"}, "body"),
        ({"seniority": "senior", "country": "de"}, "sharp"),
        ({"min_pay": 100_000, "status": "all"}, "c"),
        ({"max_pay": 140_000, "country": "US"}, ""),
        ({"days": 1}, "cpp body"),
        ({"since": TODAY - timedelta(2)}, "cpp body ml"),
        ({"provider": "indeed", "min_pay": 50_000}, "cpp"),
        ({"provider": "custom", "q": "rockets"}, "cpp"),
        ({"company": "Gnome Tools, Inc."}, "c apart"),
        ({"relocation": "true"}, "ml"),
        ({"says_sponsors": "true"}, "title"),
        ({"has_sponsored": "true"}, "title ml both"),
        ({"has_sponsored": "true", "country": "DE"}, ""),
        ({"has_sponsored": "true", "city": "Berlin"}, ""),
        ({"has_sponsored": "true", "city": "Austin"}, "ml both"),
        ({"country": "de, Sweden"}, "cpp sharp both nurse"),
        ({"city": "Potsdam, Göteborg"}, "sharp nurse"),
        ({"city": "Portland, ME; Potsdam"}, "title sharp"),
        ({"region": "Oregon,me"}, "c title"),
        ({"source": "jobspy"}, "cpp"),
        ({"workplace": "Remote,hybrid"}, "body"),
        ({"until": TODAY - timedelta(20)}, "c title"),
        ({"since": TODAY - timedelta(3), "until": TODAY - timedelta(3)}, "nurse"),
        ({"occupation": "29-1141"}, "nurse"),
        ({"occupation": "29"}, "nurse"),
        ({"occupation": "registered nurse"}, "nurse"),
        ({"occupation": "29-0000,53"}, "nurse both"),
        ({"company": "Quokka Bank, Kraken Data"}, "sharp body"),
        ({"city": "Austin", "exclude_company": "Yeti Soft Inc"}, "apart"),
        ({"city": "Austin", "hide_no_sponsorship": "true"}, "ml apart both"),
        ({"min_pay": "80.000", "max_pay": "80k", "currency": "eur"}, "cpp"),
        ({"min_pay": "1,100,000", "currency": "SEK"}, "c"),
    ],
    ids=str,
)
def test_filters(index, filters, expected):
    assert sorted(keys(ask(index, **filters))) == sorted(expected.split())


@pytest.mark.parametrize(
    "filters",
    [
        {"country": "DE,Sweden"},
        {"city": "Portland, ME"},
        {"city": "Berlin,Austin"},
        {"region": "TX"},
        {"occupation": "software developer"},
        {"source": "jobspy"},
        {"skill": "python,k8s"},
        {"seniority": "Senior,junior"},
        {"since": TODAY - timedelta(10), "until": TODAY - timedelta(3)},
    ],
    ids=str,
)
def test_a_search_and_a_report_count_the_same_openings(board, index, filters):
    (summary,) = board.report("market-summary", **{name: str(value) for name, value in filters.items()})
    assert ask(index, **filters, status="all").total == summary["openings"] > 0


def test_order_and_pages(index):
    assert keys(ask(index, "python")) == ["title", "body"]
    assert keys(ask(index, "python", sort="date")) == ["body", "title"]
    by_pay = keys(ask(index, sort="pay", status="all"))
    assert by_pay[0] == "c"
    assert set(by_pay[:3]) == {"c", "sharp", "cpp"}
    pages = [ask(index, "engineer", page_size=2, page=page) for page in (1, 2, 3)]
    assert [key for page in pages for key in keys(page)] == keys(ask(index, "engineer"))
    assert (pages[0].pages, keys(pages[1]), keys(pages[2])) == (2, ["apart"], [])


def test_open_postings_come_first_and_lapse_without_a_new_index(index):
    found = ask(index, "python")
    assert (found.total, found.historical_total, found.fell_back) == (2, 1, False)
    found = ask(index, "lamplighter")
    assert (found.total, found.fell_back, found.hits[0].is_open, found.query.status) == (1, True, False, "auto")
    assert ask(index, "lamplighter", status="open").total == 0
    later = index.search(Query(q="python"), today=TODAY + timedelta(31))
    assert (later.total, later.fell_back) == (3, True)


@pytest.mark.parametrize(
    "filters",
    [{}, {"country": "DE"}, {"has_sponsored": "true"}, {"days": 14, "city": "Austin"}, {"min_pay": 87_654}],
)
def test_each_count_is_what_choosing_that_value_gives(index, filters):
    found = ask(index, **filters, status="open")
    values = [(name, value) for name, values in found.facets.items() for value in values]
    assert len(values) > 8
    for name, value in values:
        assert ask(index, **filters | {name: value.value}, status="open").total == value.count, (name, value)


def test_matches_are_marked_in_the_original_text(index):
    (hit,) = ask(index, "c# .net").hits
    assert (marked(hit.title), marked(hit.snippet), hit.snippet.text) == (["C#"], [".NET"], JOBS["sharp"][3])
    assert marked(ask(index, "c++").hits[0].snippet) == ["C++"]
    assert marked(ask(index, "k8s").hits[0].snippet) == ["Kubernetes"]
    assert marked(ask(index, "病院").hits[0].snippet) == ["病", "院"]
    found = ask(index, "cafe pyhton")
    snippet = found.hits[0].snippet
    assert (found.corrections, marked(snippet)) == ({"pyhton": "python"}, ["Café", "Python", "Python", "Python"])
    assert snippet.text.startswith("… ")
    assert len(snippet.text) < 250
    assert index.posting("custom:sharp")[1] == JOBS["sharp"][3]


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*'"-*( +#.:\\\0', " OR ", " AND ", "c", "net", "python"]) | st.text()).map("".join))
@example("\ud800 " + "a" * 5000)
@example('"" - -"" OR * \U00010000')
def test_any_text_is_a_search(index, text):
    found = ask(index, text)
    assert len(found.hits) == found.total
    for hit in found.hits:
        assert "".join(part for part, _ in hit.snippet.parts()) == hit.snippet.text


@given(st.sampled_from(Query.__struct_fields__), st.text() | st.integers().map(str) | st.dates().map(str))
@settings(max_examples=300)
def test_any_parameter_is_answered_or_refused_in_words(index, name, value):
    try:
        found = index.search(Query.from_parameters([(name, value)]))
    except QueryError:
        return
    assert index.search(Query.from_parameters(found.query.parameters())).total == found.total


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"page": 101}, "first 2,000 results"),
        ({"workplace": "moon"}, "hybrid, onsite, remote"),
        ({"min_pay": "lots"}, "min_pay"),
        ({"city": "Xyzzyville"}, "No city"),
        ({"source": "Xyzzy"}, "No source"),
        ({"language": "Xyzzy"}, "No language"),
        ({"currency": "XYZ", "min_pay": 1}, "No currency"),
        ({"country": "Xyzzy"}, "No country"),
    ],
)
def test_refusals_say_what_is_wrong(index, filters, message):
    with pytest.raises(QueryError, match=message):
        ask(index, **filters)


def test_a_facet_link_adds_or_removes_its_value_and_starts_at_the_first_page():
    query = Query(q="a", country=("DE",), days=7, page=3)
    assert query.toggled("country", "SE") == Query(q="a", country=("DE", "SE"), days=7)
    assert query.toggled("country", "DE") == Query(q="a", days=7)
    assert query.toggled("days", "30") == Query(q="a", country=("DE",), days=30)


def test_the_command(board):
    result = board.run("search", "developer", "--country", "de", "--country", "se", "--limit", 1, "--format", "json")
    (job,) = json.loads(result.stdout)
    assert (job["title"], job["providers"], job["is_open"]) == ("C++ Developer", ["custom", "indeed"], True)
    assert "Found 2" in result.stderr
    assert "Lamplighter (historical)" in board.run("search", "lamplighter").stdout
    assert "country,DE,Germany,3" in board.run("search", "--counts", "--format", "csv").stdout
    assert "USD yearly (estimate)" in board.run("search", "astrologer").stdout
    refused = board.run("search", "--sort", "height")
    assert (refused.exit_code, "date, pay, relevance" in refused.stderr) == (1, True)


def test_the_typed_word_outranks_a_rarer_form_of_it(warehouse):
    rows = "".join(f"{title},Firm {number}\n" for number, title in enumerate(["Welders", *["Welder"] * 5, "Cook"]))
    warehouse.load(warehouse.file("jobs.csv", f"title,company\n{rows}"))
    update_index(warehouse.lake)
    assert keys(Searcher(warehouse.home).search(Query(q="welder"))) == [*["Welder"] * 5, "Welders"]
