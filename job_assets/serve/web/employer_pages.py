"""The pages of employers and of their filings."""

import math
from dataclasses import replace
from typing import TypeVar

import msgspec
from fastapi import APIRouter, Request, Response

from job_assets.serve.employers.directory import EmployerQuery
from job_assets.serve.employers.filings import FEWEST_WAGES, MAX_PAGES, PAGE_SIZE, FilingQuery
from job_assets.serve.exports import csv_chunks
from job_assets.serve.search.query import Query, QueryError
from job_assets.serve.web.figures import Chart, by_period, figure
from job_assets.serve.web.profiles import find_company
from job_assets.serve.web.rendering import csv_download, page
from job_assets.serve.web.searching import providers_of
from job_assets.serve.web.site import TheSite

Q = TypeVar("Q", EmployerQuery, FilingQuery)

router = APIRouter(include_in_schema=False)

_LISTED_JOBS = 6
_TREND = Chart(
    "Hiring trend",
    "columns",
    "month",
    note="Openings by date of publication.",
    lacking="None of its postings has a date.",
)
_FILINGS = Chart(
    "US filings and petitions",
    "columns",
    "year",
    ("certified_filings", "approvals", "green_cards"),
    note="What was certified or approved, by fiscal year.",
)


def query_in(request: Request, kind: type[Q]) -> Q:
    """A blank field is one that was not filled in."""
    given = {name: value.strip() for name, value in request.query_params.items() if value.strip()}
    try:
        return msgspec.convert(given, kind, strict=False)
    except msgspec.ValidationError as error:
        problem, _, name = str(error).partition(" - at `$.")
        raise QueryError(f"Correct {name.rstrip('`')}: {problem}.") from None


@router.get("/companies")
@router.get("/companies/")
def companies(site: TheSite, request: Request) -> Response:
    query, directory = query_in(request, EmployerQuery), site.employers.directory
    found = directory.find(query)
    pages = math.ceil(found.total / query.page_size)
    return page(site, "companies", query=query, found=found, pages=pages, countries=directory.countries)


@router.get("/companies/{company_id:path}")
def company(site: TheSite, company_id: str, request: Request) -> Response:
    query = msgspec.structs.replace(query_in(request, FilingQuery), company=company_id)
    found, index = find_company(site, query), site.searcher.index()
    jobs = Query(company=(company_id,), page_size=_LISTED_JOBS)
    history = [
        {column: row[column] for column in ("year", "certified_filings", "approvals")}
        | {"green_cards": row["certified_green_card_filings"]}
        for row in reversed(found.sponsor_history)
        if row["country_code"] == "US" and row["year"]
    ]
    # A figure that no loaded file gives has no place in the legend.
    given = tuple(column for column in _FILINGS.values if any(row[column] is not None for row in history))
    return page(
        site,
        "company",
        company=found,
        query=query,
        fewest=FEWEST_WAGES,
        results=index.search(jobs) if found.details["openings"] else None,
        names=index.names,
        providers=providers_of(site),
        trend=figure(_TREND, by_period(found.months), index.names),
        years=figure(replace(_FILINGS, values=given), history, index.names),
    )


@router.get("/filings")
def filings(site: TheSite, request: Request) -> Response:
    query, employers = query_in(request, FilingQuery), site.employers
    selection = employers.selection(query)
    summary = employers.filings.summary(selection)
    nearest = employers.directory.find(EmployerQuery(q=query.employer, page_size=1)).employers if query.employer else []
    return page(
        site,
        "filings",
        query=query,
        summary=summary,
        rows=employers.filings.page(selection) if summary.filings else [],
        pages=min(math.ceil(summary.filings / PAGE_SIZE), MAX_PAGES),
        is_cut=summary.filings > PAGE_SIZE * MAX_PAGES,
        years=employers.filings.years,
        company=site.lookups.row("companies", query.company),
        correction=next((each for each in nearest if each.is_corrected), None),
        fewest=FEWEST_WAGES,
    )


@router.get("/filings.csv")
def filings_csv(site: TheSite, request: Request) -> Response:
    selection = site.employers.selection(query_in(request, FilingQuery))
    return csv_download("filings.csv", csv_chunks(site.employers.filings.batches(selection)))
