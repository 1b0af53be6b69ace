"""Which rows of a table are one posting, within a file and between files."""

import json

import pytest
from msgspec.structs import replace

from job_assets.storage.raw import put_input, read_inputs
from job_assets.storage.staged import mark_stale, read_staged
from job_assets_tests.warehouses import FIXTURES

BAKERY = "id,title,company\n1,Baker,Teapot\n2,Cook,Teapot\n"
CLINIC = "id,title,company\n1,Nurse,Mendwell\n3,Porter,Mendwell\n"


def titles(warehouse):
    return dict(warehouse.rows("SELECT title, id FROM job_vacancies"))


@pytest.mark.parametrize(
    ("content", "loaded"),
    [
        ("title,company,shift\nBaker,Teapot,early\nBaker,Teapot,late\nBaker,Teapot,early\n", 2),
        ("title,company,salary\nBaker,Teapot,$20 an hour\nBaker,Teapot,$25 an hour\n", 2),
        ("title,company,store\nBaker,Teapot,1\nBaker,Teapot,2\nBaker,Teapot,3\n", 3),
        (",title,company\n0,Baker,Teapot\n1,Baker,Teapot\n", 1),
        ("S.No,title,company\n1,Baker,Teapot\n2,Baker,Teapot\n", 1),
        ("title,link\nBaker,https://a.example/1?utm_source=x&jk=5\nBaker,https://a.example/1?jk=5&refId=y\n", 1),
        ("title,link\nBaker,https://a.example/view?jk=5\nBaker,https://a.example/view?jk=6\n", 2),
        ("Jobs,Companies,Locations,Easy_Apply\nBaker,Teapot,Reno,True\nBaker,Teapot,Reno,False\n", 2),
        ("Job Title,Company Name,Salary Estimate\nBaker,Teapot,$50K-$60K\nBaker,Teapot,$70K-$80K\n", 2),
        (json.dumps([{"title": "Baker", "company": "Teapot", "shift": {"starts": hour}} for hour in (4, 5, 4)]), 2),
        ("job_id,title,company\n" + "".join(f"7,{title},Teapot\n" for title in ("Baker", "Cook", "Host", "Maid")), 4),
    ],
)
def test_a_row_without_an_id_is_a_repeat_only_if_it_is_wholly_equal(warehouse, content, loaded):
    assert warehouse.load(warehouse.file("jobs", content)) == []
    assert warehouse.value("SELECT rows_loaded FROM loads") == warehouse.value("SELECT count(*) FROM job_vacancies")
    assert warehouse.value("SELECT rows_loaded FROM loads") == loaded


@pytest.mark.parametrize("name", ["clinic.csv", "other/jobs.csv"])
def test_unrelated_tables_keep_their_own_ids_and_each_can_be_edited(warehouse, name):
    warehouse.load(warehouse.file("jobs.csv", BAKERY))
    warehouse.load(warehouse.file(name, CLINIC))
    before = titles(warehouse)
    assert (len(before), before["Baker"]) == (4, "custom:1")
    warehouse.load(warehouse.file("edited/a.csv", CLINIC.replace("Nurse", "Night Nurse")))
    warehouse.load(warehouse.file("edited/b.csv", BAKERY.replace("Baker", "Confectioner")))
    after = titles(warehouse)
    assert (len(after), after["Night Nurse"], after["Confectioner"]) == (4, before["Nurse"], "custom:1")


def test_a_table_that_grows_into_another_tables_ids_overwrites_none(warehouse):
    warehouse.load(warehouse.file("bakery.csv", BAKERY))
    warehouse.load(warehouse.file("clinic.csv", "id,title,company\n3,Porter,Mendwell\n"))
    for title in ("Host", "Head Host"):
        warehouse.load(warehouse.file("bakery.csv", f"{BAKERY}3,{title},Teapot\n"))
    found = titles(warehouse)
    assert (sorted(found), found["Porter"]) == (["Baker", "Cook", "Head Host", "Porter"], "custom:3")


def test_an_input_without_a_mapping_keeps_its_ids_and_is_updated_by_an_edit(warehouse):
    warehouse.load(FIXTURES / "custom/jobs.csv")
    before = titles(warehouse)
    (raw,) = read_inputs(warehouse.lake)
    put_input(warehouse.lake, replace(raw, layout="own table", mapping=None), ())
    edited = (FIXTURES / "custom/jobs.csv").read_text(encoding="utf-8").replace("Baker", "Head Baker")
    warehouse.load(warehouse.file("edited.csv", edited))
    assert sorted(titles(warehouse).values()) == sorted(before.values())
    assert titles(warehouse)["Head Baker"] == "custom:2"


def test_unrelated_inputs_without_mappings_are_set_apart_when_they_are_staged_again(warehouse):
    warehouse.load(warehouse.file("bakery.csv", BAKERY))
    warehouse.load(warehouse.file("clinic.csv", CLINIC))
    for raw in read_inputs(warehouse.lake):
        put_input(warehouse.lake, replace(raw, layout="own table", mapping=None), ())
        mark_stale(warehouse.lake, raw.source, raw.partition)
    warehouse.catch_up()
    found = titles(warehouse)
    assert (len(found), found["Baker"], found["Porter"]) == (4, "custom:1", "custom:3")


@pytest.mark.parametrize("header", ["title,company,shift", "Jobs,Companies,Locations,Easy_Apply"])
def test_between_files_too_only_a_wholly_equal_row_is_a_repeat(warehouse, header):
    start = "Baker,Teapot," + "Reno," * ("Locations" in header)

    def load(*files):
        contents = ("".join([header, *(f"\n{start}{last}" for last in rows)]) for rows in files)
        assert warehouse.load(*(warehouse.file(f"{len(text)}.csv", text) for text in contents)) == []
        return {posting for (posting,) in warehouse.rows("SELECT id FROM job_vacancies")}

    first = load(["early"])
    every = load(["late"], ["night", "late", "early"])
    assert len(every) == 3
    assert first < every
    assert load(["late", "night"]) == every


def test_applicants_that_were_loaded_as_postings_are_held_back_when_staged_again(warehouse, monkeypatch):
    people = "First Name,Email,Job Title,Location\nAda,ada@example.org,Baker,Reno\n"
    with monkeypatch.context() as unguarded:
        unguarded.setattr("job_assets.ingest.mapping.subjects.personal_columns", lambda *_: [])
        unguarded.setattr("job_assets.warehouse.staging.step_version", lambda *_: "earlier")
        warehouse.load(warehouse.file("people.csv", people), warehouse.file("bakery.csv", BAKERY))
        for raw in read_inputs(warehouse.lake):
            put_input(warehouse.lake, replace(raw, layout="own table", mapping=None), ())
            mark_stale(warehouse.lake, raw.source, raw.partition)
        warehouse.catch_up()
        assert warehouse.value("SELECT count(*) FROM job_vacancies") == 3
    warehouse.catch_up()
    assert warehouse.value("SELECT count(*) FROM job_vacancies") == 2
    (held,) = read_staged(warehouse.lake, raw.source, raw.partition).held
    assert "table of people (First Name, Email)" in held.reason
