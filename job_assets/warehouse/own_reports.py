"""The reports in the home's `reports/`. They are written like the built-in ones, and the web app shows none of them."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.storage.views import use_all_schemas
from job_assets.warehouse.own_marts import described
from job_assets.warehouse.own_sql import REPORTS, description_in, one_query, own_files, problem, text_of
from job_assets.warehouse.reports import Report, parsed_report, report_named, reports
from job_assets.warehouse.snapshot import Snapshot


@dataclass
class OwnReports:
    reports: dict[str, Report] = field(default_factory=dict)
    paths: dict[str, Path] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)
    private: set[str] = field(default_factory=set)  # known only once they are checked


def _spelled(name: str) -> str:
    return re.sub("[_ ]", "-", name.lower())


def own_reports(home: Home) -> OwnReports:
    found = OwnReports()
    for path in own_files(home, REPORTS):
        name = _spelled(path.stem)
        try:
            if not re.fullmatch(r"[a-z0-9-]+", name) or name in reports() or name in found.reports:
                raise JobAssetsError("Give it a name that no report has, of letters, digits and hyphens.")
            text = text_of(path)
            report = parsed_report(name, text)
            found.reports[name] = replace(report, description=description_in(text), template=one_query(report.sql))
            found.paths[name] = path
        except JobAssetsError as error:
            found.problems[name] = problem(path, error)
    return found


def checked_reports(snapshot: Snapshot) -> OwnReports:
    """Also finds those that name a table or column which is not there, and those that are private."""
    lake, found = snapshot.lake, own_reports(snapshot.lake.home)
    for name, report in list(found.reports.items()):
        try:
            with lake.engine() as connection:
                use_all_schemas(connection)
                if described(lake, connection, report.sql, snapshot.read_by(report.sql), report.read({}))[1]:
                    found.private.add(name)
        except JobAssetsError as error:
            found.problems[name] = problem(found.paths[name], error)
            del found.reports[name]
    return found


def any_report_named(home: Home, name: str) -> Report:
    if _spelled(name) not in reports():
        own = own_reports(home)
        if found := own.reports.get(_spelled(name)):
            return found
        if broken := own.problems.get(_spelled(name)):
            raise JobAssetsError(broken)
    return report_named(name)


def own_problems(snapshot: Snapshot) -> list[str]:
    return [*snapshot.own.problems.values(), *checked_reports(snapshot).problems.values()]
