"""A model of three tables and a view in place of the real one, and a lake whose files a test writes itself."""

from dataclasses import replace
from datetime import datetime

import polars as pl
import pytest

from job_assets.core.contracts import conformed
from job_assets.core.model import tables
from job_assets.core.model.declaration import Column, Merged, Table, Type, View
from job_assets.core.versions import fingerprint
from job_assets.storage.manifest import MANIFEST_KEY, Manifest, TableState
from job_assets.storage.parquet import DataFile, write_parquet
from job_assets.targets import targets
from job_assets.targets.server import Address
from job_assets_tests.postgres_server import run_sql


def column(name, kind=Type.TEXT, **options):
    return Column(name, kind, f"The {name}'s meaning.", **options)


def view(name, sql, *columns, schema="analytics"):
    declared = Table(name, "A view.", columns, View(), schema=schema)
    declared.__dict__["scripts"] = {"": sql}
    return declared


ADS = Table(
    "ads",
    "One ad.",
    (column("id"), column("shop_id", references="shops.id"), column("title"), column("pay", Type.INTEGER)),
    Merged(),
    key=("id",),
)
SHOPS = Table(
    "shops", "One shop.", (column("id"), column("name"), column("note", internal=True)), Merged(), key=("id",)
)
PEOPLE = Table("people", "One person.", (column("email"),), Merged(), key=("email",), private=True)
OFFERS = view("offers", "SELECT title, pay FROM ads", column("title"), column("pay", Type.INTEGER))

ROWS = {
    "ads": [[("a1", "s1", "Baker", 10), ("a2", "s2", "Cook", 20)], [("a3", "s2", "Driver", None)]],
    "shops": [[("s1", "Acme Bread", None), ("s2", "Blue Diner", None)]],
    "people": [[("ada@example.org",), ("bo@example.org",)]],
}


def with_columns(table, *columns, without=(), **changes):
    """Each takes the place of its namesake, or is added."""
    merged = {each.name: each for each in (*table.columns, *columns) if each.name not in without}
    return replace(table, columns=tuple(merged.values()), **changes)


class Star:
    def __init__(self, warehouse, url):
        self.warehouse, self.lake, self.url = warehouse, warehouse.lake, url
        self.files = dict(ROWS)
        self.target = None  # where to publish, if not to `url`
        self.declare(ADS, SHOPS, PEOPLE, OFFERS)
        self.commit()

    def declare(self, *declared):
        tables().clear()
        tables().update({table.name: table for table in declared})

    def commit(self, **files):
        """For each table that changes, the rows of each of its files."""
        self.files |= files
        stored = {name: rows for name, rows in self.files.items() if name in tables()}
        states = {name: self._state(tables()[name], rows) for name, rows in stored.items()}
        self.lake.write(MANIFEST_KEY, Manifest(datetime.fromisoformat("2024-05-01"), states))

    def _state(self, table, files):
        written = [DataFile(f"star/{table.name}/{fingerprint(repr(rows))}.parquet", len(rows)) for rows in files]
        for file, rows in zip(written, files, strict=True):
            if not self.lake.store.fetch(file.key).exists():
                frame = conformed(pl.DataFrame(rows, table.column_names, orient="row"), table)
                self.lake.store.put(write_parquet(frame, self.warehouse.folder / "next.parquet"), file.key)
        return TableState(fingerprint(written), table.column_names, written)

    def publish(self, is_full=False):
        return targets.publish(self.lake, Address.parse(self.target or self.url), is_full)

    def sql(self, statement):
        return run_sql(self.url, statement)

    def rows(self, table, columns="*"):
        return sorted(self.sql(f"SELECT {columns} FROM {table}"))

    def constraints(self):
        listed = "SELECT conname FROM pg_constraint WHERE connamespace = 'public'::regnamespace AND convalidated"
        return {name for (name,) in self.sql(listed) if not name.endswith("_not_null")}


@pytest.fixture
def star(warehouse, postgres):
    real = dict(tables())
    try:
        yield Star(warehouse, postgres.new_database())
    finally:
        tables().clear()
        tables().update(real)
