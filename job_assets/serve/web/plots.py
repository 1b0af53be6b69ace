"""A dashboard's chart as one HTML page, which needs no server and no network."""

import html
from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from job_assets.core.errors import JobAssetsError
from job_assets.serve.search.names import Names
from job_assets.serve.web.dashboard_panels import DASHBOARDS, Dashboard, Panel
from job_assets.serve.web.figures import figure
from job_assets.serve.web.lookups import Row
from job_assets.serve.web.rendering import PLOTLY, STATIC, rendered
from job_assets.warehouse.queries import executed, fetch_records
from job_assets.warehouse.report_parameters import texts_of
from job_assets.warehouse.snapshot import Snapshot


@dataclass(frozen=True)
class Plot:
    """A notebook shows it."""

    rows: list[Row] = field(repr=False)
    html: str = field(repr=False)

    def save(self, path: str | PathLike[str]) -> None:
        Path(path).write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        return f'<iframe sandbox="allow-scripts" width="100%" height="560" srcdoc="{html.escape(self.html)}"></iframe>'


def _panel_of(report_name: str) -> tuple[Dashboard, Panel]:
    drawn = {p.report_name: (d, p) for d in DASHBOARDS.values() for p in d.panels if p.chart.kind != "totals"}
    if report_name not in drawn:
        raise JobAssetsError(f"{report_name} has no chart. These have: {', '.join(sorted(drawn))}.")
    return drawn[report_name]


def plot(snapshot: Snapshot, report_name: str, parameters: Mapping[str, Any]) -> Plot:
    """Of the rows that the report gives for these parameters."""
    dashboard, panel = _panel_of(report_name)
    arguments = panel.report.arguments(parameters, snapshot)
    with executed(snapshot, panel.report.sql_for(arguments), arguments) as result:
        rows = fetch_records(result)
    with executed(snapshot, "SELECT tag, name FROM tags") as result:
        names = Names(labels={"skill": dict(result.fetchall())})
    given = (f"{name} {', '.join(texts)}" for name, value in parameters.items() if (texts := texts_of(value)))
    page = rendered(
        "plot",
        figure=figure(panel.chart, rows, names, arguments, has_links=False),
        asked="; ".join([f"job-assets, report {report_name}", *given]),
        credit=dashboard.credit,
        styles="".join((STATIC / sheet).read_text(encoding="utf-8") for sheet in ("base.css", "dashboards.css")),
        scripts=[path.read_text(encoding="utf-8") for path in (PLOTLY, STATIC / "charts.js")],
    )
    return Plot(rows, page)
