"""`load`, `unload` and `catch-up`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from job_assets.cli.load_summary import summarise
from job_assets.cli.mappings import corrections_in, print_mappings
from job_assets.cli.output import printable
from job_assets.cli.progress import progress_bar
from job_assets.core import clock
from job_assets.core.errors import JobAssetsError

if TYPE_CHECKING:
    from job_assets.defs.runs import Runner
    from job_assets.ingest.intake import Options
    from job_assets.storage.lake import Lake
    from job_assets.storage.raw import RawInput


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--source", help="Only try this source's layouts.")
@click.option("--partition", help="The year, or the day for a feed, to file the inputs under.")
@click.option(
    "--as-of", help="When the inputs were observed, as 2024-05-31 or 2024-05-31T09:00. Default: what each shows."
)
@click.option(
    "--date-order",
    type=click.Choice(["day-first", "month-first", "year-first"]),
    help="How to read dates like 03/04/21.",
)
@click.option("--encoding", help="The files' encoding, such as windows-1250. Default: detected for each file.")
@click.option("--map", "corrections", multiple=True, metavar="FIELD=COLUMN", help="Read a field from this column.")
@click.option("--dry-run", is_flag=True, help="Show the mapping and a few parsed rows, and store nothing.")
def load(paths: Sequence[Path], **given: Any) -> None:
    """Load files, folders or archives, through to the star."""
    from job_assets.defs.runs import Runner
    from job_assets.storage.lake import Lake

    lake = Lake()
    with Runner(lake, "load") as runner:
        load_in(runner, paths, _options(lake, **given))


def _options(
    lake: "Lake",
    source: str | None,
    partition: str | None,
    as_of: str | None,
    date_order: str | None,
    encoding: str | None,
    corrections: Sequence[str],
    dry_run: bool,
) -> "Options":
    from job_assets.ingest.intake import Options
    from job_assets.ingest.reading.dates import DateOrder, readings
    from job_assets.ingest.reading.document import encoding_named
    from job_assets.ingest.registry import source_named
    from job_assets.warehouse.preview import first_rows

    observed_at, other_reading = readings(as_of)
    if as_of and (observed_at is None or observed_at != other_reading):
        raise JobAssetsError(f"--as-of {as_of} is not a clear date. Write it as 2024-05-31 or 2024-05-31T09:00.")
    if observed_at and observed_at > clock.now():
        click.echo(f"--as-of {as_of} has not come yet, so the inputs count as observed now.", err=True)
    return Options(
        source_named(source) if source else None,
        partition,
        observed_at,
        DateOrder(date_order) if date_order else None,
        encoding and encoding_named(encoding),
        corrections=corrections_in(corrections),
        preview=partial(first_rows, lake.home) if dry_run else None,
    )


def load_files(lake: "Lake", paths: Sequence[Path], options: "Options", command: str) -> list["RawInput"]:
    from job_assets.defs.runs import Runner

    with Runner(lake, command) as runner:
        return load_in(runner, paths, options)


def load_in(runner: "Runner", paths: Sequence[Path], options: "Options") -> list["RawInput"]:
    from job_assets.ingest.intake import Intake, Refused, Taken

    lake = runner.lake
    with progress_bar():
        outcomes = Intake(lake, options).take(paths)
        taken = [outcome for outcome in outcomes if isinstance(outcome, Taken)]
        if taken and not options.preview:
            runner.catch_up()
    refused = [outcome for outcome in outcomes if isinstance(outcome, Refused)]
    print_mappings(taken)
    problems = [] if options.preview else summarise(lake, taken)
    problems += [str(r) for r in refused if not r.is_harmless]
    for skipped in (r for r in refused if r.is_harmless):
        click.echo(printable(f"Skipped {skipped.file}, which holds no data."), err=True)
    if not outcomes:
        problems.append("There are no files in that folder.")
    if problems:
        raise JobAssetsError("\n".join(map(printable, problems)))
    return [each.raw for each in taken]


@click.command()
@click.argument("file")
def unload(file: str) -> None:
    """Take one input back out, by its `file` or `id` in `loads`, or by its path."""
    from job_assets.defs.runs import Runner
    from job_assets.storage.lake import Lake
    from job_assets.storage.raw import remove_input

    lake = Lake()
    with Runner(lake, "unload") as runner, progress_bar():
        inputs = _inputs_named(lake, file)
        for raw in inputs:
            remove_input(lake, raw)
        runner.catch_up()
    for raw in inputs:
        click.echo(printable(f"Unloaded {raw.file} from {raw.source} {raw.partition}."))


@click.command("catch-up")
def catch_up() -> None:
    """Redo what an upgrade, a changed setting or a killed command has left out of date. `up` does this by itself."""
    from job_assets.defs.runs import Runner
    from job_assets.storage.lake import Lake

    with progress_bar():
        Runner(Lake(), "catch-up").catch_up()
    click.echo("The star is up to date.")


def _inputs_named(lake: "Lake", name: str) -> list["RawInput"]:
    from job_assets.ingest.intake import content_id
    from job_assets.ingest.reading.archives import members
    from job_assets.storage.raw import read_inputs

    inputs, path = read_inputs(lake), Path(name)
    found = [raw for raw in inputs if raw.file == name or (len(name) >= 8 and raw.id.startswith(name))]
    if len(found) != 1 and path.is_file():
        ids = {content_id(member.chunks()) for member in members(path)}
        if same_bytes := [raw for raw in inputs if raw.id in ids]:
            return same_bytes
    if len(found) > 1:
        listed = "".join(f"\n  {u.id[:12]}  {u.source} {u.partition}, observed {u.observed_at:%F %T}" for u in found)
        raise JobAssetsError(f"{len(found)} inputs are named {name}. Give the id of one:{listed}")
    if not found:
        raise JobAssetsError(f'No input is named {name}. See them with: job-assets sql "SELECT id, file FROM loads"')
    return found
