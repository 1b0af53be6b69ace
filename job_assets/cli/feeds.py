"""`feeds` and `refresh`."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import click

from job_assets.cli.output import format_option, print_rows, printable
from job_assets.core.errors import JobAssetsError

if TYPE_CHECKING:
    from job_assets.defs.runs import Runner
    from job_assets.ingest.feeds.records import Sync
    from job_assets.ingest.feeds.settings import Subscription
    from job_assets.storage.lake import Lake

SHOWN_PROBLEMS = 20
LISTED_BOARDS = 40
_FEWEST_FOR_A_FAILED_FEED = 5


@click.command()
@click.argument("source", required=False)
@click.option("--state", type=click.Choice(["failing", "dead", "never read", "stale", "healthy"]), help="Only these.")
@click.option("--all", "lists_all", is_flag=True, help="List every board, however many there are.")
@format_option
def feeds(source: str | None, state: str | None, lists_all: bool, output_format: str) -> None:
    """List the boards that are on, and how each stands. Many boards are counted, and the worst are listed."""
    from collections import Counter
    from dataclasses import astuple, fields

    from job_assets.ingest.feeds.health import BoardHealth, State, board_health
    from job_assets.storage.lake import Lake

    lake = Lake()
    boards = [board for subscription in _chosen(lake, source) for board in board_health(lake, subscription)]
    if state:
        boards = [board for board in boards if board.state == state]
    elif output_format == "table" and len(boards) > LISTED_BOARDS and not lists_all:
        counts = Counter((board.source, board.state) for board in boards)
        states = [each for each in reversed(State) if each is not State.WARNING]
        totals = Counter(board.source for board in boards).items()
        print_rows(["source", "boards", *states], [(name, n, *(counts[name, s] for s in states)) for name, n in totals])
        worst = [board for each in (State.FAILING, State.DEAD) for board in boards if board.state is each]
        for board in worst[:SHOWN_PROBLEMS]:
            click.echo(printable(str(board)))
        click.echo("List the boards with --state STATE, or --all.")
        return
    print_rows([field.name for field in fields(BoardHealth)], map(astuple, boards), output_format)


@click.command()
@click.argument("source", required=False)
@click.argument("boards", nargs=-1, metavar="[BOARD]...")
def refresh(source: str | None, boards: Sequence[str]) -> None:
    """Read the feeds that are on, or one of them, through to the star. A board that is named is read even if dead."""
    from job_assets.cli.progress import progress_bar
    from job_assets.defs.runs import Runner
    from job_assets.storage.lake import Lake

    lake = Lake()
    with Runner(lake, "refresh") as runner:
        chosen = _chosen(lake, source)
        syncs = _read(runner, chosen, chosen[0].boards_named(boards))
        with progress_bar():
            runner.catch_up()
        _report(lake, chosen, syncs)


def _read(runner: "Runner", chosen: Sequence["Subscription"], boards: Sequence[str]) -> list["Sync"]:
    from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
    from threading import Event

    from job_assets.cli.progress import sync_progress
    from job_assets.defs.events import Said
    from job_assets.defs.feed_events import sync_events
    from job_assets.ingest.feeds.syncing import sync_feed

    lake, stopping = runner.lake, Event()
    runner.record([Said(f"Reading {', '.join(each.name for each in chosen)}.")])
    with sync_progress() as watch, ThreadPoolExecutor(len(chosen)) as pool:
        feeds = {
            pool.submit(sync_feed, lake, each, boards, stopping, partial(watch, each.name)): each for each in chosen
        }
        try:
            # Importing, and staging the feeds that have been read, go on while the others' replies are awaited.
            from job_assets.defs.steps import restage
            from job_assets.warehouse.staging import pending_partitions

            running = set(feeds)
            while running:
                # Once Polars has set its handler, Ctrl-C no longer ends a wait that has no timeout.
                ended, running = wait(running, 0.2, FIRST_COMPLETED)
                for read in ended:
                    source = feeds[read].source
                    runner.record(sync_events(lake, feeds[read], read.result()))
                    if keys := pending_partitions(lake, source):
                        runner.record(restage(lake, source, keys))
        finally:
            stopping.set()
    return [read.result() for read in feeds]


def _report(lake: "Lake", chosen: Sequence["Subscription"], syncs: Sequence["Sync"]) -> None:
    if problems := _summarise(lake, syncs):
        more = [f"… and {len(problems) - SHOWN_PROBLEMS} more: see `job-assets feeds`."] * (
            len(problems) > SHOWN_PROBLEMS
        )
        said = "\n".join([*map(printable, problems[:SHOWN_PROBLEMS]), *more])
        if _has_failed(chosen, syncs, len(problems)):
            raise JobAssetsError(said)
        click.echo(f"Warning: {len(problems):,} of the boards could not be read.\n{said}", err=True)


def _has_failed(chosen: Sequence["Subscription"], syncs: Sequence["Sync"], problems: int) -> bool:
    """A feed that is down as a whole is not hidden by the others' boards, unless it is just a few employers."""
    from job_assets.ingest.feeds.health import are_few

    for subscription, sync in zip(chosen, syncs, strict=True):
        boards = subscription.feed.boards
        fewest = _FEWEST_FOR_A_FAILED_FEED if boards and (boards.addresses or boards.are_sites) else 1
        if len(sync.failures) == len(sync.outcomes) >= fewest:
            return True
    outcomes = [outcome for sync in syncs for outcome in sync.outcomes]
    still_dead = sum(outcome.was_dead for outcome in outcomes if outcome.error)
    return still_dead == len(outcomes) or not are_few(problems - still_dead, len(outcomes) - still_dead)


def _chosen(lake: "Lake", source: str | None) -> list["Subscription"]:
    from job_assets.ingest.feeds.settings import feed_named, subscriptions
    from job_assets.ingest.registry import sources

    on = subscriptions(lake.home)
    if source and feed_named(source) and source not in on:
        raise JobAssetsError(f"{source} is not on. Turn it on with: job-assets add {source}")
    if not on:
        names = ", ".join(name for name, each in sources().items() if each.feed)
        raise JobAssetsError(
            f"No feed is on. Run `job-assets add --sponsors 500`, or `job-assets add SOURCE [BOARD]` for: {names}."
        )
    return [on[source]] if source else list(on.values())


def _summarise(lake: "Lake", syncs: Sequence["Sync"]) -> list[str]:
    """Prints what became of each feed, and returns a message for each read that failed or was held back."""
    from job_assets.storage.staged import read_staged
    from job_assets.warehouse.health import counts_of, held_back
    from job_assets.warehouse.hierarchy import broken_categories

    rows, problems, warnings = [], [], []
    for sync in syncs:
        ids = {each.input_id for each in sync.outcomes}
        staged = [read_staged(lake, sync.source, day) for day in {each.partition for each in sync.outcomes} if day]
        loads = [load for partition in staged for load in partition.loads if load.raw.id in ids]
        held = [each for partition in staged for each in partition.held if each.load.raw.id in ids]
        counts = counts_of(loads).values()
        rows.append((sync.source, len(sync.outcomes), len(sync.failures) + len(held), sync.traffic.requests, *counts))
        problems += [*sync.failures, *map(held_back, held)]
        warnings += [f"{load.raw.file}: {finding}" for load in loads for finding in load.findings]
        if sync.resting:
            warnings.insert(
                0, f"{sync.source} left {sync.resting:,} dead boards to rest: `job-assets feeds --state dead`."
            )
        if sync.traffic.uses_backup_key:
            warnings.append(f"{sync.source} refused the first key, so the backup was used.")
        if any(load.raw.layout == "categories" for load in loads):
            warnings = broken_categories(lake) + warnings
    print_rows(["source", "boards", "failed", "requests", "read", "loaded", "repeated", "rejected"], rows)
    for warning in warnings[:SHOWN_PROBLEMS]:
        click.echo(f"Warning: {printable(warning)}", err=True)
    return problems
