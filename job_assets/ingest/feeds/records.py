"""What the lake remembers of reading a feed. None of it is needed to rebuild the warehouse.

feeds/<source>/boards.json          each board's last read
feeds/<source>/boards/<hash>.json   the same for one board, until the sync that read it ends
feeds/<source>/spent.json           the requests that count against its budgets
feeds/<source>/syncs/<time>.json    one read of all its boards
"""

from datetime import datetime

import msgspec

from job_assets.core.versions import fingerprint
from job_assets.storage.lake import Lake


class Validator(msgspec.Struct, omit_defaults=True):
    """What lets a server answer that a page is still the one in raw."""

    raw_key: str
    headers: dict[str, str]


class BoardState(msgspec.Struct, omit_defaults=True):
    succeeded_at: datetime | None = None  # when that read began
    complete_rows: int | None = None  # of the last complete read
    failures_in_a_row: int = 0
    lasting_failures: int = 0  # those of them that were the board's own, and no passing fault
    retry_at: datetime | None = None  # set while the board counts as dead
    error: str | None = None
    validators: dict[str, Validator] = {}  # by URL
    job_pages: set[str] = set()  # the addresses at which a crawl last found jobs
    listing: str = ""  # a hash of the ids that a paged list was last confirmed to hold
    details_in: list[tuple[str, str]] = []  # the partition and id of the reads that hold its details, newest first
    # The inputs on which `succeeded_at` rests, oldest first, each with the success before it.
    chain: dict[str, datetime | None] = {}


class BoardStates(msgspec.Struct):
    boards: dict[str, BoardState] = {}  # "" is a service's only list


class Outcome(msgspec.Struct, omit_defaults=True):
    """One read of one board."""

    board: str | None
    rows: int = 0
    rows_before: int | None = None  # set where this read and an earlier one were complete
    error: str | None = None
    failures_in_a_row: int = 0
    was_dead: bool = False  # already, so that its failure is no news
    input_id: str | None = msgspec.field(default=None, name="unit_id")
    partition: str | None = None


class Traffic(msgspec.Struct):
    requests: int = 0
    failed_requests: int = 0
    not_modified: int = 0
    bytes: int = 0
    median_latency_ms: int = 0
    slowest_latency_ms: int = 0
    uses_backup_key: bool = False

    @property
    def error_rate(self) -> float:
        return self.failed_requests / max(self.requests, 1)


class Sync(msgspec.Struct):
    source: str
    started_at: datetime
    finished_at: datetime | None = None  # None while it runs, and if it was killed
    outcomes: list[Outcome] = []
    resting: int = 0  # dead boards that were not tried
    traffic: Traffic = msgspec.field(default_factory=Traffic)
    quota_used: dict[str, float] = {}  # the share of each budget

    @property
    def key(self) -> str:
        return f"feeds/{self.source}/syncs/{self.started_at:%Y-%m-%dT%H%M%S.%f}.json"

    @property
    def failures(self) -> list[str]:
        return [f"{label(self.source, each.board)}: {each.error}" for each in self.outcomes if each.error]


def label(source: str, board: str | None) -> str:
    return f"{source} {board}" if board else source


def board_states(lake: Lake, source: str) -> dict[str, BoardState]:
    # In this order, a sync that ends meanwhile hides nothing.
    recent = [lake.read(key, BoardStates) for key in lake.store.keys(f"feeds/{source}/boards")]
    parts = filter(None, (lake.read(f"feeds/{source}/boards.json", BoardStates), *recent))
    return {board: state for part in parts for board, state in part.boards.items()}


def write_board_state(lake: Lake, source: str, board: str, state: BoardState) -> None:
    """Outlives a sync that is killed, at a cost that does not grow with the number of boards."""
    lake.write(f"feeds/{source}/boards/{fingerprint(board)}.json", BoardStates({board: state}))


def write_board_states(lake: Lake, source: str, boards: dict[str, BoardState]) -> None:
    lake.write(f"feeds/{source}/boards.json", BoardStates(boards))
    lake.store.delete(lake.store.keys(f"feeds/{source}/boards"))


def latest_syncs(lake: Lake, source: str, count: int, day: str = "") -> list[Sync]:
    """Oldest first."""
    keys = [key for key in lake.store.keys(f"feeds/{source}/syncs") if key.rpartition("/")[2].startswith(day)]
    return [sync for key in keys[-count:] if (sync := lake.read(key, Sync))]
