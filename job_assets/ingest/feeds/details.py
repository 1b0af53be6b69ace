"""Reads a board whose list leaves out some of each job, and asks only for the details that are new or changed."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import timedelta
from functools import cache
from itertools import chain, islice
from threading import Lock
from typing import TYPE_CHECKING, TypeVar, cast
from zlib import crc32

import msgspec

from job_assets.core.errors import InputError, JobAssetsError
from job_assets.core.versions import fingerprint
from job_assets.ingest.declaration import Layout
from job_assets.ingest.feeds.declaration import DetailSettings, FeedError, PassingError
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record
from job_assets.ingest.recognition import unwrapped
from job_assets.ingest.systems import JoinedJob, JoinedPage
from job_assets.storage.integrity import plain_pages
from job_assets.storage.raw import read_input

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

# From a row of the list to its detail: None if the job has gone, and empty if the row needs none.
Detail = Callable[[Record], Record | None]

T = TypeVar("T")

JOBS_IN_A_PAGE = 200
_FAILURES_IN_A_ROW = 10


def read_with_details(
    read: "Read", walk: Callable[["Read"], bool], detail: Detail, drifting: Collection[str] = ()
) -> bool:
    """`walk` is as for `Read.paged`. The `drifting` keys of a row change while its job does not."""
    rows = read.gathered = {}
    join, is_complete, failure = _Join(read, detail, drifting), False, None
    try:
        is_complete = read.paged(walk)
    except FeedError as error:
        if not rows:
            raise
        failure = error
    read.is_listed_whole = is_complete
    join.keep(rows)
    if failure:
        raise failure
    if join.has_given_up or (join.error and not join.held):
        raise PassingError(f"Its jobs are listed, but their details could not be read. {join.error}")
    return is_complete


def by_offset(ask: Callable[[int], tuple[int, int]]) -> bool:
    """Walks a list, and says whether it reached the end. `ask` gives the rows at an offset, and the list's total.

    Only the first page's total counts, since later pages may say 0.
    """
    offset, total = rows, _ = ask(0)
    while rows and offset < total:
        rows, _ = ask(offset)
        offset += rows
    return offset >= total


def first_that_works(*routes: Callable[[], T]) -> T:
    """A passing fault is no reason to try another route. If all fail, the first one's error is raised."""
    errors = []
    for route in routes:
        try:
            return route()
        except PassingError:
            raise
        except FeedError as error:
            errors.append(error)
    raise errors[0]


def jobs_in(document: Document | None, layout: Layout) -> list[Record]:
    """Of a reply that is not kept, whose file is then deleted. No reply holds no jobs."""
    if document is None:
        return []
    try:
        jobs = unwrapped(document, layout)
    finally:
        document.path.unlink()
    if jobs is None:
        raise FeedError("A reply is not one that this source knows.")
    return jobs


def job_in(document: Document | None, layout: Layout) -> Record | None:
    return next(iter(jobs_in(document, layout)), None)


def looked_up(second_list: Callable[[], Iterable[Record]]) -> Detail:
    """Details that come from another list of the board, which is read once, and only if a job needs it."""
    lock = Lock()

    @cache
    def by_id() -> dict[str, Record]:
        return {job["id"]: job for job in second_list()}

    def detail(row: Record) -> Record | None:
        with lock:
            return by_id().get(row["id"], {})

    return detail


class _Join:
    def __init__(self, read: "Read", detail: Detail, drifting: Collection[str]) -> None:
        self.read, self.detail, self.drifting = read, detail, drifting
        self.longest = timedelta(days=cast(DetailSettings, read.settings).detail_days)
        self.error: JobAssetsError | None = None
        self.failures_in_a_row = self.held = 0
        self.has_given_up = False

    def keep(self, rows: Mapping[str, Record]) -> None:
        """Only one page's details are in memory at a time."""
        left = dict(rows)
        jobs = chain(self._carried_over(left), (JoinedJob(left[key]) for key in rows if key in left))
        while (page := list(islice(jobs, JOBS_IN_A_PAGE))) or not self.read.kept:
            list(self.read.client.helpers.map(self._ask, filter(self._is_due, page)))
            self.held += sum(job.detail is not None for job in page)
            path = self.read.new_file()
            joined = JoinedPage(self.read.subscription.name, self.read.board, page)
            path.write_bytes(_encoded(joined))
            self.read.keep_written(path, len(page))

    def _carried_over(self, left: dict[str, Record]) -> Iterator[JoinedJob]:
        """Takes out of `left` the rows that an earlier read holds. What was unloaded since is asked for again."""
        lake, source = self.read.lake, self.read.subscription.name
        for partition, input_id in self.read.state.details_in:
            with suppress(JobAssetsError, FileNotFoundError, msgspec.ValidationError):
                for page in plain_pages(lake, read_input(lake, source, partition, input_id)):
                    for job in msgspec.convert(Document(page, "utf-8").json, JoinedPage).jobs:
                        if (row := left.pop(str(job.row.get("id")), None)) is not None:
                            yield msgspec.structs.replace(job, row=row)

    def _hash(self, row: Record) -> str:
        return fingerprint(ascii(sorted(item for item in row.items() if item[0] not in self.drifting)))

    def _is_due(self, job: JoinedJob) -> bool:
        """An edit to the text alone shows in no list, so details also age: each at its own pace, to spread the load."""
        if job.asked_at is None or job.row_hash != self._hash(job.row):
            return True
        return self.read.started_at - job.asked_at > self.longest * (1 - crc32(job.row_hash.encode()) / 2**33)

    def _ask(self, job: JoinedJob) -> None:
        """A job whose detail cannot be had keeps the one that it had, and is still due at the next read."""
        if self.has_given_up:
            return
        earlier_failures = self.failures_in_a_row
        try:
            detail = self.detail(job.row)
        except (FeedError, InputError) as error:
            self.error = error
            self.failures_in_a_row += 1
            self.has_given_up |= (
                self.failures_in_a_row >= _FAILURES_IN_A_ROW or self.read.client.pacer.stopping.is_set()
            )
            return
        # A slow success says nothing of the requests that failed after it began.
        self.failures_in_a_row = max(0, self.failures_in_a_row - earlier_failures)
        if detail is not None:
            job.detail, job.asked_at, job.row_hash = detail, self.read.started_at, self._hash(job.row)


def _encoded(page: JoinedPage) -> bytes:
    try:
        return msgspec.json.encode(page)
    except UnicodeError:  # a text that was cut in the middle of an emoji
        import json

        return json.dumps(msgspec.to_builtins(page)).encode()
