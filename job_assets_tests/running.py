"""Runs the project's assets and jobs in this process."""

import dagster as dg

from job_assets.defs.resources import resources
from job_assets.defs.wiring import all_definitions


def materialize(home, assets, **options):
    return dg.materialize(assets, resources=resources(home), **options)


def execute(home, job, run_config=None, instance=None, **options):
    return job.execute_in_process(run_config, instance, resources=resources(home), **options)


class Daemon:
    """Ticks a sensor or a schedule, and carries out the runs that it asks for."""

    def __init__(self, home, instance):
        self.definitions, self.instance, self.cursors = all_definitions(home), instance, {}

    def tick(self, name):
        context = dg.build_sensor_context(self.instance, self.cursors.get(name), definitions=self.definitions)
        result = self.definitions.resolve_sensor_def(name).evaluate_tick(context)
        self.cursors[name] = result.cursor
        return result.run_requests

    def run(self, name):
        (request,) = self.tick(name)
        if request.asset_selection:
            job = self.definitions.resolve_implicit_global_asset_job_def()
        else:
            job = self.definitions.resolve_job_def(self.definitions.resolve_sensor_def(name).job_name)
        return self._launch(job, request)

    def run_schedule(self, name):
        schedule = self.definitions.resolve_schedule_def(name)
        context = dg.build_schedule_context(repository_def=self.definitions.get_repository_def())
        (request,) = schedule.evaluate_tick(context).run_requests
        return self._launch(self.definitions.resolve_job_def(schedule.job_name), request)

    def _launch(self, job, request):
        return job.execute_in_process(
            request.run_config,
            self.instance,
            raise_on_error=False,
            asset_selection=request.asset_selection,
            tags=request.tags,
        )
