import random
from datetime import date, timedelta

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from job_assets.parsers.duplicates import matcher as opening_matcher
from job_assets.parsers.duplicates.openings import group_openings

COLUMNS = ["id", "board", "requisition_id", "company_id", "title", "location_ids", "country_code", "posted_on"]
COLUMNS += ["is_agency", "location"]
BERLIN, MUNICH, POTSDAM, BAVARIA, GERMANY, FRANCE = range(1, 7)
LOCATIONS = pl.DataFrame(
    [
        (BERLIN, "Berlin", "Berlin", "DE", 52.52, 13.41),
        (MUNICH, "Munich", "Bavaria", "DE", 48.14, 11.58),
        (POTSDAM, "Potsdam", "Brandenburg", "DE", 52.4, 13.07),
        (BAVARIA, None, "Bavaria", "DE", None, None),
        (GERMANY, None, None, "DE", None, None),
        (FRANCE, None, None, "FR", None, None),
    ],
    ["id", "city", "region", "country_code", "latitude", "longitude"],
    orient="row",
)


def prose(seed, words=300):
    generator = random.Random(seed)
    return " ".join("".join(generator.choices("aeeioubdklmnrst", k=6)) for _ in range(words))


TEXT, OTHER_TEXT = prose(1), prose(2)


def posting(day=0, **changes):
    return {
        "board": None,
        "requisition_id": None,
        "company_id": "quill",
        "title": "Senior Data Engineer",
        "is_agency": False,
        "location": None,
        "location_ids": [BERLIN],
        "country_code": "DE",
        "posted_on": None if day is None else date(2024, 1, 1) + timedelta(day),
        "description": TEXT,
    } | changes


def frame_of(postings):
    return pl.DataFrame(list(postings), infer_schema_length=None).with_row_index("id")


def grouped(frame):
    return group_openings(frame.select(COLUMNS), LOCATIONS, lambda ids: [frame.select("id", "description")])


def openings(*postings):
    return grouped(frame_of(postings))["opening_id"].to_list()


@pytest.mark.parametrize(
    "twin",
    [
        posting(60),
        posting(None),
        posting(title="Sr. Data Engineer (m/w/d) - Remote"),
        posting(title="Data Engineer, Senior"),
        posting(title="Senior Data Engineer - Berlin"),
        posting(location_ids=[2, 1]),
        posting(location_ids=[]),
        posting(location_ids=[GERMANY], description=TEXT[:1200]),
        posting(description=None),
        posting(description=TEXT[400:560]),
        posting(description=TEXT[:1200]),
        posting(description="• " + TEXT.upper().replace(" ", ",\n") + prose(3, 30)),
        posting(board="greenhouse/quill", requisition_id="7"),
    ],
)
def test_a_cross_post_or_repost_joins(twin):
    assert openings(posting(), twin) == [0, 0]


@pytest.mark.parametrize(
    "other",
    [
        posting(61),
        posting(company_id="fernwick"),
        posting(title="Data Engineer"),
        posting(title="Senior Data Engineer - Lead"),
        posting(title="Senior Data Engineer - Payments", description=None),
        posting(location_ids=[MUNICH]),
        posting(location_ids=[POTSDAM]),
        posting(location_ids=[BAVARIA]),
        posting(location_ids=[FRANCE], country_code="FR"),
        posting(location_ids=[GERMANY], description=None),
        posting(location_ids=[GERMANY], description=OTHER_TEXT),
        posting(location_ids=[], country_code="FR"),
        posting(description=OTHER_TEXT),
        posting(description=TEXT[:700] + OTHER_TEXT[700:]),
    ],
)
def test_another_opening_stays_apart(other):
    assert openings(posting(), other) == [0, 1]


def test_the_window_runs_from_the_earliest_posting():
    assert openings(posting(100), posting(50), posting(0)) == [0, 2, 2]


def test_a_vague_posting_does_not_bridge_two_openings():
    assert openings(posting(description=None), posting(1), posting(2, description=OTHER_TEXT)) == [0, 0, 2]
    assert openings(posting(location_ids=[]), posting(1), posting(2, location_ids=[2])) == [0, 0, 2]
    assert openings(posting(title="Nurse"), posting(1, title="Nurse, Days"), posting(2, title="Nurse, Nights")) == [
        0,
        0,
        2,
    ]


def test_a_wide_place_joins_one_town_in_it_whichever_comes_first():
    metro_area = {"location": "Greater Berlin Area"}
    assert openings(posting(**metro_area), posting(1, location_ids=[POTSDAM])) == [0, 0]
    assert openings(posting(location_ids=[POTSDAM]), posting(1, **metro_area)) == [0, 0]
    assert openings(posting(location_ids=[MUNICH]), posting(1, **metro_area)) == [0, 1]
    narrowing = [GERMANY, BAVARIA, MUNICH, BERLIN, MUNICH]
    assert openings(*(posting(day, location_ids=[place]) for day, place in enumerate(narrowing))) == [0, 0, 0, 3, 0]


def test_agencies_copies_of_one_ad_join():
    def copy(agency, **changes):
        return posting(company_id=agency, is_agency=True, description=f"{TEXT} {prose(agency, 60)}") | changes

    assert openings(copy("a"), copy("b"), copy("b", description=None)) == [0, 0, 0]
    for difference in ({"description": OTHER_TEXT}, {"description": None}, {"location_ids": [MUNICH]}):
        assert openings(copy("a"), copy("b", **difference)) == [0, 1]


def test_requisitions_decide_on_the_employers_own_board():
    first, second = ({"board": "lever/quill", "requisition_id": number} for number in "12")
    assert openings(posting(), posting(1, **first), posting(2, **second)) == [0, 0, 2]
    assert openings(posting(**first), posting(200, title="Dateningenieur", location_ids=[2], **first)) == [0, 0]


def test_without_an_employer_only_the_same_text_joins():
    unnamed = [posting(company_id=None, description=text) for text in (TEXT, TEXT, None, None)]
    assert openings(*unnamed) == [0, 0, 2, 3]


def test_empty_and_null_input():
    nulls = pl.DataFrame({"id": ["a", "b"]} | dict.fromkeys([*COLUMNS[1:], "description"], (None, None)))
    assert grouped(nulls).rows() == [("a", "a"), ("b", "b")]
    assert grouped(nulls.clear()).schema == {"vacancy_id": pl.String, "opening_id": pl.String}


def test_only_candidates_are_read():
    asked = []
    frame = frame_of([posting(), posting(), posting(title="Cook"), posting(company_id="fernwick")])
    group_openings(frame, LOCATIONS, lambda ids: asked.extend(ids) or [])
    assert sorted(asked) == [0, 1]


def test_a_crowded_block_finds_its_twins_without_comparing_all_pairs(monkeypatch):
    compared = []
    resemblance = opening_matcher.resemblance
    monkeypatch.setattr(opening_matcher, "resemblance", lambda *pair: compared.append(1) or resemblance(*pair))
    texts = [prose(seed, 100) for seed in range(300)]
    found = openings(
        *(posting(day, description=text + ending) for day, ending in enumerate(["", " Apply here."]) for text in texts)
    )
    assert found == [*range(300), *range(300)]
    assert len(compared) < 600 * 25


POSTINGS = st.builds(
    posting,
    day=st.sampled_from([None, 0, 40, 80]),
    title=st.sampled_from(["Cook", "Cook, Nights", None]),
    location_ids=st.sampled_from([[], [BERLIN], [BERLIN, MUNICH], [MUNICH], [GERMANY]]),
    description=st.sampled_from([None, TEXT, TEXT[:150], OTHER_TEXT]),
    board=st.just("ashby/quill"),
    requisition_id=st.sampled_from([None, None, "1", "2"]),
)


@given(st.lists(POSTINGS, min_size=1, max_size=8))
def test_order_does_not_matter_and_requisitions_never_mix(postings):
    frame = frame_of(postings)
    result = grouped(frame)
    assert result.equals(grouped(frame.reverse()).reverse())
    pairs = result.hstack(frame).select("opening_id", "requisition_id").drop_nulls().unique()
    assert pairs["opening_id"].is_unique().all()
    assert pairs["requisition_id"].is_unique().all()
