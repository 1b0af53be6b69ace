from datetime import timedelta
from decimal import Decimal

import polars as pl

from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.headers import possible_headers
from job_assets.ingest.reading.tables import table_rows
from job_assets_tests.warehouses import FIXTURES


def test_every_leaf_of_every_type_is_a_column_of_text(tmp_path):
    job = {
        "^title.*$": b"Baker",
        "pay": {"min": 12.345, "max": Decimal("15.125"), "per": {"unit": "hour"}},
        "tags": ["rye", None, "spelt"],
        "places": [{"city": "Lund", "zips": [1, 2]}, {"city": "Kiel", "zips": [3]}],
        "term": timedelta(days=2),
        "nothing": None,
    }
    pl.DataFrame([job]).write_parquet(tmp_path / "jobs[1]")
    document = Document(tmp_path / "jobs[1]")
    (header,) = possible_headers(document)
    (rows,) = table_rows(document, header, range(len(header.names)))
    assert dict(zip(header.names, rows.row(0), strict=False)) == {
        "^title.*$": "Baker",
        "pay.min": "12.3450",
        "pay.max": "15.1250",
        "pay.per.unit": "hour",
        "tags": "rye; spelt",
        "places.city": "Lund; Kiel",
        "places.zips": "1; 2; 3",
        "term": "P2D",
        "nothing": None,
    }


def test_forget_reaches_into_a_parquet_file(warehouse):
    people = pl.read_csv(next((FIXTURES / "candidates").glob("*.csv")), separator=";")
    address = people["Email"][0]
    people.with_columns(notes=pl.struct(friends=pl.lit([address]))).write_parquet(warehouse.folder / "people.parquet")
    warehouse.load(warehouse.folder / "people.parquet")
    assert warehouse.run("forget", address).exit_code == 0
    (stored,) = warehouse.home.path.rglob("*.data")
    left = pl.read_parquet(stored)
    assert left["Email"].to_list() == [email for email in people["Email"] if email.lower() != address.lower()]
    assert address not in left.write_json()
