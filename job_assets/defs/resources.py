"""What the assets reach the world through. The names begin with `job_`, so that they leave a team's own free."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import dagster as dg

from job_assets.core.home import Home
from job_assets.ingest.downloads.fetching import Fetch, fetch
from job_assets.ingest.downloads.settings import DataSet
from job_assets.ingest.feeds.records import Sync
from job_assets.ingest.feeds.settings import Subscription
from job_assets.storage.lake import Lake

if TYPE_CHECKING:
    from job_assets.targets.algolia import Export
    from job_assets.targets.outcome import Outcome
    from job_assets.targets.server import Address


class LakeResource(dg.ConfigurableResource["LakeResource"]):
    """The lake of a home: a folder, or a prefix that dagster-aws's S3Resource reaches with the home's settings."""

    home: str

    def open(self) -> Lake:
        return Lake(Home.open(self.home))


class HttpResource(dg.ConfigurableResource["HttpResource"]):
    """Reads feeds and data sets over HTTP, with the pace, retries and keys that each one's settings give."""

    def read(self, lake: Lake, subscription: Subscription, boards: Sequence[str | None]) -> Sync:
        from job_assets.ingest.feeds.syncing import sync_feed

        return sync_feed(lake, subscription, boards)

    def download(self, lake: Lake, data_set: DataSet, years: Sequence[int]) -> Fetch:
        return fetch(lake, data_set, years)


class DatabaseResource(dg.ConfigurableResource["DatabaseResource"]):
    """A PostgreSQL or Redshift database. It names the setting that has the URL, so the UI never sees a password."""

    setting: str

    def address(self, lake: Lake) -> "Address":
        from job_assets.targets.server import Address

        return Address.parse(lake.home.setting(self.setting) or "")

    def publish(self, lake: Lake) -> "Outcome":
        from job_assets.targets.targets import publish

        return publish(lake, self.address(lake))

    def differences(self, lake: Lake) -> list[str]:
        from job_assets.targets.reconciling import differences

        return differences(lake, self.address(lake))


class AlgoliaResource(dg.ConfigurableResource["AlgoliaResource"]):
    """The Algolia index that the home's settings name."""

    def export(self, lake: Lake) -> "Export":
        from job_assets.targets.algolia import export_to_algolia

        return export_to_algolia(lake)


def resources(home: Home) -> dict[str, object]:
    return {
        "job_lake": LakeResource(home=str(home.path)),
        "job_http": HttpResource(),
        "job_postgres": DatabaseResource(setting="warehouse_url"),
        "job_redshift": DatabaseResource(setting="redshift_url"),
        "job_algolia": AlgoliaResource(),
    }
