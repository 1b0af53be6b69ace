"""Keeps a feed's requests within its budgets, and within what each host has asked for.

One provider's hosts are paced as one, since a host for each board is still one service.
"""

import logging
import math
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore, Event, Lock

import msgspec

from job_assets.core import clock
from job_assets.ingest.feeds.declaration import DAY, HOUR, MINUTE, PassingError
from job_assets.ingest.feeds.settings import Subscription
from job_assets.storage.lake import Lake

_SPANS = {MINUTE: "minute", HOUR: "hour", DAY: "day"}
# Requests are counted in this many slots of each span, which keeps the record small and errs towards waiting.
_SLOTS = 60
_WORTH_TELLING_SECONDS = 10

_log = logging.getLogger(__name__)


class _Spent(msgspec.Struct):
    """Outlives the process, since a budget is the service's and not one run's."""

    requests: dict[int, dict[int, int]] = {}  # for each span: the second at which requests stop counting, and how many
    paused_until: dict[str, float] = {}  # by site


class Pacer:
    def __init__(self, lake: Lake, subscription: Subscription, stopping: Event) -> None:
        self.lake, self.name, self.settings, self.stopping = lake, subscription.name, subscription.settings, stopping
        self.has_many_sites = subscription.has_many_sites
        self.key = f"feeds/{self.name}/spent.json"
        self.spent = lake.read(self.key, _Spent) or _Spent()
        self.lock = Lock()
        self.slots: dict[str, BoundedSemaphore] = defaultdict(lambda: BoundedSemaphore(self.settings.concurrency))
        self.gaps: dict[str, float] = {}
        self.last_request: dict[str, float] = {}

    @contextmanager
    def turn(self, host: str) -> Iterator[None]:
        """Waits until one more request may go to the host. Raises if that is longer than the settings allow."""
        site = self._site(host)
        with self.lock:
            slot = self.slots[site]
        with slot:
            while wait := self._spend(site):
                self.sleep(wait)
            yield

    def sleep(self, seconds: float) -> None:
        if seconds >= _WORTH_TELLING_SECONDS:
            _log.warning("%s waits %d seconds before its next request.", self.name, seconds)
        self.stopping.wait(seconds)

    def pause(self, host: str, seconds: float) -> None:
        site = self._site(host)
        with self.lock:
            until = max(time.time() + min(seconds, DAY), self.spent.paused_until.get(site, 0))
            self.spent.paused_until[site] = until
            self.lake.write(self.key, self.spent)

    def space_out(self, host: str, seconds: float) -> None:
        self.gaps[self._site(host)] = seconds

    def quota_used(self) -> dict[str, float]:
        now = time.time()
        budgets = self.settings.budgets.items()
        return {_SPANS[span]: round(sum(self._counting(span, now).values()) / limit, 4) for span, limit in budgets}

    def _site(self, host: str) -> str:
        return host.removeprefix("www.") if self.has_many_sites else self.name

    def _counting(self, span: int, now: float) -> dict[int, int]:
        return {until: count for until, count in self.spent.requests.get(span, {}).items() if until > now}

    def _spend(self, site: str) -> float:
        """Counts one request, or else says how long to wait."""
        with self.lock:
            if self.stopping.is_set():
                raise PassingError("The read was interrupted.")
            now = time.time()
            free_at, why = max(self._obstacles(site, now))
            if free_at - now > self.settings.max_wait_seconds:
                raise PassingError(f"{why}. Try again after {clock.from_epoch(math.ceil(free_at)):%F %T} UTC.")
            if free_at > now:
                return free_at - now
            self.last_request[site] = now
            for span in self.settings.budgets:
                counts = self.spent.requests[span] = self._counting(span, now)
                until = math.ceil(now / (span // _SLOTS)) * (span // _SLOTS) + span
                counts[until] = counts.get(until, 0) + 1
            if self.settings.budgets:
                self.lake.write(self.key, self.spent)
            return 0

    def _obstacles(self, site: str, now: float) -> Iterator[tuple[float, str]]:
        yield self.spent.paused_until.get(site, 0), f"{site} has asked for a pause"
        gap = max(self.gaps.get(site, 0), self.settings.delay_seconds)
        yield self.last_request.get(site, 0) + gap, f"{site} asks for a long delay between requests"
        for span, limit in self.settings.budgets.items():
            counts = self._counting(span, now)
            if sum(counts.values()) >= limit:
                yield min(counts), f"The budget of {limit:,} requests per {_SPANS[span]} is used up"
