"""The rows behind the job, company and skill pages: the results of `sql/pages/`, sorted by their column `key`.

They are Arrow files that are mapped into memory, so a page finds its rows by bisection and runs no query.
"""

import sys
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from operator import methodcaller
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow as pa
from filelock import FileLock

from job_assets.core.home import Home
from job_assets.core.sql_files import SQL
from job_assets.core.versions import fingerprint
from job_assets.storage.store import FolderStore
from job_assets.warehouse.graph import tables_read_by
from job_assets.warehouse.reports import parsed_report, report_named
from job_assets.warehouse.snapshot import Snapshot

Row = dict[str, Any]

_ROWS_AT_ONCE = 100_000
_AS_TEXT = methodcaller("as_py")


def web_store(home: Home) -> FolderStore:
    return FolderStore(home.path / "web")


def version_of(snapshot: Snapshot, sql: str) -> str:
    """Changes whenever the query's answer may have."""
    return fingerprint(sql, list(map(snapshot.version, tables_read_by(sql))))


@dataclass(frozen=True)
class _Lookup:
    sql: str
    arguments: Mapping[str, Any] = field(default_factory=dict)


@cache
def declared_lookups() -> dict[str, _Lookup]:
    pages = (parsed_report(path.stem, path.read_text(encoding="utf-8")) for path in sorted(SQL.glob("pages/*.sql")))
    lookups = {page.name: _Lookup(page.sql, page.read({})) for page in pages}
    supply = report_named("supply-demand")
    by_skill = f"SELECT name AS key, * FROM ({supply.sql}\n) ORDER BY key, openings + developers DESC, country_code"
    return lookups | {"skill_supply": _Lookup(by_skill, supply.read({"top": 10**9}))}


def _stem(name: str) -> str:
    """With the query's fingerprint, so that no page reads the columns of another release."""
    return f"{name}.{fingerprint(declared_lookups()[name].sql)}"


def _file_names(snapshot: Snapshot) -> dict[str, str]:
    return {name: f"{_stem(name)}.{version_of(snapshot, each.sql)}.arrow" for name, each in declared_lookups().items()}


def lookups_version(snapshot: Snapshot) -> str:
    return fingerprint(_file_names(snapshot))


def write_lookups(snapshot: Snapshot, only: Collection[str] = ()) -> None:
    """Writes those whose tables have changed. A server keeps the files that it has mapped until it lets go of them."""
    store, names = web_store(snapshot.lake.home), _file_names(snapshot)
    with FileLock(store.fetch("update.lock")):
        for name in only or names:
            if not store.fetch(names[name]).exists():
                _write(snapshot, declared_lookups()[name], names[name])
        delete_old_lookups(snapshot)


def _write(snapshot: Snapshot, lookup: _Lookup, file_name: str) -> None:
    home = snapshot.lake.home
    with snapshot.lake.engine(memory_limit=None) as connection, home.scratch() as scratch:
        # With the internal columns, for an opening's places.
        snapshot.attach(connection, tables_read_by(lookup.sql), lambda t: [c for c in t.columns if not c.private])
        batches = connection.sql(lookup.sql, params=lookup.arguments or None).to_arrow_reader(_ROWS_AT_ONCE)
        with pa.ipc.new_file(str(scratch / file_name), batches.schema) as writer:
            for batch in batches:
                writer.write_batch(batch)
        web_store(home).put(scratch / file_name, file_name)


def delete_old_lookups(snapshot: Snapshot) -> None:
    store = web_store(snapshot.lake.home)
    written = {path.name for path in store.root.glob(f"*.{'[0-9a-f]' * 16}.arrow")}
    store.delete(written - set(_file_names(snapshot).values()))


class Lookups:
    """The files that are there now. A lookup without a file has no rows."""

    def __init__(self, home: Home) -> None:
        paths = sorted(web_store(home).root.glob("*.arrow"), key=lambda path: path.stat().st_mtime)
        names = {_stem(name): name for name in declared_lookups()}
        self._tables = {names[stem]: _mapped(path) for path in paths if (stem := path.name.rsplit(".", 2)[0]) in names}
        self.is_complete = self.has(declared_lookups())

    def has(self, names: Collection[str]) -> bool:
        return self._tables.keys() >= set(names)

    def frame(self, name: str, beginning: str = "") -> pl.DataFrame:
        """The rows whose key begins like this, of a lookup that it `has`."""
        return pl.DataFrame(self._between(name, beginning, beginning + chr(sys.maxunicode)))

    def rows(self, name: str, key: str | None = "", limit: int | None = None) -> list[Row]:
        if key is None or name not in self._tables:
            return []
        rows: list[Row] = self._between(name, key, key).slice(0, limit).drop_columns("key").to_pylist()
        return rows

    def row(self, name: str, key: str | None) -> Row | None:
        return next(iter(self.rows(name, key, limit=1)), None)

    def _between(self, name: str, first: str, last: str) -> pa.Table:
        table = self._tables[name]
        start = bisect_left(table["key"], first, key=_AS_TEXT)
        return table.slice(start, bisect_right(table["key"], last, start, key=_AS_TEXT) - start)


def _mapped(path: Path) -> pa.Table:
    return pa.ipc.open_file(pa.memory_map(str(path))).read_all()
