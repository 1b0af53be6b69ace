"""The one way in which feeds and downloads speak HTTP. No message from here holds a key, or any of a reply's body."""

import statistics
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from email.utils import parsedate_to_datetime
from functools import cache
from http.cookiejar import CookieJar, DefaultCookiePolicy
from importlib.metadata import version
from pathlib import Path
from threading import Lock
from typing import Any

import httpx
import tenacity

from job_assets.core import clock
from job_assets.ingest.feeds.addresses import only_public
from job_assets.ingest.feeds.declaration import FeedError, PassingError
from job_assets.ingest.feeds.pacing import Pacer
from job_assets.ingest.feeds.records import Traffic
from job_assets.ingest.feeds.resuming import Part
from job_assets.ingest.feeds.settings import Subscription
from job_assets.ingest.reading.limits import MEBIBYTE

USER_AGENT = "job-assets"
MAX_REDIRECTS = 5
MAX_BACKOFF_SECONDS = 60
# A reply may trickle in for this many timeouts in all, and for one more second with each 50 kB that has come.
_TIMEOUTS_FOR_A_REPLY = 3
_SLOWEST_BYTES_PER_SECOND = 50_000
# The pause where a service that is paced still answers 429, and names none.
_DELAYS_AFTER_429 = 10
_TRANSIENT = (408, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524)
_KEEP_METHOD = (307, 308)
_VALIDATORS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
_REMEDIES = {
    401: " Check the key or the base_url.",
    403: " The service does not allow this client.",
    404: " Check the board's name and the base_url.",
    422: " Check the board's name, or try again later.",
}


# Loading them costs as much as ten requests.
_trusted_certificates = cache(httpx.create_ssl_context)


class OffSiteError(FeedError):
    pass


class _TransientError(PassingError):
    pass


class UnreachableError(_TransientError):
    pass


@dataclass(frozen=True)
class Reply:
    url: str  # after redirects
    status: int
    validators: dict[str, str]  # the headers that make a later request conditional


@dataclass(frozen=True)
class _Request:
    url: httpx.URL
    target: Path | Part
    headers: Mapping[str, str]
    expected: Collection[int]
    body: Any


class Client:
    """Shared by the threads that read one feed's boards."""

    def __init__(
        self, subscription: Subscription, pacer: Pacer, keys: Sequence[str], may_leave_site: bool = False
    ) -> None:
        self.subscription, self.settings, self.pacer, self.keys = subscription, subscription.settings, pacer, keys
        self.own_sites = set(_sites(subscription.own_urls))
        self.may_leave_site = may_leave_site
        self.key_in_use = 0
        self.traffic = Traffic()
        self.latencies: list[float] = []
        self.lock = Lock()
        self.http = httpx.Client(
            headers={"User-Agent": f"{USER_AGENT}/{version('job-assets')}"},
            timeout=self.settings.timeout_seconds,
            verify=_trusted_certificates(),
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=3 * self.settings.concurrency),
            # Each request searches the whole jar, which would grow with every board's host.
            cookies=None if subscription.has_many_sites else CookieJar(DefaultCookiePolicy(allowed_domains=())),
        )
        self.public_hosts: set[str] = set()
        self.helpers = ThreadPoolExecutor(self.settings.concurrency)  # for one board's requests side by side

    def close(self) -> Traffic:
        self.helpers.shutdown(cancel_futures=True)
        self.http.close()
        if self.latencies:
            self.traffic.median_latency_ms = round(statistics.median(self.latencies) * 1000)
            self.traffic.slowest_latency_ms = round(max(self.latencies) * 1000)
        self.traffic.uses_backup_key = self.key_in_use > 0
        return self.traffic

    def fetch(
        self,
        url: str,
        target: Path | Part,
        headers: Mapping[str, str],
        expected: Collection[int] = (),
        permit: Callable[[str], None] | None = None,
        body: Any = None,
    ) -> Reply:
        """Writes a 200's body to `target`. Any other status raises, unless it is `expected`. A `Part` is resumed.

        `permit` sees each address before it is asked for, and may raise. A `body` is POSTed as JSON. It is sent again
        after a passing fault, so it must only ask for something.
        """
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_TransientError),
            stop=tenacity.stop_after_attempt(self.settings.attempts),
            wait=tenacity.wait_random_exponential(self.settings.backoff_seconds, MAX_BACKOFF_SECONDS),
            sleep=self.pacer.sleep,
            reraise=True,
        )
        try:
            request = _Request(httpx.URL(url), target, headers, expected, body)
            for _ in range(MAX_REDIRECTS + 1):
                if permit:
                    permit(str(request.url))
                response = retrying(self._authorised, request)
                if response.status_code in expected or not response.has_redirect_location:
                    return Reply(str(request.url), response.status_code, _conditions(response))
                to = self._redirected(request.url, response.headers["location"])
                request = replace(request, url=to, body=request.body if response.status_code in _KEEP_METHOD else None)
        except (httpx.InvalidURL, UnicodeError) as error:
            raise FeedError("An address that it names is not valid.") from error
        raise FeedError(f"{request.url.host} redirects more than {MAX_REDIRECTS} times in a row.")

    def _redirected(self, address: httpx.URL, location: str) -> httpx.URL:
        """A feed's redirect never leaves the site, so a reply cannot send a key, or this machine, somewhere else."""
        to = address.join(location)
        stays = to.host == address.host if self.keys else is_same_site(to.host, address.host)
        is_allowed = self.may_leave_site or (stays and to.port == address.port)
        if not (is_allowed and to.scheme in (address.scheme, "https")) or to.userinfo:
            # Hiring systems send the address of an unknown board to their own home page.
            is_boards_host = self.subscription.feed.board_url is not None
            raise OffSiteError(
                f"{address.host} redirects to {to.scheme}://{to.netloc.decode()}, which is not followed. "
                + (
                    "The board has moved or closed."
                    if is_boards_host
                    else "If you trust it, put that address in the settings."
                )
            )
        return to

    def _authorised(self, request: _Request) -> httpx.Response:
        url = request.url
        while True:
            used = self.key_in_use
            bearer = {"Authorization": f"Bearer {self.keys[used]}"} if self.keys else {}
            response = self._sent(replace(request, headers={**request.headers, **bearer}))
            status = response.status_code
            if self._is_answer(response, request.expected):
                return response
            if status not in (401, 403) or used + 1 >= len(self.keys):
                break
            with self.lock:
                self.key_in_use = max(self.key_in_use, used + 1)
        said = f"{url.host} answered {status} {httpx.codes.get_reason_phrase(status)}".rstrip() + "."
        if status in (*_TRANSIENT, *self.subscription.feed.passing_statuses):
            unasked = _DELAYS_AFTER_429 * self.settings.delay_seconds if status == 429 else 0
            if seconds := retry_after_seconds(response.headers.get("retry-after", "")) or unasked:
                self.pacer.pause(url.host, seconds)
            raise _TransientError(f"{said} Try again later.")
        if status in (401, 403) and self.keys:
            raise FeedError(f"{said} Check {' and '.join(self.subscription.feed.key_variables)}.")
        raise FeedError(said + _REMEDIES.get(status, ""))

    def _sent(self, request: _Request) -> httpx.Response:
        url, method = request.url, "GET" if request.body is None else "POST"
        with self.pacer.turn(url.host):
            guard = {} if (url.host, url.port) in self.own_sites else only_public(url, self.public_hosts)
            started, size, status, is_failure = time.monotonic(), 0, 0, True
            part = request.target if isinstance(request.target, Part) else None
            headers = {**request.headers, **(part.headers() if part else {})}
            try:
                with self.http.stream(method, url, headers=headers, json=request.body, extensions=guard) as response:
                    status = response.status_code = _status_for(part, response) if part else response.status_code
                    size = self._download(response, request.target, started) if status == 200 else 0
                is_failure = not self._is_answer(response, request.expected)
                return response
            except httpx.TimeoutException:
                raise _TransientError(f"{url.host} was silent for {self.settings.timeout_seconds:g} seconds.") from None
            except httpx.ConnectError as error:
                raise UnreachableError(f"{url.host} cannot be reached ({error}).") from None
            except httpx.RequestError as error:
                raise _TransientError(f"The reply of {url.host} broke off ({type(error).__name__}).") from None
            finally:
                with self.lock:
                    self.latencies.append(time.monotonic() - started)
                    self.traffic.requests += 1
                    self.traffic.failed_requests += is_failure
                    self.traffic.not_modified += status == 304
                    self.traffic.bytes += size

    def _download(self, response: httpx.Response, target: Path | Part, started: float) -> int:
        size, deadline = 0, started + _TIMEOUTS_FOR_A_REPLY * self.settings.timeout_seconds
        with target.opened_for(response) if isinstance(target, Part) else target.open("wb") as file:
            for chunk in response.iter_bytes():
                size += file.write(chunk)
                if isinstance(target, Part):
                    target.watch(file.tell(), target.total)
                if size > self.settings.max_reply_mb * MEBIBYTE:
                    raise FeedError(f"A reply is larger than max_reply_mb, which is {self.settings.max_reply_mb}.")
                if time.monotonic() > deadline + size / _SLOWEST_BYTES_PER_SECOND or self.pacer.stopping.is_set():
                    raise _TransientError(f"{response.url.host} sends its reply too slowly.")
        return size

    def _is_answer(self, response: httpx.Response, expected: Collection[int]) -> bool:
        status = response.status_code
        is_redirect = response.has_redirect_location and status not in self.subscription.feed.passing_statuses
        return status == 200 or status in expected or is_redirect


def _conditions(response: httpx.Response) -> dict[str, str]:
    asks = {ask: response.headers.get(name, "") for name, ask in _VALIDATORS.items()}
    return {ask: value for ask, value in asks.items() if value and value.isascii()}


def _status_for(part: Part, response: httpx.Response) -> int:
    """200 if the body belongs in the file, and 304 from a server that ignores conditions but shows the same version."""
    status = response.status_code
    if status == 200:
        if part.known and _conditions(response) == part.known:
            return 304
        part.begin(response)
    elif status == 206 and part.fits(response):
        return 200
    elif status in (206, 416):
        part.discard()
        raise _TransientError(f"{response.url.host} does not go on where the file broke off.")
    return status


def _sites(urls: Iterable[str]) -> Iterator[tuple[str, int | None]]:
    for url in urls:
        with suppress(httpx.InvalidURL, UnicodeError):  # which fails only the boards that ask for it
            address = httpx.URL(url)
            yield address.host, address.port


def is_same_site(host: str, other: str) -> bool:
    return host.removeprefix("www.") == other.removeprefix("www.")


def retry_after_seconds(header: str) -> float:
    """From a number of seconds or a date. What is neither asks for no wait."""
    if header.isdecimal():
        return float(header)
    try:
        return max((clock.as_utc(parsedate_to_datetime(header)) - clock.now()).total_seconds(), 0)
    except (ValueError, OverflowError):
        return 0
