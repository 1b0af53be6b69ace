"""Runs steps on Celery workers, when `broker_url` is set. Celery is an extra, so nothing imports it before that."""

import os
from importlib.util import find_spec
from typing import Annotated, Any

import dagster as dg
import msgspec

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.core.logins import require_clear_login
from job_assets.storage.locks import LockBusyError, database_url, hold_lock

_BROKER_VARIABLE = "JOB_ASSETS_BROKER_URL"


class Workers(msgspec.Struct, forbid_unknown_fields=True):
    """[workers] in the settings file."""

    takeover_seconds: Annotated[int, msgspec.Meta(ge=5)] = 60


def _broker(home: Home) -> str:
    broker = home.setting("broker_url") or ""
    if not broker.startswith(("redis://", "rediss://")):
        raise JobAssetsError(f"Workers take their steps from Redis. Set {_BROKER_VARIABLE} to redis://HOST:PORT/0.")
    require_clear_login(broker, _BROKER_VARIABLE)
    if not database_url(home):
        raise JobAssetsError("Workers share run storage and locks in PostgreSQL. Set JOB_ASSETS_DATABASE_URL too.")
    if not (find_spec("dagster_celery") and find_spec("redis")):
        raise JobAssetsError("Workers need Celery. In the checkout, run: pip install '.[celery]'")
    return broker


def executor_on_workers(home: Home) -> dg.ExecutorDefinition:
    # Through a variable, so that the UI and the stored runs do not show the password.
    os.environ[_BROKER_VARIABLE] = _broker(home)
    from dagster_celery import celery_executor

    broker = {"env": _BROKER_VARIABLE}
    return celery_executor.configured({"broker": broker, "backend": broker}, name="workers")


def worker_app(home: Home) -> Any:
    """A Celery app that survives the loss of any worker.

    A step stays in Redis until it has ended, and is handed out again after `takeover_seconds`. Its lock tells whoever
    gets it then whether the first worker died or is merely slow.
    """
    broker, takeover = _broker(home), home.section("workers", Workers).takeover_seconds
    from celery import Task
    from celery.exceptions import Ignore
    from dagster_celery.make_app import make_app
    from dagster_celery.tasks import create_task

    class Step(Task):  # type: ignore[misc]
        def __call__(self, *arguments: Any, **options: Any) -> Any:
            try:
                with hold_lock(home, f"step-{self.request.id}", wait=False):
                    if self.AsyncResult(self.request.id).ready():
                        raise Ignore
                    events = self.run(*arguments, **options)
                    # Celery would store this only after the lock is free, when the step would look abandoned.
                    self.backend.store_result(self.request.id, events, "SUCCESS")
                    return events
            except LockBusyError:
                raise self.retry(countdown=takeover / 2) from None

    app = make_app({"broker": broker, "backend": broker})  # type: ignore[no-untyped-call]
    app.conf.update(
        task_acks_late=True,
        task_reject_on_worker_lost=True,
        worker_prefetch_multiplier=1,
        broker_transport_options={"visibility_timeout": takeover, "unacked_restore_throttle": 1},
    )
    create_task(app, base=Step, max_retries=None, shared=False)  # type: ignore[no-untyped-call]
    return app
