"""`publish` and `targets`."""

import click

from job_assets.cli.output import format_option, print_rows
from job_assets.cli.progress import progress_bar
from job_assets.core.errors import JobAssetsError


@click.command()
@click.argument("url", required=False)
@click.option(
    "--full", is_flag=True, help="Send every row, to undo edits made there or to replace another lake's star."
)
@format_option
def publish(url: str | None, full: bool, output_format: str) -> None:
    """Send what has changed in the star, the marts and the views to PostgreSQL or Redshift.

    URL is postgresql://USER:PASSWORD@HOST:PORT/DATABASE or redshift://…. Without it, JOB_ASSETS_WAREHOUSE_URL and
    JOB_ASSETS_REDSHIFT_URL are used, which keeps the password out of the shell's history.
    """
    from job_assets.storage.lake import Lake
    from job_assets.targets import targets
    from job_assets.targets.server import Address
    from job_assets.warehouse.backlog import backlog

    lake = Lake()
    addresses = [Address.parse(url)] if url is not None else targets.configured(lake.home)
    if not addresses:
        raise JobAssetsError("Give the URL of a database, or set JOB_ASSETS_WAREHOUSE_URL.")
    if backlog(lake):
        from job_assets.defs.runs import Runner

        click.echo("The star is out of date, so it is updated first.", err=True)
        with progress_bar():
            Runner(lake, "publish").catch_up()
    rows = []
    for address in addresses:
        outcome = targets.publish(lake, address, full)
        rows += [(name, t.rows, t.written, t.deleted) for name, t in outcome.tables.items() if t.is_changed]
        click.echo(f"{address} is up to date: {outcome.written:,} rows sent, {outcome.deleted:,} deleted.", err=True)
        for warning in outcome.warnings:
            click.echo(f"Warning: {warning}", err=True)
    if rows or output_format != "table":
        print_rows(["table", "rows", "sent", "deleted"], rows, output_format)


@click.command("targets")
@click.option("--drop", metavar="URL", help="Stop remembering this one. Nothing in the database is changed.")
@format_option
def list_targets(drop: str | None, output_format: str) -> None:
    """List the databases that were published to. `forget` updates every one of them."""
    from job_assets.storage.lake import Lake
    from job_assets.targets import targets
    from job_assets.targets.server import Address

    lake = Lake()
    if drop:
        targets.drop(lake, Address.parse(drop))
    print_rows(["target"], [(str(address),) for address in targets.remembered(lake)], output_format)
