import json
import sys
from datetime import datetime, timedelta

import pytest

from job_assets.core import clock
from job_assets.core.errors import JobAssetsError
from job_assets.defs.algolia import definitions
from job_assets.targets.algolia import AlgoliaUnavailable, export_to_algolia
from job_assets_tests.running import materialize
from job_assets_tests.targets.algolia_server import API_KEY, APP_ID, RECORD_BYTES, running_algolia

HEADER = "id,title,company,location,description,expires_at\n"
FIRST = f"{HEADER}1,Baker,Crumb,Berlin,Python for rye,\n2,Diver,Kelp,,Pearls,\n3,Miner,Gnome,,Gems,\n"
SECOND = f"{HEADER}1,Baker,Crumb,Berlin,Python for rye,\n2,Diver,Kelp,,Wrecks,\n3,Miner,Gnome,,Gems,2020-01-01\n"


@pytest.fixture
def algolia(warehouse, monkeypatch):
    with running_algolia() as server:
        warehouse.home.settings_file.write_text(f'[algolia]\nurl = "{server.url}"\n')
        monkeypatch.setenv("ALGOLIA_APP_ID", APP_ID)
        monkeypatch.setenv("ALGOLIA_API_KEY", API_KEY)
        yield server


def writes_of_export(warehouse, algolia):
    algolia.writes.clear()
    export_to_algolia(warehouse.lake)
    assert algolia.queue == []
    return sorted(algolia.writes)


def test_only_changes_are_sent_and_what_others_put_there_stays(warehouse, algolia):
    algolia.settings = {"attributesForFaceting": ["colour", "filterOnly(countries)"], "customRanking": ["asc(colour)"]}
    algolia.records["theirs"] = {"objectID": "theirs"}
    warehouse.load(warehouse.file("first.csv", FIRST))
    assert materialize(warehouse.home, definitions(warehouse.home).assets).success
    baker = algolia.records["custom:1"]
    assert (baker["skills"], baker["countries"], round(baker["_geoloc"][0]["lat"])) == (["python"], ["DE"], 53)
    facets = algolia.settings["attributesForFaceting"]
    assert ({"colour", "searchable(skills)"} <= set(facets), "countries" in facets) == (True, False)
    assert (algolia.settings["customRanking"], algolia.settings["searchableAttributes"][0]) == (
        ["asc(colour)"],
        "title",
    )
    assert writes_of_export(warehouse, algolia) == []

    warehouse.load(warehouse.file("second.csv", SECOND))
    algolia.failures["deleteObject"] = 500
    with pytest.raises(AlgoliaUnavailable):
        export_to_algolia(warehouse.lake)
    assert writes_of_export(warehouse, algolia) == [("addObject", "custom:2"), ("deleteObject", "custom:3")]
    assert sorted(algolia.records) == ["custom:1", "custom:2", "theirs"]

    del algolia.records["custom:1"]
    assert writes_of_export(warehouse, algolia) == [("addObject", "custom:1")]


def test_records_are_trimmed_to_the_byte_limit(warehouse, algolia):
    rows = [
        {"id": 1, "title": "Poet", "description": 'Räksmörgås "🦐"\n' * 3000},
        {"id": 2, "title": "Linker", "url": "https://jobs.example/" + "x" * RECORD_BYTES},
    ]
    warehouse.load(warehouse.file("long.json", json.dumps(rows)))
    (warning,) = export_to_algolia(warehouse.lake).warnings
    (poet,) = algolia.records.values()
    assert (poet["title"], poet["description"][:14], "custom:2" in warning) == ("Poet", 'Räksmörgås "🦐"', True)
    assert RECORD_BYTES - 20 < len(json.dumps(poet)) <= RECORD_BYTES


def test_an_empty_input_leaves_the_index_alone(warehouse, algolia):
    algolia.settings, algolia.records["old"] = {}, {"objectID": "old", "job_assets_digest": "0"}
    assert writes_of_export(warehouse, algolia) == []
    warehouse.load(warehouse.file("first.csv", FIRST), as_of=datetime.fromisoformat("2016-01-01"))
    assert "No posting is to be sent" in warehouse.run("algolia").stderr
    assert [*algolia.records] == ["old"]
    with warehouse.home.settings_file.open("a") as settings:
        settings.write("historical = true\n")
    assert "3 sent, 1 deleted" in warehouse.run("algolia").stdout


def test_the_last_job_to_close_goes_and_another_warehouses_stay(warehouse, algolia, monkeypatch):
    algolia.records["other"] = {"objectID": "other", "job_assets_digest": "0123abcd:0"}
    warehouse.load(warehouse.file("first.csv", FIRST))
    assert export_to_algolia(warehouse.lake).sent == 3
    next_year = clock.now() + timedelta(365)
    monkeypatch.setattr(clock, "now", lambda: next_year)
    assert export_to_algolia(warehouse.lake).deleted == 3
    assert [*algolia.records] == ["other"]


def test_an_index_of_more_pages_than_python_can_recurse_is_read_to_its_end(warehouse, algolia):
    warehouse.load(warehouse.file("first.csv", FIRST))
    export_to_algolia(warehouse.lake)
    theirs = {str(number): {"objectID": str(number)} for number in range(2 * sys.getrecursionlimit())}
    algolia.records = theirs | algolia.records
    assert writes_of_export(warehouse, algolia) == []


def test_sources_that_forbid_it_stay_out(warehouse, algolia):
    today, text = clock.now().date(), "We count the sheep of insomniacs, by night and by day."
    rows = [("remotive", 1, "Secret"), ("remotive", 2, "Shepherd"), ("zip_recruiter", 3, "Shepherd")]
    lines = (f'{site},{n},https://{site}.example/{n},{title},Wool,Berlin,"{text}",{today}\n' for site, n, title in rows)
    warehouse.load(
        warehouse.file("spy.csv", "site,id,job_url,title,company,location,description,date_posted\n" + "".join(lines))
    )
    assert warehouse.value("SELECT is_primary FROM vacancy_openings WHERE vacancy_id = 'zip_recruiter:3'") is False
    export_to_algolia(warehouse.lake)
    assert [*algolia.records] == ["zip_recruiter:3"]
    assert "remotive" not in json.dumps(algolia.records).lower()


def test_a_wrong_key_is_explained_and_not_shown(warehouse, algolia, monkeypatch):
    monkeypatch.setenv("ALGOLIA_API_KEY", "wrongkey")
    with pytest.raises(JobAssetsError, match="403: Invalid") as refusal:
        export_to_algolia(warehouse.lake)
    assert not isinstance(refusal.value, AlgoliaUnavailable)
    assert "wrongkey" not in str(refusal.value)


def test_there_is_no_asset_until_it_is_configured(warehouse, algolia, monkeypatch):
    monkeypatch.delenv("ALGOLIA_APP_ID")
    assert definitions(warehouse.home).assets == []
    assert "Set ALGOLIA_APP_ID" in warehouse.run("algolia").stderr
