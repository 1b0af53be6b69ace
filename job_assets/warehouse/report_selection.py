"""The openings that pass one set of filters, held in memory, so that a dashboard's reports scan the marts only once."""

import re
import threading
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import duckdb

from job_assets.core.model.openings import OPENING_SKILLS, OPENINGS
from job_assets.warehouse.queries import executed
from job_assets.warehouse.reports import Report, parsed_report
from job_assets.warehouse.snapshot import Snapshot

# Without the dates, since reports also count what a period leaves out.
_PASSES = parsed_report("selection", "-- params filters\n{{ filters.passes(dates=false) }}")


class Selection:
    """For reports that are all given the same filters. It is made when the first runs, and freed with the last."""

    def __init__(self, snapshot: Snapshot, reports: Sequence[Report]) -> None:
        self._snapshot = snapshot
        self._shared = [report for report in reports if report.takes_filters]
        self._lock = threading.Lock()
        self._connection: duckdb.DuckDBPyConnection | None = None

    @contextmanager
    def executed(self, report: Report, arguments: Mapping[str, Any]) -> Iterator[duckdb.DuckDBPyConnection]:
        filters = {name: arguments.get(name) for name in re.findall(r"\$(\w+)", _PASSES.sql)}
        if len(self._shared) < 2 or report not in self._shared or not any(filters.values()):
            with executed(self._snapshot, report.sql_for(arguments), arguments) as result:
                yield result
            return
        with self._lock:
            self._connection = self._connection or self._narrowed(filters)
            cursor = self._connection.cursor()
            for setting in ("TimeZone", "search_path"):  # a cursor starts without them
                ((value,),) = self._connection.execute("SELECT current_setting(?)", [setting]).fetchall()
                cursor.execute(f"SET {setting} = '{value}'")
        with cursor:
            yield cursor.execute(report.sql_for(arguments), arguments)

    def _narrowed(self, filters: Mapping[str, Any]) -> duckdb.DuckDBPyConnection:
        """`opening_places` stays whole, since it decides which city a bare name means."""
        tables = {table for report in self._shared for table in self._snapshot.read_by(report.sql)}
        used = {name for report in self._shared for name in re.findall(r"\bo\.(\w+)", report.sql)}
        columns = ", ".join(name for name in OPENINGS.column_names if name in used)
        weakref.finalize(self, (stack := ExitStack()).close)
        connection = stack.enter_context(self._snapshot.connect({*tables, OPENING_SKILLS}))
        connection.execute(f"CREATE TABLE kept AS SELECT {columns} FROM openings AS o WHERE {_PASSES.sql}", filters)
        connection.execute("""
            CREATE TABLE kept_skills AS FROM opening_skills SEMI JOIN kept USING (opening_key);
            CREATE OR REPLACE VIEW openings AS FROM kept;
            CREATE OR REPLACE VIEW opening_skills AS FROM kept_skills
        """)
        return connection
