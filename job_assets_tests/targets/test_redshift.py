"""Redshift cannot run here. moto plays AWS, and PostgreSQL runs every statement but COPY, which is played below."""

import io
import json
import re

import pyarrow.parquet as pq
import pytest
import sqlglot
from sqlglot import exp

from job_assets.core.errors import JobAssetsError
from job_assets.core.model.declaration import Type
from job_assets.targets.redshift_schema import schema_statements
from job_assets.targets.server import Session
from job_assets_tests.aws_server import aws_client
from job_assets_tests.postgres_server import run_sql
from job_assets_tests.targets.small_model import ADS, OFFERS, PEOPLE, ROWS, SHOPS, column, with_columns

ROLE = "arn:aws:iam::123456789012:role/loader"
COPY = re.compile(rf"COPY (\S+) FROM '(s3://\S+)' IAM_ROLE '{ROLE}' FORMAT AS PARQUET MANIFEST")
UNSUPPORTED = (
    r"\b(TRUNCATE|ON CONFLICT|RETURNING|SAVEPOINT|INDEX|DEFERRABLE|COLLATE|bytea|jsonb?|text|IS DISTINCT FROM"
    r"|STRING_AGG|ARRAY_AGG|GENERATE_SERIES|pg_advisory\w*)\b|FILTER ?\("
)


@pytest.fixture
def cluster(star, aws, bucket, monkeypatch):
    """The small star, aimed at the stand-in. `statements` is what that has been sent."""
    s3, run = aws_client("s3", aws), Session.execute

    def read(url):
        found = s3.get_object(Bucket=bucket, Key=url.removeprefix(f"s3://{bucket}/"))
        assert found["ServerSideEncryption"] == "AES256"
        return found["Body"].read()

    def run_like_redshift(session, statement, parameters=()):
        star.statements.append(statement)
        if not (copy := COPY.fullmatch(statement)):
            return run(session, statement, parameters)
        for entry in json.loads(read(copy[2]))["entries"]:
            data = read(entry["url"])
            assert entry["meta"]["content_length"] == len(data)
            for row in pq.read_table(io.BytesIO(data)).to_pylist():
                assert all(len(value.encode()) <= 65_535 for value in row.values() if isinstance(value, str))
                run(session, f"INSERT INTO {copy[1]} VALUES %s", [tuple(row.values())])
        return run(session, "SELECT")

    monkeypatch.setattr(Session, "execute", run_like_redshift)
    # Redshift enforces no foreign key.
    star.sql(f"ALTER DATABASE {star.url.rpartition('/')[2]} SET session_replication_role = replica")
    star.lake.home.settings_file.write_text(f'[redshift]\nstaging_url = "s3://{bucket}/load"\niam_role = "{ROLE}"')
    star.statements, star.staged = [], lambda: s3.list_objects_v2(Bucket=bucket)["KeyCount"]
    star.target = star.url.replace("postgresql:", "redshift:") + "?sslmode=disable"
    return star


def without_literals(statement):
    return re.sub(r"'[^']*'|\"[^\"]*\"", "", statement)


def test_changed_tables_are_copied_and_the_staged_files_removed(cluster):
    assert cluster.publish().written == 7
    assert cluster.rows("analytics.offers") == [("Baker", 10), ("Cook", 20), ("Driver", None)]
    assert cluster.publish().written == 0
    cluster.commit(people=[[("bo@example.org",)]])
    assert cluster.publish().written == 1
    assert cluster.rows("people") == [("bo@example.org",)]
    assert cluster.staged() == 0
    assert not re.search(UNSUPPORTED, without_literals("\n".join(cluster.statements)), re.IGNORECASE)
    readable = (
        "SELECT has_table_privilege('job_assets_reader', name, 'SELECT') FROM unnest('{ads,people}'::text[]) name"
    )
    assert cluster.sql(readable) == [(True,), (False,)]


def test_default_privileges_do_not_open_a_private_table(cluster):
    cluster.sql("ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO PUBLIC, pg_monitor")
    cluster.publish()
    readable = "SELECT has_table_privilege('pg_monitor', name, 'SELECT') FROM unnest('{ads,people}'::text[]) name"
    assert cluster.sql(readable) == [(True,), (False,)]


def test_a_failed_copy_leaves_every_table_as_it_was(cluster):
    cluster.publish()
    cluster.commit(ads=[[("b1", "s1", "Usher", 7)]], people=[[(None,)]])
    with pytest.raises(JobAssetsError, match="is whole"):
        cluster.publish()
    assert len(cluster.rows("ads")) == 3
    assert cluster.staged() == 0


def test_long_text_is_cut_between_characters_and_a_long_key_refused(cluster):
    cluster.commit(ads=[[("a1", "s1", "å" * 40_000, 1)]])
    assert cluster.publish().warnings == ["1 values of ads.title were cut to 65,535 bytes."]
    assert cluster.rows("ads", "title") == [("å" * 32_767,)]
    cluster.commit(ads=[[("å" * 600, "s1", "Cook", 1)]])
    with pytest.raises(JobAssetsError, match=r"ads\.id has a key of over 1,024 bytes"):
        cluster.publish()


def test_a_redefined_table_is_made_anew_with_what_depends_on_it(cluster):
    cluster.publish()
    cluster.declare(ADS, with_columns(SHOPS, column("stars", Type.FLOAT)), PEOPLE, OFFERS)
    cluster.commit(shops=[[(*row, 4.5) for row in ROWS["shops"][0]]])
    assert [name for name, table in cluster.publish().tables.items() if table.written] == ["ads", "shops"]
    assert cluster.rows("shops")[0] == ("s1", "Acme Bread", 4.5)
    assert len(cluster.rows("analytics.offers")) == 3


def test_a_strangers_table_and_missing_or_unsafe_settings_are_refused(cluster):
    cluster.sql("CREATE TABLE shops (x int)")
    with pytest.raises(JobAssetsError, match=r"already has public\.shops"):
        cluster.publish()
    for settings, message in [("", "set staging_url"), ('[redshift]\niam_role = "x\' --"', "iam_role")]:
        cluster.lake.home.settings_file.write_text(settings)
        with pytest.raises(JobAssetsError, match=message):
            cluster.publish()


def test_the_real_models_ddl_is_redshifts_dialect_and_runs_on_postgresql(postgres):
    _, *statements = schema_statements()  # the first makes the group, which outlives a database
    for statement in statements:
        assert not re.search(UNSUPPORTED, without_literals(statement), re.IGNORECASE), statement
        if not statement.startswith("GRANT"):
            assert not isinstance(sqlglot.parse_one(statement, "redshift"), exp.Command), statement
    run_sql(postgres.new_database(), ";".join(each for each in statements if not each.startswith("GRANT")))


def test_a_cluster_is_private_and_is_deleted_only_after_asking_and_a_snapshot(warehouse, aws):
    redshift = aws_client("redshift", aws)
    assert "There is no cluster job-assets" in warehouse.run("redshift", "status").stderr
    (made,) = json.loads(warehouse.run("redshift", "create", "--wait", "--format", "json").stdout)
    assert (made["status"], made["is_public"], made["is_encrypted"]) == ("available", False, True)
    assert made["url"].startswith("redshift://job_assets@")
    assert "exists already" in warehouse.run("redshift", "create").stderr

    assert warehouse.run("redshift", "delete", stdin="n\n").exit_code == 1
    assert warehouse.run("redshift", "status").exit_code == 0
    deleted = warehouse.run("redshift", "delete", stdin="y\n")
    (snapshot,) = redshift.describe_cluster_snapshots(SnapshotType="manual")["Snapshots"]
    assert snapshot["SnapshotIdentifier"] in deleted.stdout
    assert warehouse.run("redshift", "status").exit_code == 1


def test_someone_elses_cluster_is_not_deleted(warehouse, aws):
    account = {"MasterUsername": "them", "MasterUserPassword": "Fictional-1"}
    aws_client("redshift", aws).create_cluster(ClusterIdentifier="theirs", NodeType="ra3.large", **account)
    warehouse.home.settings_file.write_text('[redshift]\ncluster = "theirs"')
    assert "did not create" in warehouse.run("redshift", "delete", "--yes").stderr
    assert warehouse.run("redshift", "status").exit_code == 0
