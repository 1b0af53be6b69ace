"""`algolia`."""

import click

from job_assets.cli.output import printable


@click.command()
def algolia() -> None:
    """Send the openings to Algolia now. While `up` runs, this happens by itself."""
    from job_assets.storage.lake import Lake
    from job_assets.targets.algolia import export_to_algolia

    export = export_to_algolia(Lake())
    for warning in export.warnings:
        click.echo(printable(warning), err=True)
    click.echo(f"{export.index}: {export.records:,} openings, {export.sent:,} sent, {export.deleted:,} deleted.")
