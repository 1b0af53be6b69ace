"""The JSON API, its OpenAPI document, and the page that presents that."""

from datetime import datetime
from importlib.metadata import version
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Path, Request, Response
from fastapi.openapi.utils import get_openapi

from job_assets.serve.employers.directory import EmployerQuery, FoundEmployers
from job_assets.serve.employers.filings import FilingQuery, Summary
from job_assets.serve.search.query import Query, QueryError
from job_assets.serve.search.results import Results
from job_assets.serve.web.dashboard_panels import DASHBOARDS
from job_assets.serve.web.dashboards import panel_result
from job_assets.serve.web.employer_pages import query_in
from job_assets.serve.web.employers import Company
from job_assets.serve.web.profiles import Job, Skill, find_company, find_job, find_skill
from job_assets.serve.web.rendering import page
from job_assets.serve.web.site import TheSite
from job_assets.serve.web.turns import IN_TURN


class Status(msgspec.Struct):
    """`is_current` is false while the index or the pages are behind the commit. `problem` says what stops them.

    `version` changes when the pages have new figures.
    """

    committed_at: datetime | None
    is_current: bool
    problem: str | None
    version: str


class FoundFilings(msgspec.Struct):
    """One page of filings, and the figures of all."""

    summary: Summary
    filings: list[dict[str, Any]]


class Failure(msgspec.Struct):
    """The cause, and the remedy."""

    error: str


# msgspec encodes the answers, several times faster than FastAPI's own way, and so it describes them too.
_ENCODER = msgspec.json.Encoder(decimal_format="number")
_SHAPES = (
    Results,
    FoundEmployers,
    EmployerQuery,
    FoundFilings,
    FilingQuery,
    Job,
    Company,
    Skill,
    Status,
    Failure,
    list[dict[str, Any]],
    dict[str, dict[str, str]],
)
_REFERENCES, _SCHEMAS = msgspec.json.schema_components(_SHAPES, ref_template="#/components/schemas/{name}")

router = APIRouter(prefix="/api", default_response_class=Response)


def as_json(value: object, status: int = 200) -> Response:
    return Response(_ENCODER.encode(value), status, media_type="application/json")


def _takes(query: type) -> dict[str, Any]:
    fields = _SCHEMAS[query.__name__]["properties"].items()
    return {
        "parameters": [
            {"name": name, "in": "query", "description": schema["description"], "schema": schema}
            for name, schema in fields
        ]
    }


def _takes_filters() -> dict[str, Any]:
    meanings: dict[str, dict[str, list[str]]] = {}
    for name, dashboard in DASHBOARDS.items():
        for each in dashboard.filters:
            meanings.setdefault(each.name, {}).setdefault(each.description, []).append(name)
    described = {
        name: " ".join(f"For {', '.join(where)}: {meaning}." for meaning, where in each.items())
        for name, each in meanings.items()
    }
    return {
        "parameters": [
            {"name": name, "in": "query", "description": text, "schema": {"type": "string"}}
            for name, text in described.items()
        ]
    }


def _gives(shape: object) -> dict[int | str, dict[str, Any]]:
    def answer(description: str, shape: object) -> dict[str, Any]:
        content = {"application/json": {"schema": _REFERENCES[_SHAPES.index(shape)]}}
        return {"description": description, "content": content}

    return {200: answer("Found.", shape), "default": answer("400 for bad input, 404, or 503 if not ready.", Failure)}


@router.get("/search", dependencies=IN_TURN, responses=_gives(Results), openapi_extra=_takes(Query))
def search(site: TheSite, request: Request) -> Response:
    """One result for each opening, and the counts for each filter. `/feed.atom` and `/search.csv` take the same."""
    # The reports call `company` the employer.
    pairs = [("company" if name == "employer" else name, value) for name, value in request.query_params.multi_items()]
    if unknown := {name for name, _ in pairs} - {*Query.__struct_fields__}:
        raise QueryError(f"A search has no parameter {min(unknown)!r}. It has: {', '.join(Query.__struct_fields__)}.")
    return as_json(site.searcher.search(Query.from_parameters(pairs)))


@router.get("/jobs/{id:path}", responses=_gives(Job))
def job(site: TheSite, id: Annotated[str, Path(description="The id of any of its postings.")]) -> Response:
    """An opening with its description, every posting of it, its history and the evidence on sponsorship and wages."""
    return as_json(find_job(site, id))


@router.get("/companies", responses=_gives(FoundEmployers), openapi_extra=_takes(EmployerQuery))
def companies(site: TheSite, request: Request) -> Response:
    """Employers by brand, legal name or typo, with postings or without."""
    return as_json(site.employers.directory.find(query_in(request, EmployerQuery)))


@router.get("/filings", responses=_gives(FoundFilings), openapi_extra=_takes(FilingQuery))
def filings(site: TheSite, request: Request) -> Response:
    """US visa or green-card filings, with the distribution of their wages. `/filings.csv` takes the same."""
    employers = site.employers
    selection = employers.selection(query_in(request, FilingQuery))
    return as_json(FoundFilings(employers.filings.summary(selection), employers.filings.page(selection)))


@router.get("/companies/{id:path}", responses=_gives(Company))
def company(site: TheSite, id: Annotated[str, Path(description="A result's `company_id`.")]) -> Response:
    """An employer with its openings by month, its filings and the registers that list it."""
    return as_json(find_company(site, FilingQuery(company=id)))


@router.get("/skills/{name:path}", responses=_gives(Skill))
def skill(site: TheSite, name: Annotated[str, Path(description="Any of its names, such as `k8s`.")]) -> Response:
    """A skill with its trend, its pay, and its supply against demand."""
    return as_json(find_skill(site, name))


@router.get("/dashboards", responses=_gives(dict[str, dict[str, str]]))
def dashboards() -> Response:
    """Each dashboard's reports, and what they show."""
    return as_json({name: {p.report_name: p.report.description for p in b.panels} for name, b in DASHBOARDS.items()})


@router.get("/dashboards/{dashboard}/{report}", responses=_gives(list[dict[str, Any]]), openapi_extra=_takes_filters())
def report(
    site: TheSite,
    dashboard: Annotated[str, Path(description=f"One of: {', '.join(DASHBOARDS)}.")],
    report: Annotated[str, Path(description="One that `/api/dashboards` lists for it.")],
    request: Request,
) -> Response:
    """The rows behind one chart. A filter that takes several values may be repeated, or list them with commas."""
    return as_json(panel_result(site, dashboard, report, request).rows)


@router.get("/status", responses=_gives(Status))
def status(site: TheSite) -> Response:
    """When the warehouse last changed, and whether the app has caught up with that."""
    is_current = site.is_current or site.is_empty
    return as_json(Status(site.newest.snapshot.manifest.committed_at, is_current, site.problem, site.version))


_DOCUMENT = get_openapi(title="job-assets", version=version("job-assets"), routes=router.routes)
_DOCUMENT["components"] = {"schemas": _SCHEMAS}


@router.get("/openapi.json", include_in_schema=False)
def openapi() -> Response:
    return as_json(_DOCUMENT)


@router.get("/docs", include_in_schema=False)
def docs(site: TheSite) -> Response:
    return page(site, "api", document=_DOCUMENT)
