"""`worker`."""

import os

import click


@click.command()
@click.option("--concurrency", type=click.IntRange(1), default=1, show_default=True, help="Steps to run at once.")
def worker(concurrency: int) -> None:
    """Run the steps that `up` sends through JOB_ASSETS_BROKER_URL, until Ctrl-C."""
    from job_assets.defs.instance import open_instance
    from job_assets.defs.workers import worker_app
    from job_assets.storage.lake import Lake

    home = Lake().home
    app = worker_app(home)
    os.environ.update(JOB_ASSETS_HOME=str(home.path), DAGSTER_HOME=open_instance(home).root_directory)
    options = [f"--concurrency={concurrency}", f"--hostname=job-assets-{os.getpid()}@%h", "--without-mingle"]
    app.worker_main(["worker", "--loglevel=WARNING", *options])
