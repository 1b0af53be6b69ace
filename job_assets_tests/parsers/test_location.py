import json
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from job_assets.parsers.place.atlas import atlas
from job_assets.parsers.place.location import PLACE, explain, place_columns
from job_assets.parsers.text.cleaning import clean_line
from job_assets.parsers.vocabulary import Vocabularies
from job_assets_tests.parsers.cases import read_cases


def named(places):
    return "; ".join(f"{place['city'] or ''}/{place['country_code']}" for place in places)


def columns(*locations, hint=None):
    return place_columns(pl.DataFrame({"location": locations, "country_hint": [hint] * len(locations)}))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Richmond, CA", "Richmond/US"),
        ("Toronto, CA", "Toronto/CA"),
        ("Ontario, CA", "Ontario/US"),
        ("Perth, WA", "Perth/AU"),
        ("Wilmington, DE", "Wilmington/US"),
        ("Hamburg, DE", "Hamburg/DE"),
        ("Tel Aviv, IL", "Tel Aviv/IL"),
        ("Stockholm, AB, SE", "Stockholm/SE"),
        ("Brno, South Moravia, Czechia", "Brno/CZ"),
        ("Oeiras, Lisbon, Portugal", "Oeiras/PT"),
        ("Paris, Lyon, France", "Paris/FR; Lyon/FR"),
        ("Salvador, Brazil", "Salvador/BR"),
        ("Deutschland, Österreich", "/DE; /AT"),
        ("Canary Wharf, London", "London/GB"),
        ("Segrate (MI)", "Segrate/IT"),
        ("Milan, MI", "Milan/US"),
        ("Berlin Mitte", "Berlin/DE"),
        ("New York, Jersey City", "New York City/US; Jersey City/US"),
        ("神奈川県横浜市西区", "Yokohama/JP"),
        ("MÃ¼nchen", "Munich/DE"),
        ("Windhoek, NA", "Windhoek/NA"),
        ("DELHI, LA", "Delhi/US"),
        ("Athens, Georgia", "Athens/US"),
        ("Hamilton, Bermuda", "Hamilton/BM"),
        ("Genève", "Geneva/CH"),
        ("Москва, Россия", "Moscow/RU"),
        ("US-CA-San Jose", "San Jose/US"),
        ("12 Example St W, Toronto, Ontario, Canada", "Toronto/CA"),
        ("Greater Minneapolis-St. Paul Area", "Minneapolis/US"),
        ("Frankfurt (Oder)", "Frankfurt (Oder)/DE"),
        ("Port of Spain, Trinidad and Tobago", "Port of Spain/TT"),
        ("Whitefield, Bangalore", "Bengaluru/IN"),
        ("Boston, New York", "Boston/US; New York City/US"),
        ("Lyon, Paris", "Lyon/FR; Paris/FR"),
        ("Cambridge or Boston, MA", "Cambridge/US; Boston/US"),
        ("Madrid y Barcelona", "Madrid/ES; Barcelona/ES"),
        ("Canada, Mexico", "/CA; /MX"),
        ("Seattle, US-Remote", "Seattle/US; /US"),
        ("Munich; München", "Munich/DE"),
        ("Multiple Cities, India", "/IN"),
        ("Remote (EST)", ""),
        ("USA/CAN/FRA", "/US; /CA; /FR"),
        ("N/A", ""),
        ("Our client in Paris is looking for a keen engineer to join a growing team, apply in Reading", ""),
        ("Berlin, " * 1000, ""),
    ],
    ids=lambda value: value[:30],
)
def test_places(text, expected):
    assert named(explain(text)["places"]) == expected


@pytest.mark.parametrize(
    ("text", "workplace", "countries"),
    [
        ("Remote (US/Canada)", "remote", "CA,US"),
        ("Remote - DACH except Austria", "remote", "CH,DE"),
        ("Oslo or remote", "remote", None),
        ("Germany, partly remote", "hybrid", None),
        ("Austin, TX (no remote)", "onsite", None),
        ("London (not hybrid)", None, None),
        ("フルリモート", "remote", None),
        ("Germany", None, None),
    ],
)
def test_remote_work(text, workplace, countries):
    assert (explain(text)["workplace"], explain(text)["remote_countries"]) == (workplace, countries)


def test_reads_places_as_boards_and_hiring_systems_write_them():
    expected = {text: "; ".join(places).replace("_", " ") for text, places in read_cases("places")}
    assert {text: named(explain(text)["places"]) for text in expected} == expected


def test_unlisted_town_keeps_its_name_without_coordinates():
    assert explain("ZZYVILLE, TX")["places"] == [
        {"city": "Zzyville", "region": "Texas", "country_code": "US", "latitude": None, "longitude": None}
    ]


def test_hint_only_breaks_ties():
    assert columns("Cambridge", "Toronto, ON", "London", hint="US")["country_code"].to_list() == ["US", "CA", "GB"]
    assert columns("Cambridge")["country_code"].to_list() == ["GB"]


def test_spellings_of_a_place_share_an_id():
    ids = [places[0]["id"] for places in columns("Gary, IN", "Gary, Indiana, USA", "Gary, WV")["places"].to_list()]
    assert ids[0] == ids[1] != ids[2]


def test_users_alias_wins():
    row = {"alias": "The Mothership", "city": "Leeds", "country_code": "GB"}
    vocabularies = Vocabularies({"town_aliases": pl.DataFrame([row])})
    assert explain("The Mothership", vocabularies) == explain("Leeds, UK") != explain("The Mothership")


def test_threads_share_one_atlas():
    frame = pl.DataFrame({"location": ["Gary, IN", "Pune, IN", "Oslo or remote"], "country_hint": None})
    vocabularies, built = Vocabularies(), atlas.cache_info().misses
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(place_columns, [frame] * 4, [vocabularies] * 4))
    assert atlas.cache_info().misses == built + 1
    assert [answer["country_code"].to_list() for answer in answers] == [["US", "IN", "NO"]] * 4


PIECES = ["Berlin", "CA", "US", "remote", "New York", "EU", "Area", "not", "1", ",", " ", "/", "-", ";", "(", " or "]


@given(st.lists(st.none() | st.text(max_size=40) | st.lists(st.sampled_from(PIECES)).map("".join), max_size=6))
def test_batch_agrees_with_explain_row_by_row(texts):
    frame = columns(*clean_line(pl.Series(texts, dtype=pl.String)))
    assert frame.schema["places"] == pl.List(PLACE)
    assert list(map(named, frame["places"].to_list())) == [named(explain(text or "")["places"]) for text in texts]


def test_shared_cases(shared):
    for case in map(json.loads, (shared / "cases" / "location.jsonl").read_text(encoding="utf-8").splitlines()):
        answer, expected = explain(case["input"]), case["expect"]
        assert (named(answer["places"]), answer["workplace"]) == (named(expected["places"]), expected["workplace"])
