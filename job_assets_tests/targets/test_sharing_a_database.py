"""What readers, their own objects and other roles see of a publish."""

from contextlib import closing
from uuid import uuid4

import psycopg2
import pytest

from job_assets.core.errors import JobAssetsError
from job_assets.targets import migration, postgres
from job_assets.targets.ledger import write_publication
from job_assets_tests.postgres_server import PASSWORD, USER, run_sql
from job_assets_tests.targets.small_model import ROWS

JOINED = "SELECT a.title, s.name FROM ads AS a LEFT JOIN shops AS s ON s.id = a.shop_id ORDER BY 1"
NEXT = {"ads": [[("b1", "s9", "Usher", 7)]], "shops": [[("s9", "Cinema", None)]]}


def just_before_the_commit(monkeypatch, action):
    def write_and_act(*arguments):
        write_publication(*arguments)
        action()

    monkeypatch.setattr(postgres.ledger, "write_publication", write_and_act)


def new_user(star, options=""):
    """Its name and URL."""
    name = f"user_{uuid4().hex[:8]}"
    star.sql(f"CREATE ROLE {name} LOGIN PASSWORD '{PASSWORD}' {options}")
    return name, star.url.replace(f"//{USER}:", f"//{name}:")


@pytest.mark.parametrize("bulk_rows", [1, 1000])
def test_readers_see_the_old_star_without_waiting_until_the_commit(star, monkeypatch, bulk_rows):
    star.publish()
    old, seen = star.sql(JOINED), []
    star.commit(**NEXT)
    monkeypatch.setattr(postgres, "BULK_ROWS", bulk_rows)
    just_before_the_commit(monkeypatch, lambda: seen.append(star.sql(f"SET lock_timeout = 1; {JOINED}")))
    star.publish()
    assert seen == [old]
    assert star.sql(JOINED) == [("Usher", "Cinema")]


def test_an_open_transaction_holds_up_no_publish_and_keeps_its_star(star, monkeypatch):
    star.publish()
    star.commit(**NEXT)
    monkeypatch.setattr(postgres, "BULK_ROWS", 1)
    monkeypatch.setattr(migration, "_BULK_PATIENCE_SECONDS", 0)
    with closing(psycopg2.connect(star.url)) as reader:
        cursor = reader.cursor()
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT FROM shops")
        star.publish()
        cursor.execute(JOINED)
        assert len(cursor.fetchall()) == 3
    assert star.sql(JOINED) == [("Usher", "Cinema")]


def test_a_server_that_crashes_keeps_the_old_star_and_the_next_publish_completes(star, monkeypatch, request):
    star.publish()
    old = star.sql(JOINED)
    star.commit(**NEXT)
    with monkeypatch.context() as patch:
        just_before_the_commit(patch, request.getfixturevalue("postgres").restart)
        with pytest.raises(JobAssetsError, match="the next publish will complete"):
            star.publish()
    assert star.sql(JOINED) == old
    star.publish()
    assert star.sql(JOINED) == [("Usher", "Cinema")]


def test_users_views_grants_and_rows_survive(star):
    star.publish()
    name, url = new_user(star)
    star.sql(f"""
        CREATE VIEW mine AS SELECT upper(title) FROM analytics.offers;
        GRANT SELECT ON ads, mine TO {name};
        CREATE TABLE favourites (ad_id text REFERENCES ads ON DELETE CASCADE);
        INSERT INTO favourites VALUES ('a1')
    """)
    star.commit(ads=[[("a1", "s1", "Head baker", 12)]])
    star.publish()
    star.publish(is_full=True)
    assert run_sql(url, "SELECT * FROM mine, ads") == [("HEAD BAKER", "a1", "s1", "Head baker", 12)]
    assert star.rows("favourites") == [("a1",)]


@pytest.mark.parametrize("after_a_publish", [False, True])
def test_someone_elses_table_of_the_same_name_is_refused(star, after_a_publish):
    if after_a_publish:
        star.publish()
    star.sql("DROP TABLE IF EXISTS people; CREATE TABLE people AS SELECT 'mine' AS email")
    with pytest.raises(JobAssetsError, match=r"already has public\.people, which job-assets did not create"):
        star.publish(is_full=True)
    assert star.rows("people") == [("mine",)]


def test_readers_cannot_see_private_rows_even_under_generous_defaults(star):
    star.sql("ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO PUBLIC")
    star.sql("ALTER DEFAULT PRIVILEGES GRANT USAGE ON SCHEMAS TO PUBLIC")
    star.publish()
    _, url = new_user(star, "IN ROLE job_assets_reader")
    for hidden in ("people", "job_assets.digests"):
        with pytest.raises(psycopg2.errors.InsufficientPrivilege):
            run_sql(url, f"SELECT * FROM {hidden}")


def test_an_ordinary_owner_can_publish_for_the_reader_role(star):
    star.sql("DO $$ BEGIN CREATE ROLE job_assets_reader; EXCEPTION WHEN duplicate_object THEN END $$")
    _, reader = new_user(star, "IN ROLE job_assets_reader")
    name, url = new_user(star)
    star.sql(f"ALTER DATABASE {url.rpartition('/')[2]} OWNER TO {name}")
    star.url = url
    star.publish()
    star.commit(**NEXT)
    star.publish()
    assert run_sql(reader, "SELECT * FROM analytics.offers, shops") == [("Usher", 7, "s9", "Cinema")]
    with pytest.raises(psycopg2.errors.InsufficientPrivilege):
        run_sql(reader, "DELETE FROM ads")


def test_a_failure_quotes_no_private_row_and_changes_nothing(star):
    star.publish()
    star.commit(**NEXT, people=[*ROWS["people"], [("ada@example.org",)]])
    with pytest.raises(JobAssetsError, match="people_pkey") as failure:
        star.publish()
    assert "ada@" not in str(failure.value)
    assert len(star.rows("ads")) == 3


def test_rows_that_a_trigger_swallows_stop_the_publish(star):
    star.publish()
    star.sql("""
        CREATE FUNCTION swallow() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
        CREATE TRIGGER swallow BEFORE INSERT ON ads FOR EACH ROW EXECUTE FUNCTION swallow()
    """)
    star.commit(**NEXT)
    with pytest.raises(JobAssetsError, match="ads has 0 rows where the lake has 1, so nothing was published"):
        star.publish()
    assert len(star.rows("ads")) == 3
