"""One warehouse of the job market. `query` and `report` read the one under JOB_ASSETS_HOME."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["query", "report"]


def query(sql: str, parameters: Mapping[str, Any] | None = None) -> "pd.DataFrame":
    """The result of a DuckDB query, in which `$name` stands for one of `parameters`."""
    from job_assets.lake import Lake
    from job_assets.lake.snapshot import Snapshot
    from job_assets.queries import executed

    with executed(Snapshot(Lake()), sql, parameters) as result:
        return result.df()


def report(name: str, /, **parameters: Any) -> "pd.DataFrame":
    """One of the reports that `job-assets report` lists."""
    from job_assets.reports import report_named

    found = report_named(name)
    return query(found.sql, found.arguments(parameters))
