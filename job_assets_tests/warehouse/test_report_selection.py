import pytest

from job_assets.serve.web.dashboard_panels import DASHBOARDS
from job_assets.warehouse.queries import executed
from job_assets.warehouse.report_selection import Selection
from job_assets.warehouse.snapshot import Snapshot


@pytest.mark.parametrize(
    ("name", "filters"),
    [
        ("market", {"skill": "python", "since": "2024-03"}),
        ("pay", {"city": "Berlin; Austin, TX"}),
        ("trends", {"country": "US", "until": "2024-11"}),
    ],
)
def test_reports_give_the_same_rows_from_a_selection_and_leave_nothing_behind(demo, name, filters):
    snapshot, panels = Snapshot(demo.lake), DASHBOARDS[name].panels
    selection, filled = Selection(snapshot, [panel.report for panel in panels]), 0
    for panel in panels:
        arguments = panel.report.arguments(panel.given(filters), snapshot)
        with (
            selection.executed(panel.report, arguments) as narrowed,
            executed(snapshot, panel.report.sql, arguments) as whole,
        ):
            rows = whole.fetchall()
            assert narrowed.fetchall() == rows, panel.report_name
            filled += bool(rows)
    assert filled > len(panels) / 2
    held = {*(demo.home.path / "scratch").iterdir()}
    del selection
    assert {*(demo.home.path / "scratch").iterdir()} < held
