"""How each board of a feed stands. Only live reads count: a saved reply or a replay says nothing of the service."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING

from job_assets.core import clock
from job_assets.ingest.feeds.records import BoardState, board_states, label
from job_assets.storage.lake import Lake
from job_assets.storage.staged import read_staged

if TYPE_CHECKING:
    from job_assets.ingest.feeds.settings import Subscription

_HELD_BACK = "Its last read could not be used, and is held back."
_MANY_BOARDS, _TOLERATED_SHARE = 10, 0.2
_NAMED_BOARDS = 5


class State(StrEnum):
    """The worst first."""

    FAILING = "failing"
    DEAD = "dead"  # only of a board, which has failed for so long that it is seldom tried
    NEVER_READ = "never read"
    STALE = "stale"
    WARNING = "warning"  # only of a source, whose inputs have findings
    HEALTHY = "healthy"


@dataclass(frozen=True)
class BoardHealth:
    source: str
    board: str | None
    last_read_at: datetime | None  # when its last good read began
    failures_in_a_row: int
    error: str | None
    state: State
    retry_at: datetime | None  # before which a dead board is not tried

    def __str__(self) -> str:
        name, remedy = label(self.source, self.board), f"Read it with `job-assets refresh {self.source}`."
        if self.state is State.FAILING:
            return f"{name} is failing. {self.error}"
        if self.state is State.DEAD:
            return f"{name} seems to be gone, and rests until {self.retry_at:%F}. {self.error}"
        if self.state is State.NEVER_READ:
            return f"{name} has never been read. {remedy}"
        return f"{name} was last read at {self.last_read_at} UTC. {remedy}"


def are_few(failed: int, boards: int) -> bool:
    """Among many boards some have always just moved or closed, which is a warning and no failure."""
    return failed <= (_TOLERATED_SHARE * boards if boards >= _MANY_BOARDS else 0)


def feed_state(boards: Sequence[BoardHealth]) -> State:
    """That of its worst boards, unless they are few. Dead boards count only if all are."""
    alive = [board.state for board in boards if board.state is not State.DEAD]
    if boards and not alive:
        return State.FAILING
    unwell = [state for state in alive if state is not State.HEALTHY]
    if not are_few(len(unwell), len(alive)):
        return min(unwell, key=list(State).index)
    return State.WARNING if unwell or len(alive) < len(boards) else State.HEALTHY


def board_problems(boards: Sequence[BoardHealth]) -> list[str]:
    """A sentence for each board of a feed that is not healthy, or one that counts them."""
    unwell = [board for board in boards if board.state is not State.HEALTHY]
    if len(unwell) <= _NAMED_BOARDS:
        return list(map(str, unwell))
    source, counts = boards[0].source, Counter(board.state for board in boards)
    counted = ", ".join(f"{counts[state]:,} {state}" for state in State if counts[state])
    return [f"{source} has {len(boards):,} boards: {counted}. See `job-assets feeds {source}`."]


def board_health(lake: Lake, subscription: "Subscription") -> Iterator[BoardHealth]:
    source, states = subscription.source, board_states(lake, subscription.name)

    @cache
    def held_reads(partition: str) -> set[tuple[str | None, datetime]]:
        inputs = (each.load.raw for each in read_staged(lake, source.name, partition).held)
        return {(raw.board, raw.observed_at) for raw in inputs if raw.is_live}

    for board in subscription.boards:
        known = states.get(board or "", BoardState())
        read_at, error = known.succeeded_at, known.error
        if read_at and not error and (board, read_at) in held_reads(source.period.key_of(read_at)):
            error = _HELD_BACK
        if error:
            state = State.DEAD if known.retry_at else State.FAILING
        elif read_at is None:
            state = State.NEVER_READ
        else:
            is_fresh = clock.now() - read_at <= timedelta(hours=subscription.feed.fresh_hours_of(board))
            state = State.HEALTHY if is_fresh else State.STALE
        read_at = read_at and read_at.replace(microsecond=0)
        yield BoardHealth(source.name, board, read_at, known.failures_in_a_row, error, state, known.retry_at)
