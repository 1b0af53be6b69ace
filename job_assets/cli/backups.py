"""`backup` and `restore`."""

from pathlib import Path

import click


def _from_here(place: str | None) -> str | None:
    """A folder on the command line is relative to the working folder, not to the home."""
    return place if not place or "://" in place else str(Path(place).expanduser().resolve())


@click.command()
@click.argument("destination", required=False)
@click.option("--verify", is_flag=True, help="Also read the files of earlier backups, and repair damaged ones.")
@click.option("--disown", "is_disowned", is_flag=True, help="Take no backup, and stop erasing from this destination.")
def backup(destination: str | None, verify: bool, is_disowned: bool) -> None:
    """Copy what cannot be rebuilt to a folder or s3://. Default: JOB_ASSETS_BACKUP_URL."""
    from job_assets.operations.backups.destination import disown
    from job_assets.operations.backups.saving import back_up, destination_url
    from job_assets.storage import audit
    from job_assets.storage.lake import Lake

    lake = Lake()
    url = destination_url(lake.home, _from_here(destination))
    if is_disowned:
        disown(lake, url)
        audit.record(lake, "backup disowned", destination=url)
        click.echo(f"`forget` and retention no longer look in {url}. Nothing there was deleted.")
        return
    saved = back_up(lake, url, verify)
    click.echo(
        f"Backed up {saved.inputs:,} inputs to {saved.url} as {saved.snapshot}. Files copied: {saved.files_copied:,}."
    )


@click.command()
@click.argument("source", required=False)
@click.option("--snapshot", help="Its name or the start of it, such as a day. Default: the newest.")
def restore(source: str | None, snapshot: str | None) -> None:
    """Rebuild an empty warehouse from a backup. Default: JOB_ASSETS_BACKUP_URL."""
    from job_assets.cli.progress import progress_bar
    from job_assets.operations.backups import restoring
    from job_assets.operations.backups.saving import destination_url
    from job_assets.storage.lake import Lake

    lake = Lake()
    name, inputs = restoring.restore(lake, destination_url(lake.home, _from_here(source)), snapshot)

    from job_assets.defs.runs import Runner

    with progress_bar():
        Runner(lake, "restore").catch_up()
    restoring.finish(lake)
    click.echo(f"Restored {inputs:,} inputs from the backup of {name}.")
