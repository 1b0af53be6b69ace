"""Keeps an Algolia index in step with the openings.

The index itself says what it holds, so a run that was cut short, or an index that someone cleared, needs no repair.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from algoliasearch.http.exceptions import AlgoliaException, RequestException
from algoliasearch.http.hosts import Host, HostsCollection
from algoliasearch.search.client import SearchClientSync
from algoliasearch.search.config import SearchConfig
from algoliasearch.search.models import BrowseParams, BrowseParamsObject

from job_assets.core import clock
from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.storage.lake import Lake
from job_assets.targets.algolia_records import DIGEST, FACETS, RANKING, SEARCHABLE, Record, records, size_of
from job_assets.targets.algolia_settings import API_KEY, APP_ID, AlgoliaSettings
from job_assets.targets.targets import lake_id
from job_assets.warehouse.snapshot import Snapshot


class AlgoliaUnavailable(JobAssetsError):
    """Worth another try."""


@dataclass
class Export:
    index: str
    records: int = 0
    sent: int = 0
    deleted: int = 0
    warnings: list[str] = field(default_factory=list)


def export_to_algolia(lake: Lake) -> Export:
    settings = lake.home.section("algolia", AlgoliaSettings)
    export, snapshot, ours = Export(settings.index), Snapshot(lake), f"{lake_id(lake)[:8]}:"
    with lake.lock("algolia"), _client(lake.home, settings) as client:
        remote = _settings_of(client, settings.index)
        unseen = {} if remote is None else _digests(client, settings.index)
        too_large = []

        def changed() -> Iterator[Record]:
            for record in records(snapshot, settings, clock.now().date(), ours):
                if size_of(record) > settings.record_bytes:
                    too_large.append(record["objectID"][:100])
                    continue
                export.records += 1
                if unseen.pop(record["objectID"], None) != record[DIGEST]:
                    export.sent += 1
                    yield record

        batches = client.save_objects(settings.index, changed())
        if too_large:
            export.warnings.append(f"{len(too_large):,} are left out for an overlong id or link, as {too_large[0]}.")
        # The first release did not say whose a record is. Such records go only when there are others to replace them.
        gone = [
            key for key, digest in unseen.items() if digest.startswith(ours) or (":" not in digest and export.records)
        ]
        if not export.records:
            export.warnings.append(
                "No posting is to be sent. Only open ones go, unless [algolia] has historical = true."
            )
            if not gone:
                return export
        batches += client.delete_objects(settings.index, gone)
        export.deleted = len(gone)
        _wait(client, settings.index, [batch.task_id for batch in batches])
        _configure(client, settings.index, remote or {})
    return export


def has_index(home: Home) -> bool:
    """Raises unless Algolia takes the key."""
    settings = home.section("algolia", AlgoliaSettings)
    with _client(home, settings) as client:
        return _settings_of(client, settings.index) is not None


@contextmanager
def _client(home: Home, settings: AlgoliaSettings) -> Iterator[SearchClientSync]:
    app_id, key = home.environment(APP_ID), home.environment(API_KEY)
    if not (app_id and key and (app_id + key).isascii() and (app_id + key).isalnum()):
        raise JobAssetsError(f"Set {APP_ID} and {API_KEY}, each of letters and digits, in the environment or .env.")
    config = SearchConfig(app_id, key)
    if settings.url:
        url = urlsplit(settings.url)
        config.hosts = HostsCollection([Host(url.netloc, url.scheme)])
        config.proxies = {}
    client = SearchClientSync.create_with_config(config)
    try:
        yield client
    except RequestException as error:
        kind = AlgoliaUnavailable if error.status_code == 429 else JobAssetsError
        raise kind(
            f"Algolia refused with {error.status_code}: {error.message}. Check your plan's limits, and that the key "
            "may browse, addObject, deleteObject, settings and editSettings."
        ) from error
    except (AlgoliaException, OSError) as error:
        raise AlgoliaUnavailable(f"Algolia did not answer: {error}. The next run sends what is missing.") from error
    finally:
        client.close()


def _settings_of(client: SearchClientSync, index: str) -> Record | None:
    try:
        return client.get_settings(index).to_dict()
    except RequestException as error:
        if error.status_code == 404:
            return None
        raise


def _digests(client: SearchClientSync, index: str) -> dict[str, str]:
    """The client's `browse_objects` recurses once a page, which fails near a million records."""
    digests: dict[str, str] = {}
    params = BrowseParamsObject(attributes_to_retrieve=[DIGEST], hits_per_page=1000)
    while True:
        page = client.browse(index, BrowseParams(params))
        hits = (hit.to_dict() for hit in page.hits)
        digests.update({hit["objectID"]: hit[DIGEST] for hit in hits if DIGEST in hit})
        if page.cursor is None:
            return digests
        params.cursor = page.cursor


def _wait(client: SearchClientSync, index: str, tasks: Iterable[int]) -> None:
    """A write that Algolia has accepted is only queued."""
    try:
        for task in tasks:
            client.wait_for_task(index, task)
    except Exception as error:  # the client gives up with a bare Exception
        raise AlgoliaUnavailable(f"Algolia has not confirmed the changes: {error}") from error


def _configure(client: SearchClientSync, index: str, remote: Record) -> None:
    """Adds what is missing, and keeps what the index's owner has tuned."""

    def attribute(facet: str) -> str:
        return facet.rpartition("(")[2].rstrip(")")

    defaults = {"searchableAttributes": SEARCHABLE, "customRanking": RANKING}
    changes = {name: value for name, value in defaults.items() if not remote.get(name)}
    facets = remote.get("attributesForFaceting") or []
    if missing := [facet for facet in FACETS if attribute(facet) not in map(attribute, facets)]:
        changes["attributesForFaceting"] = [*facets, *missing]
    if changes:
        _wait(client, index, [client.set_settings(index, changes).task_id])
