"""One read of one board: the pages that a source's `read` asks for, checked and gathered into one raw input."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

from job_assets.core import clock
from job_assets.core.errors import InputError
from job_assets.core.versions import fingerprint
from job_assets.ingest.declaration import Layout
from job_assets.ingest.erasure.gate import store_input
from job_assets.ingest.feeds.client import Client
from job_assets.ingest.feeds.declaration import FeedError, RepeatedPageError
from job_assets.ingest.feeds.records import BoardState, Validator, label
from job_assets.ingest.intake import content_id
from job_assets.ingest.periods import Period
from job_assets.ingest.reading.document import Document, Format
from job_assets.ingest.reading.records import Record, Unreadable, line_batches
from job_assets.ingest.recognition import recognise, unwrapped
from job_assets.storage.compression import compressed, decompressed
from job_assets.storage.lake import Lake
from job_assets.storage.raw import RawInput, raw_ids

# A shorter secret is no real one, and blanking it would damage ordinary text.
_SHORTEST_SECRET = 8
_CONFIRMING_WALKS = 2


@dataclass(frozen=True)
class Page:
    rows: int
    json: Any
    document: Document


@dataclass(frozen=True)
class _Kept:
    content: Path | str  # a new file, or the key of the same page in raw
    size: int
    url: str
    validators: dict[str, str]


@dataclass
class _Walk:
    """One pass over a list's pages."""

    is_confirming: bool = False
    requests: int = 0
    digests: set[str] = field(default_factory=set)  # of the pages that hold records


class Read:
    def __init__(self, lake: Lake, client: Client, board: str | None, state: BoardState, scratch: Path) -> None:
        self.lake, self.client, self.state, self.scratch = lake, client, state, scratch
        self.subscription, self.settings = client.subscription, client.settings
        self.board = board or ""
        self.base_url = self.subscription.base_url_of(self.board)
        self.started_at = clock.now()
        self.secrets = list(client.keys)
        self.rows = 0
        self.layout = ""
        self.kept: list[_Kept] = []
        # Once this is set, a page's records go here by their ids, and the page itself is not kept.
        self.gathered: dict[str, Record] | None = None
        self.is_listed_whole = False
        self._walk = _Walk()
        self._ids: set[str] = set()
        self._follows_on = False
        self._chain, self._since = state.chain, state.succeeded_at

    def resume(self) -> datetime | None:
        """For a read of what is new: when the last success began, or the one before a read that was unloaded."""
        in_raw = set().union(*raw_ids(self.lake, self.subscription.name).values())
        self._chain = dict(takewhile(lambda link: link[0] in in_raw, self.state.chain.items()))
        self._since = next((since for raw, since in self.state.chain.items() if raw not in in_raw), self._since)
        self._follows_on = True
        return self._since

    def note_success(self, input_id: str | None, is_complete: bool) -> None:
        self.state.succeeded_at = self.started_at
        if input_id and is_complete:
            self.state.chain = {input_id: None}
        elif input_id and self._follows_on:
            self.state.chain = self._chain | {input_id: self._since}

    def paged(self, walk: Callable[["Read"], bool | None]) -> bool:
        """Reads a list with `walk`, which asks for each page in turn, and says whether the read is complete.

        A record that is removed meanwhile moves another onto a page that was read already. So the list is walked
        again until that brings no new record, unless it came at once or holds just what it was last confirmed to.
        A walk returns False if the service would not give all of the list.
        """
        if walk(self) is False:
            return False
        if self._walk.requests == 1 or fingerprint(sorted(self._ids)) == self.state.listing:
            return True
        for _ in range(_CONFIRMING_WALKS):
            self._walk, known = _Walk(is_confirming=True), len(self._ids)
            if walk(self) is False:
                return False
            if len(self._ids) == known:
                self.state.listing = fingerprint(sorted(self._ids))
                return True
        return False

    def begin_part(self) -> None:
        """The pages that follow are of another part of the list, and may repeat an earlier part's."""
        self._walk.digests.clear()

    def new_file(self) -> Path:
        return self.scratch / uuid4().hex

    def page(
        self, layout: Layout, path: str, query: Mapping[str, object] | None = None, accept: str = "", body: Any = None
    ) -> Page:
        """Fetches and keeps one page, at a path below the board's base URL. A `body` is POSTed as JSON."""
        url = self._url(path, query)
        # The pages of a POST share one address, so what is known of one says nothing of another.
        is_conditional, target = body is None, self.new_file()
        known = self.state.validators.get(url) if is_conditional else None
        if known:
            try:
                self.lake.store.download(known.raw_key, target)
                target = decompressed(target, self.scratch)
            except FileNotFoundError:  # unloaded or erased since
                known = None
        self._walk.requests += 1
        conditions = known.headers if known else {}
        headers = self._headers(accept) | conditions
        reply = self.client.fetch(url, target, headers, expected=(304,) if known else (), body=body)
        if known and reply.status == 304:
            return self._keep(layout, target, _Kept(known.raw_key, target.stat().st_size, url, conditions))
        return self.keep(layout, target, url, reply.validators if is_conditional else None)

    def reply(
        self, path: str, query: Mapping[str, object] | None = None, accept: str = "", gone: Collection[int] = (404, 410)
    ) -> Document | None:
        """Fetches something that is not kept as it is. None if the status is one of `gone`."""
        target = self.new_file()
        # A path may come from a reply, and must not lengthen the host's name.
        url = self._url(f"/{path.removeprefix('/')}", query)
        status = self.client.fetch(url, target, self._headers(accept), gone).status
        # JSON is UTF-8 by its standard.
        return Document(target, None if accept else "utf-8-sig") if status == 200 else None

    def _url(self, path: str, query: Mapping[str, object] | None) -> str:
        return f"{self.base_url}{path}" + (f"?{urlencode(query, safe=';,=')}" if query else "")

    def _headers(self, accept: str) -> dict[str, str]:
        """One server that stands in for many boards' hosts is told which is meant."""
        own_url = self.settings.base_url and self.subscription.own_url_of(self.board)
        meant = {"X-Forwarded-Host": own_url.partition("://")[2]} if own_url else {}
        return {"Accept": accept or "application/json", **meant}

    def keep_written(self, path: Path, rows: int) -> None:
        """Keeps a page that was put together from replies which have been checked."""
        self.kept.append(_Kept(compressed(path), path.stat().st_size, "", {}))
        self.rows += rows

    def keep(self, layout: Layout, path: Path, url: str = "", validators: dict[str, str] | None = None) -> Page:
        """Raises if the page is not of the layout, has been seen in this read, or is one too many."""
        self._scrub(path)
        return self._keep(layout, path, _Kept(path, path.stat().st_size, url, validators or {}))

    def _keep(self, layout: Layout, path: Path, page: _Kept) -> Page:
        document = Document(path)
        try:
            rows, digest, records = self._checked(layout, document)
        except InputError as error:
            raise FeedError(f"The reply is not a list that this source knows. {error}") from error
        if rows:
            if digest in self._walk.digests:
                raise RepeatedPageError("The service sent the same page twice, so it does not page as expected.")
            if len(self._walk.digests) >= self.settings.max_pages:
                raise FeedError(f"There are more pages than max_pages, which is {self.settings.max_pages}.")
            self._walk.digests.add(digest)
        if self.gathered is not None:
            self.gathered |= records
        elif not self.kept or (records.keys() - self._ids if self._walk.is_confirming else rows):
            self.kept.append(replace(page, content=compressed(path)) if page.content == path else page)
            self.rows += rows
        self._ids.update(records)
        self.layout = layout.name
        return Page(rows, document.json, document)

    def store(self, is_complete: bool) -> tuple[RawInput, dict[str, Validator]]:
        """Files the pages under the day on which the read began."""
        name = label(self.subscription.name, self.board)
        raw = RawInput(
            id=content_id([f"{name} {self.started_at}".encode()]),
            source=self.subscription.name,
            partition=Period.DAY.key_of(self.started_at),
            file=f"{name} {self.started_at:%FT%T}",
            layout=self.layout,
            size=sum(page.size for page in self.kept),
            observed_at=self.started_at,
            loaded_at=clock.now(),
            pages=len(self.kept),
            board=self.board or None,
            is_live=True,
            is_complete=is_complete,
        )
        stored = store_input(self.lake, raw, [page.content for page in self.kept])
        if self.gathered is not None:
            earlier = [] if self.is_listed_whole else self.state.details_in[-1:]
            self.state.details_in = [(raw.partition, raw.id), *earlier]
        # Pages that lost a forgotten person's records are no longer what the service sent.
        pages = zip(self.kept, raw.data_keys, strict=True) if not stored.revision else ()
        return stored, {page.url: Validator(key, page.validators) for page, key in pages if page.validators}

    def _checked(self, layout: Layout, document: Document) -> tuple[int, str, dict[str, Record]]:
        """The number of records, a hash that tells the page from others, and the records by their ids."""
        by_id: dict[str, Record] = {}
        if document.format is Format.JSON_LINES and not layout.is_wrapped:
            rows, digest = _whole_lines(document), document.path.name
        elif (records := unwrapped(document, layout)) is not None:
            rows, digest = len(records), fingerprint(ascii(records[:1]), ascii(records[-1:]), len(records))
            by_id = {str(record.get("id")): record for record in records if isinstance(record, dict)}
        else:
            raise InputError("It may be an error page, or the service may have changed.")
        recognise(document, [(self.subscription.source, layout)], is_named=True)
        return rows, digest, by_id

    def _scrub(self, path: Path) -> None:
        scrub = self.subscription.feed.scrub
        if scrub or self.secrets:
            data = _without(path.read_bytes(), self.secrets)
            path.write_bytes(scrub(data) if scrub else data)


def _whole_lines(document: Document) -> int:
    rows, last = 0, None
    for batch in filter(None, line_batches(document)):
        rows, last = rows + len(batch), batch[-1]
    if isinstance(last, Unreadable):
        raise FeedError(f"The reply is cut short: its last line {last.reason}. The next read asks for it again.")
    return rows


def _without(data: bytes, secrets: Iterable[str]) -> bytes:
    for secret in secrets:
        if len(secret) >= _SHORTEST_SECRET:
            for spelling in (secret, secret.replace("/", "\\/")):
                data = data.replace(spelling.encode(), b"[secret]")
    return data
