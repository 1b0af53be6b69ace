"""A later release, whose model differs, publishes to the same database."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import psycopg2
import pytest

from job_assets.core.errors import JobAssetsError
from job_assets.core.model.declaration import Merged, Type
from job_assets.targets import migration
from job_assets.targets.migration import Migration
from job_assets_tests.postgres_server import run_sql
from job_assets_tests.targets.small_model import ADS, OFFERS, PEOPLE, SHOPS, column, view, with_columns

SCHEMA = """
    SELECT attrelid::regclass::text, attname::text, format_type(atttypid, atttypmod) || attnotnull || attcollation,
        col_description(attrelid, attnum), relkind::text || coalesce(relacl::text, '')
    FROM pg_attribute JOIN pg_class ON oid = attrelid
    WHERE relnamespace::regnamespace::text IN ('public', 'analytics') AND relkind IN ('r', 'v')
        AND attnum > 0 AND NOT attisdropped
"""
PAY_AS_TEXT = with_columns(ADS, column("pay"))
NUMBERED = {"ads": [[("a1", 1, "Baker", 10)]], "shops": [[(1, "Acme Bread", None)]]}
TITLES = view("offers", "SELECT title FROM ads", column("title"))

LATER_RELEASES = {
    "new column, old files": ([with_columns(ADS, column("town")), SHOPS, PEOPLE, OFFERS], None),
    "new column": ([with_columns(ADS, column("town")), SHOPS, OFFERS], {"ads": [[("a1", "s1", "Baker", 1, "Lund")]]}),
    "dropped column": ([with_columns(ADS, without=["pay"]), SHOPS, PEOPLE, TITLES], None),
    "retyped column": ([PAY_AS_TEXT, SHOPS, PEOPLE, OFFERS], None),
    "retyped key": (
        [
            with_columns(ADS, column("shop_id", Type.INTEGER, references="shops.id")),
            with_columns(SHOPS, column("id", Type.INTEGER)),
            OFFERS,
        ],
        NUMBERED,
    ),
    "other key": ([replace(ADS, key=("title",)), SHOPS, PEOPLE, OFFERS], None),
    "dropped parent": ([with_columns(ADS, column("shop_id")), OFFERS], None),
    "table for view": ([ADS, SHOPS, replace(OFFERS, build=Merged(), key=("title",))], {"offers": [[("Baker", 1)]]}),
    "view for table": ([ADS, SHOPS, view("people", "SELECT id FROM ads", column("id"), schema="main")], None),
    "now private": ([ADS, replace(SHOPS, private=True), OFFERS], None),
}


@pytest.mark.parametrize("release", LATER_RELEASES)
def test_a_migrated_database_is_like_a_new_one(star, postgres, release):
    declared, files = LATER_RELEASES[release]

    def everything():
        star.publish()
        rows = [star.rows(table.qualified_name, ", ".join(c.name for c in table.public_columns)) for table in declared]
        indexes = star.rows("pg_indexes WHERE schemaname = 'public'", "indexdef")
        schema = [(*row[:-1], row[-1][0], "reader" in row[-1]) for row in sorted(star.sql(SCHEMA))]
        return rows, schema, indexes, star.constraints()

    star.publish()
    star.declare(*declared)
    if files:
        star.commit(**files)
    migrated = everything()
    assert star.publish().written == 0
    star.url = postgres.new_database()
    assert migrated == everything()


def test_readers_see_the_old_values_while_a_retyped_column_is_filled(star, monkeypatch):
    star.publish()
    star.sql("CREATE VIEW mine AS SELECT * FROM analytics.offers")
    old = star.rows("mine")
    star.declare(PAY_AS_TEXT, SHOPS, PEOPLE, OFFERS)
    star.commit(ads=[[("a1", "s1", "Baker", "11")]])

    def interrupted(*_):
        assert sorted(run_sql(star.url, "SET lock_timeout = 1; SELECT * FROM mine")) == old
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Migration, "finish", interrupted)
        star.publish()
    star.publish()
    assert star.rows("ads") == [("a1", "s1", "Baker", "11")]
    assert star.rows("mine") == [("Baker", 11)]


def test_a_view_with_other_columns_keeps_its_grants(star):
    star.publish()
    star.sql("GRANT SELECT ON analytics.offers TO pg_monitor")
    star.declare(ADS, SHOPS, PEOPLE, TITLES)
    star.publish()
    assert star.sql("SELECT has_table_privilege('pg_monitor', 'analytics.offers', 'SELECT')") == [(True,)]


def test_a_users_view_in_the_way_is_named_and_kept(star):
    star.publish()
    star.sql("CREATE VIEW wages AS SELECT pay FROM ads")
    before = sorted(star.sql(SCHEMA))
    star.declare(PAY_AS_TEXT, SHOPS, PEOPLE, OFFERS)
    with pytest.raises(JobAssetsError, match="view wages depends on column pay"):
        star.publish()
    assert sorted(star.sql(SCHEMA)) == before
    assert len(star.rows("analytics.offers")) == 3


def test_a_migration_gives_way_to_an_open_transaction(star, monkeypatch):
    star.publish()
    star.declare(PAY_AS_TEXT, SHOPS, PEOPLE, OFFERS)
    monkeypatch.setattr(migration, "PATIENCE_SECONDS", 0)
    with closing(psycopg2.connect(star.url)) as reader:
        reader.cursor().execute("SELECT FROM shops")
        with pytest.raises(JobAssetsError, match="kept its tables busy"):
            star.publish()


def test_a_database_of_a_newer_format_is_refused(star):
    star.publish()
    star.sql("UPDATE job_assets.publication SET format_version = 99")
    with pytest.raises(JobAssetsError, match=r"format 99.*Upgrade"):
        star.publish(is_full=True)


def test_readers_that_lock_in_either_order_meet_no_deadlock_and_no_mix(star, monkeypatch):
    star.publish()
    monkeypatch.setattr("job_assets.targets.postgres.BULK_ROWS", 1)
    is_done = threading.Event()

    def read(query):
        seen = set()
        with closing(psycopg2.connect(star.url)) as connection:
            connection.autocommit = True
            cursor = connection.cursor()
            while not is_done.wait(0.01):
                cursor.execute(query)
                seen.update(cursor.fetchall())
        return seen

    with ThreadPoolExecutor(6) as pool:
        joins = ("ads, shops", "shops, ads", "shops, analytics.offers")
        readers = [pool.submit(read, f"SELECT count(*), min(title), min(name) FROM {join}") for join in joins * 2]
        try:
            star.declare(PAY_AS_TEXT, SHOPS, PEOPLE, OFFERS)
            star.commit(ads=[[("b1", "s9", "Usher", "7")]], shops=[[("s9", "Cinema", None)]])
            star.publish()
        finally:
            is_done.set()
    assert all(reader.result() <= {(6, "Baker", "Acme Bread"), (1, "Usher", "Cinema")} for reader in readers)
