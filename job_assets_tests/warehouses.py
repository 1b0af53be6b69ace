"""A warehouse for one test. `load` skips Dagster and is quick; `run` is the real command."""

import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from job_assets.cli import commands
from job_assets.core.home import Home
from job_assets.ingest.intake import Intake, Options, Refused
from job_assets.ingest.registry import sources
from job_assets.storage.lake import Lake
from job_assets.warehouse.queries import executed, fetch_records
from job_assets.warehouse.reports import report_named
from job_assets.warehouse.snapshot import Snapshot
from job_assets.warehouse.staging import pending_partitions, stage_partitions
from job_assets.warehouse.star import commit_star, star_tables

FIXTURES = Path(__file__).parent / "fixtures"


def program(name, install, also_in=()):
    """The path of a program that a test needs. Without it the test is skipped, or under CI fails."""
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, also_in)]))
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is missing: {install}")
    return found


class Warehouse:
    def __init__(self, folder, home=None):
        self.folder = folder
        self.home = Home.open(home or folder / "home")

    @property
    def lake(self):
        return Lake(self.home)

    def file(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def load(self, *paths, **options):
        """Returns why inputs were refused or held back: nothing, if all went well."""
        outcomes = Intake(self.lake, Options(**options)).take(paths)
        return [outcome.reason for outcome in outcomes if isinstance(outcome, Refused)] + self.catch_up()

    def catch_up(self):
        lake = self.lake
        pending = ((source, pending_partitions(lake, source)) for source in sources().values())
        staged = [each for source, keys in pending for each in stage_partitions(lake, source, keys).values()]
        assert commit_star(lake).failures == []
        return [held.reason for partition in staged for held in partition.held]

    def run(self, *arguments, stdin=None):
        environment = {"JOB_ASSETS_HOME": str(self.home.path)}
        return CliRunner().invoke(commands(), list(map(str, arguments)), stdin, environment, catch_exceptions=False)

    def records(self, sql, parameters=None):
        with executed(Snapshot(self.lake), sql, parameters) as result:
            return fetch_records(result)

    def rows(self, sql):
        return [tuple(record.values()) for record in self.records(sql)]

    def value(self, sql):
        ((value,),) = self.rows(sql)
        return value

    def report(self, name, **parameters):
        report = report_named(name)
        arguments = report.arguments(parameters, Snapshot(self.lake))
        return self.records(report.sql_for(arguments), arguments)

    def tables(self):
        """Every row of the star, in order, without the time of loading."""
        return {
            table.name: self.rows(f"SELECT COLUMNS(lambda c: c <> 'loaded_at') FROM {table.name} ORDER BY ALL")
            for table in star_tables()
        }
