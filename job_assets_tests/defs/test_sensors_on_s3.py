import dagster as dg

from job_assets.storage.s3 import s3_client
from job_assets.storage.staged import mark_stale
from job_assets_tests.aws_server import aws_client
from job_assets_tests.running import Daemon


def test_a_file_goes_from_the_inbox_to_a_run_and_an_idle_tick_only_lists(warehouse, aws, bucket, monkeypatch):
    for name in ("lake", "inbox"):
        monkeypatch.setenv(f"JOB_ASSETS_{name.upper()}_URL", f"s3://{bucket}/{name}")
    aws_client("s3", aws).put_object(Bucket=bucket, Key="inbox/jobs-2024.csv", Body="id,title\n1,Nurse\n")
    daemon = Daemon(warehouse.home, dg.DagsterInstance.ephemeral())
    assert daemon.tick("inbox") == []
    assert daemon.run("inbox").success
    assert warehouse.rows("SELECT title FROM job_vacancies") == [("Nurse",)]
    assert daemon.tick("stage_changes") == []

    calls, events = [], s3_client(warehouse.home).meta.events

    def note(model, **_):
        calls.append(model.name)

    events.register("before-call", note)
    assert daemon.tick("stage_changes") == []
    events.unregister("before-call", note)
    assert calls == ["GetObject", "ListObjectsV2", "ListObjectsV2"]
    mark_stale(warehouse.lake, "custom", "2024")
    assert len(daemon.tick("stage_changes")) == 1
