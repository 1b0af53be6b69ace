"""`fetch`, and what `add` and `remove` do with a data set."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from job_assets.cli.load_summary import summarise
from job_assets.cli.output import format_option, print_rows, printable
from job_assets.cli.progress import progress_bar
from job_assets.core.errors import JobAssetsError

if TYPE_CHECKING:
    from job_assets.core.home import Home
    from job_assets.ingest.downloads.fetching import Fetch, Watch
    from job_assets.storage.lake import Lake


@click.command("fetch")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option(
    "--year",
    "years",
    type=int,
    multiple=True,
    help="This year, which is fiscal in the US. Repeat it for several. Default: the newest complete year and later.",
)
@format_option
def fetch_command(names: Sequence[str], years: Sequence[int], output_format: str) -> None:
    """Download official data sets and load them, or list them. `visas` is all filings and registers of sponsors."""
    from job_assets.ingest.downloads.fetching import fetch
    from job_assets.ingest.downloads.settings import data_sets, names_in
    from job_assets.storage.lake import Lake

    lake = Lake()
    if years and not names:
        raise JobAssetsError(f"Name a data set too, as in: job-assets fetch h1b --year {years[0]}")
    if not names:
        _list(lake, output_format)
        return
    known = data_sets(lake.home)
    with _download_bar() as watch:
        fetches = [fetch(lake, known[name], years, watch) for name in names_in(names)]
    has_any = any(each.taken or each.unchanged for each in fetches)
    if has_any:
        from job_assets.defs.runs import Runner

        # Even if nothing is new, since an earlier fetch may have been stopped before this step.
        with progress_bar():
            Runner(lake, "fetch").catch_up()
    problems = summarise(lake, [taken for each in fetches for taken in each.taken])
    for each in fetches:
        if each.unchanged:
            click.echo(printable(f"{each.data_set.name} has not changed: {', '.join(each.unchanged)}."))
    lacking = [said for each in fetches if (said := _lacking(each, years))]
    # A bundle's data sets do not all have every year.
    for said in lacking if has_any else ():
        click.echo(said, err=True)
    problems += [] if has_any else lacking
    if problems := problems + [each.problem for each in fetches if each.problem]:
        raise JobAssetsError("\n".join(problems))


def _lacking(fetched: "Fetch", years: Sequence[int]) -> str | None:
    name, lacking = fetched.data_set.name, sorted(set(years) - fetched.found)
    if fetched.failures or not lacking:
        return None
    said = f"{name} has no file for {', '.join(map(str, lacking))}."
    if not fetched.data_set.download.has_years:
        return f"{said} Only its current edition is published: job-assets fetch {name}"
    return f"{said} Its first year is {fetched.first_year}, and a file comes some time after the period that it covers."


def _list(lake: "Lake", output_format: str) -> None:
    from job_assets.ingest.downloads.settings import data_sets
    from job_assets.storage.raw import raw_ids

    rows = []
    for name, each in data_sets(lake.home).items():
        download, loaded = each.download, ", ".join(sorted(raw_ids(lake, name))) or None
        rows.append(
            (name, download.bundle, each.source.description, download.size, download.licence, loaded, each.is_on)
        )
    print_rows(["name", "bundle", "content", "size", "licence", "loaded", "is_on"], rows, output_format)


@contextmanager
def _download_bar() -> Iterator["Watch"]:
    """A log gets one line for each file instead."""
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn, TransferSpeedColumn

    console = Console(stderr=True)
    name_column = TextColumn("{task.description}", markup=False)
    columns = name_column, BarColumn(), DownloadColumn(), TransferSpeedColumn(), TimeRemainingColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Looking for files", total=None)

        def watch(name: str, size: int, total: int | None) -> None:
            if name != bar.tasks[0].description:
                bar.reset(task, description=name, completed=size)
                if not console.is_terminal:
                    click.echo(f"Downloading {name}.", err=True)
            bar.update(task, completed=size, total=total or size + 1)

        yield watch


def is_data_set(name: str, boards: Sequence[str]) -> bool:
    from job_assets.ingest.downloads.settings import members_of

    if members_of(name) and boards:
        raise JobAssetsError(
            f"{name} is a data set, which has no boards. For one year: job-assets fetch {name} --year Y"
        )
    return bool(members_of(name))


def switch_data_sets(home: "Home", name: str, is_on: bool, base_url: str | None = None) -> None:
    from job_assets.ingest.downloads.settings import members_of, switch

    names = members_of(name)
    switch(home, names, is_on, base_url)
    click.echo(f"{', '.join(names)} {'is' if len(names) == 1 else 'are'} {'on' if is_on else 'off'}.")
    if is_on:
        click.echo(f"Download it now with `job-assets fetch {name}`.")
        click.echo("`job-assets up` looks for new files on a schedule.")
