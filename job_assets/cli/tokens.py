"""`token`."""

from typing import TYPE_CHECKING

import click

from job_assets.cli.output import format_option, print_rows
from job_assets.core.home import Home
from job_assets.serve.access.settings import Access, user_name

if TYPE_CHECKING:
    from job_assets.serve.access.credentials import Credentials


def _credentials() -> "Credentials":
    from job_assets.serve.access.credentials import Credentials

    home = Home.open()
    return Credentials(home, Access.of(home))


@click.group()
def token() -> None:
    """Manage the tokens by which feed readers and programs read a web app that has a login."""


@token.command("add")
@click.argument("user")
@click.argument("name")
def add_token(user: str, name: str) -> None:
    """Print a new token for USER. NAME says what it is for. The token cannot be shown again."""
    click.echo(_credentials().add_token(user_name(user), name))


@token.command("list")
@format_option
def list_tokens(output_format: str) -> None:
    """List every user's tokens by name."""
    print_rows(["user", "name", "created_on"], _credentials().tokens(), output_format)


@token.command("remove")
@click.argument("user")
@click.argument("name")
def remove_token(user: str, name: str) -> None:
    """End a token, at once."""
    _credentials().remove_token(user_name(user), name)
    click.echo("Removed.")
