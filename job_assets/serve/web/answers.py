"""Slow answers, worked out in the background and remembered, so that a page never waits long."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

T = TypeVar("T")

_KEPT = 1_000
_MOST_WAITING = 64


@dataclass(frozen=True)
class Answer(Generic[T]):
    version: str | None = None
    future: Future[T] | None = None  # None if it could not be asked for yet
    earlier: T | None = None
    is_awaited: bool = True  # false while it is only worked out ahead of any request

    @property
    def is_pending(self) -> bool:
        return self.future is None or not self.future.done() or self.future.cancelled()

    @property
    def error(self) -> BaseException | None:
        return self.future.exception() if self.future and not self.is_pending else None

    @property
    def value(self) -> T | None:
        """While it is pending, that of an earlier version if there was one."""
        return self.future.result() if self.future and not self.is_pending and not self.error else self.earlier


class Answers(Generic[T]):
    def __init__(self, threads: int = 1) -> None:
        self._worker = ThreadPoolExecutor(threads)
        self._lock = threading.Lock()
        self._room = threading.Semaphore(_MOST_WAITING)
        self._known: OrderedDict[Hashable, Answer[T]] = OrderedDict()

    def ask(self, key: Hashable, version: str, work: Callable[[], T], is_awaited: bool = True) -> Answer[T]:
        """A failure is given to the next who asks, and is then tried again. One that nobody waited for is not given."""
        with self._lock:
            known = self._known.get(key, Answer())
            if known.version == version and (known.is_awaited or not known.error):
                known = self._known[key] = replace(known, is_awaited=known.is_awaited or is_awaited)
                self._known.move_to_end(key)
                return self._known.pop(key) if known.error else known
            if not self._room.acquire(blocking=False):
                return Answer(earlier=known.value)
            future = self._worker.submit(work)
            future.add_done_callback(lambda _: self._room.release())
            answer = self._known[key] = Answer(version, future, known.value, is_awaited)
            if len(self._known) > _KEPT:
                self._known.popitem(last=False)
            return answer

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)
