"""What requests read, and the thread that keeps it up with the warehouse."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import msgspec
from fastapi import Depends, Request
from filelock import FileLock, Timeout

from job_assets.core import clock
from job_assets.core.errors import JobAssetsError
from job_assets.core.versions import fingerprint
from job_assets.serve.access.settings import Access
from job_assets.serve.search.generations import wanted_version
from job_assets.serve.search.query import Query
from job_assets.serve.search.searcher import Searcher
from job_assets.serve.web.answers import Answer, Answers
from job_assets.serve.web.dashboard_panels import DASHBOARDS, VISAS, Dashboard, Panel
from job_assets.serve.web.employers import Employers
from job_assets.serve.web.figures import Figure, figure
from job_assets.serve.web.lookups import Lookups, Row, lookups_version, version_of
from job_assets.storage.lake import Lake
from job_assets.warehouse.health import SourceHealth, source_health
from job_assets.warehouse.queries import column_names, fetch_records
from job_assets.warehouse.report_selection import Selection
from job_assets.warehouse.snapshot import Snapshot

_POLL_SECONDS, _RETRY_SECONDS, _HEALTH_SECONDS = 2, 30, 5
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Result:
    columns: list[str]
    rows: list[Row]
    figure: Figure


@dataclass(frozen=True)
class _Commit:
    snapshot: Snapshot
    report_versions: dict[str, str]
    version: str  # of all that the pages read

    @classmethod
    def newest(cls, lake: Lake) -> "_Commit":
        snapshot = Snapshot(lake)
        reports = {p.report.name: version_of(snapshot, p.report.sql) for b in DASHBOARDS.values() for p in b.panels}
        return cls(snapshot, reports, fingerprint(reports, wanted_version(snapshot), lookups_version(snapshot)))


class Site:
    def __init__(self, lake: Lake, dagster_url: str | None = None, shared: Path | None = None) -> None:
        """`shared` is a folder through which the workers of one server agree who prepares the pages."""
        self.lake, self.access, self._shared = lake, Access.of(lake.home), shared
        self.dagster_url = dagster_url
        self.searcher = Searcher(lake.home)
        self.lookups = Lookups(lake.home)
        self.newest = _Commit.newest(lake)
        self.employers = Employers(self.lookups, self.newest.snapshot)
        self.problem: str | None = None  # why the last attempt to catch up failed
        self._served: _Commit | None = None  # its marts are built, so its reports are quick
        self._results: Answers[Result] = Answers(threads=2)  # a query is planned on one core, while another runs
        self._health: Answers[list[SourceHealth]] = Answers()
        self._stopping = threading.Event()

    @property
    def is_empty(self) -> bool:
        return self.newest.snapshot.manifest.committed_at is None

    @property
    def is_current(self) -> bool:
        return self._served is not None and self._served.version == self.newest.version

    @property
    def version(self) -> str:
        """Changes when the pages have new figures."""
        return self._served.version if self._served else ""

    def results(
        self, panels: Sequence[Panel], filters: Mapping[str, object], is_awaited: bool = True
    ) -> list[Answer[Result]]:
        """It takes declared panels, never names."""
        served = self.newest if self.is_empty else self._served  # an empty warehouse needs no preparing
        if served is None:
            return [Answer() for _ in panels]
        selection = Selection(served.snapshot, [panel.report for panel in panels])

        def run(panel: Panel, arguments: Mapping[str, Any]) -> Result:
            with selection.executed(panel.report, arguments) as result:
                columns, rows = column_names(result), fetch_records(result)
            return Result(columns, rows, figure(panel.chart, rows, self.searcher.index().names, arguments))

        def answer(panel: Panel) -> Answer[Result]:
            arguments = panel.report.arguments(panel.given(filters), served.snapshot)
            key = (panel.report_name, panel.chart, *arguments.items())
            # With the day, since which postings are open depends on it.
            version = f"{served.report_versions[panel.report_name]} {clock.now().date()}"
            return self._results.ask(key, version, partial(run, panel, arguments), is_awaited)

        return list(map(answer, panels))

    def default_filters(self, dashboard: Dashboard) -> dict[str, tuple[str, ...]]:
        latest = self.lookups.row("fiscal_years", "") if dashboard is VISAS else None
        return {"year": (str(latest["year"]),)} if latest else {}

    def health(self) -> Answer[list[SourceHealth]]:
        return self._health.ask((), str(time.monotonic() // _HEALTH_SECONDS), lambda: source_health(self.lake))

    @contextmanager
    def kept_current(self) -> Iterator[None]:
        threads = [threading.Thread(target=self._follow), threading.Thread(target=self._load_places, daemon=True)]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            threads[0].join()
            self._results.close()
            self._health.close()

    def _load_places(self) -> None:
        """The first search for a place or an employer that no posting names would take a second."""
        for query in (Query(company=("?",)), Query(city=("?",))):
            with suppress(JobAssetsError):
                self.searcher.search(query, with_facets=False)

    def _follow(self) -> None:
        while not self._stopping.is_set():
            try:
                self._catch_up()
                self.problem = None
            except Exception as error:  # the thread must outlive a full disk or a lake that is out of reach
                self.problem = str(error)
                _log.warning("The web app cannot catch up with the warehouse, and will try again: %s", error)
            self._stopping.wait(_RETRY_SECONDS if self.problem else _POLL_SECONDS)

    def _catch_up(self) -> None:
        commit = self.newest = _Commit.newest(self.lake)
        if self.is_empty or self.is_current or not self._prepare_once(commit):
            return
        lookups = Lookups(self.lake.home)
        employers = Employers(lookups, commit.snapshot)
        _ = employers.directory  # built here, so that no suggestion waits for it
        self.lookups, self.employers, self._served = lookups, employers, commit
        for dashboard in DASHBOARDS.values():
            self.results(dashboard.panels, self.default_filters(dashboard), is_awaited=False)

    def _prepare_once(self, commit: _Commit) -> bool:
        """False while another worker is at it. If that one dies, its lock goes with it."""
        if self._shared is None:
            return self._prepare(commit.snapshot)
        prepared = self._shared / "prepared"

        def is_prepared() -> bool:
            return prepared.exists() and prepared.read_text() == commit.version

        with suppress(Timeout), FileLock(self._shared / "preparing.lock", blocking=False):
            if not is_prepared() and self._prepare(commit.snapshot):
                prepared.write_text(commit.version)
        return is_prepared()

    def _prepare(self, snapshot: Snapshot) -> bool:
        """False if the server stopped first."""
        with self.lake.home.scratch() as scratch:
            (scratch / "manifest").write_bytes(msgspec.json.encode(snapshot.manifest))
            with (
                (scratch / "manifest").open() as manifest,
                (scratch / "errors").open("w") as errors,
                subprocess.Popen(
                    [sys.executable, "-P", "-m", "job_assets.serve.web.preparing"],
                    stdin=manifest,
                    stderr=errors,
                    env={**os.environ, "JOB_ASSETS_HOME": str(self.lake.home.path)},
                    process_group=0,  # Ctrl-C is for the server, which then ends this
                ) as process,
            ):
                while process.poll() is None:
                    if self._stopping.wait(0.05):
                        process.kill()
                        return False
            if process.returncode:
                said = (scratch / "errors").read_text(errors="replace").strip().rpartition("\n")[2]
                raise JobAssetsError(said or f"The process that prepares the pages ended with {process.returncode}.")
        return True


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site)]
