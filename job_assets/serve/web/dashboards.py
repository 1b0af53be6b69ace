"""The dashboards' pages and downloads."""

from collections.abc import Iterable, Sequence
from concurrent.futures import wait
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, HTTPException, Query, Response

from job_assets.core import clock
from job_assets.core.errors import JobAssetsError
from job_assets.serve.exports import csv_lines
from job_assets.serve.web import wording
from job_assets.serve.web.answers import Answer, T
from job_assets.serve.web.boards import BOARDS, Board
from job_assets.serve.web.figures import Chart, Figure, figure
from job_assets.serve.web.rendering import page
from job_assets.serve.web.site import Result, Site, TheSite
from job_assets.warehouse.health import COLUMNS

router = APIRouter(prefix="/dashboards", include_in_schema=False)

_PAGE_WAIT_SECONDS, _DOWNLOAD_WAIT_SECONDS = 0.1, 20
_RANKED_SOURCES = 8
_PERIODS = {30: "Past month", 90: "Past 3 months", 365: "Past year", 1826: "Past 5 years"}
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
class Filters:
    """Each may be blank, as a form sends it."""

    country: Annotated[str, Query(pattern="^([A-Za-z]{2})?$", description="Market: an ISO code such as DE.")] = ""
    days: Annotated[str, Query(pattern="^[0-9]{0,4}$", description="Market: published in this many past days.")] = ""
    year: Annotated[str, Query(pattern="^([0-9]{4})?$", description="Visas: a fiscal year, else the latest.")] = ""

    def given(self, site: Site, board: Board) -> dict[str, str]:
        chosen = {name: getattr(self, name).upper() for name in board.filters if getattr(self, name)}
        return site.default_filters(board) | chosen

    def arguments(self, site: Site, board: Board) -> dict[str, object]:
        given = self.given(site, board)
        since = {"since": clock.now().date() - timedelta(int(self.days))} if "days" in given else {}
        return {**given, **since}


TheFilters = Annotated[Filters, Depends()]


def _wait_for(answers: Iterable[Answer[Any]], seconds: float) -> None:
    wait([answer.future for answer in answers if answer.future], seconds)


def _finished(answer: Answer[T]) -> T:
    _wait_for([answer], _DOWNLOAD_WAIT_SECONDS)
    if answer.error:
        raise JobAssetsError(str(answer.error))
    if answer.is_pending or answer.value is None:
        raise HTTPException(503, "The figures are being prepared. Try again in a moment.", {"Retry-After": "5"})
    return answer.value


def _board(name: str) -> Board:
    if name not in BOARDS:
        raise HTTPException(404, f"There is no such dashboard. There are: {', '.join(BOARDS)}.")
    return BOARDS[name]


def panel_result(site: Site, board_name: str, report: str, filters: Filters) -> Result:
    board = _board(board_name)
    panels = {panel.report_name: panel for panel in board.panels}
    if report not in panels:
        raise HTTPException(404, f"This dashboard has no such report. It has: {', '.join(panels)}.")
    return _finished(site.result(panels[report], filters.arguments(site, board)))


def csv_download(name: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Response:
    """With a byte order mark, without which Excel misreads accents."""
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response("".join(csv_lines(columns, rows)).encode("utf-8-sig"), headers=headers, media_type="text/csv")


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
    return csv_download("sources", COLUMNS, rows)


@router.get("/{name}")
def dashboard(site: TheSite, name: str, filters: TheFilters) -> Response:
    board = _board(name)
    answers = [site.result(panel, filters.arguments(site, board)) for panel in board.panels]
    _wait_for(answers, _PAGE_WAIT_SECONDS)
    given = filters.given(site, board)
    panels = [
        {
            "id": panel.report_name,
            "is_pending": answer.is_pending,
            "error": answer.error,
            "chart": panel.chart,
            "figure": answer.value and answer.value.figure,
            "csv_url": f"/dashboards/{name}/{panel.report_name}.csv?{urlencode(given)}".removesuffix("?"),
        }
        for panel, answer in zip(board.panels, answers, strict=True)
    ]
    totals, *others = (answer.value for answer in answers)
    has_nothing = (
        totals and not totals.rows[0][board.panels[0].chart.values[0]] and all(e and not e.rows for e in others)
    )
    countries = (row["country_code"] for row in site.lookups.rows("countries"))
    choices = {
        "country": sorted(((code, wording.country(code)) for code in countries), key=lambda pair: pair[1]),
        "days": _PERIODS.items(),
        "year": [(row["year"], row["year"]) for row in site.lookups.rows("fiscal_years")],
    }
    return page(
        site,
        "dashboard",
        name=name,
        board=board,
        panels=panels,
        given=given,
        choices=choices,
        has_nothing=has_nothing or site.is_empty,
    )


@router.get("/{name}/{report}.csv")
def panel_csv(site: TheSite, name: str, report: str, filters: TheFilters) -> Response:
    result = panel_result(site, name, report, filters)
    return csv_download(report, result.columns, (list(row.values()) for row in result.rows))
