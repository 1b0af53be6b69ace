"""Finds the pages of a career site that hold a JobPosting, within what its robots.txt allows."""

import re
from collections import defaultdict, deque
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from urllib.parse import urldefrag, urljoin, urlsplit
from xml.etree import ElementTree

from protego import Protego

from job_assets.core.errors import InputError
from job_assets.ingest.declaration import Layout
from job_assets.ingest.feeds.client import USER_AGENT, OffSiteError, is_same_site
from job_assets.ingest.feeds.declaration import FeedError, RepeatedPageError
from job_assets.ingest.feeds.page_marks import is_general_page, with_address, with_read_elsewhere
from job_assets.ingest.feeds.reads import Read
from job_assets.ingest.markup import html_of, is_xml
from job_assets.ingest.reading.archives import members
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.limits import MEBIBYTE
from job_assets.ingest.reading.records import Record, usable
from job_assets.ingest.recognition import unwrapped

_JOB_WORDS = re.compile(r"job|career|position|opening|vacan|role|stelle|karriere|emploi|empleo|lediga", re.IGNORECASE)
_NO_PAGE = re.compile(r"\.(pdf|docx?|zip|gz|png|jpe?g|gif|svg|webp|mp4|css|js|rss)$", re.IGNORECASE)
_SITEMAPS = ("urlset", "sitemapindex")
_GONE = (404, 410)
_ROBOTS = "/robots.txt"
_MAIN_SITEMAP = re.compile(r"/robots\.txt|/sitemap([_-]?index)?\.xml(\.gz)?", re.IGNORECASE)
# RFC 9309: a robots.txt that is unavailable allows everything, and one that is unreachable allows nothing.
_UNAVAILABLE = frozenset(range(400, 500)) - {408, 429}
_ROBOTS_BYTES = 512 * 1024


class _BarredError(FeedError):
    pass


class _Kind(Enum):
    JOB = auto()
    LIST = auto()  # a page whose links are followed; the first may turn out to be a sitemap
    SITEMAP = auto()


class Crawl:
    """From a sitemap to the job pages that it lists, or from a page to those that it links to."""

    def __init__(self, read: Read, layout: Layout) -> None:
        self.read, self.layout = read, layout
        self.start = urlsplit(read.board)
        self.robots: dict[str, Protego] = {}
        self.queue: deque[tuple[str, _Kind]] = deque()
        self.known: set[str] = set()
        self.visits = 0
        self.scope = ""  # how the path of each job in a sitemap begins
        self.is_whole = True  # nothing has been left unread
        self.sitemaps: list[str] = []  # those that were read and list pages
        self.mapped: set[str] = set()  # the job pages that they list
        self.has_jobs: dict[str, bool] = {}  # of each page that answered
        self.listings: list[Path] = []  # those that hold jobs themselves
        self.on_own_pages: dict[str, list[Record]] = defaultdict(list)  # by title

    def run(self) -> bool:
        """Only sitemaps are known to list every job, and only if they list each one that was found."""
        before = self.read.state.job_pages
        try:
            self._visit_all([] if self.start.path == _ROBOTS else [(self.read.board, _Kind.LIST)])
            self._visit_sitemaps_of_robots()
            # A job can move from one part of a sitemap to another while they are read, so its absence is confirmed.
            if len(self.sitemaps) > 1 and before - self.known:
                self.known -= {*self.sitemaps}
                self._visit_all([(url, _Kind.SITEMAP) for url in self.sitemaps])
        finally:
            for listing in self.listings:
                self._keep_listing(listing)
            with_jobs = {url for url, has_jobs in self.has_jobs.items() if has_jobs}
            self.read.state.job_pages = before | with_jobs
        if not self.read.rows:
            raise FeedError("No schema.org JobPosting is on that page or those that it leads to. Try the sitemap.xml.")
        # It may be a maintenance page, so a page that has lost its job is believed only at the second read.
        emptied = (before & self.has_jobs.keys()) - with_jobs
        self.read.state.job_pages = with_jobs if self.is_whole else (before - self.has_jobs.keys()) | with_jobs
        return self.is_whole and with_jobs <= self.mapped and not emptied

    def _visit_sitemaps_of_robots(self) -> None:
        """They are of the whole site, which may hold other employers' jobs too."""
        if not (is_general_page(self.read.board) or _MAIN_SITEMAP.fullmatch(self.start.path)):
            if any(self.has_jobs.values()):
                return
            self.scope = f"{self.start.path.rstrip('/')}/"
        named = ((url, _Kind.SITEMAP) for url in self._robots_of(self.read.board).sitemaps)
        sitemaps = dict(self._followed(self.read.board, named))
        # Sites name sitemaps that are long gone, which is no reason to fail a read.
        self._visit_all(sitemaps.items(), optional=sitemaps)

    def _visit_all(self, links: Iterable[tuple[str, _Kind]], optional: Container[str] = ()) -> None:
        errors = []
        self._enqueue(links)
        while self.queue:
            self.visits += 1
            if self.visits > self.read.settings.max_pages:
                raise FeedError(f"There are more pages than max_pages, which is {self.read.settings.max_pages}.")
            url, kind = self.queue.popleft()
            try:
                self._visit(url, kind)
            except (FeedError, InputError) as error:
                if url == self.read.board:
                    raise FeedError(str(error)) from error
                if isinstance(error, OffSiteError) and kind is _Kind.JOB:
                    self.has_jobs[url] = False
                    continue
                self.is_whole = False
                if url not in optional and not isinstance(error, _BarredError | OffSiteError):
                    errors.append(error)
        if errors:
            raise FeedError(f"{len(errors)} of {self.visits} pages could not be read. {errors[0]}")

    def _enqueue(self, links: Iterable[tuple[str, _Kind]]) -> None:
        for link, kind in links:
            if link not in self.known:
                self.known.add(link)
                self.queue.append((link, kind))

    def _visit(self, url: str, kind: _Kind) -> None:
        path = self.read.new_file()
        headers = {"Accept": "text/html, application/xml;q=0.9, */*;q=0.1"}
        reply = self.read.client.fetch(url, path, headers, _GONE if kind is _Kind.JOB else (), self._permit)
        if reply.status in _GONE:
            return
        document = Document(path if kind is _Kind.JOB else self._unpacked(path))
        if kind is _Kind.SITEMAP or (kind is _Kind.LIST and is_xml(document, *_SITEMAPS)):
            self._follow_sitemap(url, self._followed(reply.url, _entries(document)))
            return
        if kind is _Kind.LIST:
            self._enqueue(self._followed(reply.url, _anchors(document)))
        postings = unwrapped(document, self.layout)
        self.has_jobs[url] = bool(postings)
        if postings:
            path.write_text(with_address(document.text, reply.url), encoding="utf-8")
            if kind is _Kind.LIST:
                self.listings.append(path)
            elif self._keep(path):
                for job in self._jobs(path):
                    self.on_own_pages[str(job.get("title"))].append(job)

    def _unpacked(self, path: Path) -> Path:
        """A sitemap may be a gzip file, whatever its name."""
        target, limit = self.read.new_file(), self.read.settings.max_reply_mb
        with target.open("wb") as file:
            for chunk in (chunk for member in members(path) for chunk in member.chunks()):
                if file.tell() + file.write(chunk) > limit * MEBIBYTE:
                    raise FeedError(f"A sitemap unpacks to more than max_reply_mb, which is {limit}.")
        return target

    def _follow_sitemap(self, url: str, entries: Iterable[tuple[str, _Kind]]) -> None:
        links = [(link, kind) for link, kind in entries if kind is _Kind.SITEMAP or self._is_in_scope(link)]
        if pages := {link for link, kind in links if kind is _Kind.JOB}:
            self.sitemaps.append(url)
            self.mapped |= pages
        self._enqueue(links)

    def _is_in_scope(self, link: str) -> bool:
        return urlsplit(link).path.startswith(self.scope)

    def _keep(self, path: Path) -> bool:
        with suppress(RepeatedPageError):
            return bool(self.read.keep(self.layout, path))
        return False

    def _jobs(self, path: Path) -> list[Record]:
        jobs = (usable(posting, self.layout.prepare) for posting in unwrapped(Document(path), self.layout) or ())
        return [job if isinstance(job, dict) else {} for job in jobs]

    def _keep_listing(self, path: Path) -> None:
        """A list may repeat what the jobs' own pages say, and without their addresses."""
        jobs = self._jobs(path)
        repeated = [position for position, job in enumerate(jobs) if self._take_own_page(job)]
        if len(repeated) < len(jobs):
            if repeated:
                path.write_text(with_read_elsewhere(Document(path).text, repeated), encoding="utf-8")
            self._keep(path)

    def _take_own_page(self, listed: Record) -> bool:
        """Each page stands for one of the listed jobs."""
        alike = self.on_own_pages[str(listed.get("title"))]
        telling = "page" if listed.get("url") and listed.get("page") else "jobLocation"
        own = next((job for job in alike if listed.get(telling) in ("", job.get(telling))), None)
        if own:
            alike.remove(own)
        return bool(own)

    def _followed(self, base: str, found: Iterable[tuple[str, _Kind]]) -> Iterator[tuple[str, _Kind]]:
        for href, kind in found:
            link = self._on_site(base, href)
            if kind is _Kind.SITEMAP and not link:
                self.is_whole = False
            elif link and (kind is not _Kind.JOB or _may_be_a_job(link)):
                yield link, kind

    def _on_site(self, base: str, href: str) -> str | None:
        with suppress(ValueError):
            to = urlsplit(link := urldefrag(urljoin(base, href.strip())).url)
            is_same = is_same_site(to.hostname or "", self.start.hostname or "") and to.port == self.start.port
            return link if is_same and to.scheme in ("http", "https") and not to.username else None
        return None

    def _robots_of(self, url: str) -> Protego:
        address = urljoin(url, _ROBOTS)
        if address not in self.robots:
            path = self.read.new_file()
            try:
                reply = self.read.client.fetch(address, path, {}, _UNAVAILABLE)
            except OffSiteError as error:  # which says nothing of the page that is wanted
                raise FeedError(str(error)) from error
            text = path.read_bytes()[:_ROBOTS_BYTES].decode("utf-8-sig", "replace") if reply.status == 200 else ""
            self.robots[address] = Protego.parse(text)
            delay = self.robots[address].crawl_delay(USER_AGENT) or 0
            self.read.client.pacer.space_out(urlsplit(url).hostname or "", delay)
        return self.robots[address]

    def _permit(self, url: str) -> None:
        if not self._robots_of(url).can_fetch(url, USER_AGENT):
            raise _BarredError("The site's robots.txt does not allow this page to be read.")


def _may_be_a_job(link: str) -> bool:
    return bool(_JOB_WORDS.search(link.partition("//")[2])) and not _NO_PAGE.search(urlsplit(link).path)


def _anchors(document: Document) -> Iterator[tuple[str, _Kind]]:
    for anchor in page.css("a[href], link[rel=next]") if (page := html_of(document)) else ():
        yield anchor.attributes.get("href") or "", _Kind.LIST if anchor.attributes.get("rel") == "next" else _Kind.JOB


def _entries(document: Document) -> list[tuple[str, _Kind]]:
    """Of a sitemap in XML, or in text with an address on each line."""
    if not is_xml(document, *_SITEMAPS):
        if not document.text.lstrip().startswith(("http://", "https://")):
            raise FeedError("A sitemap answered with a page of another kind.")
        return [(line, _Kind.JOB) for line in document.text.split()]
    try:
        sitemap = ElementTree.fromstring(document.text.lstrip())
    except ElementTree.ParseError as error:
        raise FeedError(f"A sitemap is cut short or damaged ({error}).") from error
    kind = _Kind.SITEMAP if sitemap.tag.endswith("sitemapindex") else _Kind.JOB
    return [(loc.text or "", kind) for loc in sitemap.iterfind("*/{*}loc")]
