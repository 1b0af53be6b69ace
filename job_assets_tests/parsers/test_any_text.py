"""Every parser, on text made of its own vocabulary glued to marks and to letters of every width."""

import json
import random
import re

import polars as pl
import pytest

from job_assets.parsers.company.company import company_columns
from job_assets.parsers.developer_roles.developer_roles import roles_named
from job_assets.parsers.employer.links import link_employers
from job_assets.parsers.occupation.occupation import occupation_columns
from job_assets.parsers.vocabulary import VOCABULARY_FILES

PHRASES = [
    *("we sponsor visas", "cannot sponsor", "relocation", "remote", "hybrid", "not", "salary:", "up to", "per hour"),
    *("experience with", "our", "and", "or", "d/b/a", "net", "<p>", "</li>", "&amp;", "&#0;", "&#xD800;", "Ã©"),
    *("0", "1", "45", "80k", "1,000", "1.000,50", "12 LPA", "9" * 30, "1e400", "$", "€", "%", "-", "٣", "５"),
]
GLUE = [*" " * 12, ", ", ". ", "\n", "", *'/(;)|•–’"\\$é´İßẞǅ雲😀\xa0\u0301\u200b\x1f\x01']


def texts(seed, count):
    pick = random.Random(seed)
    cells = (re.split(r"[,|\n]", path.read_text(encoding="utf-8")) for path in sorted(VOCABULARY_FILES.values()))
    vocabularies = [*cells, *[PHRASES] * 10]

    def piece():
        word = pick.choice(pick.choice(vocabularies))
        return pick.choice([str, str, str.upper, str.title])(word) + pick.choice(GLUE)

    return ["".join(piece() for _ in range(pick.choice([1, 2, 4, 12]))) for _ in range(count)]


@pytest.mark.parametrize("seed", [1, 2])
def test_no_text_in_any_field_stops_a_load(warehouse, seed):
    rows = 400
    columns = ("title", "company", "location", "description", "salary", "tags", "currency", "pay_period", "workplace")
    cells = iter(texts(seed, rows * len(columns)))
    postings = [{"id": n, **{name: next(cells) for name in columns}} for n in range(rows)]
    assert warehouse.load(warehouse.file("jobs.json", json.dumps(postings))) == []
    ((read, loaded),) = warehouse.rows("SELECT rows_read, rows_loaded FROM loads")
    assert read == rows and loaded > 0.95 * rows
    assert warehouse.value("SELECT count(*) FROM vacancy_openings") == loaded
    assert warehouse.value("SELECT count(*) FROM job_vacancies WHERE salary > salary_max OR salary <= 0") == 0


def test_any_title_has_a_well_formed_occupation_or_none():
    seed, rows = 3, 500
    titles = pl.Series(texts(seed, rows)).unique(maintain_order=True)
    found = occupation_columns(pl.DataFrame({"title": titles, "category": titles.reverse()})).drop_nulls(
        "occupation_code"
    )
    assert found.height and found["occupation_code"].str.contains(r"^\d\d-\d{4}$").all()
    assert found["confidence"].is_between(0, 1).all()
    assert len(roles_named(titles)) == len(titles)


def test_any_employer_is_linked_to_itself():
    named = company_columns(pl.Series(texts(4, 500))).drop_nulls("company_id").rename({"company_name": "name"})
    links = link_employers(named, named.with_columns(records=30))
    assert set(links.filter(pl.col("company_id") == pl.col("legal_company_id"))["company_id"]) == {*named["company_id"]}
    assert not links.select("company_id", "legal_company_id").is_duplicated().any()
