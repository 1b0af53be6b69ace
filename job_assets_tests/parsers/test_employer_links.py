import polars as pl
import pytest

from job_assets.parsers.company.company import company_columns
from job_assets.parsers.employer.evidence import weighed
from job_assets.parsers.employer.links import link_employers
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

NAME = {"company_name": "name"}
TRAITS = {"company_id": pl.String, "kind": pl.String, "value": pl.String, "uses": pl.Int64}


def traits(name, known):
    rows = [(company_columns(pl.Series([name]))["company_id"][0], *trait, 1) for trait in known.items()]
    return pl.DataFrame(rows, TRAITS, orient="row")


def names_matched(brand, records_by_name, vocabularies=BUILT_IN):
    entities = company_columns(pl.Series(list(records_by_name))).with_columns(
        records=pl.Series(list(records_by_name.values()))
    )
    return link_employers(company_columns(pl.Series([brand])).rename(NAME), entities.rename(NAME), vocabularies)


def links(brand, records_by_name, vocabularies=BUILT_IN):
    nothing = traits(brand, {})
    matches = weighed(names_matched(brand, records_by_name, vocabularies), nothing, nothing)
    return matches.filter(is_doubtful=False).drop("is_doubtful")


def verdict(brand, of_brand, entity, of_entity):
    matches = weighed(names_matched(brand, {entity: 2}), traits(brand, of_brand), traits(entity, of_entity))
    return ["doubtful" if is_doubtful else "linked" for is_doubtful in matches["is_doubtful"]]


def linked(*arguments):
    return links(*arguments)["legal_company_id"].to_list()


def overriding(*rows):
    return Vocabularies({"employer_links": pl.DataFrame(rows, ["brand", "legal_name", "linked"], orient="row")})


def test_each_kind_of_link_shows_its_evidence():
    names = ["Fernwick Inc", "Fern Wick LLC", "QX Ltd T/A Fernwick", "Fernwick USA", "Fernwick.com Services LLC"]
    assert links("Fernwick", dict.fromkeys(names, 9)).drop("company_id").rows() == [
        ("fern-wick", 0.98, "same name but for spacing"),
        ("fernwick", 1.0, "same name"),
        ("fernwick-com-services", 0.8, 'same name but for "com services"'),
        ("fernwick-usa", 0.9, 'same name but for "usa"'),
        ("qx", 0.95, "trades as Fernwick"),
    ]


@pytest.mark.parametrize(
    ("brand", "entity"),
    [
        ("Delta", "Delta Dental"),
        ("Apple", "Apple Tree Dental"),
        ("Summit", "Summit Technologies Inc"),
        ("QX", "QX Systems"),
        ("Fernwick", "Fernwick Bakery"),
        ("Fernwick Systems", "Fernwick Bank"),
        ("Fernwick University", "Fernwick State University"),
    ],
)
def test_a_shared_word_is_not_enough(brand, entity):
    assert linked(brand, {entity: 20}) == []


def test_a_line_of_business_counts_only_without_rivals():
    assert linked("Fernwick", {"Fernwick Technologies": 50, "Fernwick Bakery": 1}) == ["fernwick-technologies"]
    assert linked("Fernwick", {"Fernwick Technologies": 50, "Fernwick Bakery": 50}) == []


def test_a_small_firm_that_adds_a_trade_may_be_a_namesake():
    assert linked("Fernwick", {"Fernwick Consulting": 1}) == []
    assert linked("Fernwick", {"Fernwick Consulting": 9}) == ["fernwick-consulting"]


def test_an_ordinary_word_needs_a_large_entity():
    assert linked("Summit", {"Summit Technologies Inc": 500}) == ["summit-technologies"]


def test_an_ordinary_word_links_to_its_national_arm_only():
    assert linked("Summit", {"Summit Nederland B.V.": 1, "Summit Group": 1}) == ["summit-nederland"]


def test_a_coined_name_has_a_family_once_it_is_established():
    assert linked("Fernwick", {"Fernwick Inc": 1, "Fernwick Optical Fiber": 1}) == ["fernwick"]
    assert links("Fernwick", {"Fernwick Inc": 9, "Fernwick Optical Fiber": 1}).row(-1)[1:] == (
        "fernwick-optical-fiber",
        0.7,
        'the brand\'s own name, then "optical fiber"',
    )


@pytest.mark.parametrize(
    ("brand", "entity"),
    [("Fernwick", "Fernwick Coolers North America"), ("Ada Fernwick", "Ada Fernwick Cancer Center")],
)
def test_a_coined_name_abroad_or_in_a_phrase_needs_no_other_records(brand, entity):
    assert len(linked(brand, {entity: 1})) == 1


@pytest.mark.parametrize(
    ("brand", "entity"),
    [
        ("Zenith", "Zenith Optical"),
        ("Patterson", "Patterson Optical"),
        ("Clearwell", "Clearwell Optical"),
        ("Tuscaloosa", "Tuscaloosa Optical"),
        ("Quorv", "Quorv Gunsel Architects"),
        ("Fernwick", "Fernwick of Dallas"),
        ("Fernwick", "Fernwick 212"),
        ("Fernwick", "Fernwick Family Dental"),
        ("Fernwick", "Fernwick Employees Credit Union"),
        ("Fernwick University", "Fernwick University Northgate"),
    ],
)
def test_borrowed_names_and_outlets_are_no_family(brand, entity):
    assert linked(brand, {brand: 9, entity: 1}) == [company_columns(pl.Series([brand]))["company_id"][0]]


def test_a_name_that_others_use_inside_theirs_has_no_family():
    assert linked("Fernwick", {"Fernwick": 5, "Fernwick Optical": 1, "Quill & Fernwick": 1}) == ["fernwick"]


@pytest.mark.parametrize(
    ("of_brand", "of_entity", "expected"),
    [
        ({}, {}, ["doubtful"]),
        ({"town": "Tulsa"}, {"town": "RENO"}, ["doubtful"]),
        ({"town": "New York City"}, {"town": "NEW YORK"}, ["linked"]),
        ({"domain": "https://www.ladderbusiness.com/jobs"}, {}, ["linked"]),
        ({"domain": "https://ladder.com"}, {}, ["doubtful"]),
        ({"sector": "Financial Services"}, {"naics": "522320"}, ["linked"]),
        ({"title": "Sr. Risk Analyst, Cards"}, {"title": "RISK ANALYST II"}, ["linked"]),
        ({"sector": "Financial Services"}, {"naics": "722511"}, []),
    ],
)
def test_more_than_the_name_decides_a_weak_match(of_brand, of_entity, expected):
    assert verdict("Ladder", of_brand, "LADDER BUSINESS CORPORATION", of_entity) == expected


def test_a_namesake_in_another_industry_is_doubtful_even_under_the_same_name():
    software, builder = {"sector": "Computer Software", "town": "Reno"}, {"naics": "23"}
    assert verdict("Summit", software, "SUMMIT LLC", builder) == ["doubtful"]
    assert verdict("Summit", software, "SUMMIT LLC", builder | {"town": "RENO"}) == ["linked"]
    assert verdict("Fernwick", software, "FERNWICK LLC", builder) == ["linked"]


def test_initials_with_an_ampersand_are_not_a_word():
    assert linked("QI&T", {"QIT Bank": 500, "QIT Group USA": 500}) == []


def test_a_forbidden_link_establishes_nothing():
    vocabularies = overriding(("Fernwick", "Fernwick Inc", "no"))
    assert linked("Fernwick", {"Fernwick Inc": 9, "Fernwick Optical": 1}, vocabularies) == []


def test_a_register_may_spell_umlauts_out():
    assert linked("Mühlwick + Söhne", {"MUEHLWICK & SOEHNE INC": 1}) == ["muehlwick-soehne"]


def test_a_name_cut_off_in_the_record():
    whole = "Fernwick Harbor Underwriting Syndicate"
    assert linked(whole, {whole[:35]: 1, whole[:28]: 1}) == ["fernwick-harbor-underwriting-syndic"]


def test_franchisees_do_not_speak_for_the_brand():
    assert linked("Quillburger", {f"Owner {number} LLC DBA Quillburger": 1 for number in range(5)}) == []


def test_users_force_and_forbid_links():
    vocabularies = overriding(("Fernwick", "Quill Holdings LLC", "yes"), ("Fernwick", "Fernwick Inc", "No"))
    assert linked("Fernwick", {"Fernwick Inc": 1, "QUILL HOLDINGS": 1}, vocabularies) == ["quill-holdings"]


def test_an_unreadable_override_is_refused():
    with pytest.raises(ValueError, match="'perhaps'"):
        links("Fernwick", {"Quill": 1}, overriding(("Fernwick", "Quill", "perhaps")))


@pytest.mark.parametrize("rows", [0, 2])
def test_empty_and_null_input(rows):
    nulls = pl.DataFrame({column: [None] * rows for column in ("company_id", "name", "trading_name", "records")})
    result = weighed(link_employers(nulls, nulls), traits("", {}), traits("", {}))
    assert result.is_empty()
    assert result.dtypes == [pl.String, pl.String, pl.Float64, pl.String, pl.Boolean]
