"""The default figures stay near the truth of a simulated market, whatever distorts its postings."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

from job_assets_tests import markets
from job_assets_tests.warehouses import Warehouse

TRUE = markets.market(1, per_day=10)


def near(truth):
    return pytest.approx(truth, rel=0.05)


def true_percent(skill):
    return 100 * TRUE.skills.map(lambda skills: skill in skills).mean()


def loaded(folder, *frames):
    warehouse = Warehouse(folder)
    files = [markets.postings_file(folder / f"jobs-{number}.csv", jobs) for number, jobs in enumerate(frames)]
    assert warehouse.load(*files) == []
    return warehouse


def by(column, rows):
    return {row[column]: row for row in rows}


def test_an_employer_that_floods_one_city_moves_no_figure(tmp_path):
    flooded = loaded(tmp_path, pd.concat([TRUE, markets.flood()]))
    truth = TRUE[TRUE.states_pay & (TRUE.location == "Austin, TX")].pay.quantile([0.25, 0.5, 0.75])
    (austin,) = flooded.report("pay-by-place", city="Austin")
    assert [austin[f"{name}_yearly_usd"] for name in ("p25", "median", "p75")] == near([*truth])
    assert austin["median_low_usd"] < truth[0.5] < austin["median_high_usd"]
    assert austin["largest_employer_percent"] > 25
    assert flooded.report("pay-by-place", city="Austin", uncapped=True)[0]["median_yearly_usd"] != near(truth[0.5])
    assert by("tag", flooded.report("top-skills"))["sql"]["percent"] == near(true_percent("SQL"))
    assert flooded.report("market-summary")[0]["remote_percent"] == near(100 * TRUE.is_remote.mean())

    (alone,) = flooded.report("pay-by-place", skill="rust")
    assert (alone["median_yearly_usd"], alone["employers"], alone["caveat"]) == (400_000, 1, "one employer")
    assert flooded.report("pay-by-place", employer="Leviathan Staffing")[0]["caveat"] is None


def test_a_source_that_joins_midway_is_not_growth(tmp_path):
    newcomer = markets.market(2, first_day=182, remote=1).assign(skills=lambda jobs: [["Rust"]] * len(jobs))
    joined = loaded(tmp_path, TRUE, newcomer)
    months = by("month", joined.report("jobs-by-month"))
    assert months["2024-08"]["openings"] > 1.5 * months["2024-01"]["openings"]
    assert [row["like_for_like_index"] for row in months.values()] == near([100] * 12)

    july = by("subject", joined.report("remote-share"))["2024-07"]
    truth = 100 * TRUE[TRUE.published_at.map(lambda day: day.month == 7)].is_remote.mean()
    assert (july["like_for_like_percent"], july["percent"] > 1.5 * truth) == (near(truth), True)
    trends = by("tag", joined.report("skill-trends", until="2024-09"))
    assert (trends["kubernetes"]["direction"], trends["java"]["direction"]) == ("rising", "falling")
    assert trends["rust"]["direction"] == "unclear"


def test_snippets_do_not_dilute_shares(tmp_path):
    halved = loaded(tmp_path, TRUE.assign(is_snippet=TRUE.index % 2 == 0))
    skills = by("tag", halved.report("top-skills"))
    for skill in ("Python", "SQL", "Docker"):
        assert skills[skill.lower()]["percent"] == near(true_percent(skill))
    assert skills["python"]["known_percent"] == near(50)
    premium = by("tag", halved.report("pay-by-skill"))["python"]
    assert premium["premium_low_percent"] < 100 * markets.PYTHON_PREMIUM < premium["premium_high_percent"]
    assert 100 + premium["premium_percent"] == near(100 + 100 * markets.PYTHON_PREMIUM)


@pytest.mark.parametrize("mean_days_open", [10, 50])
def test_the_survivors_in_scrapes_are_not_growth(tmp_path, mean_days_open):
    def scrape(day):
        age = (day - TRUE.published_at).map(lambda gone: gone.days)
        return TRUE[(age >= 0) & (age < lasts)].assign(id=lambda jobs: jobs.id + str(day))

    lasts = np.random.default_rng(1).exponential(mean_days_open, len(TRUE))
    scrapes = loaded(tmp_path, scrape(date(2024, 5, 31)), scrape(date(2024, 12, 31)))
    assert {row["change_percent"] for row in scrapes.report("jobs-by-month")} == {None}
    assert scrapes.report("skill-trends") == []


def test_a_small_file_has_pay_by_pooled_occupations_and_says_what_it_withholds(tmp_path):
    titles = ["Sales Manager", "Marketing Manager", "Construction Manager"] * 2 + ["Accountant"]
    jobs = TRUE.head(7).assign(title=titles, states_pay=True, company=[f"{name} Works" for name in "ABCDEFG"])
    small = loaded(tmp_path, jobs)
    managers, rest = small.report("pay-by-occupation", levels=False)
    assert (managers["occupation"], managers["openings"]) == ("Management, pooled", 6)
    assert managers["median_yearly_usd"] == pytest.approx(jobs.head(6).pay.median(), abs=0.5)
    assert (rest["median_yearly_usd"], rest["caveat"]) == (None, "small sample")
    assert "--min-sample 1 shows them" in small.run("report", "pay-by-title").stderr
    assert all(row["median_yearly_usd"] for row in small.report("pay-by-title", min_sample=1))


def test_monthly_files_make_one_series(tmp_path):
    month = TRUE.published_at.map(lambda day: day.month)
    series = loaded(tmp_path, *(TRUE[month == number] for number in (7, 8)))
    assert [row["like_for_like_index"] for row in series.report("jobs-by-month")] == near([100, 100])
