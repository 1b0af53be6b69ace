import polars as pl
import pytest

from job_assets.parsers.place.countries import country_code, country_name, us_state_code
from job_assets.parsers.place.location import place_columns
from job_assets.parsers.place.municipalities import municipality_names
from job_assets.parsers.vocabulary import BUILT_IN


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("SPANIEN", "ES"),
        ("Swaziland", "SZ"),
        ("United States Minor Outlying Islands", "UM"),
        ("Hong Kong (S.A.R.)", "HK"),
        ("deu", "DE"),
        ("N/A", None),
        ("", None),
    ],
)
def test_country_code(name, code):
    assert country_code(name) == code


def test_names_and_states():
    assert (country_name("NL"), country_name("ZZ")) == ("Netherlands", None)
    assert list(map(us_state_code, ["tx", "DISTRICT OF COLUMBIA", "Guam", "Ontario"])) == ["TX", "DC", "GU", None]


def test_every_country_of_the_candidates_is_known(shared):
    names = pl.read_csv(shared / "data/people/candidates/candidates.csv", separator=";")["Country"].unique()
    assert [name for name in names if country_code(name) is None] == []


def test_municipality_codes():
    names = municipality_names(pl.Series(["0180", "180", "ALLA", "", None]))
    assert names.to_list() == ["Stockholm", "Stockholm", None, None, None]


def test_every_municipality_is_a_place_of_its_own_in_its_county():
    table = BUILT_IN.rows("swedish_municipalities")
    counties = dict(BUILT_IN.rows("regions").filter(country_code="SE").select("code", "name").rows())
    frame = place_columns(table.select(location=pl.col("name") + ", Sweden", country_hint=None))
    places = frame["places"].list.first().struct.unnest()
    assert places["id"].n_unique() == 290
    assert places["latitude"].null_count() == 0
    assert places["region"].to_list() == [counties[code] for code in table["region_code"]]
