"""Tells what became of the inputs of a load."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

import click

from job_assets.cli.output import print_rows, printable

if TYPE_CHECKING:
    from job_assets.ingest.intake import Taken
    from job_assets.storage.lake import Lake
    from job_assets.storage.staged import Load

SHOWN_FILES = 100
SHOWN_WARNINGS = 20
SHOWN_SKIPPED_AMONG_MANY = 3


def summarise(lake: "Lake", taken: Sequence["Taken"]) -> list[str]:
    """Prints what became of each input, and returns a message for each that was held back."""
    from job_assets.warehouse.health import held_back, is_rejection, rejection_of, staged_as

    batches, held = staged_as(lake, [each.raw for each in taken])
    rows, warnings, problems = [], [], []
    notes: list[str] = []
    for each in taken:
        raw = each.raw
        if raw.id in held:
            problems.append(held_back(held[raw.id]))
        elif batch := batches.get(raw.id):
            (load,) = batch.loads
            counts = (load.rows_read, load.rows_loaded, load.rows_repeated, load.rows_rejected)
            filed_by = each.filed_by or ("seen again" if each.is_seen_again else "already loaded")
            rows.append((raw.file, raw.source, raw.partition, filed_by, raw.sightings[-1].date(), *counts))
            notes += (f"{raw.file}: {note}" for note in _notes(load, is_alone=len(taken) == 1))
            if each.offered_as not in ("", raw.file):
                notes.append(f"{each.offered_as}: the same bytes are loaded already, as {raw.file}.")
            if rejection := rejection_of([batch]):
                notes.append(f"{raw.file}: {rejection}")
            if each.filed_by:
                warnings += [f"{raw.file}: {found}" for found in load.findings if not is_rejection(found, batch)]
    if rows:
        print_rows(
            ["file", "source", "partition", "filed by", "observed", "read", "loaded", "repeated", "rejected"],
            rows if len(rows) <= SHOWN_FILES else _added_up(rows),
        )
    for note in notes:
        click.echo(printable(note), err=True)
    for warning in warnings[:SHOWN_WARNINGS]:
        click.echo(f"Warning: {printable(warning)}", err=True)
    if len(warnings) > SHOWN_WARNINGS:
        click.echo(
            f"… and {len(warnings) - SHOWN_WARNINGS:,} more warnings, in the checks of the Dagster UI.", err=True
        )
    return problems


def _added_up(rows: Sequence[tuple[Any, ...]]) -> Iterator[tuple[object, ...]]:
    """One row for the files that differ only in their counts. The table `loads` has each."""
    for alike, group in groupby(sorted(rows, key=lambda row: row[1:5]), key=lambda row: row[1:5]):
        files = list(group)
        name = files[0][0] if len(files) == 1 else f"{len(files):,} files"
        yield name, *alike, *map(sum, zip(*(row[5:] for row in files), strict=True))


def _notes(load: "Load", is_alone: bool) -> Iterator[str]:
    if load.raw.encoding and not load.raw.encoding.lower().startswith("utf-8"):
        yield f"read as {load.raw.encoding}. If its letters look wrong, load it again with --encoding."
    if load.lines_skipped:
        shown = load.skipped if is_alone else load.skipped[:SHOWN_SKIPPED_AMONG_MANY]
        yield f"skipped as titles, headers, totals or footnotes: {load.lines_skipped:,} of its lines."
        yield from (f"  {line}" for line in shown)
