"""`demo`."""

import shlex
from pathlib import Path

import click


@click.command()
@click.option(
    "--home", "folder", type=click.Path(path_type=Path), help="Where to build it. Default: `demo` in the home."
)
def demo(folder: Path | None) -> None:
    """Build a warehouse from generated, fictional samples, in a home of its own."""
    from job_assets.cli.loading import load_files
    from job_assets.cli.output import print_result
    from job_assets.core.home import Home
    from job_assets.ingest.intake import Options
    from job_assets.operations.demo import fresh_demo_home, write_samples
    from job_assets.serve.search.indexing import update_index
    from job_assets.storage.lake import Lake
    from job_assets.warehouse.queries import executed
    from job_assets.warehouse.reports import report_named
    from job_assets.warehouse.snapshot import Snapshot

    lake = Lake(fresh_demo_home(folder or Home.open().path / "demo"))
    load_files(lake, [write_samples(lake.home)], Options(), "demo")
    update_index(lake)
    for shown in map(report_named, ("top-skills", "hiring-companies")):
        click.echo(f"\n{shown.description}")
        with executed(Snapshot(lake), shown.sql, shown.read({"top": 5})) as result:
            print_result(result, "table")
    click.echo(f"\nIt is all fictional. To explore it:\n\n  export JOB_ASSETS_HOME={shlex.quote(str(lake.home.path))}")
    click.echo("  job-assets up\n  job-assets report")
