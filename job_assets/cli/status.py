"""`status`."""

import click

from job_assets.cli.output import format_option, print_rows, printable


@click.command()
@format_option
def status(output_format: str) -> None:
    """Show each source's partitions, freshness, rows, rejects and failing checks."""
    from dataclasses import astuple, fields

    from job_assets.ingest.health import SourceHealth, source_health
    from job_assets.lake import Lake

    lake = Lake()
    health = source_health(lake)
    columns = [field.name for field in fields(SourceHealth)]
    if output_format != "table":
        print_rows(columns, map(astuple, health), output_format)
        return
    click.echo(f"Home: {lake.home.path}")
    if not health:
        click.echo("Nothing is loaded. Try `job-assets load FILE`, or `job-assets demo`.")
        return
    print_rows(columns[:-1], (astuple(source)[:-1] for source in health))
    for problem in (problem for source in health for problem in source.problems):
        click.echo(printable(problem))
