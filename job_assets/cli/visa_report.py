"""`visa-report`."""

from pathlib import Path

import click

from job_assets.core.errors import InputError, JobAssetsError

_OUTPUT = click.Path(dir_okay=False, readable=False, writable=True, path_type=Path)


@click.command()
@click.argument("source", metavar="INPUT", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("occupations_out", type=_OUTPUT)
@click.argument("states_out", type=_OUTPUT)
@click.option("--top", type=click.IntRange(min=1), default=10, show_default=True, help="How many rows to list.")
@click.option("--force", is_flag=True, help="Overwrite outputs that exist.")
def visa_report(source: Path, occupations_out: Path, states_out: Path, top: int, force: bool) -> None:
    """Write the top occupations and states of one H-1B disclosure file. It needs no warehouse."""
    if not source.is_file():
        raise JobAssetsError(f"{source} is not a regular file. Save the input to one first.")
    if _is_same(occupations_out, states_out):
        raise JobAssetsError(f"Both lists would be written to {states_out}. Give two different files.")
    for output in (occupations_out, states_out):
        if _is_same(output, source):
            raise JobAssetsError(f"{output} is the input. Give another file to write to.")
        if output.exists() and not force:
            raise JobAssetsError(f"{output} already exists. Remove it, or add --force to overwrite it.")

    from job_assets.serve.top_lists import tally, top_list

    try:
        counts = tally(source)
    except InputError as error:
        raise JobAssetsError(f"{source}: {error}") from error
    for output in (occupations_out, states_out):
        output.parent.mkdir(parents=True, exist_ok=True)
    for output, heading, names in (
        (occupations_out, "TOP_OCCUPATIONS", counts.occupations),
        (states_out, "TOP_STATES", counts.states),
    ):
        output.write_text(top_list(heading, names, counts.certified, top), encoding="utf-8", newline="\n")
    click.echo(f"{counts.certified:,} of {counts.rows:,} rows are certified.", err=True)
    for reason, rows in counts.rejected.most_common():
        click.echo(f"Left out {rows:,} where the row {reason}.", err=True)


def _is_same(one: Path, other: Path) -> bool:
    return one.samefile(other) if one.exists() and other.exists() else one.resolve() == other.resolve()
