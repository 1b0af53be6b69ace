"""The openings with their text, as the search index and Algolia take them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import duckdb
import pyarrow

from job_assets.core.model.declaration import Table
from job_assets.core.model.openings import OPENINGS, VACANCY_OPENINGS
from job_assets.core.model.postings import JOB_VACANCIES
from job_assets.core.sql_files import SQL
from job_assets.storage.parquet import scan
from job_assets.storage.views import create_view, select_files, select_some, typed_select
from job_assets.warehouse.graph import tables_read_by
from job_assets.warehouse.snapshot import Snapshot

ROWS_AT_ONCE = 2_000
FILES_AT_ONCE = 16
_DOCUMENTS = (SQL / "search" / "documents.sql").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Documents:
    snapshot: Snapshot
    connection: duckdb.DuckDBPyConnection

    def leave_out_postings(self, unless: str) -> None:
        """Each opening is then what its other postings say, though a refusal to sponsor still counts."""
        postings = select_files(self.snapshot.lake, JOB_VACANCIES.columns, self.snapshot.state(JOB_VACANCIES))
        self.connection.execute("""
            CREATE TABLE refusals AS SELECT id FROM openings WHERE visa_sponsorship = 'no';
            CREATE TABLE computed AS SELECT vacancy_id, opening_id, pool FROM vacancy_openings
        """)
        create_view(self.connection, JOB_VACANCIES, f"FROM ({postings}) WHERE {unless}")
        self.connection.execute(f"CREATE TABLE ranked AS {VACANCY_OPENINGS.sql}")
        create_view(self.connection, VACANCY_OPENINGS, "FROM ranked")
        openings = typed_select(OPENINGS.columns, f"({OPENINGS.sql}\n)")
        says = "if(id IN (FROM refusals), 'no', visa_sponsorship) AS visa_sponsorship"
        create_view(self.connection, OPENINGS, f"SELECT * REPLACE ({says}) FROM ({openings})")

    def batches(self, query: str, of_openings: str = "true") -> Iterator[pyarrow.RecordBatch]:
        """The result of a query of `documents`, which holds the openings that meet the condition.

        It runs on a few files at a time, since joining all the descriptions at once would fill the memory.
        """
        lake, state, connection = self.snapshot.lake, self.snapshot.state(JOB_VACANCIES), self.connection
        if state is None or not state.files:
            return
        positions = scan(lake.store.fetch(file.key) for file in state.files)
        connection.execute(f"""
            CREATE OR REPLACE TABLE shown AS
            SELECT o.*, file_index
            FROM (FROM openings WHERE {of_openings}) AS o
            JOIN (SELECT id AS vacancy_id, file_index FROM {positions}) USING (vacancy_id)
            -- So that reading one part skips the others.
            ORDER BY file_index;
            -- Joins run as written, so that descriptions stream past a hash table and never fill one.
            SET disabled_optimizers = 'join_order,build_side_probe_side';
            SET preserve_insertion_order = false
        """)
        needed = [
            index for (index,) in connection.execute("SELECT DISTINCT file_index FROM shown ORDER BY 1").fetchall()
        ]
        for start in range(0, len(needed), FILES_AT_ONCE):
            part = needed[start : start + FILES_AT_ONCE]
            postings = select_some(lake, JOB_VACANCIES.columns, state, (state.files[index] for index in part))
            connection.execute(f"""
                CREATE OR REPLACE VIEW documents AS
                WITH job_vacancies AS ({postings}),
                    openings AS (FROM shown WHERE file_index BETWEEN {part[0]} AND {part[-1]})
                FROM ({_DOCUMENTS})
            """)
            yield from connection.sql(query).to_arrow_reader(ROWS_AT_ONCE)


@contextmanager
def documents_of(snapshot: Snapshot, *more_tables: Table) -> Iterator[Documents]:
    with snapshot.lake.engine() as connection:
        snapshot.attach(connection, [*tables_read_by(_DOCUMENTS), *more_tables])
        yield Documents(snapshot, connection)
