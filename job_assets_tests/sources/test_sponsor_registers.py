import pytest

from job_assets_tests.warehouses import FIXTURES, Warehouse


@pytest.fixture(scope="module")
def registers(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("registers"))
    dashboard = warehouse.file("dashboard.csv", (FIXTURES / "uscis_hub/by-basis.tsv").read_text().encode("utf-16"))
    positive = (FIXTURES / "canada_lmia/positive.csv").read_text(encoding="utf-8")
    files = [
        dashboard,
        warehouse.file("lmia.csv", positive.replace("\n", "\r\r\n").encode("cp1252")),
        warehouse.file("lmia-again.csv", positive),
        warehouse.file("lmia-summer.csv", positive.replace("October to December", "July to September")),
        *(FIXTURES / name for name in ("uscis_hub/yearly.csv", "uscis_hub/measures.csv", "canada_lmia/negative.csv")),
    ]
    assert warehouse.load(*files, FIXTURES / "uk_sponsors", FIXTURES / "nl_ind", partition="2024") == []
    return warehouse


def rows_of(warehouse, file, columns):
    query = f"SELECT {columns} FROM sponsor_records JOIN loads ON id = load_id WHERE file = '{file}'"
    return warehouse.rows(f"{query} ORDER BY record_number")


def test_the_uscis_dashboard_adds_up_its_bases(registers):
    counts = "initial_approvals, initial_denials, continuing_approvals, continuing_denials, approvals"
    assert rows_of(registers, "dashboard.csv", counts) == [(1204, 1, 160, 6, 1364)]
    codes = "company_id, trading_name, registration_number, postal_code, naics_code"
    assert rows_of(registers, "dashboard.csv", codes) == [("teapot-dynamo", "KETTLE", "0042", "02110", "31-33")]
    measures = rows_of(registers, "measures.csv", "initial_approvals, approvals, denials")
    assert measures == [(5, 5, None), (None, 7, None), (None, None, 1)]


def test_identical_and_nameless_rows_stay(registers):
    assert rows_of(registers, "yearly.csv", "company_id, approvals")[:3] == [(None, 1), *[("teapot-dynamo", 5)] * 2]


def test_canada_fills_down_but_gives_no_employer_the_address_of_another(registers):
    assert rows_of(registers, "lmia.csv", "year, quarter, company_name, region, route, city, noc_code, approvals") == [
        (2018, 4, "Érable Imaginaire Inc.", "Quebec", "High Wage", "Montréal", "2173", 2),
        (2018, 4, "Érable Imaginaire Inc.", "Quebec", "High Wage", "Montréal", "6322", 1),
        (2018, 4, "Teapot Dynamo Ltd.", "Quebec", "High Wage", None, "0213", 4),
    ]


def test_the_dutch_page_keeps_kvk_numbers_as_text(registers):
    rows = rows_of(registers, "register.html", "company_name, registration_number")
    assert rows == [("Dodo Revival Labs B.V.", "01234567"), ("Stichting Café Nergens", None)]


def test_overlapping_exports_count_once_and_quarters_add_up(registers):
    rows = registers.report("registered-sponsors", employer="teapot")
    assert [(row["register"], row["year"], row["approvals"], row["denials"]) for row in rows] == [
        ("uscis_hub", 2024, 1364, 7),
        ("canada_lmia", 2018, 8, 9),
        ("uscis_hub", 2023, 1, 0),
        ("uk_sponsors", 2024, None, None),
    ]
    assert [[*row.values()] for row in registers.report("register-years", country="ca")] == [
        ["canada_lmia", 2018, 3, 14, 12]
    ]


def test_refusals_and_other_routes_are_no_evidence_either_way(registers):
    assert registers.rows("""
        SELECT company_id, country_code, has_sponsored, evidence FROM company_sponsorship
        WHERE company_id IN ('teapot-dynamo', 'snorkelwood-games') ORDER BY ALL
    """) == [
        ("snorkelwood-games", "CA", None, None),
        ("snorkelwood-games", "GB", None, None),
        ("teapot-dynamo", "CA", True, "8 approved LMIA positions (latest 2018)"),
        ("teapot-dynamo", "GB", True, "licensed for skilled workers (latest 2024)"),
        ("teapot-dynamo", "US", True, "1,365 approved H-1B petitions (latest 2024)"),
    ]


def test_the_real_registers_have_their_published_totals(warehouse, shared):
    assert (
        warehouse.load(*(shared / "data/people" / n for n in ("uscis-hub", "uk-register", "canada-lmia", "nl-ind")))
        == []
    )
    assert warehouse.rows("""
        SELECT file, count(*), sum(approvals), sum(denials), sum(initial_approvals), sum(initial_denials)
        FROM sponsor_records JOIN loads ON id = load_id GROUP BY file ORDER BY lower(file)
    """) == [
        ("2018q4_positive_en.csv", 5_763, 31_575, None, None, None),
        ("Employer Information.csv", 32_553, 55_278 + 196_351, 2_749 + 3_686, 55_278, 2_749),
        ("h1b_datahubexport-2023.csv", 33_332, 38_315 + 138_635, 2_432 + 3_918, 38_315, 2_432),
        ("sponsors.json", 12_885, None, None, None, None),
        ("tfwp_2019q4_negative_en.csv", 1_134, None, 1_851, None, None),
        ("TFWP_2021Q3_Positive_EN.xlsx", 4_655, 13_193, None, None, None),
        ("tfwp_2022q1_positive_en.xlsx", 10_512, 44_167, None, None, None),
        ("worker_register_excerpt.csv", 62, None, None, None, None),
    ]


def test_the_uk_register_with_licence_numbers(warehouse):
    register = (
        "Sponsor Licence Number,Organisation Name,TierRating,Migrant Classification,Sponsor Status\n"
        "0AB12CD34,Teapot Ltd ,Worker (A rating),Skilled Worker,Licensed and Fully Active\n"
        "0AB12CD34,Teapot Ltd ,Temporary Worker (A rating),Charity Worker ,Licensed and Fully Active\n"
        "9ZZ12CD34,Kettle Ltd,Worker (A rating),Skilled Worker,Suspended\n"
    )
    assert warehouse.load(warehouse.file("register.csv", register)) == []
    assert rows_of(warehouse, "register.csv", "registration_number, route, is_licensed") == [
        ("0AB12CD34", "Skilled Worker", True),
        ("0AB12CD34", "Charity Worker", False),
        ("9ZZ12CD34", "Skilled Worker", False),
    ]


def test_the_real_uk_register_with_licence_numbers(warehouse, shared):
    assert warehouse.load(shared / "data/people/more-layouts/worker_register_2026-06-10_licence_layout.csv") == []
    assert warehouse.rows("SELECT count(*), count(DISTINCT registration_number) FROM sponsor_records") == [(500, 468)]


def uk_register(warehouse, name, *employers):
    rows = "".join(f"{each} Ltd,{'Charity Worker' if each.isupper() else 'Skilled Worker'}\n" for each in employers)
    return warehouse.file(name, f"Organisation Name,Route\n{rows}")


STANDING = "SELECT company_id, is_licensed, has_left, has_sponsored, evidence FROM company_sponsorship ORDER BY 1"


def test_an_employer_that_a_newer_copy_drops_has_left_until_it_returns(warehouse):
    newer = uk_register(warehouse, "2025-02-01.csv", "Teapot", "KETTLE", "Urn")
    assert warehouse.load(newer, uk_register(warehouse, "2025-01-01.csv", "Teapot", "Kettle", "Dodo")) == []
    assert warehouse.rows(STANDING) == [
        ("dodo", False, True, None, "has left the register (last listed 2025)"),
        ("kettle", False, False, None, None),
        ("teapot", True, False, True, "licensed for skilled workers (latest 2025)"),
        ("urn", True, False, True, "licensed for skilled workers (latest 2025)"),
    ]
    assert warehouse.load(uk_register(warehouse, "2025-03-01.csv", "Teapot", "Urn", "Dodo")) == []
    assert [row[:3] for row in warehouse.rows(STANDING)[:2]] == [("dodo", True, False), ("kettle", False, True)]


@pytest.mark.parametrize("later", [["Dodo"], ["Whisk", "Yam", "Zither"]], ids=["an excerpt", "the other half"])
def test_nobody_leaves_for_missing_from_a_part_of_the_register(warehouse, later):
    whole = uk_register(warehouse, "2025-01-01.csv", "Dodo", "Kettle", "Teapot")
    assert warehouse.load(whole, uk_register(warehouse, "2025-02-01.csv", *later)) == []
    assert {row[1:3] for row in warehouse.rows(STANDING)} == {(True, False)}
