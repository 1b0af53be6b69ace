"""Turns the steps' plain events into Dagster's."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import dagster as dg

from job_assets.core.errors import JobAssetsError
from job_assets.defs.events import Checked, Event, Failed, Made, Said

# Partitioned checks are in preview, and are tested against the Dagster versions that this package allows.
warnings.filterwarnings("ignore", category=dg.PreviewWarning)
warnings.filterwarnings("ignore", category=dg.BetaWarning)

DATA_VERSION_TAG = "dagster/data_version"
DagsterEvent = dg.AssetMaterialization | dg.AssetCheckEvaluation
Result = dg.MaterializeResult[None] | dg.AssetCheckResult
_Context = dg.OpExecutionContext | dg.AssetExecutionContext


def told(context: _Context, events: Iterable[Event]) -> Iterator[DagsterEvent]:
    """For a step that may tell of any asset and any partition."""
    return map(_as_event, _logged(context, events))


def told_as_results(context: dg.AssetExecutionContext, events: Iterable[Event]) -> Iterator[Result]:
    """For the step of assets without partitions. What the run has not selected is left out."""
    for event in _logged(context, events):
        key = dg.AssetKey(event.key)
        if isinstance(event, Checked):
            if dg.AssetCheckKey(key, event.name) in context.selected_asset_check_keys:
                yield check_result(event)
        elif key in context.selected_asset_keys:
            version = dg.DataVersion(event.version) if event.version else None
            yield dg.MaterializeResult(asset_key=key, metadata=_metadata_of(event), data_version=version)


def told_for_partitions(
    context: dg.AssetExecutionContext, events: Iterable[Event]
) -> Iterator[Result | DagsterEvent | dg.Output[None]]:
    """For the step of one asset over a range, in which each partition has its own metadata and check results."""
    own: list[Made] = []
    checks: list[Checked] = []
    try:
        for event in _logged(context, events):
            if dg.AssetKey(event.key) != context.asset_key:
                yield _as_event(event)
            elif isinstance(event, Made):
                own.append(event)
            else:
                checks.append(event)
    except dg.Failure:
        # A result would stand for the whole range, and so for the partitions that failed.
        yield from map(_as_event, own)
        yield from map(_as_event, checks)
        raise
    for made in own:
        context.add_asset_metadata(_metadata_of(made), partition_key=made.partition)
    versions = [made.version for made in own if made.version]
    yield dg.MaterializeResult(data_version=dg.DataVersion(versions[0]) if len(versions) == 1 else None)
    yield from (_as_event(check, blocking=not check.only_warns) for check in checks)
    # An AssetCheckResult would yield these, but it cannot name a partition of a range.
    for name, spec in context.assets_def.check_specs_by_output_name.items():
        if spec.key in context.selected_asset_check_keys:
            yield dg.Output(None, name)


def _logged(context: _Context, events: Iterable[Event]) -> Iterator[Made | Checked]:
    failures = []
    with explained_failures():
        for event in events:
            if isinstance(event, Said):
                context.log.log(event.level, event.text)
            elif isinstance(event, Failed):
                context.log.error(event.text)  # the failure repeats it, above a stack trace
                failures += event.text.splitlines()
            else:
                yield event
    if failures:
        raise dg.Failure("\n".join(dict.fromkeys(failures)), allow_retries=False)


def _as_event(event: Made | Checked, blocking: bool = False) -> DagsterEvent:
    key = dg.AssetKey(event.key)
    if isinstance(event, Made):
        tags = {DATA_VERSION_TAG: event.version} if event.version else None
        return dg.AssetMaterialization(key, metadata=_metadata_of(event), partition=event.partition, tags=tags)
    return dg.AssetCheckEvaluation(key, event.name, **_verdict(event), blocking=blocking, partition=event.partition)


def check_result(check: Checked) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(asset_key=dg.AssetKey(check.key), check_name=check.name, **_verdict(check))


def _verdict(check: Checked) -> dict[str, Any]:
    return {
        "passed": check.passed,
        "description": check.description,
        "metadata": as_metadata(check.metadata),
        "severity": dg.AssetCheckSeverity.WARN if check.only_warns else dg.AssetCheckSeverity.ERROR,
    }


def _metadata_of(made: Made) -> dict[str, Any]:
    deps = {
        name: [dg.TableColumnDep(dg.AssetKey(key), column) for key, column in origins]
        for name, origins in made.lineage.items()
    }
    return as_metadata(made.metadata) | ({"dagster/column_lineage": dg.TableColumnLineage(deps)} if deps else {})


def as_metadata(metadata: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: _table(value) if isinstance(value, list) else value for name, value in metadata.items() if value != []
    }


def _table(rows: list[dict[str, Any]]) -> dg.MetadataValue[Any]:
    """Not Markdown, in which a posting's text could become a link or an image."""
    cells = ({k: v if isinstance(v, int | float | None) else str(v) for k, v in row.items()} for row in rows)
    columns = [dg.TableColumn(name) for name in rows[0]]
    return dg.MetadataValue.table([dg.TableRecord(row) for row in cells], dg.TableSchema(columns))


@contextmanager
def explained_failures() -> Iterator[None]:
    """Shows a failure that the user can act on as its message, and does not retry it."""
    try:
        yield
    except JobAssetsError as error:
        raise dg.Failure(str(error), allow_retries=False) from None
