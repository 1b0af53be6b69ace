"""One warehouse of the job market. Its functions use the one under JOB_ASSETS_HOME."""

from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

    from job_assets.serve.web.plots import Plot

__all__ = ["chart", "load", "query", "report"]


def load(
    data: "pd.DataFrame | pl.DataFrame | str | PathLike[str]",
    mapping: Mapping[str, str] | None = None,
    *,
    source: str | None = None,
    date_order: str | None = None,
    name: str = "dataframe",
) -> "pd.DataFrame":
    """Loads a frame, file, folder or archive as `job-assets load` does, and returns its rows of `loads`.

    `mapping` is `--map`, as `{"title": "Role"}`. `name` is a frame's `file` in `loads`.
    """
    # Before staging, which otherwise sets pandera up without it, for the caller's own schemas too.
    import pandas  # noqa: F401

    from job_assets.cli.loading import load_files
    from job_assets.ingest.intake import Options
    from job_assets.ingest.reading.dates import DateOrder
    from job_assets.ingest.reading.frames import as_path
    from job_assets.ingest.registry import source_named
    from job_assets.storage.lake import Lake

    lake = Lake()
    options = Options(
        source=source_named(source) if source else None,
        date_order=DateOrder(date_order) if date_order else None,
        corrections=mapping or {},
    )
    with lake.home.scratch() as scratch:
        inputs = load_files(lake, [as_path(data, scratch, name)], options, "load")
    return query("SELECT * FROM loads WHERE list_contains($ids, id) ORDER BY file", {"ids": [u.id for u in inputs]})


def query(sql: str, parameters: Mapping[str, Any] | None = None) -> "pd.DataFrame":
    """The result of a DuckDB query, in which `$name` stands for one of `parameters`."""
    from job_assets.storage.lake import Lake
    from job_assets.warehouse.queries import executed
    from job_assets.warehouse.snapshot import Snapshot

    with executed(Snapshot(Lake()), sql, parameters) as result:
        return result.df()


def report(name: str, /, **parameters: Any) -> "pd.DataFrame":
    """One of the reports that `job-assets report` lists."""
    from job_assets.storage.lake import Lake
    from job_assets.warehouse.own_reports import any_report_named
    from job_assets.warehouse.queries import executed
    from job_assets.warehouse.snapshot import Snapshot

    snapshot = Snapshot(Lake())
    found = any_report_named(snapshot.lake.home, name)
    arguments = found.arguments(parameters, snapshot)
    with executed(snapshot, found.sql_for(arguments), arguments) as result:
        return result.df()


def chart(name: str, /, **parameters: Any) -> "Plot":
    """A report's chart, as its dashboard draws it. A notebook shows it, and `.save("FILE.html")` writes it."""
    from job_assets.serve.web.plots import plot
    from job_assets.storage.lake import Lake
    from job_assets.warehouse.snapshot import Snapshot

    return plot(Snapshot(Lake()), name.replace("_", "-"), parameters)
