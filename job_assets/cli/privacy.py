"""`forget`, `retention` and `audit`."""

import json
from typing import TYPE_CHECKING

import click

from job_assets.cli.output import format_option, print_rows

if TYPE_CHECKING:
    from job_assets.operations.privacy.outcome import Outcome


def _print(outcome: "Outcome", otherwise: str) -> None:
    if outcome.files:
        print_rows(["place", "files", "records to remove" if outcome.is_dry_run else "records removed"], outcome.rows())
    else:
        click.echo(otherwise)
    outcome.require_complete()


@click.command()
@click.argument("email")
def forget(email: str) -> None:
    """Erase a person's records and address everywhere, and keep them out of later loads and restores."""
    from job_assets.operations.privacy import erasing
    from job_assets.storage.lake import Lake

    _print(erasing.forget(Lake(), email), "No input holds that address.")
    click.echo("The address will be left out of later loads and restores.")


@click.command()
@click.option("--dry-run", is_flag=True, help="Count what is too old, and change nothing.")
def retention(dry_run: bool) -> None:
    """Erase personal records that are older than [retention] allows. `up` does this every night."""
    from job_assets.operations.privacy.erasing import apply_retention
    from job_assets.storage.lake import Lake

    _print(apply_retention(Lake(), dry_run), "No record is too old.")


@click.command()
@click.option("--last", type=click.IntRange(0), default=100, show_default=True, help="How many entries. 0 is all.")
@format_option
def audit(last: int, output_format: str) -> None:
    """Show the log of publishes, erasures, backups and queries of private tables."""
    from job_assets.storage.audit import entries
    from job_assets.storage.lake import Lake

    rows = ((e.at, e.user, e.host, e.action, json.dumps(e.details)) for e in entries(Lake(), last))
    print_rows(["at", "user", "host", "action", "details"], rows, output_format)
