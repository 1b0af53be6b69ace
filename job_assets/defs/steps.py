"""Brings the lake up to date, and yields what happened. Assets, the inbox and the commands all run these."""

from collections.abc import Collection, Iterator, Sequence

from job_assets.core.errors import JobAssetsError
from job_assets.core.model.declaration import Mart, Table
from job_assets.defs.events import Checked, Event, Failed, Made, Said, table_key
from job_assets.defs.staging_events import raw_made, staged_checks, staged_made
from job_assets.ingest.declaration import Source
from job_assets.storage.integrity import is_intact
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import TableState, read_manifest
from job_assets.storage.staged import read_staged
from job_assets.warehouse.backlog import all_pending
from job_assets.warehouse.checks import REFERENCES
from job_assets.warehouse.health import held_back, listed
from job_assets.warehouse.lineage import column_lineage
from job_assets.warehouse.staging import stage_partitions
from job_assets.warehouse.star import commit_star, stale_tables, star_tables


def catch_up(lake: Lake) -> Iterator[Event]:
    """Stages every partition that has changed, and then commits the star."""
    for source, keys in all_pending(lake).items():
        yield from restage(lake, source, keys)
    if stale := stale_tables(lake):
        yield from commit(lake, stale)


def restage(lake: Lake, source: Source, keys: Sequence[str]) -> Iterator[Event]:
    """Tells of raw too, whose change no run has recorded."""
    yield from (raw_made(lake, source, key) for key in keys)
    yield from stage(lake, source, keys)


def stage(lake: Lake, source: Source, keys: Sequence[str]) -> Iterator[Event]:
    """The partitions together, which is quickest. One that fails holds up no other."""
    errors = _errors_in_staging(lake, source, keys)
    done = [key for key in keys if key not in errors]
    for key in done:
        staged = read_staged(lake, source.name, key)
        yield staged_made(source, key, staged)
        for held in staged.held:
            is_own_fault = is_intact(lake.store, held.load.raw)
            yield (
                Said(held_back(held), "WARNING") if is_own_fault else Failed(f"{source.name} {key}: {held_back(held)}")
            )
    yield from staged_checks(lake, source, done)
    for error in dict.fromkeys(errors.values()):
        yield Failed(f"{source.name} {listed([key for key in errors if errors[key] == error])}: {error}")


def _errors_in_staging(lake: Lake, source: Source, keys: Sequence[str]) -> dict[str, str]:
    try:
        stage_partitions(lake, source, keys)
    except Exception as error:
        if len(keys) == 1:
            return {keys[0]: str(error) if isinstance(error, JobAssetsError) else f"{type(error).__name__}: {error}"}
        half = len(keys) // 2
        return _errors_in_staging(lake, source, keys[:half]) | _errors_in_staging(lake, source, keys[half:])
    return {}


def commit(lake: Lake, reported: Collection[str]) -> Iterator[Event]:
    """The tables are committed together. Only the `reported` ones and those that fail a check yield events."""
    known, done = read_manifest(lake).tables, commit_star(lake)
    for table in star_tables():
        state = done.tables[table.name]
        # An empty table is told of once, or the UI would call all that reads it unsynced.
        if (table.name in reported or table.name not in known) and not done.failures:
            yield table_made(table, state.rows, state.version or "empty")
        yield from (check for check in table_checks(table, state) if table.name in reported or not check.passed)
    if done.failures:
        yield Failed(f"The star was left as it was. Failed: {'; '.join(done.failures)}.")


def table_made(table: Table, rows: int, version: str) -> Made:
    lineage = {name: [(table_key(t), c) for t, c in origins] for name, origins in column_lineage(table).items()}
    return Made(table_key(table), {"dagster/row_count": rows}, version=version, lineage=lineage)


def table_checks(table: Table, state: TableState) -> Iterator[Checked]:
    for check in state.checks:
        samples = {"samples": "; ".join(check.samples)} if check.samples else {}
        only_warns = not blocks(table, check.name)
        yield Checked(table_key(table), check.name, check.passed, check.detail, samples, only_warns=only_warns)


def blocks(table: Table, check: str) -> bool:
    return not (isinstance(table.build, Mart) and check == REFERENCES)
