"""What a figure rests on, where the sources say unlike things."""

from datetime import date, timedelta

from job_assets.serve.web.lookups import Lookups, write_lookups
from job_assets.warehouse.snapshot import Snapshot
from job_assets_tests.ingest.feeds.conftest import feeds, go_to_day, service  # noqa: F401
from job_assets_tests.ingest.feeds.service import board, board_path

TEXT = "You brew tea for the guests of our many tearooms, and keep the kettles in good repair all year. " * 3


def load(warehouse, name, header, rows):
    warehouse.load(warehouse.file(name, "\n".join([header, *rows])))


def test_snippets_do_not_rank_skills_and_a_list_of_skills_is_no_evidence_on_pay(warehouse):
    paid = [f'Cook,Firm {n},"{TEXT} You know Python.",{"$50k a year" if n % 2 else ""}' for n in range(6)]
    cut = [f"Java Developer,Shop {n},We want…," for n in range(9)]
    load(warehouse, "texts.csv", "title,company,description,salary", paid + cut)
    load(warehouse, "lists.csv", "title,company,skills", [f"Diver,Yard {n},SQL" for n in range(4)])
    rows = {row["tag"]: row for row in warehouse.report("top-skills")}
    assert [*rows][:2] == ["python", "sql"]
    assert (rows["java"]["openings"], rows["java"]["openings_in_sample"], rows["sql"]["percent"]) == (9, 0, 40)
    assert warehouse.report("pay-transparency", by="all")[0]["percent"] == 50


def test_a_skill_that_five_openings_lack_is_not_called_falling(warehouse):
    def job(number, days, skill):
        return f'Cook,Firm {number},{date(2024, 1, 1) + timedelta(days)},"{TEXT} {skill}"'

    earlier = [job(n, n * 2, "You know Python." * (n % 4 == 0)) for n in range(44)]
    later = [job(100 + n, 99 + n * 20, "") for n in range(5)]
    load(warehouse, "jobs.csv", "title,company,date_posted,description", earlier + later)
    (row,) = (row for row in warehouse.report("skill-trends") if row["tag"] == "python")
    assert (row["earlier_percent"], row["percent"], row["direction"]) == (25, 0, "unclear")


def test_a_skills_page_has_the_median_of_the_reports_and_withholds_a_small_sample(warehouse):
    flood = [f"Python Developer {n},Teapot,${200 + n}k a year" for n in range(20)]
    others = [f"Python Developer,Firm {n},${60 + n}k a year" for n in range(6)]
    load(warehouse, "jobs.csv", "title,company,salary", [*flood, *others, "Junior Python Developer,Yard,$40k a year"])
    write_lookups(Snapshot(warehouse.lake), ["skill_pay"])
    medians = {
        row["seniority"]: row["median_yearly_usd"] for row in Lookups(warehouse.home).rows("skill_pay", "python")
    }
    assert medians["all"] == warehouse.report("market-summary", skill="python")[0]["median_pay_usd"] == 62_500
    assert medians["junior"] is None


def test_a_job_that_came_back_was_not_open_in_between(feeds, go_to_day):  # noqa: F811
    feeds.on("greenhouse", "a")
    for day, is_listed in enumerate([True, False, False, True, False, True], 1):
        go_to_day(day)
        feeds.service.answers[board_path("a")] = board(1, 2, 3, *[4] * is_listed)
        feeds.sync("greenhouse")
    feeds.warehouse.catch_up()
    assert [row["openings"] for row in feeds.warehouse.report("open-jobs")][:6] == [4, 3, 3, 4, 3, 4]
