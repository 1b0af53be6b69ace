"""Each report agrees with the method in docs/method.md, worked out again in pandas by other means."""

import random
from datetime import date, datetime, timedelta
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from job_assets.core import clock
from job_assets.operations.demo.world import write_csv
from job_assets_tests import markets
from job_assets_tests.ingest.feeds.service import Feeds, Service, board, board_path
from job_assets_tests.warehouses import Warehouse


def close(value, digits=1):
    return pytest.approx(value, abs=0.51 / 10**digits)


def weights(jobs):
    """Lowers the cap until it holds, where the SQL solves for it."""
    sizes = jobs.company_id.value_counts()
    cap = sizes.iloc[:2].min()
    while cap > 1 and cap > (allowed := 0.02 * sizes.clip(upper=cap).sum()) + 1e-9:
        cap = allowed
    return (max(cap, 1) / jobs.company_id.map(sizes)).clip(upper=1)


def share(jobs, is_hit):
    return np.average(is_hit[jobs.index], weights=weights(jobs))


def quantile(values, weight, point):
    """Integrates the quantile function numerically over one observation's weight."""
    order = np.argsort(values.to_numpy())
    width = (weight**2).sum() / weight.sum()
    grid = point * (weight.sum() - width) + width * (np.arange(20_000) + 0.5) / 20_000
    return values.to_numpy()[order][np.searchsorted(weight.to_numpy()[order].cumsum(), grid)].mean()


def frame(warehouse, sql):
    return pd.DataFrame(warehouse.records(sql))


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("files"))
    drawn = markets.market(3, per_day=4).assign(is_snippet=lambda jobs: jobs.index % 5 == 0)
    assert (
        warehouse.load(markets.postings_file(warehouse.folder / "a.csv", pd.concat([drawn, markets.flood(200)]))) == []
    )
    return warehouse


@pytest.fixture(scope="module")
def jobs(files):
    return frame(files, "FROM openings").assign(
        pay=lambda jobs: jobs.salary_yearly_usd.astype(float),
        month=lambda jobs: jobs.published_on.astype(str).str[:7],
        skills=lambda jobs: jobs.tags.fillna("").str.split(","),
    )


def naming(jobs, *skills):
    return jobs.skills.map(set(skills).issubset)


def test_pay_by_occupation(files, jobs):
    rows = files.report("pay-by-occupation")
    assert {row["seniority"] for row in rows} == {"all", "junior", "senior"}
    for row in rows:
        cell = jobs[jobs.occupation_code == row["occupation_code"]]
        cell = cell if row["seniority"] == "all" else cell[cell.seniority == row["seniority"]]
        paid = cell.dropna(subset="pay")
        weight = weights(paid)
        margin = 0.98 * np.sqrt((weight.groupby(paid.company_id).sum() ** 2).sum()) / weight.sum()
        points = {"p25_yearly": 0.25, "median_yearly": 0.5, "p75_yearly": 0.75}
        for name, point in (points | {"median_low": 0.5 - margin, "median_high": 0.5 + margin}).items():
            assert row[f"{name}_usd"] == pytest.approx(quantile(paid.pay, weight, point), abs=2)
        assert (row["openings"], row["employers"]) == (len(paid), paid.company_id.nunique())
        assert row["known_percent"] == close(100 * len(paid) / len(cell))
        assert row["largest_employer_percent"] == close(100 * paid.company_id.value_counts(normalize=True).max())


def test_without_the_cap_quartiles_are_the_usual_ones(files, jobs):
    (row,) = files.report("market-summary", uncapped=True)
    expected = [*jobs.pay.quantile([0.25, 0.5, 0.75])]
    assert [row["p25_yearly_usd"], row["median_pay_usd"], row["p75_yearly_usd"]] == close(expected, 0)


def test_pay_in_constant_dollars_and_in_euros(files, jobs):
    def median(column, **money):
        return files.report("market-summary", since="2024-01", until="2024-01", uncapped=True, **money)[0][column]

    january = jobs[jobs.month == "2024-01"].pay.median()
    # The published CPI-U of January 2024 and of 2020, and the ECB's mean dollars to the euro in January 2024.
    assert median("median_pay_usd", constant_dollars=2020) == pytest.approx(january * 258.811 / 308.417, rel=1e-4)
    assert median("median_pay_eur", currency="eur") == pytest.approx(january / 1.0905, rel=1e-3)


def test_pay_by_skill(files, jobs):
    rows = {row["tag"]: row for row in files.report("pay-by-skill", uncapped=True)}
    paid = jobs[jobs.has_whole_text].dropna(subset=["pay", "occupation_code", "country_code"])
    groups = pd.get_dummies(paid.occupation_code + paid.country_code, dtype=float)
    for skill in ("python", "docker", "sql", "java"):
        slope, *_ = np.linalg.lstsq(np.column_stack([naming(paid, skill), groups]), np.log(paid.pay))[0]
        assert rows[skill]["premium_percent"] == close(100 * np.expm1(slope))
    assert files.report("pay-by-skill", skill="rust") == []


def test_skills_together(files, jobs):
    rows = {(row["tag"], row["other_tag"]): row for row in files.report("skills-together", top=100)}
    whole = jobs[jobs.has_whole_text]
    for pair in combinations(("docker", "java", "python", "sql"), 2):
        both, one, other = (share(whole, naming(jobs, *skills)) for skills in (pair, pair[:1], pair[1:]))
        assert (rows[pair]["openings"], rows[pair]["percent"]) == (naming(jobs, *pair).sum(), close(100 * both))
        assert rows[pair]["lift"] == close(both / one / other, 2)


def test_skill_trends(files, jobs):
    rows = files.report("skill-trends", period_days=100)
    age = (date(2024, 12, 31) - jobs.published_on).map(lambda gone: gone.days)
    later, earlier = (jobs[jobs.has_whole_text & (age // 100 == number)] for number in (0, 1))
    assert (rows[0]["tag"], rows[-1]["tag"], rows[0]["period_start"]) == ("kubernetes", "java", date(2024, 9, 23))
    for row in rows:
        before, after = (100 * share(period, naming(jobs, row["tag"])) for period in (earlier, later))
        assert [row["earlier_percent"], row["percent"], row["change_points"]] == close([before, after, after - before])


def test_remote_share(files, jobs):
    months = jobs[jobs.has_whole_text].groupby("month")
    expected = {month: 100 * share(some, jobs.workplace == "remote") for month, some in months}
    rows = files.report("remote-share")
    for column in ("percent", "like_for_like_percent"):  # one source covers every month
        assert {row["subject"]: row[column] for row in rows} == close(expected)


def test_pay_transparency(files, jobs):
    countries = jobs[jobs.has_whole_text].groupby("country_code")
    expected = {country: 100 * share(some, jobs.pay.notna()) for country, some in countries}
    assert {row["subject"]: row["percent"] for row in files.report("pay-transparency")} == close(expected)


def test_coverage(files):
    postings = frame(files, "FROM job_vacancies")
    rows = files.report("coverage", by="month")
    assert len(rows) == 12
    for row in rows:
        some = postings[postings.published_on.astype(str).str.startswith(row["period"])]
        given = [some.salary.notna(), some.has_whole_text, some.tags.notna(), some.seniority.notna()]
        assert row["postings"] == len(some)
        shown = [row[f"{name}_percent"] for name in ("pay", "whole_text", "skills", "seniority")]
        assert shown == close([100 * each.mean() for each in given])


def test_sponsor_trends(warehouse):
    draw = random.Random(4)
    days = [date(2021, 10, 1) + timedelta(draw.randrange(365 + 92)) for _ in range(300)]
    filings = pd.DataFrame({"day": pd.to_datetime(days), "wage": [draw.randrange(60_000, 200_000) for _ in days]})
    rows = (
        {"CASE_NUMBER": f"I-200-21001-{row.Index:06}", "CASE_STATUS": "Certified", "DECISION_DATE": row.day.date()}
        | {"EMPLOYER_NAME": f"Firm {row.Index % 9}", "SOC_TITLE": "Actuaries", "WORKSITE_STATE": ""}
        | {"WORKSITE_POSTAL_CODE": ("94105", "06390", "")[row.Index % 3]}
        | {"WAGE_RATE_OF_PAY_FROM": row.wage, "WAGE_UNIT_OF_PAY": "Year"}
        for row in filings.itertuples()
    )
    write_csv(warehouse.folder / "lca.csv", rows)
    assert warehouse.load(warehouse.folder / "lca.csv") == []
    whole, begun = filings[filings.day < "2022-10"], filings[filings.day >= "2022-10"]
    first, second = warehouse.report("sponsor-trends")
    assert [(row["certified_filings"], row["months_loaded"]) for row in (first, second)] == [
        (len(whole), 12),
        (len(begun), 3),
    ]
    assert second["change_percent"] == close(100 * (len(begun) / (whole.day < "2022-01").sum() - 1))
    medians = [whole.wage.median(), begun.wage.median()]
    assert [first["median_yearly_usd"], second["median_yearly_usd"]] == close(medians, 0)
    assert [row["median_yearly_usd"] for row in warehouse.report("visa-wages")] == close(medians[::-1], 0)

    for row in warehouse.report("top-sponsors", top=2):
        wages = filings[filings.index % 9 == int(row["employer"][-1])].wage
        shown = [row[name] for name in ("p25_yearly_usd", "median_filed_wage_usd", "p75_yearly_usd")]
        assert (row["certified_filings"], shown) == (len(wages), close([*wages.quantile([0.25, 0.5, 0.75])], 0))

    # 06390 lies in New York, though its first digits are Connecticut's.
    known = (whole.index % 3).map({0: "CA", 1: "NY"}).value_counts(normalize=True)
    assert {row["state"]: row["percent"] for row in warehouse.report("visa-states", year=2022)} == close(
        dict(100 * known)
    )


def test_a_year_of_which_only_a_sample_is_loaded_is_not_compared(warehouse):
    rows = (
        {"CASE_NUMBER": f"I-200-21001-{number:06}", "CASE_STATUS": "Certified", "EMPLOYER_NAME": "Firm"}
        | {"DECISION_DATE": date(2021 + (number >= 6), 3, 1), "SOC_TITLE": "Actuaries", "WORKSITE_STATE": "CA"}
        for number in range(60)
    )
    write_csv(warehouse.folder / "lca.csv", rows)
    assert warehouse.load(warehouse.folder / "lca.csv") == []
    trends = warehouse.report("sponsor-trends")
    assert [(row["certified_filings"], row["change_percent"]) for row in trends] == [(6, None), (54, None)]


FIRST_READ, LAST_DAY = datetime.fromisoformat("2025-03-01T12:00"), 11
FIRST_DAYS = {"a": 0, "b": 0, "c": 5}


def listed_jobs():
    draw = random.Random(5)
    drawn = [(name, draw.randint(-15, LAST_DAY), 1 + int(draw.expovariate(1 / 8))) for name in "abc" * 120]
    listed = pd.DataFrame(drawn, columns=["board", "up", "lasts"]).assign(down=lambda jobs: jobs.up + jobs.lasts)
    listed["seen"] = np.maximum(listed.up, listed.board.map(FIRST_DAYS))
    return listed[listed.seen < listed.down]


def read_boards(warehouse):
    """Twelve daily reads of three boards, of which one joins on the sixth day."""
    service, listed = Service(), listed_jobs()
    feeds, real_now = Feeds(warehouse, service), clock.now
    with pytest.MonkeyPatch.context() as patch:
        for day in range(LAST_DAY + 1):
            shift = FIRST_READ + timedelta(day) - real_now()
            patch.setattr(clock, "now", lambda shift=shift: real_now() + shift)
            for name, some in listed[(listed.seen <= day) & (day < listed.down)].groupby("board"):
                details = {
                    f"job_{job.Index}": {"title": f"Brewer {job.Index}", "company_name": f"Teapot {name * 3}"}
                    | {"first_published": f"{FIRST_READ + timedelta(job.up):%Y-%m-%dT%H:%M:%SZ}"}
                    for job in some.itertuples()
                }
                service.answers[board_path(name)] = board(*some.index, **details)
            warehouse.home.settings_file.write_text("")
            feeds.on("greenhouse", *(name for name, first in FIRST_DAYS.items() if first <= day))
            feeds.sync("greenhouse")
        assert warehouse.catch_up() == []
    service.close()
    return warehouse


@pytest.fixture(scope="module")
def boards(tmp_path_factory):
    return read_boards(Warehouse(tmp_path_factory.mktemp("boards")))


def test_open_jobs(boards):
    listed = listed_jobs()

    def stock(day, read_since):
        return ((listed.seen <= day) & (day < listed.down) & (listed.board.map(FIRST_DAYS) <= read_since)).sum()

    days = range(LAST_DAY + 1)
    rows = boards.report("open-jobs", until="2025-03-12")
    assert [row["openings"] for row in rows] == [stock(day, day) for day in days]
    links = [stock(day, day - 1) / stock(day - 1, day - 1) for day in days[1:]]
    assert [row["like_for_like_index"] for row in rows] == close([*100 * np.cumprod([1, *links])])
    for day, row in zip(days, rows, strict=True):
        shares = listed[(listed.seen <= day) & (day < listed.down)].board.value_counts(normalize=True)
        assert (row["employers"], row["largest_employer_percent"]) == (len(shares), close(100 * shares.max()))


def test_time_open(boards):
    listed = listed_jobs()
    entered, exited = listed.seen - listed.up, listed.down.clip(upper=LAST_DAY) - listed.up
    has_closed = listed.down <= LAST_DAY
    at_risk = {age: (entered < age) & (age <= exited) for age in range(1, 20)}
    still_open = pd.Series({age: 1 - (has_closed & (exited == age))[them].mean() for age, them in at_risk.items()})
    (row,) = boards.report("time-open", uncapped=True)
    expected = [(still_open.cumprod() <= part).idxmax() for part in (0.75, 0.5, 0.25)]
    assert [row["p25_days"], row["median_days"], row["p75_days"]] == expected
    assert (row["openings"], row["closed"]) == ((exited > entered).sum(), has_closed.sum())
    assert row["median_low_days"] <= 6 <= row["median_high_days"]  # the median of what was drawn


def test_one_employers_time_open_has_the_interval_of_its_jobs(boards):
    (capped,), (plain,) = (boards.report("time-open", employer="Teapot aaa", uncapped=each) for each in (False, True))
    assert capped == plain
    assert capped["median_low_days"] <= capped["median_days"] <= capped["median_high_days"]
