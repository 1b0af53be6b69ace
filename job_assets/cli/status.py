"""`status`."""

import click

from job_assets.cli.output import format_option, print_rows, printable
from job_assets.core.errors import EMPTY_WAREHOUSE


@click.command()
@format_option
def status(output_format: str) -> None:
    """Show each source's state, partitions, freshness, rows, rejects and failing checks."""
    from job_assets.storage.lake import Lake
    from job_assets.warehouse.backlog import backlog
    from job_assets.warehouse.health import COLUMNS, source_health
    from job_assets.warehouse.own_reports import own_problems
    from job_assets.warehouse.snapshot import Snapshot

    lake = Lake()
    health = source_health(lake)
    if behind := backlog(lake):
        click.echo(f"Warning: out of date: {', '.join(behind)}. To update it: job-assets catch-up", err=True)
    for problem in own_problems(Snapshot(lake)):
        click.echo(f"Warning: {printable(problem)}", err=True)
    if output_format != "table":
        print_rows(COLUMNS, ([*source.row().values()] for source in health), output_format)
        return
    click.echo(f"Home: {lake.home.path}")
    if not health:
        click.echo(EMPTY_WAREHOUSE)
        return
    shown = [name for name in dict.fromkeys(("source", "state", *COLUMNS)) if name != "problems"]
    print_rows(shown, ([source.row()[name] for name in shown] for source in health))
    for problem in (problem for source in health for problem in source.problems):
        click.echo(printable(problem))
