from datetime import timedelta

import pytest

from job_assets.core import clock
from job_assets.core.errors import JobAssetsError
from job_assets_tests.warehouses import Warehouse

OFFER = "Visa sponsorship is available."
TEXT = "You will keep the books of a bakery, pay its millers and count its loaves at the end of each day."


@pytest.fixture(scope="module")
def jobs(tmp_path_factory):
    warehouse, today = Warehouse(tmp_path_factory.mktemp("reports")), clock.now().date()
    rows = f"""id,title,company,location,description,salary,tags,published_at,expires_at
1,Baker,Teapot,"New York, NY",{OFFER},,k8s,,
2,Cook,Teapot,"London, UK; München, Germany",{OFFER},,python,,
3,Waiter,Teapot,Remote - Germany,{OFFER},,,,
4,Clerk,Kettle,"Austin, TX","{TEXT}","$150,000 a year",,{today - timedelta(days=9)},{today}
5,Clerk,Kettle,"Austin, TX","{TEXT}",,,{today},
"""
    warehouse.load(warehouse.file("jobs.csv", rows))
    return warehouse


@pytest.mark.parametrize(
    ("parameters", "titles"),
    [
        ({"city": "new york"}, ["Baker"]),
        ({"city": "München"}, ["Cook"]),
        ({"city": "Hamburg", "remote": True}, ["Waiter"]),
        ({"country": "UK"}, ["Cook"]),
        ({"skill": "K8s"}, ["Baker"]),
    ],
)
def test_places_and_skills_are_read_as_people_type_them(jobs, parameters, titles):
    assert [row["title"] for row in jobs.report("sponsor-jobs", **parameters)] == titles


def test_a_posting_counts_in_each_of_its_countries(jobs):
    assert [row["tag"] for row in jobs.report("top-skills", country="Germany")] == ["python"]


def test_a_repost_without_pay_does_not_hide_the_openings_pay(jobs):
    (summary,) = jobs.report("market-summary", country="USA", min_sample=1)
    assert (summary["openings"], summary["median_pay_usd"]) == (2, 150_000)
    assert [(row["title"], row["openings"]) for row in jobs.report("pay-by-title")] == [("Clerk", 1)]


@pytest.mark.parametrize(
    ("name", "parameters"), [("top-skills", {"country": "Narnia"}), ("supply-demand", {"by": "skills"})]
)
def test_a_value_that_can_match_nothing_is_an_error(jobs, name, parameters):
    with pytest.raises(JobAssetsError, match="must be"):
        jobs.report(name, **parameters)


def test_help_describes_a_reports_own_parameters(jobs):
    assert "--period-days: the length of each period" in jobs.run("report", "skill-trends", "--help").stdout
    assert "--plot FILE.html" in jobs.run("report", "--help").stdout
