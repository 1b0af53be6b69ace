"""The pages of a job and a skill."""

from fastapi import APIRouter, Response

from job_assets.serve.match.matcher import similar_jobs
from job_assets.serve.search.query import Query
from job_assets.serve.web.figures import QUARTILES, Chart, by_period, figure
from job_assets.serve.web.profiles import find_job, find_skill
from job_assets.serve.web.rendering import page
from job_assets.serve.web.searching import providers_of
from job_assets.serve.web.site import TheSite
from job_assets.serve.web.turns import IN_TURN
from job_assets.warehouse.report_parameters import LEAST_SAMPLE

router = APIRouter(include_in_schema=False, dependencies=IN_TURN)

_LISTED_JOBS = 6
_SIMILAR_JOBS = 5

_SKILL_TREND = Chart(
    "Trend",
    "columns",
    "month",
    ("percent",),
    note=f"Its share of each period’s openings with enough text, where there are at least {LEAST_SAMPLE}.",
    lacking="Too few postings have a date.",
)
_SKILL_PAY = Chart(
    "Pay by seniority",
    "ranges",
    "seniority",
    QUARTILES,
    note="Median and middle half of (n) offers, in US dollars a year.",
    lacking="No posting that asks for it gives the employer’s own figure for pay.",
)
_SKILL_SUPPLY = Chart(
    "Supply against demand",
    "bars",
    "country_code",
    ("openings_percent", "developers_percent"),
    note="Openings that ask for it, and developers who use it by the Stack Overflow survey (ODbL).",
    lacking="No loaded survey asks about it in a country with enough postings.",
    fill_with="job-assets load survey_results_public.csv",
)
_SKILL_EMPLOYERS = Chart(
    "Who asks for it", "bars", "company", note="Employers by openings.", lacking="No named employer asks for it."
)


@router.get("/jobs/{vacancy_id:path}")
def job(site: TheSite, vacancy_id: str) -> Response:
    found, index = find_job(site, vacancy_id), site.searcher.index()
    posting = found.posting
    others = (
        index.search(Query(company=(posting.company_id,), status="open", page_size=5), with_facets=False).hits
        if posting.company_id
        else ()
    )
    return page(
        site,
        "job",
        job=found,
        names=index.names,
        providers=providers_of(site),
        company=site.lookups.row("companies", posting.company_id),
        others=[hit.posting for hit in others if hit.posting.id != posting.id][:4],
        similar=similar_jobs(index, posting, _SIMILAR_JOBS),
    )


def _percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 1) if whole >= LEAST_SAMPLE else None


@router.get("/skills/{tag:path}")
def skill(site: TheSite, tag: str) -> Response:
    found, index = find_skill(site, tag), site.searcher.index()
    periods = by_period(found.months) if found.months else []
    shares = [{**row, "percent": _percent(row["openings"], row["all_openings"])} for row in periods]
    supply = [{column: value for column, value in row.items() if column != "name"} for row in found.supply]
    charts = {_SKILL_TREND: shares, _SKILL_PAY: found.pay, _SKILL_SUPPLY: supply, _SKILL_EMPLOYERS: found.employers}
    return page(
        site,
        "skill",
        skill=found.details,
        results=index.search(Query(skill=(found.details["tag"],), page_size=_LISTED_JOBS)),
        names=index.names,
        providers=providers_of(site),
        figures=[figure(chart, rows, index.names) for chart, rows in charts.items()],
    )
