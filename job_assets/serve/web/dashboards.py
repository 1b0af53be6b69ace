"""The dashboards' pages and downloads."""

from collections.abc import Callable, Iterable
from concurrent.futures import wait
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Request, Response

from job_assets.core.errors import JobAssetsError
from job_assets.core.model.postings import JOB_VACANCIES
from job_assets.serve.exports import csv_lines
from job_assets.serve.web import wording
from job_assets.serve.web.answers import Answer, T
from job_assets.serve.web.dashboard_filters import Chosen, chosen_filters
from job_assets.serve.web.dashboard_panels import DASHBOARDS, PERIODS, Dashboard
from job_assets.serve.web.figures import Chart, Figure, figure
from job_assets.serve.web.rendering import csv_download, page
from job_assets.serve.web.site import Result, Site, TheSite
from job_assets.warehouse.health import COLUMNS

router = APIRouter(prefix="/dashboards", include_in_schema=False)

_PAGE_WAIT_SECONDS, _DOWNLOAD_WAIT_SECONDS = 0.1, 20
_RANKED_SOURCES = 8
_MAIN_FILTERS = {"since", "until", "country", "occupation", "skill", "year", "state"}
_TYPED_CONTROLS = {"first_day", "last_day", "boolean"}
_LABELS = {
    "since": "Published from",
    "until": "Published until",
    "year": "Fiscal year",
    "skill": "Skills",
    "constant_dollars": "At the prices of year",
    "estimates": "Count estimated pay",
    "min_sample": "Least sample",
    "uncapped": "No cap on an employer",
}
_ROWS_BY_SOURCE = Chart(
    "Rows loaded", "bars", "source", ("rows_loaded",), note="Usable records of the largest sources."
)
_REJECTS_BY_SOURCE = Chart(
    "Rows rejected",
    "bars",
    "source",
    ("rows_rejected",),
    note="The records themselves are private, and stay in the table rejects.",
    lacking="No row has been rejected.",
)


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    description: str
    is_main: bool  # the others are folded away
    is_day: bool


def _wait_for(answers: Iterable[Answer[Any]], seconds: float) -> None:
    wait([answer.future for answer in answers if answer.future], seconds)


def _finished(answer: Answer[T]) -> T:
    _wait_for([answer], _DOWNLOAD_WAIT_SECONDS)
    if answer.error:
        raise JobAssetsError(str(answer.error))
    if answer.is_pending or answer.value is None:
        raise HTTPException(503, "The figures are being prepared. Try again in a moment.", {"Retry-After": "5"})
    return answer.value


def _dashboard(name: str) -> Dashboard:
    if name not in DASHBOARDS:
        raise HTTPException(404, f"There is no such dashboard. There are: {', '.join(DASHBOARDS)}.")
    return DASHBOARDS[name]


def _chosen(site: Site, dashboard: Dashboard, request: Request) -> Chosen:
    return {**site.default_filters(dashboard), **chosen_filters(dashboard, request.query_params.multi_items())}


def panel_result(site: Site, dashboard_name: str, report: str, request: Request) -> Result:
    dashboard = _dashboard(dashboard_name)
    panels = {panel.report_name: panel for panel in dashboard.panels}
    if report not in panels:
        raise HTTPException(404, f"This dashboard has no such report. It has: {', '.join(panels)}.")
    return _finished(*site.results([panels[report]], _chosen(site, dashboard, request)))


def _controls(dashboard: Dashboard) -> list[Control]:
    return [
        Control(
            each.name,
            _LABELS.get(each.name) or wording.term(each.name),
            each.description,
            is_main=each.name in _MAIN_FILTERS,
            is_day=each.type.endswith("_day"),
        )
        for each in dashboard.filters
        if each not in PERIODS
    ]


def _shown(dashboard: Dashboard, chosen: Chosen) -> dict[str, str]:
    """What each control holds. A date's control takes only a whole day, and a switch only true or false."""
    return {
        each.name: str(each.read(values)).lower() if each.type in _TYPED_CONTROLS else "; ".join(values)
        for each in dashboard.filters
        if (values := chosen.get(each.name))
    }


def _choices(site: Site) -> dict[str, dict[str, str]]:
    def any_of(values: Iterable[str], word: Callable[[str], str]) -> dict[str, str]:
        return {"": "Any"} | {value: word(value) for value in values}

    countries = sorted((row["country_code"] for row in site.lookups.rows("countries")), key=wording.country)
    years = {str(row["year"]): str(row["year"]) for row in site.lookups.rows("fiscal_years")}
    return {
        "country": any_of(countries, wording.country),
        "state": any_of(wording.us_states(), wording.us_states().__getitem__),
        "year": (years or {"": "Any"}) | {"undated": "No date"},
        **{name: any_of(JOB_VACANCIES.column(name).choices, wording.term) for name in ("seniority", "workplace")},
        **{name: {"": "No", "true": "Yes"} for name in ("estimates", "uncapped")},
    }


@router.get("/health")
def health(site: TheSite) -> Response:
    answer = site.health()
    _wait_for([answer], _PAGE_WAIT_SECONDS)
    is_pending, sources, names = answer.is_pending, answer.value, site.searcher.index().names

    def ranked(chart: Chart) -> Figure:
        (column,) = chart.values
        rows = [{"source": each.source, column: count} for each in sources or () if (count := getattr(each, column))]
        return figure(chart, sorted(rows, key=lambda row: -row[column])[:_RANKED_SOURCES], names)

    figures = [ranked(_ROWS_BY_SOURCE), ranked(_REJECTS_BY_SOURCE)]
    return page(site, "health", sources=sources, is_pending=is_pending, error=answer.error, figures=figures)


@router.get("/health/sources.csv")
def health_csv(site: TheSite) -> Response:
    # Problems are only counted, since their text can quote a private input.
    rows = ([len(v) if isinstance(v, list) else v for v in each.row().values()] for each in _finished(site.health()))
    return csv_download("sources.csv", map(str.encode, csv_lines(COLUMNS, rows)))


@router.get("/{name}")
def dashboard_page(site: TheSite, name: str, request: Request) -> Response:
    dashboard = _dashboard(name)
    version, chosen = site.version, _chosen(site, dashboard, request)
    answers = site.results(dashboard.panels, chosen)
    _wait_for(answers, _PAGE_WAIT_SECONDS)
    query = f"?{urlencode([pair for pair in request.query_params.multi_items() if pair[1]])}".removesuffix("?")
    panels = [
        {
            "id": panel.report_name,
            "is_pending": answer.is_pending,
            "error": answer.error,
            "chart": answer.value.figure.chart if answer.value else panel.chart,
            "figure": answer.value and answer.value.figure,
            "csv_url": f"/dashboards/{name}/{panel.report_name}.csv{query}",
        }
        for panel, answer in zip(dashboard.panels, answers, strict=True)
    ]
    totals, *others = (answer.value for answer in answers)
    has_nothing = (
        totals and not totals.rows[0][dashboard.panels[0].chart.values[0]] and all(e and not e.rows for e in others)
    )
    return page(
        site,
        "dashboard",
        name=name,
        dashboard=dashboard,
        dashboards=DASHBOARDS,
        version=version,
        panels=panels,
        query=query,
        controls=_controls(dashboard),
        shown=_shown(dashboard, chosen),
        choices=_choices(site),
        undated=totals and totals.rows[0].get("undated_openings"),
        has_nothing=has_nothing or site.is_empty,
    )


@router.get("/{name}/{report}.csv")
def panel_csv(site: TheSite, name: str, report: str, request: Request) -> Response:
    result = panel_result(site, name, report, request)
    lines = csv_lines(result.columns, (list(row.values()) for row in result.rows))
    return csv_download(f"{report}.csv", map(str.encode, lines))
