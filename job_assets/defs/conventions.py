"""Asset keys, partitions, automation and metadata, the same for every layer."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import dagster as dg

from job_assets.core.errors import JobAssetsError
from job_assets.core.model import inputs_of
from job_assets.core.model.declaration import Table
from job_assets.ingest.declaration import Source
from job_assets.ingest.periods import Period

_Condition = dg.AutomationCondition
# For what was loaded before the daemon first ran.
_NEVER_BUILT = (_Condition.missing() & _Condition.any_deps_match(~_Condition.missing())).newly_true()

# Unlike eager(), this waits for no missing partition and sees old ones too. Waiting for runs makes a backfill coalesce.
WHEN_INPUTS_SETTLE = (
    (_Condition.any_deps_updated() | _NEVER_BUILT | _Condition.code_version_changed()).since(
        _Condition.newly_requested()
    )
    & ~_Condition.any_deps_in_progress()
    & ~_Condition.in_progress()
).with_label("when inputs have changed and settled")


@cache
def partitions_of(period: Period) -> dg.TimeWindowPartitionsDefinition:
    if period is Period.DAY:
        return dg.DailyPartitionsDefinition(start_date=period.first_key, end_offset=1)
    # A fiscal year begins three months before the calendar year that names it.
    end_offset = 2 if period is Period.FISCAL_YEAR else 1
    return dg.TimeWindowPartitionsDefinition(
        start=period.first_key, fmt="%Y", cron_schedule="0 0 1 1 *", end_offset=end_offset
    )


def raw_key(source: Source) -> dg.AssetKey:
    return dg.AssetKey(["raw", source.name])


def staged_key(source: Source) -> dg.AssetKey:
    return dg.AssetKey(["staged", source.name])


def table_key(table: Table) -> dg.AssetKey:
    return dg.AssetKey(table.qualified_name.split("."))


def column_schema(table: Table) -> dict[str, Any]:
    columns = [
        dg.TableColumn(c.name, c.type.value, c.description, dg.TableColumnConstraints(nullable=not c.required))
        for c in table.public_columns
    ]
    return {"dagster/column_schema": dg.TableSchema(columns)}


def table_spec(table: Table, group: str, also_after: list[dg.AssetKey] | None = None, **more: Any) -> dg.AssetSpec:
    return dg.AssetSpec(
        table_key(table),
        deps=[*map(table_key, inputs_of(table)), *(also_after or ())],
        description=table.description,
        group_name=group,
        metadata=column_schema(table),
        kinds={"duckdb"},
        tags={"private": ""} if table.private else {},
        automation_condition=WHEN_INPUTS_SETTLE,
        **more,
    )


def rows_metadata(rows: list[dict[str, Any]]) -> dg.MetadataValue[Any]:
    """A small table for the UI. Not Markdown, in which a posting's text could become a link or an image."""
    cells = ({k: v if isinstance(v, int | float | None) else str(v) for k, v in row.items()} for row in rows)
    columns = [dg.TableColumn(name) for name in rows[0]] if rows else []
    return dg.MetadataValue.table([dg.TableRecord(row) for row in cells], dg.TableSchema(columns))


@contextmanager
def explained_failures() -> Iterator[None]:
    """Shows a failure that the user can act on as its message, and does not retry it."""
    try:
        yield
    except JobAssetsError as error:
        raise dg.Failure(str(error), allow_retries=False) from error
