"""Counts what the facts say of a dimension. After a commit, only the files that came or went are counted."""

from collections.abc import Mapping

from job_assets.core.model import gathered_by
from job_assets.core.model.declaration import Derived
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import TableState
from job_assets.storage.parquet import DataFile, scan
from job_assets.storage.views import select_some, typed_select

States = Mapping[str, TableState]


def counted_mentions(lake: Lake, build: Derived, states: States, before: States, earlier: DataFile | None) -> str:
    """A query of the view `mentions`. `earlier` holds what it gave for the states `before`, if that is known."""
    facts = gathered_by(build)
    columns = [next(fact.column(name) for fact in facts if name in fact.column_names) for name in build.gathers]
    whole = [(1, states[fact.name], set(states[fact.name].files)) for fact in facts]
    differences = [
        (sign, one[fact.name], {*one[fact.name].files} - {*other[fact.name].files})
        for fact in facts
        for sign, one, other in ((1, states, before), (-1, before, states))
        if earlier
    ]
    is_quicker = earlier and _rows(differences) < _rows(whole)
    counts = [
        f"SELECT {build.mention}, {sign} AS uses FROM ({select_some(lake, columns, state, files)})"
        for sign, state, files in (differences if is_quicker else whole)
        if files
    ] or [f"SELECT {build.mention}, 0 AS uses FROM ({typed_select(columns, 'range(0)', ())})"]
    if earlier and is_quicker:
        counts.append(f"FROM {scan([lake.store.fetch(earlier.key)])}")
    return f"""
        SELECT * EXCLUDE uses, sum(uses)::BIGINT AS uses
        FROM ({" UNION ALL ".join(counts)}) AS counts
        GROUP BY ALL
        HAVING sum(counts.uses) > 0
    """


def _rows(counted: list[tuple[int, TableState, set[DataFile]]]) -> int:
    return sum(file.rows for _, _, files in counted for file in files)
