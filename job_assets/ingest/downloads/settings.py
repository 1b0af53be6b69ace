"""The data sets that can be downloaded, with what the settings file says of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.ingest.declaration import Source
from job_assets.ingest.downloads.declaration import Download
from job_assets.ingest.feeds.declaration import HOUR, Count, Feed, Seconds, Settings
from job_assets.ingest.feeds.settings import Subscription, check_base_url
from job_assets.ingest.registry import sources
from job_assets.ingest.settings_file import edited, table_in

_SECTION = "downloads"


class DownloadSettings(Settings):
    """[downloads.<source>] in the settings file."""

    cron: str = "0 4 * * 1"
    delay_seconds: Seconds = 1
    timeout_seconds: Annotated[float, msgspec.Meta(gt=0, le=HOUR)] = 120
    max_reply_mb: Count = 8_000


@dataclass(frozen=True)
class DataSet:
    source: Source
    download: Download
    settings: DownloadSettings
    is_on: bool  # Dagster may download it unasked

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def subscription(self) -> Subscription:
        """To the client and its pacer, a publisher is a service with no boards to read."""
        service = Feed(lambda _: False, self.download.licence, base_url=self.download.base_url)
        return Subscription(self.source, service, self.settings)


def _downloads() -> dict[str, Download]:
    return {name: source.download for name, source in sources().items() if source.download}


def members_of(name: str) -> list[str]:
    """The data set itself, or those of a bundle. None if it is neither."""
    return [each for each, download in _downloads().items() if name in (each, download.bundle)]


def names_in(names: Sequence[str]) -> list[str]:
    for name in names:
        if not members_of(name.lower()):
            bundles = sorted({download.bundle for download in _downloads().values() if download.bundle})
            raise JobAssetsError(f"There is no data set {name!r}. Name one of: {', '.join([*bundles, *_downloads()])}.")
    return list(dict.fromkeys(member for name in names for member in members_of(name.lower())))


def data_sets(home: Home) -> dict[str, DataSet]:
    tables = home.section(_SECTION, dict[str, dict[str, Any]])
    try:
        for name in tables.keys() - _downloads().keys():
            raise JobAssetsError(f"Correct [{_SECTION}.{name}]: the data sets are {', '.join(_downloads())}.")
        return {name: _data_set(name, tables.get(name)) for name in _downloads()}
    except JobAssetsError as error:
        raise JobAssetsError(f"{error} (In {home.settings_file}.)") from error


def _data_set(name: str, table: dict[str, Any] | None) -> DataSet:
    try:
        settings = msgspec.convert(table or {}, DownloadSettings)
    except msgspec.ValidationError as error:
        raise JobAssetsError(f"Correct [{_SECTION}.{name}]: {error}.") from error
    data_set = DataSet(sources()[name], _downloads()[name], settings, table is not None and settings.enabled)
    check_base_url(data_set.subscription)
    return data_set


def switch(home: Home, names: Sequence[str], is_on: bool, base_url: str | None = None) -> None:
    with edited(home) as document:
        for name in names:
            table = table_in(document, name, _SECTION)
            table["enabled"] = is_on
            if base_url:
                table["base_url"] = base_url
            _data_set(name, table.unwrap())
