import tomllib

import polars as pl
import pytest

from job_assets.ingest.catalogue.entries import board_of, entries
from job_assets.ingest.catalogue.lists import Listed, read_list
from job_assets.ingest.catalogue.matching import NAMESAKES, boards_for
from job_assets.ingest.feeds.settings import subscriptions
from job_assets.parsers.company.company import company_columns
from job_assets.parsers.vocabulary import BUILT_IN
from job_assets_tests.ingest.downloads.publishers import workbook

WORKDAY = "zorblatt.wd1.myworkdayjobs.com"


def chosen(sponsor, *listed, is_large=True):
    rows = [(*entry, None)[:4] for entry in listed]
    catalogue = pl.DataFrame(rows, dict.fromkeys(("company", "system", "board", "domain"), pl.String), orient="row")
    entities = company_columns(pl.Series([sponsor])).rename({"company_name": "name"}).with_columns(records=30)
    wanted = entities.select(legal_company_id="company_id", is_large=is_large, country_code=pl.lit("US"))
    catalogue = catalogue.with_columns(is_barred=pl.col("system") == "smartrecruiters")
    return boards_for(wanted, entities, catalogue, BUILT_IN).select("company", "board").rows()


@pytest.mark.parametrize(
    ("sponsor", "entry"),
    [
        ("Zorblatt Inc", ("zorblatt", "bamboohr", "zorblatt")),  # anyone can open that account
        ("Zorblatt Inc", ("Zorblatt", "smartrecruiters", "zorblatt", "zorblatt.com")),
        ("Zorblatt Inc", ("Zorblatt", "successfactors", "careers.zorblatt.in")),
        ("Zorblatt Inc", ("Zorblatt", "greenhouse", "zorblattspain", "zorblatt.com")),
        ("Zorblatt Inc", ("Zorblatt", "successfactors", "careers.zorblattasia.com", "zorblatt.com")),
        ("Zorblatt Inc", ("Zorblatt", "workday", f"{WORKDAY}/zx-eu_external")),
        ("Zorblatt Inc", ("Zorblatt", "workday", f"{WORKDAY}/Japan")),
        ("Zorblatt LLP", ("Zorblatt", "oracle", "abcd.fa.em8.oraclecloud.com/sites/CX_1")),
        ("Zorblatt LLP", ("Zorblatt", "workday", f"{WORKDAY}/jobs", "zorblatt.global")),
        ("Zorblatt Inc", ("Zorblatt", "workday", f"{WORKDAY}/teapot_careers", "zorblatt.com")),  # a subsidiary's
        ("Zorblatt Inc", ("Zorblatt", "icims", "careers-teapot.icims.com", "zorblatt.com")),
        ("Zorblatt Inc", ("Zorblatt", "successfactors", "jobs.tea.zorblatt.com", "zorblatt.com")),
        ("Zorblatt Optics Inc", ("Zorblatt Optics", "breezy", "zorblatt-optics")),
        ("Zorblatt LLC", ("Zorblatt AI", "ashby", "zorblatt-ai")),
        ("Zorblatt Optics LLC", ("Zorblatt Optics", "ashby", "zorblattd73")),
        ("ZQA US LLC", ("ZQA", "workday", "zqa.wd3.myworkdayjobs.com/careers")),
        ("Fig LLC", ("Fig", "ashby", "fig")),
        ("Pure Storage Inc", ("Pure", "ashby", "pure", "pure.com")),
        ("GTI Inc", ("GTI", "workday", f"{WORKDAY}/gti")),
    ],
)
def test_a_name_that_fits_is_not_enough(sponsor, entry):
    assert chosen(sponsor, entry) == []


def test_an_ordinary_word_counts_only_for_a_large_employer():
    entry = ("Upgrade", "greenhouse", "upgrade", "upgrade.com")
    assert (chosen("Upgrade Inc", entry), chosen("Upgrade Ltd", entry, is_large=False)) == (
        [("Upgrade", "upgrade")],
        [],
    )


def test_only_the_sites_for_the_sponsors_part_of_the_world_are_taken():
    sites = [("Zorblatt", "workday", f"{WORKDAY}/Lateral-{region}") for region in ("APAC", "EMEA", "US")]
    assert chosen("Zorblatt Inc", *sites) == [("Zorblatt", f"{WORKDAY}/Lateral-US")]


def test_a_known_namesake_is_never_chosen():
    namesakes = pl.read_csv(NAMESAKES).join(entries(), on=["system", "board"], how="left")
    assert not namesakes["company"].has_nulls()
    listed = namesakes.select("company", "system", "board", "domain").rows()
    assert [entry for entry in listed if chosen(entry[0], entry)] == []


def test_two_employers_of_one_name_get_nothing():
    one = ("Zorblatt", "greenhouse", "zorblatt", "zorblatt.com")
    assert chosen("Zorblatt Inc", one)
    assert chosen("Zorblatt Inc", one, ("Zorblatt", "ashby", "zorblatt", "zorblatt.ai")) == []


def test_all_sites_of_the_best_account_are_taken_under_one_name():
    sites = [f"zorblattoptics.wd1.myworkdayjobs.com/{site}" for site in ("campus", "external")]
    listed = [("Campus", "workday", sites[0]), ("Zorblattoptics", "workday", sites[1])]
    found = chosen("ZORBLATT OPTICS LLC", ("Zorblatt Optics", "lever", "zorblattoptics"), *listed)
    assert found == [("Zorblatt Optics", site) for site in sites]


@pytest.mark.parametrize("host", ["127.0.0.1", "10.0.0.8", "0x7f.0x1", "localhost", "jobs.localhost", "hr.internal"])
def test_no_private_host_becomes_a_board(host):
    assert board_of("successfactors", f"https://{host}") is None
    assert board_of("oracle", f"https://{host}/hcmUI/CandidateExperience/en/sites/CX_1") is None
    assert board_of("career_page", f"https://{host}/jobs") is None


def test_every_entry_is_a_board_as_the_settings_spell_it():
    listed = entries().select("system", "board").rows()
    assert len(listed) > 37_000
    assert [(system, board) for system, board in listed if board_of(system, board) != board] == []


def boards_on(warehouse):
    return {name: each.boards for name, each in subscriptions(warehouse.home).items()}


def test_find_adds_a_clear_match_and_keeps_the_users_name_for_it(warehouse):
    assert "stripe" in warehouse.run("add", "--find", "Stripe", "--dry-run").stdout
    assert boards_on(warehouse) == {}
    warehouse.run("add", "greenhouse", "stripe", "--company", "My Stripe")
    assert [warehouse.run("add", "--find", name).exit_code for name in ("STRIPE, Inc.", "lyft.com")] == [0, 0]
    assert boards_on(warehouse) == {"greenhouse": ["stripe", "lyft"]}
    names = tomllib.loads(warehouse.home.settings_file.read_text())["company_names"]
    assert names == {"greenhouse stripe": "My Stripe", "greenhouse lyft": "Lyft"}


def test_find_only_shows_what_is_doubtful_or_barred(warehouse):
    result = warehouse.run("add", "--find", "Mariners Church")
    assert result.exit_code == 1 and "job-assets add smartrecruiters marinerschurch" in result.stdout
    assert boards_on(warehouse) == {}


def test_a_list_adds_what_it_can_and_names_the_rest(warehouse):
    lines = ["Lyft", "lever teapot", "dodo.bamboohr.com", "https://jobs.smartrecruiters.com/Kettle", "Zorblatt"]
    result = warehouse.run("add", "--from", warehouse.file("list.txt", "\n".join([*lines, "icims no/board"])))
    assert boards_on(warehouse) == {"bamboohr": ["dodo"], "greenhouse": ["lyft"], "lever": ["teapot"]}
    assert result.stderr.count("Left out") == 3 and "job-assets add smartrecruiters Kettle" in result.stderr


URL = "https://jobs.lever.co/dodo"
NAME, BOTH = Listed("Teapot, Inc."), Listed("Dödo", board=URL)
TABLE = f'Notes,Company Name,Careers URL\nx,"Teapot, Inc.",\n,Dödo,{URL}\n'


@pytest.mark.parametrize(
    "content",
    [
        f"# mine\nTeapot, Inc.\n\nDödo {URL}\n",
        f'"Teapot, Inc.",\r\nDödo,{URL}\r\n'.encode("utf-8-sig"),
        f"Employers\nTeapot, Inc.\nDödo;{URL}",
        TABLE,
        f"My list;\n\nCOMPANY;url\nTeapot, Inc.;\n;\nDödo;{URL}\n".encode("utf-16"),
        workbook(TABLE),
    ],
    ids=["lines", "no header", "one column", "table", "with a title", "workbook"],
)
def test_a_list_reads_the_same_however_it_was_saved(warehouse, content):
    assert read_list(warehouse.file("list", content)) == [NAME, BOTH]


def test_a_name_that_could_head_a_column_loses_no_line(warehouse):
    assert read_list(warehouse.file("list", "Source\nTeapot\nLink\n")) == [*map(Listed, ("Source", "Teapot", "Link"))]


def test_sponsors_come_from_any_one_register(warehouse):
    assert "job-assets fetch visas" in warehouse.run("add", "--sponsors", 5).stderr
    register = "Organisation,KvK number\nAdyen N.V.,1\nDatabricks B.V.,2\nTeapot B.V.,3\nUpgrade B.V.,4\n"
    assert warehouse.load(warehouse.file("ind.csv", register)) == []
    assert "No sponsor in US" in warehouse.run("add", "--sponsors", 5, "--country", "usa").stderr
    assert "has no sizes" in warehouse.run("add", "--sponsors", 5).stdout
    assert boards_on(warehouse) == {"greenhouse": ["adyen", "databricks"]}
