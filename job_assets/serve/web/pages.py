"""The seeker's pages: search, a job and a skill."""

from typing import Any

import msgspec
from fastapi import APIRouter, Request, Response

from job_assets.serve.search.query import MAX_PAGE_SIZE, Query, QueryError
from job_assets.serve.search.results import Results
from job_assets.serve.web import wording
from job_assets.serve.web.addresses import search_url
from job_assets.serve.web.dashboards import csv_download
from job_assets.serve.web.feed import atom
from job_assets.serve.web.figures import QUARTILES, Chart, by_period, figure
from job_assets.serve.web.lookups import Row
from job_assets.serve.web.profiles import find_job, find_skill
from job_assets.serve.web.rendering import page
from job_assets.serve.web.site import Site, TheSite

router = APIRouter(include_in_schema=False)

MAX_EXPORTED = 500
_FEED_ENTRIES = 50
_LISTED_JOBS = 6
_EXPORTED = (
    "title",
    "company_name",
    "location",
    "workplace",
    "seniority",
    "salary",
    "salary_max",
    "currency_code",
    "salary_frequency",
    "salary_is_estimate",
    "visa_sponsorship",
    "has_sponsored",
    "published_at",
    "provider_id",
    "remote_url",
    "id",
    "requires_right_to_work",
)

_SKILL_TREND = Chart(
    "Trend",
    "columns",
    "month",
    ("percent",),
    note="Its share of the openings published in each period.",
    lacking="No dated posting asks for it.",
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


def query_of(request: Request) -> Query:
    return Query.from_parameters(request.query_params.multi_items())


def _providers(site: Site) -> dict[str, Row]:
    return {row["id"]: row for row in site.lookups.rows("providers")}


@router.get("/")
def search(site: TheSite, request: Request) -> Response:
    index = site.searcher.index()
    values: dict[str, Any] = {"names": index.names, "providers": _providers(site), "has_index": bool(index.manifest)}
    query = Query()
    try:
        query = query_of(request)
        results = index.search(query)
    except QueryError as error:
        return page(site, "search", 400, query=query, results=None, error=str(error), **values)
    values |= {"chosen": _chosen_filters(site, results), "most_exported": MAX_EXPORTED}
    return page(site, "search", query=results.query, results=results, error=None, **values)


def _chosen_filters(site: Site, results: Results) -> list[tuple[str, str]]:
    """Each filter in words, with the address of the search without it."""
    query = results.query
    labels = {(name, each.value): each.label for name, values in results.facets.items() for each in values}
    labels |= {("company", key): (site.lookups.row("companies", key) or {"name": key})["name"] for key in query.company}
    labels |= {
        ("max_pay", str(query.max_pay)): f"At most {wording.money(query.max_pay)}",
        ("since", str(query.since)): f"Since {wording.day(query.since)}",
    }
    return [(labels[pair], search_url(query.toggled(*pair))) for pair in query.parameters() if pair in labels]


@router.get("/search.csv")
def search_csv(site: TheSite, request: Request) -> Response:
    index, query = site.searcher.index(), query_of(request)
    rows = [
        [*(getattr(hit.posting, name) for name in _EXPORTED), hit.is_open]
        for number in range(1, MAX_EXPORTED // MAX_PAGE_SIZE + 1)
        for hit in index.search(msgspec.structs.replace(query, page=number, page_size=MAX_PAGE_SIZE), False).hits
    ]
    return csv_download("jobs", [*_EXPORTED, "is_open"], rows)


@router.get("/feed.atom")
def feed(site: TheSite, request: Request) -> Response:
    query, index = query_of(request), site.searcher.index()
    # A subscriber wants no historical postings for the mere reason that none is open today.
    status = "open" if query.status == "auto" else query.status
    newest = msgspec.structs.replace(query, status=status, sort="date", page=1, page_size=_FEED_ENTRIES)
    document = atom(query, index.search(newest, with_facets=False), index, _providers(site), str(request.base_url))
    return Response(document, media_type="application/atom+xml")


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
        providers=_providers(site),
        company=site.lookups.row("companies", posting.company_id),
        others=[hit.posting for hit in others if hit.posting.id != posting.id][:4],
    )


@router.get("/skills/{tag:path}")
def skill(site: TheSite, tag: str) -> Response:
    found, index = find_skill(site, tag), site.searcher.index()
    periods = by_period(found.months) if found.months else []
    shares = [{**row, "percent": round(100 * row["openings"] / row["all_openings"], 1)} for row in periods]
    supply = [{column: value for column, value in row.items() if column != "name"} for row in found.supply]
    charts = {_SKILL_TREND: shares, _SKILL_PAY: found.pay, _SKILL_SUPPLY: supply, _SKILL_EMPLOYERS: found.employers}
    return page(
        site,
        "skill",
        skill=found.details,
        results=index.search(Query(skill=(found.details["tag"],), page_size=_LISTED_JOBS)),
        names=index.names,
        providers=_providers(site),
        figures=[figure(chart, rows, index.names) for chart, rows in charts.items()],
    )
