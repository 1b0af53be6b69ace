import dagster as dg

from job_assets.defs import sensors
from job_assets.defs.raw import raw_asset
from job_assets.defs.staged import staged_asset
from job_assets.ingest.registry import sources
from job_assets.storage.s3 import s3_client
from job_assets.storage.staged import mark_stale
from job_assets_tests.aws_server import aws_client


def test_a_file_goes_from_the_inbox_to_a_run_and_an_idle_tick_only_lists(warehouse, aws, bucket, monkeypatch):
    for name in ("lake", "inbox"):
        monkeypatch.setenv(f"JOB_ASSETS_{name.upper()}_URL", f"s3://{bucket}/{name}")
    aws_client("s3", aws).put_object(Bucket=bucket, Key="inbox/jobs-2024.csv", Body="id,title\n1,Nurse\n")
    inbox, staging = sensors.definitions(warehouse.home).sensors
    assets = [asset(warehouse.home, sources()["custom"]) for asset in (raw_asset, staged_asset)]
    definitions = dg.Definitions(assets, sensors=[inbox, staging])
    instance, cursors = dg.DagsterInstance.ephemeral(), {}

    def tick(sensor):
        context = dg.build_sensor_context(instance, cursors.get(sensor.name), definitions=definitions)
        result = sensor.evaluate_tick(context)
        cursors[sensor.name] = result.cursor
        return result.run_requests

    (request,) = tick(inbox) + tick(inbox) + tick(inbox)
    assert inbox.job.execute_in_process(request.run_config).success
    assert [request.partition_key for request in tick(staging)] == ["2024"]
    warehouse.catch_up()
    assert tick(staging) == []

    calls, events = [], s3_client(warehouse.home).meta.events

    def note(model, **_):
        calls.append(model.name)

    events.register("before-call", note)
    assert tick(staging) == []
    events.unregister("before-call", note)
    assert calls == ["GetObject", "ListObjectsV2", "ListObjectsV2"]
    mark_stale(warehouse.lake, "custom", "2024")
    assert len(tick(staging)) == 1
