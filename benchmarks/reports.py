"""Every report on postings, and newly filtered dashboards: `python -m benchmarks.reports ROWS`.

The marts are built first. A report is timed in this process, from its arguments to its last row. A dashboard is timed
over HTTP, from the request for its page until the last of its charts has its figures.
The corpus has no survey and no closings, and is dated like a scrape. So `supply-demand`, `time-open` and `skill-trends`
scan it but have no rows, and the other trends compare only its last four weeks.
"""

import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import median

import click
import httpx

from benchmarks.corpus import corpus_home
from benchmarks.web_server import web_app
from job_assets.cli.output import print_rows
from job_assets.core.home import Home
from job_assets.serve.web.dashboard_panels import DASHBOARDS
from job_assets.storage.lake import Lake
from job_assets.warehouse.queries import executed
from job_assets.warehouse.reports import Report, reports
from job_assets.warehouse.snapshot import Snapshot

_RUNS = 3
# From a large part of the corpus to a small one. Reports are timed with the first.
_FILTERS = ({"country": "US"}, {"skill": "python"}, {"city": "Berlin", "seniority": "senior"})


def _seconds(snapshot: Snapshot, report: Report, given: Mapping[str, str]) -> list[float]:
    """The median of the time that passed, and of the processors' time."""
    runs = []
    for _ in range(_RUNS):
        started, used = time.perf_counter(), time.process_time()
        arguments = report.arguments(given, snapshot)
        with executed(snapshot, report.sql_for(arguments), arguments) as result:
            result.fetchall()
        runs.append((time.perf_counter() - started, time.process_time() - used))
    return [round(median(each), 2) for each in zip(*runs, strict=True)]


def _reports(home: Path) -> Iterator[list[object]]:
    snapshot = Snapshot(Lake(Home.open(home)))
    of_postings = [report for report in reports().values() if report.takes_filters]
    for table in {table for report in of_postings for table in snapshot.read_by(report.sql)}:
        snapshot.state(table)
    for report in of_postings:
        yield [report.name, *_seconds(snapshot, report, {}), *_seconds(snapshot, report, _FILTERS[0])]


def _until_complete(client: httpx.Client, name: str, filters: Mapping[str, str]) -> float:
    started = time.perf_counter()
    client.get(f"/dashboards/{name}", params=filters).raise_for_status()
    for panel in DASHBOARDS[name].panels:
        client.get(f"/api/dashboards/{name}/{panel.report_name}", params=filters).raise_for_status()
    return round(time.perf_counter() - started, 2)


def _dashboards(home: Path) -> Iterator[list[object]]:
    with web_app(home) as client:
        for name in DASHBOARDS:  # the app works these out unasked, and must have finished
            _until_complete(client, name, {})
        for name in (name for name, each in DASHBOARDS.items() if each.panels[0].report.takes_filters):
            # Dashboards share some reports, whose results are remembered. Another least sample makes them new.
            new = {"min_sample": str(10 + [*DASHBOARDS].index(name))}
            yield [name, *(_until_complete(client, name, filters | new) for filters in _FILTERS)]


@click.command()
@click.argument("rows", type=click.IntRange(1), default=1_000_000)
def main(rows: int) -> None:
    home = corpus_home(rows)
    filters = [" ".join(f"{name}={value}" for name, value in each.items()) for each in _FILTERS]
    print_rows(["report", "seconds", "CPU seconds", f"seconds with {filters[0]}", "their CPU"], list(_reports(home)))
    print_rows(["dashboard", *(f"seconds with {each}" for each in filters)], list(_dashboards(home)))


if __name__ == "__main__":
    main()
