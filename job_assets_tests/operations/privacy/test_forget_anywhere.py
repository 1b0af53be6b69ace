"""An address goes from public inputs too, however it is written, and no file in the inbox stops that."""

import io
import json
import os

import polars as pl
import pytest
import xlsxwriter

from job_assets.core import clock
from job_assets.ingest.erasure.addresses import MASK, masked
from job_assets.ingest.erasure.gate import store_input
from job_assets.operations.backups.saving import back_up
from job_assets.operations.privacy.erasing import forget
from job_assets.serve.search.indexing import update_index
from job_assets.serve.web.lookups import write_lookups
from job_assets.storage.raw import RawInput
from job_assets.warehouse.snapshot import Snapshot
from job_assets_tests.applicants import ANN, application, as_csv
from job_assets_tests.traces import files_holding

DISGUISED = [
    "\x1b[31mann@mail.example\x1b[0m",
    "an\x1b[1mn@mail.example",
    "a\u200bnn\u200b@\u200dmail\u00ad.example",
    "to\u200bann@mail.example\u200bnow",
    "ann&#64;mail&period;example",
    "&#97;n&#x6e;&amp;#64;mail.ex&#8203;ample",
    '<td>Lee</td><td><b class="a b">ann</b>@mail.example</td><td>SE</td>',
    "&lt;ann@mail.example&gt;",
    "mailto:Ann%40mail.example?subject=Hi",
    "ann@mail\\.example",
]


@pytest.mark.parametrize("encoded", [str, json.dumps])
@pytest.mark.parametrize("text", DISGUISED)
def test_an_address_is_masked_however_it_is_written(text, encoded):
    result = masked(encoded(f"Write:\n{text}, or joann@mail.example"), ANN.__eq__)
    assert (result.count(MASK), result.count("mail.ex") + result.count("period")) == (1, 1)
    assert result.count("</") == text.count("</")
    assert (result if encoded is str else json.loads(result)).endswith(", or joann@mail.example")


def postings(form):
    return [
        {"id": f"{form}{n}", "title": f"Nurse {form}", "company": "Fictional AB", "description": f"Write to {text} now"}
        for n, text in enumerate([ANN, *DISGUISED])
    ]


def as_workbook(rows, stray_cell=False):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate([rows[0], *(row.values() for row in rows)]):
            sheet.write_row(number, 0, list(row))
        if stray_cell:
            sheet.write("XFD1048576", "x")
    return file.getvalue()


def test_an_address_goes_from_postings_which_stay(warehouse, tmp_path):
    inbox = warehouse.file("home/inbox/jobs.json", json.dumps(postings("json"))).parent
    warehouse.file("home/inbox/jobs.xlsx", as_workbook(postings("xlsx")))
    pl.DataFrame(postings("csv")).write_csv(inbox / "jobs.csv")
    pl.DataFrame(postings("parquet")).write_parquet(inbox / "jobs.parquet")
    assert warehouse.load(inbox) == []
    back_up(warehouse.lake, str(tmp_path / "backups"))
    update_index(warehouse.lake)
    write_lookups(Snapshot(warehouse.lake))
    ids, index_files = warehouse.rows("SELECT id FROM job_vacancies ORDER BY id"), set(tmp_path.rglob("*.store"))

    assert forget(warehouse.lake, ANN).unreached == []

    assert files_holding(tmp_path, ANN) == []
    assert warehouse.rows(f"SELECT id FROM job_vacancies WHERE contains(description, '{MASK}') ORDER BY id") == ids
    assert {path.name for path in index_files}.isdisjoint(path.name for path in tmp_path.rglob("*.store"))
    assert "Nurse" in warehouse.run("search", "erased").stdout
    back_up(warehouse.lake, str(tmp_path / "backups"), verify_all=True)

    assert warehouse.load(inbox, warehouse.file("later.json", json.dumps(postings("later")))) == []
    assert warehouse.value("SELECT count(*) FROM loads") == 5
    assert files_holding(warehouse.home.path, ANN) == []


def test_an_applicant_is_found_through_a_disguise(warehouse):
    rows = [application("Erasable", email) for email in DISGUISED[:3]]
    warehouse.load(warehouse.file("people.csv", as_csv([*rows, application("Stays", "bo@mail.example")])))
    assert forget(warehouse.lake, ANN).records == {"raw": 3}
    assert files_holding(warehouse.home.path, "erasable") == []


def test_no_file_in_the_inbox_stops_an_erasure(warehouse):
    warehouse.load(warehouse.file("home/inbox/people.csv", as_csv()))
    book = as_workbook(postings("xlsx"))
    for name, content in {
        "a far cell.xlsx": as_workbook(postings("xlsx")[:1], stray_cell=True),
        "a flipped.xlsx": book[:600] + bytes(200) + book[800:],
        "a cut.parquet": b"PAR1" + bytes(50),
        "a deep.json": "[" * 100_000 + f'"{ANN}"',
        "an image.png": b"\x89PNG" + bytes(range(256)),
        os.fsdecode(b"a name \xff.zip"): b"PK\x03\x04",
    }.items():
        warehouse.file(f"home/inbox/{name}", content)

    result = warehouse.run("forget", ANN)

    assert (result.exit_code, "a flipped.xlsx" in result.output, "an image" in result.output) == (1, True, False)
    assert warehouse.value(f"SELECT count(*) FROM dim_candidates WHERE email = '{ANN}'") == 0
    assert b"Erasable" not in (warehouse.home.inbox / "people.csv").read_bytes()


def test_in_a_folder_of_the_users_only_inputs_are_rewritten(warehouse, tmp_path, monkeypatch):
    letter = warehouse.file("documents/letter.txt", f"Dear Bo,\nAnn is at {ANN}, and I owe you 50.\n")
    warehouse.file("documents/people.csv", as_csv())
    monkeypatch.setenv("JOB_ASSETS_INBOX_URL", str(letter.parent))
    (unreached,) = forget(warehouse.lake, ANN).unreached
    assert unreached.startswith("letter.txt")
    assert files_holding(letter.parent, ANN) == ["letter.txt"]


def test_an_applicant_whom_the_first_release_loaded_as_a_posting_goes_whole(warehouse):
    header = "First Name,Last Name,Email,Job Title,Location,Description"
    page = warehouse.file(
        "apps.csv", f"{header}\nAnn,Erasable,{ANN},Nurse,Berlin,Hi\nBo,B,bo@mail.example,Cook,Oslo,Hi\n"
    )
    raw = RawInput("0" * 32, "custom", "2024", page.name, "own table", page.stat().st_size, clock.now(), clock.now())
    store_input(warehouse.lake, raw, [page])
    warehouse.catch_up()
    assert forget(warehouse.lake, ANN).records == {"raw": 1}
    assert files_holding(warehouse.home.path, "erasable") == []
    assert files_holding(warehouse.home.path, "bo@mail.example") != []
    assert warehouse.rows("SELECT title FROM job_vacancies") == []


def test_an_address_goes_from_the_names_of_columns(warehouse):
    table = "Role,Firm,Notes by pip@mail.example,Text by pip@mail.example\nBaker,Teapot,Soon,Bakes bread\n"
    warehouse.load(warehouse.file("a.csv", table), corrections={"description": "Text by pip@mail.example"})
    assert forget(warehouse.lake, "pip@mail.example").unreached == []
    assert files_holding(warehouse.home.path, "pip@mail.example") == []
    assert warehouse.rows("SELECT title, description FROM job_vacancies") == [("Baker", "Bakes bread")]
    assert warehouse.load(warehouse.file("b.csv", table.replace("Bake", "Brew"))) == []
    assert files_holding(warehouse.home.path, "pip@mail.example") == []
