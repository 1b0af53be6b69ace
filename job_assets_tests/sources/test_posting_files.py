from datetime import date, datetime
from decimal import Decimal

import pytest

from job_assets.ingest.registry import sources
from job_assets_tests.warehouses import FIXTURES


def postings(warehouse, fixture):
    assert warehouse.load(FIXTURES / fixture) == []
    return warehouse.records("SELECT * FROM job_vacancies ORDER BY record_number")


def has(record, **expected):
    assert {name: record[name] for name in expected} == expected


@pytest.mark.parametrize("folder", sorted(path.name for path in FIXTURES.iterdir() if path.name in sources()))
def test_fixtures_are_recognised_as_the_source_that_their_folder_names(warehouse, folder):
    assert warehouse.load(FIXTURES / folder) == []
    assert warehouse.rows("SELECT DISTINCT source FROM loads WHERE rows_loaded > 0") == [(folder,)]


def test_dice_sample_has_no_dates_and_invents_none(warehouse):
    first, second = postings(warehouse, "dice/kaggle.csv")
    has(first, provider_id="dice_com", published_at=None, published_text="7 hours ago", workplace="remote")
    has(first, description='We brew "smart" tea.\nYou write services.', tags="java,postgresql", seniority="senior")
    has(second, company_id=None, employment_type="contract")
    assert warehouse.value("SELECT partition_key FROM loads") == "2016"


def test_dice_export_is_latin_1_month_first_and_not_always_in_the_us(warehouse):
    (only,) = postings(warehouse, "dice/data-world.csv")
    has(only, description="Build the café ordering system.", published_on=date(2016, 11, 12), country_code="CA")
    has(only, tags="python,sql")
    assert warehouse.rows("SELECT rows_read, rows_loaded, rows_repeated FROM loads") == [(2, 1, 1)]


def test_monster_mends_titles_and_swapped_columns(warehouse):
    clerk, nurse = postings(warehouse, "monster/sample.csv")
    has(clerk, title="Warehouse Clerk", company_id=None, sector="Retail", salary=Decimal("13.75"), seniority="junior")
    has(nurse, location="Denver, CO", sector="Healthcare Services", salary=None, category="Medical/Health")
    assert warehouse.rows("SELECT record_number, reason FROM rejects") == [(3, "title is missing")]


def test_glassdoor_splits_the_rating_and_flags_estimates(warehouse):
    estimated, offered, unpaid = postings(warehouse, "glassdoor/jobs.csv")
    has(estimated, company_name="Quillfeather Analytics", salary=86_000, salary_max=143_000, salary_is_estimate=True)
    has(offered, salary=25, salary_frequency="hourly", salary_is_estimate=False, salary_yearly_usd=55_120)
    has(unpaid, salary=None, salary_text=None)
    assert warehouse.rows("SELECT name, size, sector, rating FROM companies ORDER BY name") == [
        ("Dodo Revival Labs", None, None, None),
        ("Quillfeather Analytics", "201 to 500 employees", "Business Services", 3.8),
    ]


def test_indeed_repeats_are_counted_and_the_fetch_date_is_the_files(warehouse):
    postings(warehouse, "indeed/jobs.csv")
    assert warehouse.rows("SELECT rows_read, rows_loaded, rows_repeated FROM loads") == [(3, 2, 1)]
    assert warehouse.rows("SELECT * FROM time_details") == [(date(2019, 2, 11), 2019, 2, 11)]


def test_linkedin_reads_float_times_and_a_lone_median(warehouse):
    engineer, taster = postings(warehouse, "linkedin/postings.csv")
    has(engineer, id="linkedin:4001", published_at=datetime.fromisoformat("2024-04-05 19:31:05"), workplace="remote")
    has(taster, salary=90_000, salary_max=None, company_id=None, workplace=None, employment_type="part_time")


def test_jobspy_rows_belong_to_their_site_and_meet_other_sources(warehouse):
    _, developer = postings(warehouse, "jobspy/jobs.csv")
    has(developer, id="zip_recruiter:77", description="About us\n\n- Front-end work\n- C++ too", country_code="SG")
    warehouse.load(FIXTURES / "linkedin/postings.csv")
    assert warehouse.value("SELECT count(*) FROM job_vacancies WHERE id = 'linkedin:4001'") == 1


def test_old_jobtech_keys_vary_and_the_municipality_is_the_place(warehouse):
    cook, guide = postings(warehouse, "jobtech/old.json")
    has(cook, id="jobtechdevse:0017-1", description="Soppa & bröd.", published_on=date(2017, 11, 24), positions=2)
    has(guide, remote_id_on_provider=None, country_code="ES", positions=1)
    assert warehouse.rows("SELECT city FROM locations ORDER BY city") == [("Madrid",), ("Stockholm",)]
    assert warehouse.value("SELECT remote_url FROM companies") == "http://www.tekanna.example"


def test_jobtech_answers_are_in_swedish_time_and_test_ads_have_no_date(warehouse):
    developer, template = postings(warehouse, "jobtech/answer.json")
    has(developer, id="jobtechdevse:27000001", published_at=datetime.fromisoformat("2023-06-30 21:49:30"))
    has(developer, tags="java,sql", salary=None)
    has(template, published_at=None, published_text="2099-01-01", country_code="SE")
    assert warehouse.value("SELECT partition_key FROM loads") == "2023"


REAL_FILES = {
    "jobtech-2006-2017/test.json": (711, 0),
    "jobtech-api": (200, 0),
    "linkedin-2024": (1000, 0),
    "linkedin-2019/df_linkedin_California.csv": (525, 302),
    "jobspy": (120, 0),
    "glassdoor/glassdoor_jobs.csv": (956, 356),
    "indeed/df_all_indeed.csv": (3969, 1097),
    "monster": (1, 0),
}


@pytest.mark.parametrize("path", REAL_FILES)
def test_real_files_load_whole(warehouse, shared, path):
    assert warehouse.load(shared / "data/postings" / path) == []
    totals = warehouse.rows("SELECT sum(rows_read), sum(rows_repeated), sum(rows_rejected) FROM loads")
    assert totals == [(*REAL_FILES[path], 0)]


def test_a_file_with_dices_name_and_other_columns_is_read_by_its_columns(warehouse, shared):
    assert warehouse.load(shared / "data/postings/dice-derived") == []
    assert warehouse.rows("SELECT source, rows_rejected FROM loads") == [("custom", 0)]
