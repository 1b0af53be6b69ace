"""One commit's public tables as files, with a description by the Data Package standard (datapackage.org)."""

import json
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from job_assets.core import clock
from job_assets.core.errors import EMPTY_WAREHOUSE, JobAssetsError
from job_assets.core.model import tables
from job_assets.core.model.declaration import Column, Table, Type, View
from job_assets.core.model.openings import OPENING_PLACES, OPENING_SKILLS
from job_assets.serve.exports import csv_chunks
from job_assets.storage.views import create_view
from job_assets.warehouse.documents import documents_of
from job_assets.warehouse.queries import fetch_records
from job_assets.warehouse.snapshot import Snapshot

DESCRIPTION = "datapackage.json"
_ROWS_AT_ONCE = 20_000
_MEDIA_TYPES = {"parquet": "application/vnd.apache.parquet", "csv": "text/csv"}
_FIELD_TYPES = {
    Type.TEXT: "string",
    Type.INTEGER: "integer",
    Type.FLOAT: "number",
    Type.MONEY: "number",
    Type.BOOLEAN: "boolean",
    Type.DATE: "date",
    Type.TIMESTAMP: "datetime",
}
_MAY_REPUBLISH = "IN (SELECT id FROM providers WHERE may_republish)"
# Open data that tables are derived from, by the table that has rows if it was used.
_CREDITS = {
    "locations": "Places: GeoNames (CC BY 4.0)",
    "job_vacancies": "Occupations and some skills: derived from O*NET (USDOL/ETA, CC BY 4.0) and ESCO (European Union)",
    "price_levels": "Exchange rates: European Central Bank. Consumer prices: US Bureau of Labor Statistics",
    "visa_filings": "Visa filings: US Department of Labor",
    "register_totals": "Registers: USCIS, UK Home Office (OGL), Government of Canada (OGL - Canada), IND",
    "developers": "Stack Overflow Developer Survey (ODbL: what is derived from it must be shared alike)",
}


def export(snapshot: Snapshot, folder: Path, file_format: str) -> dict[str, Any]:
    """Returns the description, which is the last file to appear."""
    if snapshot.manifest.committed_at is None:
        raise JobAssetsError(EMPTY_WAREHOUSE)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise JobAssetsError(f"{folder} is not an empty folder. Name a new one, so that nothing is overwritten.")
    public = [table for table in tables().values() if not table.private and not isinstance(table.build, View)]
    folder.mkdir(parents=True, exist_ok=True)
    with documents_of(snapshot, *public) as documents, TemporaryDirectory(dir=folder, prefix=".unfinished-") as draft:
        connection = documents.connection
        barred = f"SELECT provider_id, count(*) FROM job_vacancies WHERE provider_id NOT {_MAY_REPUBLISH} GROUP BY 1"
        if left_out := dict(connection.execute(f"{barred} ORDER BY 1").fetchall()):
            documents.leave_out_postings(unless=f"provider_id {_MAY_REPUBLISH}")
            for bridge in (OPENING_SKILLS, OPENING_PLACES):
                create_view(connection, bridge, bridge.sql)
        rows = {table: _write(connection, table, Path(draft, f"{table.name}.{file_format}")) for table in public}
        description = {
            "$schema": "https://datapackage.org/profiles/2.0/datapackage.json",
            "name": "job-assets",
            "title": "The job market, from job-assets",
            "created": f"{clock.now():%Y-%m-%dT%H:%M:%SZ}",
            "committed_at": f"{snapshot.manifest.committed_at:%Y-%m-%dT%H:%M:%SZ}",
            "sources": _sources(connection, {table.name for table, count in rows.items() if count}),
            "postings_left_out": left_out,
            "resources": [_resource(table, count, file_format) for table, count in rows.items()],
        }
        Path(draft, DESCRIPTION).write_text(json.dumps(description, indent=1, ensure_ascii=False), encoding="utf-8")
        for path in sorted(Path(draft).iterdir(), key=lambda path: path.name == DESCRIPTION):
            path.rename(folder / path.name)
    return description


def _write(connection: duckdb.DuckDBPyConnection, table: Table, path: Path) -> int:
    rows = connection.sql(f"FROM {table.qualified_name}")
    if table.name == "provider_employers":
        rows = connection.sql("FROM provider_employers WHERE split_part(id, ':', 1) " + _MAY_REPUBLISH)
    elif "vacancy_id" in table.column_names:
        rows = connection.sql(f"FROM {table.qualified_name} WHERE vacancy_id IN (SELECT id FROM job_vacancies)")
    rows = rows.select(", ".join(f'"{column.name}"' for column in table.public_columns))
    count: int = rows.count("*").fetchall()[0][0]
    if path.suffix == ".parquet":
        rows.write_parquet(str(path), compression="zstd")
    elif count:
        with path.open("wb") as file:
            file.writelines(csv_chunks(rows.to_arrow_reader(_ROWS_AT_ONCE)))
    else:
        rows.write_csv(str(path))
    return count


def _sources(connection: duckdb.DuckDBPyConnection, filled: Iterable[str]) -> list[dict[str, str]]:
    query = "SELECT coalesce(attribution, name) AS title, url AS path FROM providers WHERE may_republish ORDER BY id"
    providers = [
        {key: value for key, value in row.items() if value} for row in fetch_records(connection.execute(query))
    ]
    return providers + [{"title": credit} for table, credit in _CREDITS.items() if table in filled]


def _resource(table: Table, rows: int, file_format: str) -> dict[str, Any]:
    names = {column.name for column in table.public_columns}
    references = {column.name: column.references.split(".") for column in table.public_columns if column.references}
    schema = {
        "fields": list(map(_field, table.public_columns)),
        "primaryKey": list(table.key) if names >= set(table.key) else None,
        "foreignKeys": [
            {"fields": [name], "reference": {"resource": parent, "fields": [key]}}
            for name, (parent, key) in references.items()
        ],
    }
    return {
        "name": table.name,
        "type": "table",
        "description": table.description,
        "path": f"{table.name}.{file_format}",
        "format": file_format,
        "mediatype": _MEDIA_TYPES[file_format],
        "rows": rows,
        "schema": {key: value for key, value in schema.items() if value},
    }


def _field(column: Column) -> dict[str, str]:
    return {"name": column.name, "type": _FIELD_TYPES[column.type], "description": column.description}
