"""`redshift create`, `status` and `delete`."""

from typing import TYPE_CHECKING

import click

from job_assets.cli.output import format_option, print_rows

if TYPE_CHECKING:
    from job_assets.targets.redshift_cluster import Cluster


def _cluster() -> "Cluster":
    from job_assets.core.home import Home
    from job_assets.targets.redshift_cluster import Cluster

    return Cluster(Home.open())


def _print_status(cluster: "Cluster", output_format: str) -> None:
    found = cluster.status()
    print_rows(list(found), [list(found.values())], output_format)


@click.group()
def redshift() -> None:
    """Manage the Redshift cluster that [redshift] in the settings describes."""


@redshift.command()
@click.option("--public", is_flag=True, help="Give it an internet address. Without this only its VPC reaches it.")
@click.option("--wait", is_flag=True, help="Return once it is available, within 30 minutes.")
@format_option
def create(public: bool, wait: bool, output_format: str) -> None:
    """Create it, encrypted. AWS charges for it until it is deleted."""
    cluster = _cluster()
    cluster.create(public)
    click.echo(f"AWS is creating {cluster.name}, and charges for it until `job-assets redshift delete`.", err=True)
    if wait:
        cluster.wait_until_available()
    _print_status(cluster, output_format)


@redshift.command("status")
@format_option
def cluster_status(output_format: str) -> None:
    """Show its state, its URL, and the secret that holds its password."""
    _print_status(_cluster(), output_format)


@redshift.command()
@click.option("--yes", is_flag=True, help="Do not ask.")
def delete(yes: bool) -> None:
    """Take a final snapshot and delete it."""
    cluster = _cluster()
    cluster.require_ours()
    if not yes:
        click.confirm(f"Delete the cluster {cluster.name}, after a final snapshot?", abort=True)
    click.echo(f"AWS is deleting {cluster.name}. Its data stays in the snapshot {cluster.delete()}.")
