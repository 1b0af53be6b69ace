from datetime import date, datetime
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from job_assets.core.model.declaration import Merged, Table, Type
from job_assets.targets import batches, postgres
from job_assets.targets.reconciling import differences
from job_assets.targets.server import Address
from job_assets_tests.targets.small_model import ROWS, column

ADS = [row for file in ROWS["ads"] for row in file]
KEYS = {"ads_pkey", "shops_pkey", "people_pkey", "ads_shop_id_fkey"}


def changes(outcome):
    return {name: (table.written, table.deleted) for name, table in outcome.tables.items() if table.is_changed}


def test_the_first_publish_makes_rows_keys_indexes_comments_and_views(star):
    assert changes(star.publish()) == {"ads": (3, 0), "shops": (2, 0), "people": (2, 0)}
    assert star.rows("ads") == ADS
    assert star.rows("shops") == [("s1", "Acme Bread"), ("s2", "Blue Diner")]
    assert star.rows("analytics.offers") == [("Baker", 10), ("Cook", 20), ("Driver", None)]
    assert star.constraints() == KEYS
    assert star.sql("SELECT to_regclass('ads_shop_id_idx')::text, col_description('ads'::regclass, 3)") == [
        ("ads_shop_id_idx", "The title's meaning.")
    ]


def test_a_publish_with_no_changes_reads_no_file_and_rewrites_no_row(star):
    star.publish()
    versions = star.rows("ads", "id, xmin::text")
    star.lake.store.delete(key for key in star.lake.store.keys("star") if key.endswith(".parquet"))
    assert changes(star.publish()) == {}
    assert star.rows("ads", "id, xmin::text") == versions


def test_of_a_rewritten_file_only_the_changed_rows_are_sent(star):
    star.publish()
    before = dict(star.rows("ads", "id, xmin::text"))
    now = [("a1", "s1", "Baker", 10), ("a3", "s1", "Driver", 5), ("a4", "s3", "Usher", 7)]
    star.commit(ads=[now], shops=[[("s1", "Acme Bread", "unpublished"), ("s3", "Cinema", None)]])
    assert changes(star.publish()) == {"ads": (2, 1), "shops": (1, 1)}
    assert star.rows("ads") == now
    assert dict(star.rows("ads", "id, xmin::text"))["a1"] == before["a1"]


def test_any_succession_of_files_is_mirrored_with_the_fewest_rows(star, monkeypatch):
    monkeypatch.setattr(batches, "MOST_BATCH_ROWS", 2)
    star.publish()
    values = st.tuples(st.sampled_from([None, "s1", "s2"]), st.sampled_from([None, "", "Cook"]), st.just(1))

    @settings(max_examples=25, suppress_health_check=[HealthCheck.too_slow])
    @given(st.dictionaries(st.sampled_from("abcdefg"), values), st.integers(0, 7))
    def mirrored(ads, split):
        before, rows = star.rows("ads"), [(key, *value) for key, value in ads.items()]
        star.commit(ads=[file for file in (rows[:split], rows[split:]) if file])
        sent = star.publish().tables["ads"]
        assert star.rows("ads") == sorted(rows)
        assert (sent.written, sent.deleted) == (len({*rows} - {*before}), len({row[0] for row in before} - {*ads}))

    mirrored()


def test_every_type_arrives_as_it_is(star):
    kinds = [kind for kind in Type if kind is not Type.PLACES]
    columns = (column("id", Type.INTEGER), *(column(kind.name.lower(), kind) for kind in kinds))
    star.declare(Table("order", "A reserved word.", columns, Merged(), key=("id",)))
    early, late = datetime.fromisoformat("1969-12-31 23:59:59.999999"), datetime.fromisoformat("2999-01-01")
    rows = [
        (1, 'a "b",\n\\.\n\\N\t% Å😀', -(2**63), -0.1, Decimal("-9999999999999999.99"), False, date(1, 1, 1), early),
        (2, "", 2**63 - 1, float("inf"), Decimal("0.05"), True, date(9999, 12, 31), late),
        (3, *[None] * 7),
        (4, "x" * 300_000, 0, 5e-324, Decimal("100000000.00"), True, date(2000, 1, 1), late),
    ]
    star.commit(order=[[*rows, (5, "a\0b", None, None, Decimal("0.00"), None, None, None)]])
    star.publish()
    assert star.rows('"order"') == [*rows, (5, "a\ufffdb", None, None, Decimal("0.00"), None, None, None)]


def test_a_table_without_a_key_is_replaced(star):
    star.declare(Table("notes", "One note.", (column("text"),), Merged()))
    for notes in ([("a",), ("a",)], [("a",), ("b",), ("b",)]):
        star.commit(notes=[notes])
        star.publish()
        assert star.rows("notes") == notes


@pytest.mark.parametrize(
    "edit", ["DELETE FROM ads WHERE id = 'a1'", "INSERT INTO ads (id) VALUES ('x')", "TRUNCATE ads"]
)
def test_a_wrong_count_fails_the_check_and_is_mended_by_the_next_publish(star, edit):
    star.publish()
    assert differences(star.lake, Address.parse(star.url)) == []
    star.sql(edit)
    (difference,) = differences(star.lake, Address.parse(star.url))
    assert difference.startswith("ads has") and difference.endswith("where the lake has 3")
    star.publish()
    assert star.rows("ads") == ADS


def test_a_full_publish_undoes_an_edit_and_a_dropped_table_comes_back(star):
    star.publish()
    star.sql("UPDATE ads SET title = 'Edited'; DROP TABLE shops CASCADE")
    star.publish(is_full=True)
    assert star.rows("ads") == ADS
    assert star.constraints() == KEYS


def test_a_bulk_change_checks_its_foreign_keys_at_once(star, monkeypatch):
    star.publish()
    foreign_key = "SELECT oid FROM pg_constraint WHERE conname = 'ads_shop_id_fkey'"
    before = star.sql(foreign_key)
    monkeypatch.setattr(postgres, "BULK_ROWS", 2)
    star.commit(ads=[*ROWS["ads"], [("b1", "s1", "Porter", 1), ("b2", "s1", "Porter", 2)]])
    assert changes(star.publish()) == {"ads": (2, 0)}
    assert star.constraints() == KEYS
    assert star.sql(foreign_key) != before
