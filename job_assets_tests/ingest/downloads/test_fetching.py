import io
import json
import zipfile
from contextlib import closing

import pytest

from job_assets.ingest.downloads.settings import data_sets
from job_assets.ingest.downloads.site import opened
from job_assets.storage.raw import read_inputs, remove_input
from job_assets_tests.ingest.downloads.publishers import (
    CANADA_INDEX,
    DOL_FILES,
    DOL_PAGE,
    HUB_2023,
    NL_PAGE,
    UK_INDEX,
    File,
    filings,
)
from job_assets_tests.ingest.feeds.service import Answer, Service
from job_assets_tests.warehouses import FIXTURES

LCA = "LCA_Disclosure_Data_FY2025_Q4.xlsx"
HUB = "Fiscal Year,Employer,Initial Approval\n" + "".join(f"2023,Teapot {n},{n}\n" for n in range(400))


def taken(fetched):
    assert fetched.failures == []
    return sorted((each.raw.partition, each.raw.file) for each in fetched.taken)


def raw_bytes(warehouse):
    (raw,) = read_inputs(warehouse.lake)
    return warehouse.lake.store.read(raw.data_keys[0])


def zipped(path):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.write(path, path.name)
    return file.getvalue()


def test_it_takes_every_quarter_from_the_newest_complete_year_on(publishers):
    periods = [(2024, 4), (2025, 3), (2025, 4), (2026, 2)]
    files = {f"LCA_Disclosure_Data_FY{y}_Q{q}.xlsx": filings(y, "Teapot", quarter=q) for y, q in periods}
    publishers.dol(files | dict.fromkeys(["LCA_Worksites_FY2025_Q4.xlsx", "PW_Disclosure_FY2025_Q4.xlsx"], b""))
    assert [name for _, name in taken(publishers.fetch("h1b"))] == list(files)[1:]
    assert taken(publishers.fetch("h1b", 2024)) == [("2024", "LCA_Disclosure_Data_FY2024_Q4.xlsx")]


@pytest.mark.parametrize("honours", [("If-None-Match",), ()], ids=["answers 304", "ignores conditions"])
def test_a_file_comes_again_only_if_it_changed_or_was_unloaded(publishers, warehouse, honours):
    file = File(filings(2025, "Teapot"), honours=honours)
    publishers.dol({LCA: file})
    assert taken(publishers.fetch("h1b"))
    file.cuts = 1  # a body that was read would fail, and be asked for again
    again = publishers.fetch("h1b")
    assert (taken(again), again.unchanged, len(file.statuses)) == ([], [LCA], 2)
    remove_input(warehouse.lake, *read_inputs(warehouse.lake))
    assert taken(publishers.fetch("h1b"))
    file.body = filings(2025, "Teapot", "Dodo")
    assert taken(publishers.fetch("h1b"))


def test_a_download_goes_on_where_it_broke_off(publishers, warehouse):
    file = publishers.answers[HUB_2023] = File(HUB, cuts=5)
    assert taken(publishers.fetch("uscis_hub", 2023))
    assert (file.statuses, raw_bytes(warehouse)) == ([200, *[206] * 5], HUB.encode())
    assert list(warehouse.home.path.glob("scratch/downloads/*")) == []


@pytest.mark.parametrize(
    ("later", "status"),
    [(File(HUB), 206), (File(HUB.replace("Teapot", "Kettle")), 200), (File(HUB, honours=()), 200)],
    ids=["the same file", "a new version", "a server without ranges"],
)
def test_a_later_run_resumes_only_the_same_version(publishers, warehouse, later, status):
    first = File(HUB, cuts=1)
    publishers.answers[HUB_2023] = lambda request: Answer(status=503) if first.statuses else first(request)
    (failure,) = publishers.fetch("uscis_hub", 2023).failures
    assert f"goes on from byte {len(HUB) // 2:,}" in failure
    publishers.answers[HUB_2023] = later
    assert taken(publishers.fetch("uscis_hub", 2023))
    assert (later.statuses, raw_bytes(warehouse)) == ([status], later.body.encode())


@pytest.mark.parametrize("wrong", [Answer(status=416), Answer("x", 206, {"Content-Range": "bytes 3-3/4"})])
def test_a_range_that_does_not_fit_starts_the_file_anew(publishers, warehouse, wrong):
    file = File(HUB, cuts=1)
    publishers.answers[HUB_2023] = lambda request: wrong if "Range" in request.headers else file(request)
    publishers.fetch("uscis_hub", 2023)
    assert publishers.fetch("uscis_hub", 2023).failures == []
    assert raw_bytes(warehouse) == HUB.encode()


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (Answer(status=403), "refuses this program (403)"),
        (Answer(status=404), "the site may have changed"),
        ("<!DOCTYPE html><title>Are you human?</title>", "A page came in place of the file"),
        (b"PK\x03\x04 and no more", "cut short or damaged"),
    ],
)
def test_a_refused_file_is_explained_and_the_next_is_taken(publishers, answer, said):
    publishers.dol({LCA: answer, "LCA_Disclosure_Data_FY2025_Q3.xlsx": filings(2025, "Teapot")})
    fetched = publishers.fetch("h1b")
    assert len(fetched.taken) == 1
    for part in (said, f"https://www.dol.gov{DOL_FILES}{LCA}", DOL_PAGE, "job-assets load FILE --source h1b"):
        assert part in fetched.problem


@pytest.mark.parametrize(
    ("name", "path"), [("h1b", DOL_PAGE), ("uk_sponsors", UK_INDEX), ("canada_lmia", CANADA_INDEX)]
)
@pytest.mark.parametrize("index", ["<p>We have moved.</p>", {"details": [], "result": None}])
def test_a_changed_index_is_said_to_be_so(publishers, name, path, index):
    publishers.answers[path] = index
    assert "may have changed" in publishers.fetch(name).problem


def test_the_registers_are_not_downloaded_until_their_index_changes(publishers, warehouse):
    names = ("uk_sponsors", "canada_lmia", "nl_ind")
    publishers.uk("2025-12-30", "Teapot Ltd", "Dodo Ltd")
    publishers.canada()
    publishers.nl("3 September 2025")
    assert [taken(publishers.fetch(name)) for name in names] == [
        [("2025", "register.csv")],
        [("2018", "negative.csv"), ("2018", "positive.csv")],
        [("2025", "ind-register-2025-09-03.html")],
    ]
    publishers.asked()
    publishers.nl("3 September 2025", banner="Closed on Monday. ")
    assert not any(taken(publishers.fetch(name)) for name in names)
    assert publishers.asked() == {UK_INDEX: 1, CANADA_INDEX: 2, NL_PAGE: 1}
    publishers.uk("2025-12-31", "Teapot Ltd")
    assert taken(publishers.fetch("uk_sponsors"))
    assert warehouse.catch_up() == []
    assert warehouse.rows("SELECT company_id FROM company_sponsorship WHERE has_left") == [("dodo",)]


def test_a_register_that_is_shorter_than_its_index_says_is_not_loaded(publishers, warehouse):
    publishers.uk("2025-12-30", "Teapot Ltd", "Dodo Ltd")
    publishers.answers["/media/2025-12-30/register.csv"] = "Organisation Name,Route\nTeapot Ltd,Skilled Worker\n"
    assert "where the index says" in publishers.fetch("uk_sponsors").problem
    assert read_inputs(warehouse.lake) == []


def test_a_year_that_is_not_out_yet_gives_way_to_the_one_before(publishers):
    def export(request):
        return HUB.replace("2023", "2024") if request.query["Fiscal Year   "] == "2024" else "Fiscal Year,Employer\n"

    publishers.answers["/views/H1BEmployerDataHub-Final/H1BPublic.csv"] = export
    assert taken(publishers.fetch("uscis_hub")) == [("2024", "h1b_datahub-2024.csv")]


def test_a_dashboard_that_is_down_is_reported_and_the_newest_file_is_taken(publishers):
    publishers.answers.update({"/views/H1BEmployerDataHub-Final/H1BPublic.csv": Answer(status=504), HUB_2023: HUB})
    fetched = publishers.fetch("uscis_hub")
    assert "504" in fetched.problem and [each.raw.partition for each in fetched.taken] == ["2023"]


def test_the_client_says_who_it_is_and_only_bls_gets_the_contact(publishers, monkeypatch):
    wages = zipped(FIXTURES / "oews/wages_M2025.csv")
    for areas in ("nat", "st", "ma"):
        publishers.answers[f"/oes/special-requests/oesm25{areas}.zip"] = lambda request: (
            wages if "@" in request.headers["User-Agent"] else Answer(status=403)
        )
    assert "set JOB_ASSETS_CONTACT" in publishers.fetch("oews", 2025).problem
    monkeypatch.setenv("JOB_ASSETS_CONTACT", "me@teapot.example")
    assert taken(publishers.fetch("oews", 2025)) == [("2025", "oesm25nat.zip")]
    publishers.fetch("h1b")
    to_bls, to_dol = (request.headers["User-Agent"] for request in publishers.service.requests[-2:])
    assert to_dol.startswith("job-assets/") and to_bls == f"{to_dol} (me@teapot.example)"


def test_a_redirect_does_not_lead_to_another_private_host(publishers):
    with closing(Service()) as elsewhere:
        publishers.dol({LCA: Answer(status=302, headers={"Location": f"{elsewhere.url}/file.xlsx"})})
        assert "private network" in publishers.fetch("h1b").problem
        assert elsewhere.requests == []


def found(publishers, name):
    data_set = data_sets(publishers.warehouse.home)[name]
    with opened(publishers.warehouse.lake, data_set) as site:
        return list(data_set.download.find(site))


def test_jobtech_takes_quarters_only_of_a_year_without_a_file(publishers):
    names = ["2024.jsonl.zip", "2024-Q4.jsonl.zip", "2025-Q1.jsonl.zip", "2018_municipality_patched.zip"]
    publishers.answers["/annonser/historiska/"] = "".join(f'<a href="{name}">x</a>' for name in names)
    assert [(each.year, each.ends_year) for each in found(publishers, "jobtech")] == [(2024, True), (2025, False)]


def test_the_recorded_indexes(publishers, shared):
    recorded = {DOL_PAGE: "dol_*", UK_INDEX: "govuk_*", CANADA_INDEX: "canada_*", NL_PAGE: "ind_*"}
    publishers.answers.update(
        {path: next(shared.glob(f"data/indexes/{n}")).read_bytes() for path, n in recorded.items()}
    )
    for name, files in (("h1b", 38), ("perm", 20)):
        listed = found(publishers, name)
        assert (len(listed), {each.year for each in listed}) == (files, set(range(2008, 2027)))
        assert {each.year for each in listed if each.ends_year} == set(range(2008, 2026))
    assert [(each.year, each.size) for each in found(publishers, "uk_sponsors")] == [(2026, 10_951_060)]
    assert {each.url[-8:].partition(".")[0][-2:] for each in found(publishers, "canada_lmia")} == {"en"}
    assert taken(publishers.fetch("nl_ind")) == [("2026", "ind-register-2026-09-03.html")]
    paths = [line.split("\t")[1] for line in (shared / "data/indexes/so_survey_files.tsv").read_text().splitlines()[7:]]
    assert [each.url.partition("/main/")[2] for each in found(publishers, "survey")][: len(paths)] == paths


def test_the_list_shows_what_is_loaded_and_what_is_on(publishers, warehouse):
    publishers.answers[HUB_2023] = HUB
    publishers.fetch("uscis_hub", 2023)
    publishers.asked()
    assert warehouse.run("add", "visas").exit_code == warehouse.run("remove", "perm").exit_code == 0
    listed = {row["name"]: row for row in json.loads(warehouse.run("fetch", "--format", "json").stdout)}
    assert [name for name, row in listed.items() if not row["is_on"]] == ["jobtech", "oews", "perm", "survey"]
    assert (listed["uscis_hub"]["loaded"], listed["jobtech"]["licence"], publishers.asked()) == ("2023", "CC0", {})


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["lca"], "Name one of: visas, canada_lmia"),
        (["uscis_hub", "--year", 1999], "Its first year is 2009"),
        (["uk_sponsors", "--year", 2020], "Only its current edition"),
    ],
)
def test_what_does_not_exist_is_an_error(publishers, warehouse, arguments, said):
    publishers.uk("2025-12-30", "Teapot Ltd")
    result = warehouse.run("fetch", *arguments)
    assert result.exit_code == 1 and said in result.output
