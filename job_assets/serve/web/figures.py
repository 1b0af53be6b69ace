"""Rows as a chart for the browser to draw, and as the table that says the same in text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import msgspec

from job_assets.serve.search.names import Names
from job_assets.serve.web import figure_notes, wording
from job_assets.serve.web.addresses import page_url, search_url
from job_assets.serve.web.basemap import basemap
from job_assets.serve.web.lookups import Row

_MOST_MONTHS = 48  # `by_period` gives a longer time by year
_UNLISTED = {"company_id", "companies", "latitude", "longitude", "region"}
_PERIOD = re.compile(r"\d{4}(-\d\d){0,2}")
QUARTILES = ("p25_yearly_usd", "median_yearly_usd", "p75_yearly_usd")


@dataclass(frozen=True)
class Chart:
    title: str
    kind: Literal["totals", "bars", "columns", "lines", "ranges", "map", "grid"]
    label: str = ""  # the column that names each row
    values: tuple[str, ...] = ("openings",)
    split: str | None = None  # the column that gives each of its values a series
    note: str = ""
    is_wide: bool = False
    lacking: str = "Nothing that is loaded has this."  # shown when there are no rows
    fill_with: str = ""  # the command that then helps
    second_label: str = ""  # a column that tells apart the rows with one label
    interval: tuple[str, ...] = ()  # the columns of its low and high end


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


def figure(
    chart: Chart, rows: list[Row], names: Names, arguments: Mapping[str, Any] | None = None, has_links: bool = True
) -> Figure:
    """The table has every row. `arguments` are the report's, and say what money its pay is in."""
    arguments = arguments or {}
    words = _Words(names, arguments.get("currency") or "USD", has_links)
    rows = [{words.in_dollars(column): value for column, value in row.items()} for row in rows]
    if not any(row.get("caveat") or row[column] is not None for row in rows for column in chart.values):
        return Figure(chart)
    chart = replace(chart, note=figure_notes.note(chart.note, chart.values, rows, arguments))
    if chart.kind in ("columns", "lines") and not all(_PERIOD.fullmatch(str(row[chart.label] or 1000)) for row in rows):
        chart = replace(chart, kind="bars", values=chart.values[:1])
    columns = [column for column in rows[0] if column not in _UNLISTED]
    if chart.kind == "totals":
        columns = list(chart.values)
    elif chart.label in ("city", "name"):
        columns = [column for column in columns if column != "country_code"]
    table = [[words.cell(row, column) for column in columns] for row in rows]
    headings = [
        Cell(wording.term("period" if column == "month" else column), is_number=any(c.is_number for c in cells))
        for column, *cells in zip(columns, *table, strict=True)
    ]
    if chart.kind == "totals":
        return Figure(chart, headings, table)
    drawing = msgspec.json.Encoder(decimal_format="number").encode(_drawing(chart, rows, words))
    return Figure(chart, headings, table, drawing.decode())


def by_period(rows: list[Row]) -> list[Row]:
    """Counts by `month` (2024-05), summed by year if they span a long time."""
    if not rows or len(_periods(rows[0]["month"], rows[-1]["month"])) <= _MOST_MONTHS:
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


@dataclass(frozen=True)
class _Words:
    names: Names
    currency: str
    has_links: bool

    def in_dollars(self, column: str) -> str:
        """The name that charts know a column of pay by."""
        return re.sub(f"_{self.currency.lower()}$", "_usd", column)

    def cell(self, row: Row, column: str) -> Cell:
        cell = self._linked(row, column)
        return cell if self.has_links else replace(cell, url=None)

    def _linked(self, row: Row, column: str) -> Cell:
        value = row[column]
        if value is None:
            return Cell(wording.UNKNOWN)
        if column in ("tag", "other_tag", "name"):
            where = f" · {row['country_code']}" if "country_code" in row else ""
            return Cell(self.names.label("skill", value) + where, page_url("skills", value))
        if column in ("company", "employer") and row.get("company_id"):
            name = f"{value} · {row['year']}" if "year" in row else value
            return Cell(name, page_url("companies", row["company_id"]))
        if column == "city":
            parts = list(filter(None, (value, row["region"], row["country_code"])))
            return Cell(", ".join(dict.fromkeys(parts)), search_url(city=(", ".join(parts),), status="all"))
        if column == "state" or (column == "subject" and "fiscal_year" in row and len(value) == 2):
            return Cell(wording.us_states().get(value) or value)
        if column in ("occupation", "subject") and value.isupper():
            return Cell(wording.country(value) if len(value) == 2 else value.title())
        if column in ("seniority", "register", "subject") and value.islower():
            return Cell(wording.term(value))
        if column.endswith("_usd"):
            return Cell(wording.money(value, self.currency), is_number=True)
        return Cell(wording.cell(column, value), is_number=not isinstance(value, str) and not column.endswith("year"))

    def label(self, chart: Chart, row: Row, with_year: bool) -> Cell:
        first = self.cell(row, chart.label)
        more = [column for column in (chart.second_label, "fiscal_year" * with_year) if row.get(column, "all") != "all"]
        texts = ("no date" if row[column] is None else self.cell(row, column).text for column in more)
        return replace(first, text=" · ".join([first.text, *texts]))

    def base(self, row: Row) -> list[str]:
        """What the row's figure rests on, for its tooltip."""
        given = (column for column in figure_notes.BASE if row.get(column) is not None)
        return [f"{wording.term(column)}: {self.cell(row, column).text}" for column in given]


def _drawing(chart: Chart, rows: list[Row], words: _Words) -> dict[str, Any]:
    unit = chart.values[0].rpartition("_")[2]
    drawing: dict[str, Any] = {
        "kind": chart.kind,
        "unit": unit if unit in ("usd", "percent", "points", "days", "index") else "count",
        "sign": wording.money(0, words.currency).removesuffix("0"),
    }
    if chart.kind in ("columns", "lines"):
        return drawing | _over_time(chart, [row for row in rows if row[chart.label] is not None], words)
    if chart.kind == "map":
        rows = [row for row in rows if row["latitude"] is not None]
        drawing |= {"x": [row["longitude"] for row in rows], "y": [row["latitude"] for row in rows]}
        drawing["basemap"] = basemap(drawing["x"] or [0], drawing["y"] or [0])
    if chart.kind == "ranges" or chart.interval:  # a median of two is not one of two thousand
        drawing["samples"] = [row.get("openings") or row["filings"] for row in rows]
    if chart.interval:
        drawing["interval"] = [[row[column] for row in rows] for column in chart.interval]
    has_years = len({row.get("fiscal_year") for row in rows}) > 1
    labels = [words.label(chart, row, has_years) for row in rows]
    return drawing | {
        "labels": [label.text for label in labels],
        "links": [label.url for label in labels],
        "bases": list(map(words.base, rows)),
        "caveats": [row.get("caveat") for row in rows],
        "faint": [row.get("direction") == "unclear" for row in rows],
        "series": [{"name": wording.term(name), "values": [row[name] for row in rows]} for name in chart.values],
    }


def _over_time(chart: Chart, rows: list[Row], words: _Words) -> dict[str, Any]:
    series: dict[str, dict[str, Any]] = {}
    for row in rows:
        for column in chart.values:
            name = words.cell(row, chart.split).text if chart.split else wording.term(column)
            series.setdefault(name, {})[str(row[chart.label])] = row[column]
    bases = {str(row[chart.label]): words.base(row) for row in rows}
    # An index that has no change from the period before starts again from 100, which is no fall.
    restarts = {str(row[chart.label]) for row in rows if row.get("change_percent", 0) is None}
    given = sorted({period for values in series.values() for period, value in values.items() if value is not None})
    periods = _periods(given[0], given[-1]) if given and chart.label != "day" else given
    return {
        "labels": periods,
        "restarts": [period in restarts for period in periods],
        "bases": [bases.get(period, []) for period in periods],
        "series": [{"name": name, "values": list(map(values.get, periods))} for name, values in series.items()],
    }
