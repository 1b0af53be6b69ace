"""Rows as a chart for the browser to draw, and as the table that says the same in text."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec

from job_assets.serve.search.names import Names
from job_assets.serve.web import wording
from job_assets.serve.web.addresses import page_url, search_url
from job_assets.serve.web.basemap import basemap
from job_assets.serve.web.lookups import Row

_MOST_MONTHS = 48  # a longer time is shown by year
_UNLISTED = {"company_id", "latitude", "longitude", "region"}
QUARTILES = ("p25_yearly_usd", "median_yearly_usd", "p75_yearly_usd")


@dataclass(frozen=True)
class Chart:
    title: str
    kind: Literal["totals", "bars", "columns", "lines", "ranges", "map"]
    label: str = ""  # the column that names each row
    values: tuple[str, ...] = ("openings",)
    split: str | None = None  # the column that gives each of its values a series
    note: str = ""
    is_wide: bool = False
    lacking: str = "Nothing that is loaded has this."  # shown when there are no rows
    fill_with: str = ""  # the command that then helps


@dataclass(frozen=True)
class Cell:
    text: str
    url: str | None = None
    is_number: bool = False


@dataclass(frozen=True)
class Figure:
    chart: Chart
    headings: list[Cell] = field(default_factory=list)
    table: list[list[Cell]] = field(default_factory=list)
    drawing: str = ""  # JSON for charts.js


def figure(chart: Chart, rows: list[Row], names: Names) -> Figure:
    rows = [row for row in rows if any(row[column] is not None for column in chart.values)]
    if not rows:
        return Figure(chart)
    if chart.label == "month":
        rows = by_period(rows)
    columns = [column for column in rows[0] if column not in _UNLISTED]
    if chart.kind == "totals":
        columns = list(chart.values)
    elif chart.label in ("city", "name"):
        columns = [column for column in columns if column != "country_code"]
    table = [[_cell(row, column, names) for column in columns] for row in rows]
    headings = [
        Cell(wording.term("period" if column == "month" else column), is_number=any(c.is_number for c in cells))
        for column, *cells in zip(columns, *table, strict=True)
    ]
    if chart.kind == "totals":
        return Figure(chart, headings, table)
    drawing = _drawing(chart, rows, lambda row, column: _cell(row, column, names))
    return Figure(chart, headings, table, msgspec.json.Encoder(decimal_format="number").encode(drawing).decode())


def by_period(rows: list[Row]) -> list[Row]:
    """Counts by `month` (2024-05), summed by year if they span a long time."""
    if len(rows[0]["month"]) == len("2024") or len(_periods(rows[0]["month"], rows[-1]["month"])) <= _MOST_MONTHS:
        return rows
    years: dict[str, Row] = {}
    for row in rows:
        year = row["month"][:4]
        sums = years.setdefault(year, {**dict.fromkeys(row, 0), "month": year})
        sums |= {column: sums[column] + count for column, count in row.items() if column != "month"}
    return list(years.values())


def _periods(first: str, last: str) -> list[str]:
    """Every year or month from the first to the last, so that a gap in the data is a gap in the chart."""
    years = [f"{year:04}" for year in range(int(first[:4]), int(last[:4]) + 1)]
    months = (f"{year}-{month:02}" for year in years for month in range(1, 13))
    return years if first in years else [month for month in months if first <= month <= last]


def _cell(row: Row, column: str, names: Names) -> Cell:
    value = row[column]
    if value is None:
        return Cell(wording.UNKNOWN)
    if column in ("tag", "name"):
        where = f" · {row['country_code']}" if "country_code" in row else ""
        return Cell(names.label("skill", value) + where, page_url("skills", value))
    if column in ("company", "employer") and row.get("company_id"):
        return Cell(f"{value} · {row['year']}" if "year" in row else value, page_url("companies", row["company_id"]))
    if column == "city":
        city = ", ".join(filter(None, (value, row["region"], row["country_code"])))
        return Cell(f"{value}, {row['country_code']}", search_url(city=city, status="all"))
    if column in ("occupation", "subject") and value.isupper():
        return Cell(value.title())
    if column == "state":
        return Cell(wording.us_states().get(value) or value)
    if column in ("seniority", "register") and value.islower():
        return Cell(wording.term(value))
    return Cell(wording.cell(column, value), is_number=not isinstance(value, str) and not column.endswith("year"))


def _drawing(chart: Chart, rows: list[Row], cell: Callable[[Row, str], Cell]) -> dict[str, Any]:
    unit = chart.values[0].rpartition("_")[2]
    drawing: dict[str, Any] = {"kind": chart.kind, "unit": unit if unit in ("usd", "percent") else "count"}
    if chart.kind in ("columns", "lines"):
        return drawing | _over_time(chart, [row for row in rows if row[chart.label] is not None], cell)
    if chart.kind == "map":
        rows = [row for row in rows if row["latitude"] is not None]
        drawing |= {"x": [row["longitude"] for row in rows], "y": [row["latitude"] for row in rows]}
        drawing["basemap"] = basemap(drawing["x"] or [0], drawing["y"] or [0])
    if chart.kind == "ranges":  # a median of two is not one of two thousand
        drawing["samples"] = [row.get("openings") or row["filings"] for row in rows]
    labels = [cell(row, chart.label) for row in rows]
    return drawing | {
        "labels": [label.text for label in labels],
        "links": [label.url for label in labels],
        "series": [{"name": wording.term(name), "values": [row[name] for row in rows]} for name in chart.values],
    }


def _over_time(chart: Chart, rows: list[Row], cell: Callable[[Row, str], Cell]) -> dict[str, Any]:
    series: dict[str, dict[str, Any]] = {}
    for row in rows:
        for column in chart.values:
            name = cell(row, chart.split).text if chart.split else wording.term(column)
            series.setdefault(name, {})[str(row[chart.label])] = row[column]
    given = sorted({str(row[chart.label]) for row in rows})
    periods = _periods(given[0], given[-1]) if given else []
    return {
        "labels": periods,
        "series": [{"name": name, "values": list(map(values.get, periods))} for name, values in series.items()],
    }
