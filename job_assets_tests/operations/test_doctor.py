import json
import shutil

import pytest

from job_assets.operations.backups.saving import back_up
from job_assets_tests.cluster import free_port
from job_assets_tests.mail_server import running_mail_server

SECRET = "hunter2hunter2"


def complaints(warehouse):
    result = warehouse.run("doctor", "--format", "json")
    assert SECRET not in result.output
    found = [row for row in json.loads(result.stdout) if row["state"] != "ok"]
    assert result.exit_code == any(row["state"] == "failing" for row in found)
    return {row["check"]: f"{row['state']}: {row['detail']}" for row in found}


def test_a_new_home_and_working_servers_are_well(warehouse, postgres, monkeypatch):
    assert complaints(warehouse) == {}
    monkeypatch.setenv("JOB_ASSETS_DATABASE_URL", postgres.new_database())
    monkeypatch.setenv("JOB_ASSETS_WAREHOUSE_URL", postgres.new_database())
    monkeypatch.setenv("JOB_ASSETS_DIGEST_FROM", "jobs@mail.example")
    with running_mail_server() as mailbox:
        monkeypatch.setenv("JOB_ASSETS_SMTP_URL", f"smtp://127.0.0.1:{mailbox.port}")
        result = warehouse.run("doctor")
    assert (result.exit_code, result.stdout.count("takes the login"), mailbox.take()) == (0, 2, [])
    assert "No message was sent" in result.stdout


@pytest.mark.parametrize(
    ("name", "value", "check", "said"),
    [
        ("DATABASE_URL", "postgresql://me:{}@127.0.0.1:{}/x", "database", "failing: Cannot connect"),
        ("WAREHOUSE_URL", "postgresql://me:{}@127.0.0.1:{}/x", "published database", "failing: Cannot connect"),
        ("BROKER_URL", "redis://:{}@127.0.0.1:{}/0", "broker", "failing: Redis cannot be used"),
        ("SMTP_URL", "smtp://me:{}@127.0.0.1:{}", "mail", "failing: Set JOB_ASSETS_DIGEST_FROM"),
        ("DIGEST_WEBHOOK", "{}", "digest webhook", "failing: Write JOB_ASSETS_DIGEST_WEBHOOK"),
        ("DIGEST_TO", "me@mail.example", "saved searches", "Set JOB_ASSETS_SMTP_URL"),
        ("WEB_PASSWORD", "{}", "web login", "warning: Serve it through a proxy with HTTPS"),
        ("WEB_PASWORD", "{}", "settings", "Did you mean web_password?"),
        ("LAKE_URL", "ftp://files", "lake", "failing: Files cannot be kept"),
        ("BACKUP_URL", "copies", "backups", "warning: No backup has been taken"),
    ],
)
def test_a_wrong_variable_is_named_once_with_its_remedy(warehouse, monkeypatch, name, value, check, said):
    monkeypatch.setenv(f"JOB_ASSETS_{name}", value.format(SECRET, free_port()))
    ((found, detail),) = complaints(warehouse).items()
    assert (found, said in detail) == (check, True)


@pytest.mark.parametrize(
    ("file", "text", "check", "said"),
    [
        ("job-assets.toml", "[backup", "settings", "not valid TOML"),
        ("job-assets.toml", "[backup]\nkeep = 0", "tables of settings", "Correct [backup]"),
        ("job-assets.toml", "[backups]\nkeep = 3", "settings", "Did you mean backup?"),
        ("job-assets.toml", "[company_names]\nlake_url = 'x'", "settings", "Move lake_url above [company_names]"),
        ("job-assets.toml", f"web_password = '{SECRET}'", "settings", "to JOB_ASSETS_WEB_PASSWORD in .env"),
        ("overrides/colours.csv", "a\n1", "overrides", "overrides no vocabulary"),
        ("lake/format.json", '{"version": 99}', "lake", "Upgrade job-assets"),
    ],
)
def test_a_wrong_file_is_named_with_its_remedy(warehouse, file, text, check, said):
    warehouse.file(f"home/{file}", text)
    assert said in complaints(warehouse)[check]


def test_a_full_disk_and_backups_that_are_gone_fail(warehouse, monkeypatch):
    back_up(warehouse.lake, str(warehouse.folder / "copies"))
    assert complaints(warehouse) == {}
    shutil.rmtree(warehouse.folder / "copies")
    usage = shutil.disk_usage(warehouse.folder)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=1000))
    assert {name: said[:7] for name, said in complaints(warehouse).items()} == {"disk": "failing", "backups": "failing"}
