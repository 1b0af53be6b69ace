"""Finds the pages of a career site that hold a JobPosting, within what its robots.txt allows."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import urldefrag, urljoin, urlsplit
from xml.etree import ElementTree

from protego import Protego

from job_assets.errors import InputError
from job_assets.feeds.client import USER_AGENT, is_same_site
from job_assets.feeds.declaration import FeedError, RepeatedPageError
from job_assets.feeds.page_marks import with_address, with_read_elsewhere
from job_assets.feeds.reads import Read
from job_assets.ingest.declaration import Layout
from job_assets.ingest.markup import html_of, is_xml
from job_assets.ingest.recognition import unwrapped
from job_assets.reading.document import Document
from job_assets.reading.records import Record, usable

_JOB_WORDS = re.compile(r"job|career|position|opening|vacan|role|stelle|karriere|emploi|empleo|lediga", re.IGNORECASE)
_NO_PAGE = re.compile(r"\.(pdf|docx?|zip|gz|png|jpe?g|gif|svg|webp|mp4|css|js|rss)$", re.IGNORECASE)
_SITEMAPS = ("urlset", "sitemapindex")
_GONE = (404, 410)
# RFC 9309: a robots.txt that is unavailable allows everything, and one that is unreachable allows nothing.
_UNAVAILABLE = frozenset(range(400, 500)) - {408, 429}
_ROBOTS_BYTES = 512 * 1024


class _BarredError(FeedError):
    pass


class Crawl:
    """From a sitemap to the job pages that it lists, or from a page to those that it links to."""

    def __init__(self, read: Read, layout: Layout, delay_seconds: float) -> None:
        self.read, self.layout, self.delay_seconds = read, layout, delay_seconds
        self.start = urlsplit(read.board)
        self.robots: dict[str, Protego] = {}
        self.queue = deque([(read.board, True)])  # an address, and whether its links are followed
        self.known = {read.board}
        self.is_sitemap = False
        self.has_jobs: dict[str, bool] = {}  # of each page that answered
        self.listings: list[Path] = []  # those that hold jobs themselves
        self.on_own_pages: dict[str, list[Record]] = defaultdict(list)  # by title

    def run(self) -> bool:
        """Only a sitemap is known to list every job."""
        try:
            is_whole = self._visit_all()
        finally:
            for listing in self.listings:
                self._keep_listing(listing)
            before = self.read.state.job_pages
            with_jobs = {url for url, has_jobs in self.has_jobs.items() if has_jobs}
            self.read.state.job_pages = before | with_jobs
        if not self.read.rows:
            raise FeedError("No schema.org JobPosting is on that page or those that it leads to. Try the sitemap.xml.")
        self.read.state.job_pages = with_jobs
        # It may be a maintenance page, so a page that has lost its job is believed only at the second read.
        emptied = (before & self.has_jobs.keys()) - with_jobs
        return self.is_sitemap and is_whole and not emptied

    def _visit_all(self) -> bool:
        failures, visits = [], 0
        while self.queue:
            if (visits := visits + 1) > self.read.settings.max_pages:
                raise FeedError(f"There are more pages than max_pages, which is {self.read.settings.max_pages}.")
            url, is_listing = self.queue.popleft()
            try:
                self._visit(url, is_listing)
            except (FeedError, InputError) as error:
                if visits == 1:
                    raise FeedError(str(error)) from error
                failures.append(error)
        if errors := [error for error in failures if not isinstance(error, _BarredError)]:
            raise FeedError(f"{len(errors)} of {visits} pages could not be read. {errors[0]}")
        return not failures

    def _visit(self, url: str, is_listing: bool) -> None:
        path = self.read.new_file()
        headers = {"Accept": "text/html, application/xml;q=0.9"}
        reply = self.read.client.get(url, path, headers, () if is_listing else _GONE, self._permit)
        if reply.status in _GONE:
            return
        document = Document(path)
        if is_listing and self.is_sitemap and not is_xml(document, *_SITEMAPS):
            raise FeedError("A sitemap that the index lists answered with a page of another kind.")
        if is_listing:
            for link, leads_on in self._links(document, reply.url):
                if link not in self.known:
                    self.known.add(link)
                    self.queue.append((link, leads_on))
        postings = unwrapped(document, self.layout)
        self.has_jobs[url] = bool(postings)
        if postings:
            path.write_text(with_address(document.text, reply.url), encoding="utf-8")
            if is_listing:
                self.listings.append(path)
            elif self._keep(path):
                for job in self._jobs(path):
                    self.on_own_pages[str(job.get("title"))].append(job)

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

    def _links(self, document: Document, url: str) -> Iterator[tuple[str, bool]]:
        if is_xml(document, *_SITEMAPS):
            try:
                sitemap = ElementTree.fromstring(document.text.lstrip())
            except ElementTree.ParseError as error:
                raise FeedError(f"A sitemap is cut short or damaged ({error}).") from error
            self.is_sitemap |= len(self.known) == 1
            is_index = sitemap.tag.endswith("sitemapindex")
            found = [(loc.text or "", is_index) for loc in sitemap.iterfind("*/{*}loc")]
        else:
            anchors = page.css("a[href], link[rel=next]") if (page := html_of(document)) else []
            found = [(a.attributes.get("href") or "", a.attributes.get("rel") == "next") for a in anchors]
        for href, leads_on in found:
            with suppress(ValueError):
                link = urldefrag(urljoin(url, href.strip())).url
                if self._is_on_site(link) and (leads_on or _JOB_WORDS.search(link.partition("//")[2])):
                    yield link, leads_on

    def _is_on_site(self, link: str) -> bool:
        to = urlsplit(link)
        is_same = is_same_site(to.hostname or "", self.start.hostname or "") and to.port == self.start.port
        return is_same and to.scheme in ("http", "https") and not to.username and not _NO_PAGE.search(to.path)

    def _permit(self, url: str) -> None:
        address = urljoin(url, "/robots.txt")
        if address not in self.robots:
            path = self.read.new_file()
            reply = self.read.client.get(address, path, {}, _UNAVAILABLE)
            text = path.read_bytes()[:_ROBOTS_BYTES].decode("utf-8-sig", "replace") if reply.status == 200 else ""
            self.robots[address] = Protego.parse(text)
            delay = max(self.robots[address].crawl_delay(USER_AGENT) or 0, self.delay_seconds)
            self.read.client.pacer.space_out(urlsplit(url).hostname or "", delay)
        if not self.robots[address].can_fetch(url, USER_AGENT):
            raise _BarredError("The site's robots.txt does not allow this page to be read.")
