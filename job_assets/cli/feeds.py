"""`add`, `remove`, `feeds` and `refresh`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from job_assets.cli.output import format_option, print_rows, printable
from job_assets.errors import JobAssetsError

if TYPE_CHECKING:
    from job_assets.feeds.records import Sync
    from job_assets.feeds.settings import Subscription
    from job_assets.lake import Lake

SHOWN_PROBLEMS = 20


@click.command()
@click.argument("source")
@click.argument("boards", nargs=-1, metavar="[BOARD]...")
@click.option("--base-url", help="Read another server that speaks this feed's format.")
@click.option("--company", help="The employer's name, where the board's name is not it.")
def add(source: str, boards: Sequence[str], base_url: str | None, company: str | None) -> None:
    """Turn a feed on, or add boards to it. Nothing is contacted until it is refreshed."""
    from job_assets.feeds.settings import feed_named, is_on, turn_on
    from job_assets.home import Home

    home = Home.open()
    if company and not (len(boards) == 1 and "company_names" in feed_named(source)[0].kind.settings):
        raise JobAssetsError('--company goes with one board of an employer: add lever matchgroup --company "Match"')
    was_on = is_on(home, source)
    subscription = turn_on(home, source, boards, base_url, company)
    feed, provider = subscription.feed, subscription.source.provider
    count = len(subscription.boards)
    click.echo(f"{source} is on" + (f", with {count} board{'s' * (count != 1)}." if feed.boards else "."))
    click.echo(f"Terms: {feed.terms}")
    if provider:
        click.echo(f"Attribution: {provider.attribution or provider.name} {provider.url or ''}".rstrip())
    if feed.key_variables and not any(map(home.environment, feed.key_variables)):
        click.echo(f"Set {feed.key_variables[0]} in the environment, or in {home.path / '.env'}.")
    click.echo(f"Read it now with `job-assets refresh {source}`.")
    if not was_on:
        click.echo("`job-assets up` reads it on a schedule. If that is running, start it again.")


@click.command()
@click.argument("source")
@click.argument("boards", nargs=-1, metavar="[BOARD]...")
def remove(source: str, boards: Sequence[str]) -> None:
    """Turn a feed off, or some of its boards. What has been read stays."""
    from job_assets.feeds.settings import turn_off
    from job_assets.home import Home

    is_left = turn_off(Home.open(), source, boards)
    click.echo(f"{source} no longer reads {', '.join(boards)}." if is_left else f"{source} is off.")


@click.command()
@click.argument("source", required=False)
@format_option
def feeds(source: str | None, output_format: str) -> None:
    """List the boards that are on, and how each stands."""
    from dataclasses import astuple, fields

    from job_assets.feeds.health import BoardHealth, board_health
    from job_assets.lake import Lake

    lake = Lake()
    boards = [board for subscription in _chosen(lake, source) for board in board_health(lake, subscription)]
    print_rows([field.name for field in fields(BoardHealth)], map(astuple, boards), output_format)


@click.command()
@click.argument("source", required=False)
def refresh(source: str | None) -> None:
    """Read the feeds that are on, or one of them, through to the star."""
    from concurrent.futures import ThreadPoolExecutor
    from threading import Event

    from job_assets.cli.loading import progress_bar
    from job_assets.feeds.syncing import sync_feed
    from job_assets.lake import Lake

    lake, stopping = Lake(), Event()
    chosen = _chosen(lake, source)
    with progress_bar(), ThreadPoolExecutor(len(chosen)) as pool:
        running = [pool.submit(sync_feed, lake, subscription, stopping=stopping) for subscription in chosen]
        try:
            # Dagster is imported while the replies are awaited.
            from job_assets.assets.feed_health import report_sync
            from job_assets.assets.runs import Runner

            runner = Runner(lake, "refresh")
            syncs = [each.result() for each in running]
        finally:
            stopping.set()
        try:
            runner.catch_up()
        finally:
            for subscription, sync in zip(chosen, syncs, strict=True):
                report_sync(runner.instance, lake, subscription, sync)
    if problems := _summarise(lake, syncs):
        more = [f"… and {len(problems) - SHOWN_PROBLEMS} more: see `job-assets feeds`."] * (
            len(problems) > SHOWN_PROBLEMS
        )
        raise JobAssetsError("\n".join([*map(printable, problems[:SHOWN_PROBLEMS]), *more]))


def _chosen(lake: "Lake", source: str | None) -> list["Subscription"]:
    from job_assets.feeds.settings import feed_named, subscriptions
    from job_assets.sources import sources

    on = subscriptions(lake.home)
    if source and feed_named(source) and source not in on:
        raise JobAssetsError(f"{source} is not on. Turn it on with: job-assets add {source}")
    if not on:
        names = ", ".join(name for name, each in sources().items() if each.feed)
        raise JobAssetsError(f"No feed is on. Turn one on with `job-assets add SOURCE [BOARD]`: {names}.")
    return [on[source]] if source else list(on.values())


def _summarise(lake: "Lake", syncs: Sequence["Sync"]) -> list[str]:
    """Prints what became of each feed, and returns a message for each read that failed or was held back."""
    from job_assets.feeds.hierarchy import broken_categories
    from job_assets.lake.staged import read_staged

    rows, problems, warnings = [], [], []
    for sync in syncs:
        ids = {each.unit_id for each in sync.outcomes}
        staged = [read_staged(lake, sync.source, day) for day in {each.partition for each in sync.outcomes} if day]
        loads = [load for partition in staged for load in partition.loads if load.unit.id in ids]
        held = [each for partition in staged for each in partition.held if each.load.unit.id in ids]
        counts = (sum(getattr(load, f"rows_{n}") for load in loads) for n in ("read", "loaded", "repeated", "rejected"))
        rows.append((sync.source, len(sync.outcomes), len(sync.failures) + len(held), sync.traffic.requests, *counts))
        problems += sync.failures + [f"{each.load.unit.file} was held back. {each.reason}" for each in held]
        warnings += [f"{load.unit.file}: {finding}" for load in loads for finding in load.findings]
        if sync.traffic.uses_backup_key:
            warnings.append(f"{sync.source} refused the first key, so the backup was used.")
        if any(load.unit.layout == "categories" for load in loads):
            warnings = broken_categories(lake) + warnings
    print_rows(["source", "boards", "failed", "requests", "read", "loaded", "repeated", "rejected"], rows)
    for warning in warnings[:SHOWN_PROBLEMS]:
        click.echo(f"Warning: {printable(warning)}", err=True)
    return problems
