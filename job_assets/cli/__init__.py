"""The `job-assets` command. Each module here adds its commands, and imports what is slow only when one runs."""

import atexit
import errno
import gc
import os

import click

from job_assets.cli.output import printable
from job_assets.core.discovery import declared_in
from job_assets.core.errors import JobAssetsError

# SQLite, DuckDB and Polars each raise an error of their own. SQLite gives the last when its log's index cannot grow.
_FULL_DISK = ("No space left on device", "disk is full", "disk I/O error")


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except JobAssetsError as error:
            raise click.ClickException("\n".join(map(printable, str(error).split("\n")))) from error
        except Exception as error:
            if said := next((words for words in _FULL_DISK if words in str(error)), None):
                raise click.ClickException(
                    f"Writing failed: {said}. Free some space and run the command again."
                ) from error
            if isinstance(error, OSError) and error.errno != errno.EPIPE:
                raise click.ClickException(printable(f"{error}.")) from error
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
    # Nothing here multiplies large matrices, and starting those threads costs each command 20 ms.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    commands()()
