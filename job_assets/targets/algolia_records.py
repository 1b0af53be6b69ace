"""The openings as Algolia's records."""

import json
from bisect import bisect_right
from collections.abc import Iterator
from datetime import date
from typing import Any

from job_assets.core.model import parents_of
from job_assets.core.model.dimensions import PROVIDERS
from job_assets.core.model.openings import OPENINGS
from job_assets.core.versions import fingerprint
from job_assets.targets.algolia_settings import AlgoliaSettings
from job_assets.warehouse.documents import documents_of
from job_assets.warehouse.snapshot import Snapshot

Record = dict[str, Any]

DIGEST = "job_assets_digest"  # names the warehouse that sent the record, and hashes the rest of it
SEARCHABLE = ["title", "unordered(skills)", "company_name", "location,cities", "unordered(description)"]
RANKING = ["desc(published_at)"]
FACETS = [
    *("searchable(skills)", "searchable(cities)", "searchable(company_name)", "countries", "providers"),
    *("workplace", "seniority", "employment_type", "offered_yearly_usd"),
    *("has_relocation_package", "visa_sponsorship", "has_sponsored", "sponsored_countries"),
]
# Algolia filters and sorts times as Unix seconds.
_RECORDS = """
    SELECT
        d.id AS objectID,
        d.* EXCLUDE (id, opening_id, first_seen_on, closed_on, sponsored_cities, sources) REPLACE (
            [city.city FOR city IN cities] AS cities,
            epoch(published_at)::BIGINT AS published_at,
            epoch(open_until + 1)::BIGINT - 1 AS open_until
        ),
        [{lat: city.latitude, lng: city.longitude} FOR city IN cities IF city.latitude IS NOT NULL] AS _geoloc,
        p.attribution
    FROM documents AS d
    LEFT JOIN providers AS p ON p.id = d.provider_id
"""
_CUT_IN_ORDER = ("description", "_geoloc", "cities", "skills", "countries", "location", "company_name", "title")


def records(snapshot: Snapshot, settings: AlgoliaSettings, today: date, owner: str) -> Iterator[Record]:
    """An opening that is also on a site which forbids passing it on is shown by one of its other postings."""
    with documents_of(snapshot, PROVIDERS, *parents_of(OPENINGS)) as documents:
        documents.leave_out_postings(unless="provider_id IN (SELECT id FROM providers WHERE may_republish)")
        for batch in documents.batches(_RECORDS, "true" if settings.historical else f"open_until >= DATE '{today}'"):
            for row in batch.to_pylist():
                record = {name: value for name, value in row.items() if value not in (None, [])}
                digest = owner + fingerprint(record, settings.record_bytes)
                yield _trimmed(record | {DIGEST: digest}, settings.record_bytes)


def size_of(record: Record) -> int:
    """As it is sent, with letters outside ASCII escaped, which is never less than Algolia counts."""
    return len(json.dumps(record))


def _trimmed(record: Record, limit: int) -> Record:
    for name in _CUT_IN_ORDER:
        if size_of(record) <= limit:
            break
        if name in record:
            record[name] = _longest_start(record, name, limit)
    return record


def _longest_start(record: Record, name: str, limit: int) -> Any:
    value = record[name][:limit]
    return value[: bisect_right(range(1, len(value) + 1), limit, key=lambda n: size_of(record | {name: value[:n]}))]
