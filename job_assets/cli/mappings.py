"""What `load` takes and says about a table's columns."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from job_assets.cli.output import print_rows, printable
from job_assets.core.errors import JobAssetsError

if TYPE_CHECKING:
    from job_assets.ingest.intake import Taken
    from job_assets.storage.raw import ColumnMapping


def corrections_in(arguments: Sequence[str]) -> dict[str, str]:
    for argument in arguments:
        if "=" not in argument:
            raise JobAssetsError(f"--map {argument} needs a field and a column, as in --map title=Role.")
    pairs = (argument.partition("=") for argument in arguments)
    return {field.strip().lower(): column.strip() for field, _, column in pairs}


def print_mappings(taken: Sequence["Taken"]) -> None:
    """Each mapping once, however many files share it. A dry run shows every file, with its first rows."""
    from job_assets.ingest.mapping.layouts import MAPPED

    shown = set()
    for each in taken:
        raw, rows = each.raw, each.first_rows
        is_new = bool(raw.mapping and raw.mapping.columns) and raw.mapping not in shown
        if is_new or rows is not None:
            added = ", with these columns added" if is_new and raw.layout != MAPPED else ""
            click.echo(printable(f"{raw.file} is read as {raw.source} ({raw.layout}){added}."))
        if is_new and raw.mapping:
            shown.add(raw.mapping)
            _print_mapping(raw.mapping)
        if rows is not None and rows.width:
            print_rows(rows.columns, rows.rows())
    if any(each.first_rows is not None for each in taken):
        click.echo("This was a dry run, so nothing was stored.")


def _print_mapping(mapping: "ColumnMapping") -> None:
    from job_assets.ingest.mapping.choosing import SHOWN_AS

    rows = [
        (field, ", ".join(columns) + (" (your choice)" if field in mapping.corrections else ""))
        for field, columns in mapping.columns.items()
    ]
    rows += [(field, f"always {value}") for field, value in mapping.constants.items()]
    print_rows(["field", "column"], [(SHOWN_AS.get(field, field), column) for field, column in rows])
    if mapping.left:
        click.echo(printable(f"Not read: {', '.join(mapping.left)}"))
    if mapping.is_reported_pay:
        click.echo("Its rows are salaries that people reported, so none counts as an open job.")
    if mapping.id_scope:
        click.echo(f"Another table has some of its ids, so its own are marked {mapping.id_scope}.")
    click.echo("To correct this, load it again with --map FIELD=COLUMN.\n")
