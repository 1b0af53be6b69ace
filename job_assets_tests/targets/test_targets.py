import json
import subprocess

import pytest

from job_assets.core.errors import JobAssetsError
from job_assets.storage import audit
from job_assets.targets import targets
from job_assets.targets.server import Address
from job_assets_tests.postgres_server import PASSWORD, postgres_program, run_sql
from job_assets_tests.running import materialize


def test_the_command_says_what_it_sent_and_then_that_it_sent_nothing(star, monkeypatch):
    monkeypatch.setattr("job_assets.warehouse.backlog.backlog", lambda lake: [])  # this star has no raw
    first = star.warehouse.run("publish", star.url, "--format", "json")
    assert {"table": "ads", "rows": 3, "sent": 3, "deleted": 0} in json.loads(first.stdout)
    assert "0 rows sent, 0 deleted" in star.warehouse.run("publish", star.url).stderr
    assert [entry.details["written"] for entry in audit.entries(star.lake)] == [7, 0]


def test_an_erasure_reaches_a_one_off_target_and_leaves_nothing_in_its_dump(star):
    star.publish()
    star.commit(people=[[("bo@example.org",)]])
    assert targets.update_all(star.lake) == []
    dump = subprocess.run([postgres_program("pg_dump"), star.url], capture_output=True, text=True, check=True).stdout
    assert "bo@example.org" in dump and "ada@" not in dump
    assert star.rows("job_assets.digests WHERE relation LIKE '%people%'", "file_rows") == [(1,)]


def test_a_target_that_is_gone_is_reported_until_it_is_dropped(star, postgres):
    star.publish()
    run_sql(postgres.url(), f"DROP DATABASE {star.url.rpartition('/')[2]}")
    (message,) = targets.update_all(star.lake)
    name = str(Address.parse(star.url))
    assert f"--drop {name}" in message and name in star.warehouse.run("targets").stdout
    assert star.warehouse.run("targets", "--drop", name).exit_code == 0
    assert targets.update_all(star.lake) == []


def test_no_file_in_the_home_holds_the_password(star):
    star.publish()
    files = [path for path in star.lake.home.path.rglob("*") if path.is_file()]
    assert not any(PASSWORD.encode() in path.read_bytes() for path in files)
    (star.lake.home.path / "targets.key").unlink()
    (message,) = targets.update_all(star.lake)
    assert "no password supplied" in message


@pytest.mark.parametrize("password", ["hunter2", "a@hunter2", "hunter2/a", "1/hunter2", "hunter2%zz", "hunter2 a"])
def test_a_wrong_or_unescaped_password_is_never_shown(star, password):
    result = star.warehouse.run("publish", star.url.replace(PASSWORD, password))
    assert result.exit_code == 1 and "hunter2" not in result.output
    assert "hunter2" not in repr(list(audit.entries(star.lake)))
    assert targets.remembered(star.lake) == []


def test_urls_are_read_as_other_tools_write_them():
    address = Address.parse("postgresql+psycopg2://me:p%40ss@[::1]:6543/jobs?sslmode=require")
    assert address.secrets == {"password": "p@ss"} and "p@ss" not in repr(address)
    assert Address.parse(str(address)).parameters == {"host": "::1", "port": "6543", "dbname": "jobs"}
    assert Address.parse("redshift://me@localhost/jobs").parameters.items() >= {
        ("port", "5439"),
        ("sslmode", "require"),
    }
    with pytest.raises(JobAssetsError, match="not a database URL"):
        Address.parse("mysql://me@localhost/jobs")


def test_another_lakes_star_is_replaced_only_on_request(star):
    star.publish()
    star.lake.store.delete(star.lake.store.keys("published"))
    with pytest.raises(JobAssetsError, match="star of another lake"):
        star.publish()
    assert star.publish(is_full=True).written == 7
    assert star.publish().written == 0


def test_an_empty_warehouse_or_no_url_is_refused(warehouse, postgres):
    assert "nothing to publish" in warehouse.run("publish", postgres.url()).stderr
    assert "set JOB_ASSETS_WAREHOUSE_URL" in warehouse.run("publish").stderr


def test_a_database_in_another_encoding_is_refused(star, postgres):
    star.url = postgres.new_database("ENCODING 'LATIN1' TEMPLATE template0")
    with pytest.raises(JobAssetsError, match="is in LATIN1"):
        star.publish()


def test_the_asset_exists_once_the_url_is_set_and_its_check_can_fail(star, monkeypatch):
    import dagster as dg

    from job_assets.defs.published import definitions

    assert not definitions(star.lake.home).assets
    monkeypatch.setenv("JOB_ASSETS_WAREHOUSE_URL", star.url)
    defined = definitions(star.lake.home)
    everything = [*defined.assets, *defined.asset_checks]
    result = materialize(star.lake.home, everything)
    (made,) = result.asset_materializations_for_node("published__postgres")
    assert made.metadata["rows sent"].value == 7 and PASSWORD not in repr(result.all_events)
    assert [check.passed for check in result.get_asset_check_evaluations()] == [True]
    star.sql("DELETE FROM people")
    result = materialize(star.lake.home, everything, selection=dg.AssetSelection.all_asset_checks())
    assert [check.passed for check in result.get_asset_check_evaluations()] == [False]
