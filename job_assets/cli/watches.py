"""`watch`."""

import shlex
import sys
from typing import Any

import click

from job_assets.cli.output import TABLE_ROWS, format_option, print_rows, printable
from job_assets.cli.search import current_index, hit_columns, hit_row, query_from, query_options
from job_assets.core.errors import JobAssetsError
from job_assets.serve.access.settings import user_name
from job_assets.serve.search.query import ORDER_AND_PAGE

_NONE_SAVED = "Save a search with `job-assets watch add`."
_user_option = click.option(
    "--user",
    metavar="NAME",
    callback=lambda _context, _option, name: user_name(name) if name else "",
    help="Act for this user of the web app, and not for yourself.",
)


@click.group()
def watch() -> None:
    """Save searches, and hear of their new jobs."""


@watch.command("add", params=[option for option in query_options() if option.name not in ORDER_AND_PAGE])
@click.argument("name")
@click.argument("words", nargs=-1)
@click.option("--email", metavar="ADDRESS", help="Mail its digest here, and not to JOB_ASSETS_DIGEST_TO.")
@click.option("--from-now", is_flag=True, help="Count the jobs that match today as reported.")
@_user_option
def add_watch(name: str, words: tuple[str, ...], email: str | None, from_now: bool, user: str, **options: Any) -> None:
    """Save a search under NAME. It takes the words and the filters of `search`.

    \b
    job-assets watch add berlin data engineer --city Berlin --says-sponsors
    """
    from job_assets.serve.watches.news import start_watching
    from job_assets.serve.watches.saved import new_watch
    from job_assets.storage.lake import Lake

    lake, saved = Lake(), new_watch(user, name, query_from(words, options), email)
    total = start_watching(lake, current_index(), saved, from_now)
    shown = "later ones" if from_now or not total else "those, and then later ones"
    click.echo(f"Saved {saved.name}. Jobs that match now: {total:,}. `job-assets watch new` reports {shown}.")
    if not saved.parameters:
        click.echo("It has no words and no filters, so it matches every job. The words follow the name.", err=True)
    if email and not lake.home.setting("smtp_url"):
        click.echo("No mail is sent until JOB_ASSETS_SMTP_URL is set.", err=True)


@watch.command("list")
@_user_option
@click.option("--everyone", is_flag=True, help="List those of every user.")
@format_option
def list_watches(user: str, everyone: bool, output_format: str) -> None:
    """List the saved searches."""
    from job_assets.serve.watches.saved import all_watches, watches_of
    from job_assets.storage.lake import Lake

    rows = [
        (each.name, _as_typed(each.parameters), each.email, each.user or None, each.created_on, each.id[:8])
        for each in (all_watches(Lake()) if everyone else watches_of(Lake(), user))
    ]
    print_rows(["name", "search", "email", "user", "created_on", "id"], rows, output_format)
    if not rows:
        click.echo(_NONE_SAVED, err=True)


def _as_typed(parameters: tuple[tuple[str, str], ...]) -> str:
    pieces: list[str] = []
    for name, value in parameters:
        flag = f"--{name.replace('_', '-')}"
        pieces += [value] if name == "q" else [flag] if value == "true" else [flag, value]
    return shlex.join(pieces)


@watch.command("remove")
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@_user_option
def remove_watches(names: tuple[str, ...], user: str) -> None:
    """Remove saved searches."""
    from job_assets.serve.watches.saved import remove, watches_of
    from job_assets.storage.lake import Lake

    lake = Lake()
    watches = watches_of(lake, user, names)
    remove(lake, watches.__contains__)
    click.echo(f"Removed {', '.join(each.name for each in watches)}.")


@watch.command("new")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--peek", is_flag=True, help="Leave them new, for the next time and for the digest.")
@_user_option
@format_option
def new_openings(names: tuple[str, ...], peek: bool, user: str, output_format: str) -> None:
    """Print the openings that each saved search has not reported yet, newest first."""
    from job_assets.serve.watches.news import reporting
    from job_assets.serve.watches.saved import watches_of
    from job_assets.storage.lake import Lake

    lake, shown = Lake(), []
    room = TABLE_ROWS if output_format == "table" else sys.maxsize
    with reporting(lake, watches_of(lake, user, names)) as look:
        for news in look.news:
            shown.append(news.first(room))
            room -= len(shown[-1].opening_ids)
        rows = ([news.watch.name, *hit_row(hit, output_format)] for news in shown for hit in look.hits(news))
        print_rows(["watch", *hit_columns(output_format)], rows, output_format)
        sys.stdout.flush()  # what a closed pipe or a full disk did not take stays new
        if not peek:
            look.mark(shown)
    count, waiting = sum(len(news.opening_ids) for news in shown), sum(news.waiting for news in shown)
    said = f"New: {count:,}." if count else "Nothing is new." if shown else _NONE_SAVED
    click.echo(said + f" {waiting:,} more wait: --format csv and --format json give all." * bool(waiting), err=True)
    if problems := [printable(f"{news.watch.name} cannot be run. {news.problem}") for news in shown if news.problem]:
        raise JobAssetsError("\n".join(problems))


@watch.command("send")
def send_digest() -> None:
    """Send every user's digest now, as Dagster does after each update."""
    from job_assets.serve.watches.digest import send_digests
    from job_assets.storage.lake import Lake

    sent = send_digests(Lake())
    click.echo(f"Messages sent: {sent.messages:,}. New jobs in them: {sent.openings:,}.")
    sent.require_complete()
