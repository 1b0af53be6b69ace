"""`add` and `remove`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from job_assets.cli.catalogue import add_found, add_listed, add_sponsors
from job_assets.cli.fetching import is_data_set, switch_data_sets
from job_assets.cli.output import printable
from job_assets.core.errors import JobAssetsError

if TYPE_CHECKING:
    from job_assets.core.home import Home


@click.command()
@click.argument("source", required=False, metavar="[SOURCE|URL]")
@click.argument("boards", nargs=-1, metavar="[BOARD|URL]...")
@click.option("--base-url", help="Read another server that speaks this feed's format.")
@click.option("--company", help="The employer's name, where the board's name is not it.")
@click.option("--find", metavar="NAME", multiple=True, help="Look this employer up in the catalogue of boards.")
@click.option("--sponsors", type=click.IntRange(1), metavar="N", help="Add the boards of the N largest sponsors.")
@click.option("--country", help="The sponsors' country: US, GB, NL or CA. Default: the first of these that is loaded.")
@click.option(
    "--from",
    "listed",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Add a list of employers' names, addresses or boards.",
)
@click.option("--dry-run", is_flag=True, help="Only show what --find, --sponsors or --from would add.")
def add(
    source: str | None,
    boards: Sequence[str],
    base_url: str | None,
    company: str | None,
    find: Sequence[str],
    sponsors: int | None,
    country: str | None,
    listed: Path | None,
    dry_run: bool,
) -> None:
    """Turn a feed or a data set on, or add boards to a feed. Nothing is contacted until it is refreshed.

    The address of a careers site or of a job is enough: its hiring system and its board are worked out from it.
    """
    from job_assets.core.home import Home

    if sum(map(bool, (source, find, sponsors, listed))) != 1:
        raise click.UsageError("Give one of SOURCE, URL, --find, --sponsors and --from. Quote a name that has spaces.")
    if (country and not sponsors) or (dry_run if source else base_url or company):
        raise click.UsageError("These options do not go together. See: job-assets add --help")
    if find:
        for name in find:
            add_found(Home.open(), name, dry_run)
    elif sponsors:
        add_sponsors(Home.open(), sponsors, country, dry_run)
    elif listed:
        add_listed(Home.open(), listed, dry_run)
    elif source and is_data_set(source, boards):
        switch_data_sets(Home.open(), source, True, base_url)
    elif source:
        _add_named(source, boards, base_url, company)


def _add_named(source: str, boards: Sequence[str], base_url: str | None, company: str | None) -> None:
    from job_assets.core.home import Home

    chosen = _boards_at([source, *boards]) if _is_address(source) else {source: list(boards)}
    if company and len(chosen) > 1:
        raise JobAssetsError("--company goes with one address.")
    for name, its_boards in chosen.items():
        _add(Home.open(), name, its_boards, base_url, company)


def _is_address(text: str) -> bool:
    return "." in text or "/" in text


def _boards_at(addresses: Sequence[str]) -> dict[str, list[str]]:
    from job_assets.ingest.feeds.settings import board_at

    found = [board_at(address) for address in addresses]
    chosen: dict[str, list[str]] = {}
    for source, board in found:
        chosen.setdefault(source, []).append(board)
        if source == "career_page":
            click.echo("The address shows no hiring system. If you know which it is on: job-assets add SOURCE URL")
        else:
            click.echo(f"The address is on {source}, and its board is {printable(board)}.")
    return chosen


def _add(home: "Home", source: str, boards: Sequence[str], base_url: str | None, company: str | None) -> None:
    from job_assets.ingest.feeds.settings import feed_named, is_on, turn_on

    if company and not (len(boards) == 1 and "company_names" in feed_named(source)[0].kind.settings):
        raise JobAssetsError('--company goes with one board of an employer: add lever matchgroup --company "Match"')
    was_on = is_on(home, source)
    subscription = turn_on(home, source, boards, base_url, company)
    feed, provider = subscription.feed, subscription.source.provider
    count = len(subscription.boards)
    click.echo(f"{source} is on" + (f", with {count:,} board{'s' * (count != 1)}." if feed.boards else "."))
    click.echo(f"Terms: {feed.terms}")
    if feed.is_barred:
        click.echo(
            f"Warning: {source} is reported to bar automated reading. It is on only because you named it.", err=True
        )
    if provider:
        click.echo(f"Attribution: {provider.attribution or provider.name} {provider.url or ''}".rstrip())
    if feed.key_variables and not any(map(home.environment, feed.key_variables)):
        click.echo(f"Set {feed.key_variables[0]} in the environment, or in {home.path / '.env'}.")
    click.echo(f"Read it now with `job-assets refresh {source}`.")
    if not was_on:
        click.echo("`job-assets up` reads it on a schedule.")


@click.command()
@click.argument("source")
@click.argument("boards", nargs=-1, metavar="[BOARD]...")
def remove(source: str, boards: Sequence[str]) -> None:
    """Turn a feed or a data set off, or some boards of a feed. What has been read stays."""
    from job_assets.core.home import Home
    from job_assets.ingest.feeds.settings import turn_off

    if is_data_set(source, boards):
        switch_data_sets(Home.open(), source, False)
        return
    is_left = turn_off(Home.open(), source, boards)
    click.echo(f"{source} no longer reads {', '.join(boards)}." if is_left else f"{source} is off.")
