"""One publisher's site, as a source sees it while it looks for its files."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import Any
from urllib.parse import urljoin, urlsplit

import msgspec

from job_assets.core.errors import JobAssetsError
from job_assets.ingest.downloads.settings import DataSet
from job_assets.ingest.feeds.client import Client, Reply
from job_assets.ingest.feeds.declaration import FeedError
from job_assets.ingest.feeds.pacing import Pacer
from job_assets.ingest.feeds.resuming import Part
from job_assets.storage.lake import Lake

_REFUSED, _ABSENT = (401, 403, 451), (404, 410)
_CONTACT_VARIABLE = "JOB_ASSETS_CONTACT"


class AbsentError(FeedError):
    pass


class Site:
    def __init__(self, data_set: DataSet, client: Client, contact: str | None, scratch: Path) -> None:
        self.data_set, self.client, self.contact, self.scratch = data_set, client, contact, scratch

    def address(self, path: str) -> str:
        """As the publisher has it."""
        return urljoin(self.data_set.download.base_url, path)

    def text(self, path: str) -> str:
        self.get(self.address(path), self.scratch / "index")
        return (self.scratch / "index").read_text(encoding="utf-8-sig", errors="replace")

    def json(self, path: str) -> Any:
        return msgspec.json.decode(self.text(path))

    def links(self, path: str) -> list[str]:
        from selectolax.lexbor import LexborHTMLParser

        hrefs = (link.attributes["href"] or "" for link in LexborHTMLParser(self.text(path)).css("a[href]"))
        return list(dict.fromkeys(urljoin(self.address(path), href.strip()) for href in hrefs))

    def get(self, url: str, target: Path | Part, conditions: Mapping[str, str] | None = None) -> Reply:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or "@" in parts.netloc:
            raise FeedError("The index names an address that is no plain web address.")
        if base_url := self.data_set.settings.base_url:
            url = base_url.rstrip("/") + "/" + parts._replace(scheme="", netloc="").geturl().lstrip("/")
        agent = self.client.http.headers["User-Agent"] + (f" ({self.contact})" if self.contact else "")
        expected = (*_REFUSED, *_ABSENT, *([304] if conditions else []))
        reply = self.client.fetch(url, target, {"User-Agent": agent, **(conditions or {})}, expected)
        host = urlsplit(reply.url).hostname
        if reply.status in _ABSENT:
            raise AbsentError(f"{host} does not have it ({reply.status}), so the site may have changed.")
        if reply.status in _REFUSED:
            lacks_contact = self.data_set.download.wants_contact and not self.contact
            advice = f" It asks for an e-mail address: set {_CONTACT_VARIABLE} to yours." if lacks_contact else ""
            raise FeedError(f"{host} refuses this program ({reply.status}).{advice}")
        return reply


@contextmanager
def opened(lake: Lake, data_set: DataSet) -> Iterator[Site]:
    """The user's address goes only to a publisher that asks for one."""
    contact = lake.home.setting("contact") if data_set.download.wants_contact else None
    if contact and not re.fullmatch(r"[\w.+'-]+@[\w.-]+", contact, re.ASCII):
        raise JobAssetsError(f"Correct {_CONTACT_VARIABLE}, or contact in the settings: it must be an e-mail address.")
    subscription = data_set.subscription
    # Publishers keep their files on other hosts, and no key is sent that a redirect could leak.
    client = Client(subscription, Pacer(lake, subscription, Event()), (), may_leave_site=True)
    try:
        with lake.home.scratch() as scratch:
            yield Site(data_set, client, contact, scratch)
    finally:
        client.close()
