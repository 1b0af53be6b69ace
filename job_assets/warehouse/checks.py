"""The checks that a table must pass before anything reads it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from job_assets.core.model import tables
from job_assets.core.model.declaration import Derived, Table
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import CheckOutcome, TableState
from job_assets.storage.parquet import DataFile
from job_assets.storage.views import select_some

if TYPE_CHECKING:
    import duckdb

NOT_EMPTY, KEYS, REFERENCES, BOUNDS = (
    "not_empty",
    "keys_unique_and_not_null",
    "foreign_keys_resolve",
    "row_count_in_bounds",
)


def checks_of(table: Table) -> dict[str, str]:
    """The name and description of each check that applies."""
    references = [f"{column.name} → {column.references}" for column in table.columns if column.references]
    is_in_star = table.build.layer == "star"
    described = {
        NOT_EMPTY: is_in_star and not table.may_be_empty and "It has rows whenever what it is made from has.",
        KEYS: bool(table.key) and f"({', '.join(table.key)}) is unique and not null.",
        REFERENCES: bool(references) and f"Every value resolves: {', '.join(references)}.",
        BOUNDS: is_in_star
        and "It has no more rows than its inputs can give, and no fewer than its largest input loaded.",
    }
    return {name: description for name, description in described.items() if description}


@dataclass(frozen=True)
class Expected:
    input_rows: int
    fewest: int
    most: int


def run_checks(
    lake: Lake,
    connection: "duckdb.DuckDBPyConnection",
    table: Table,
    state: TableState,
    new_files: list[DataFile],
    expected: Expected | None = None,
) -> list[CheckOutcome]:
    """References are checked in the new files, since the others were checked when they were new."""
    new, whole = (f"({select_some(lake, table.columns, state, files)})" for files in (new_files, state.files))
    # Files of a per-file table share no key.
    is_per_file = isinstance(table.build, Derived) and table.build.per_file
    bad_keys = [_bad_keys(table, new if is_per_file else whole)] if table.key and state.files else []
    outcomes = [
        _outcome(KEYS, "null or repeated keys", connection, table, bad_keys),
        _outcome(
            REFERENCES, "values that do not resolve", connection, table, [*_orphans(table, new)] if new_files else []
        ),
    ]
    if expected:
        rows, inputs, fewest, most = state.rows, expected.input_rows, expected.fewest, expected.most
        outcomes.insert(0, CheckOutcome(NOT_EMPTY, rows > 0 or inputs == 0, f"{rows:,} rows from {inputs:,}"))
        outcomes.append(CheckOutcome(BOUNDS, fewest <= rows <= most, f"{rows:,} rows; {fewest:,} to {most:,} expected"))
    return [outcome for outcome in outcomes if outcome.name in checks_of(table)]


def _bad_keys(table: Table, relation: str) -> str:
    key = ", ".join(table.key)
    is_null = " OR ".join(f"{name} IS NULL" for name in table.key)
    return f"SELECT row({key})::VARCHAR AS value FROM {relation} GROUP BY {key} HAVING count(*) > 1 OR {is_null}"


def _orphans(table: Table, relation: str) -> Iterator[str]:
    for column in table.columns:
        if column.references:
            parent, parent_column = column.references.split(".")
            yield f"""
                SELECT '{column.name} = ' || child AS value
                FROM (SELECT DISTINCT {column.name} AS child FROM {relation} WHERE {column.name} IS NOT NULL)
                ANTI JOIN {tables()[parent].qualified_name} AS parent ON child = parent.{parent_column}
            """


def _outcome(
    name: str, what: str, connection: "duckdb.DuckDBPyConnection", table: Table, queries: list[str]
) -> CheckOutcome:
    count = 0
    samples: list[str] = []
    for query in queries:
        found, some = connection.execute(f"SELECT count(*), min(value, 5) FROM ({query})").fetchall()[0]
        count += found
        samples += some or []
    return CheckOutcome(name, count == 0, f"{count:,} {what}", [] if table.private else samples)
