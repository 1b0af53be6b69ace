"""Compares what another engine answers with what DuckDB does."""

from datetime import date
from decimal import Decimal

from job_assets.targets.engines import run_report
from job_assets.warehouse.queries import column_names, executed
from job_assets.warehouse.snapshot import Snapshot

_OTHER_VALUES = {"country": "de", "title": "ENGINEER", "top": 1000}


def argument_sets(report):
    """The defaults, and a set that flips every switch and fills the common filters."""
    varied = {p.name: _OTHER_VALUES[p.name] for p in report.parameters if p.name in _OTHER_VALUES}
    varied |= {p.name: not p.read(p.default) for p in report.parameters if p.type == "boolean"}
    varied |= {p.name: date(2016, 2, 1) for p in report.parameters if p.name == "since"}
    return [report.read({}), *([report.read(varied)] if varied else [])]


def comparable(names, rows):
    """Engines differ in the types of numbers, and in the last digits of a sum of doubles."""
    return list(names), [[float(f"{v:.13g}") if isinstance(v, float | Decimal) else v for v in row] for row in rows]


def answer(lake, engine, report, arguments):
    if engine == "duckdb":
        with executed(Snapshot(lake), report.sql, arguments) as result:
            return comparable(column_names(result), result.fetchall())
    with run_report(lake, engine, report, arguments) as (names, rows):
        return comparable(names, rows)
