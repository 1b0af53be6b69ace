"""The `job-assets` command. Each module here adds its commands, and imports what is slow only when one runs."""

import atexit
import errno
import gc

import click

from job_assets.discovery import declared_in
from job_assets.errors import JobAssetsError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except JobAssetsError as error:
            raise click.ClickException(str(error)) from error
        except Exception as error:
            # SQLite, DuckDB and Polars each report it as an error of their own.
            if "No space left on device" in str(error) or "disk is full" in str(error):
                raise click.ClickException("The disk is full. Free some space and run the command again.") from error
            if isinstance(error, OSError) and error.errno != errno.EPIPE:
                raise click.ClickException(f"{error}.") from error
            raise


def commands() -> click.Group:
    declared = declared_in(__name__, click.Command)
    nested = {id(sub) for group in declared if isinstance(group, click.Group) for sub in group.commands.values()}
    group = _Commands(
        "job-assets",
        commands=[command for command in declared if id(command) not in nested],
        help="One warehouse of the job market. Its state lives under JOB_ASSETS_HOME.",
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    return click.version_option(package_name="job-assets")(group)


def main() -> None:
    # Imports and parsed records make many objects and no garbage, and searching them takes a tenth of a short command.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    commands()()
