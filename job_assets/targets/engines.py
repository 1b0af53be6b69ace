"""Runs a report on another engine than DuckDB."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from sqlglot import exp

from job_assets.core.errors import JobAssetsError
from job_assets.storage import audit
from job_assets.storage.lake import Lake
from job_assets.targets import ledger, targets
from job_assets.targets.server import Address, connected
from job_assets.targets.server_tables import is_private
from job_assets.targets.spark import run_on_spark
from job_assets.targets.translation import for_postgres, report_query, tables_in
from job_assets.warehouse.reports import Report
from job_assets.warehouse.snapshot import Snapshot

Answer = tuple[Sequence[str], Iterable[Sequence[Any]]]

# Best first. The first two change case letter by letter, as DuckDB does.
_UNICODE_COLLATION = """
    SELECT collname
    FROM unnest(ARRAY['pg_c_utf8', 'C.utf8', 'und-x-icu', 'default']) WITH ORDINALITY AS wanted (collname, rank)
    JOIN pg_collation USING (collname)
    ORDER BY rank
"""


def run_report(lake: Lake, engine: str, report: Report, arguments: Mapping[str, Any]) -> AbstractContextManager[Answer]:
    """The names of the columns, and the rows."""
    query = report_query(report, arguments)
    if private := [table.qualified_name for table in tables_in(query) if is_private(table)]:
        audit.record(lake, "query", tables=private, report=report.name, engine=engine)
    return run_on_spark(Snapshot(lake), query) if engine == "spark" else run_on_postgres(_warehouse(lake), query)


@contextmanager
def run_on_postgres(address: Address, query: exp.Expr) -> Iterator[Answer]:
    with connected(address, "If the star there is from an older release, run `job-assets publish`.") as session:
        session.run("SET standard_conforming_strings = on; SET TimeZone = 'UTC'; SET jit = off")
        if not session.has(ledger.PUBLICATION):
            raise JobAssetsError(f"Nothing has been published to {address}. Run `job-assets publish` first.")
        result = session.execute(for_postgres(query, session.value(_UNICODE_COLLATION)))
        yield list(result.keys()), result


def _warehouse(lake: Lake) -> Address:
    """The configured one, else the only one that was published to."""
    for known in (targets.configured(lake.home), targets.remembered(lake)):
        if len(found := [address for address in known if address.scheme == "postgresql"]) == 1:
            return found[0]
    raise JobAssetsError("Set JOB_ASSETS_WAREHOUSE_URL to the PostgreSQL database that the report is to run on.")
