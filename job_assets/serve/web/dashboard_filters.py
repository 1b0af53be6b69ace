"""Reads a dashboard's filters from an address. Its page, its downloads and the API all go through here."""

from collections.abc import Iterable, Mapping
from datetime import timedelta

from job_assets.core import clock
from job_assets.serve.web.dashboard_panels import Dashboard
from job_assets.warehouse.report_parameters import ParameterError, texts_of

Chosen = Mapping[str, tuple[str, ...]]

_MOST_DAYS = 36_500


def chosen_filters(dashboard: Dashboard, pairs: Iterable[tuple[str, str]]) -> Chosen:
    """Each is checked. A period that is given as `days` or `year` becomes `since` and `until`."""
    known = {parameter.name: parameter for parameter in dashboard.filters}
    chosen: dict[str, tuple[str, ...]] = {}
    for name, value in pairs:
        if name not in known:
            raise ParameterError(f"This dashboard has no filter {name!r}. It has: {', '.join(known) or 'none'}.")
        if texts := texts_of(value):
            chosen[name] = (*chosen.get(name, ()), *texts)
    read = {name: known[name].read(values) for name, values in chosen.items()}
    if "days" in known and (period := chosen.keys() & {"days", "year"}):
        if len(period) > 1 or chosen.keys() & {"since", "until"}:
            raise ParameterError("Give the period in one way: as days, as a year, or with since and until.")
        if "year" in period:
            chosen["since"] = chosen["until"] = chosen["year"]
        elif 0 <= read["days"] <= _MOST_DAYS:
            chosen["since"] = (str(clock.now().date() - timedelta(read["days"])),)
        else:
            raise ParameterError(f"Correct days: it must be from 0 to {_MOST_DAYS:,}.")
    for panel in dashboard.panels:
        panel.report.read(panel.given(chosen))
    return chosen
