"""Reads all the boards of one feed into raw, side by side."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Lock

from job_assets.core import clock
from job_assets.core.errors import InputError
from job_assets.ingest.feeds.client import Client, UnreachableError
from job_assets.ingest.feeds.declaration import SHAPE_ERRORS, FeedError, PassingError
from job_assets.ingest.feeds.pacing import Pacer
from job_assets.ingest.feeds.reads import Read
from job_assets.ingest.feeds.records import (
    BoardState,
    Outcome,
    Sync,
    board_states,
    write_board_state,
    write_board_states,
)
from job_assets.ingest.feeds.settings import Subscription
from job_assets.storage.lake import Lake

# Threads queue here, since those that wait for the lake's lock poll it.
_storing = Lock()
_FAILURES_OF_A_DEAD_BOARD = 3
_LONGEST_REST_DAYS = 32


def sync_feed(
    lake: Lake,
    subscription: Subscription,
    boards: Sequence[str | None] = (),
    stopping: Event | None = None,
    watch: Callable[[int, int], None] = lambda _ended, _of: None,
) -> Sync:
    """A board that fails is an outcome, not an error. Setting `stopping` ends the reads that are under way.

    `boards` are read even if they are dead. `watch` is told how many reads have ended, and of how many.
    """
    name, stopping = subscription.name, stopping or Event()
    with lake.lock(f"feed-{name}"):
        sync = Sync(name, clock.now())
        lake.write(sync.key, sync)
        states = board_states(lake, name)
        chosen = boards or _due(subscription, states)
        sync.resting = 0 if boards else len(subscription.boards) - len(chosen)
        pacer = Pacer(lake, subscription, stopping)
        variables = subscription.feed.key_variables
        client = Client(subscription, pacer, [key.strip() for key in map(lake.home.environment, variables) if key])
        try:
            # Twice the requests in flight, so that checking and storing a reply leaves no connection idle.
            with lake.home.scratch() as scratch, ThreadPoolExecutor(2 * subscription.settings.concurrency) as pool:
                known = {board: states.setdefault(board or "", BoardState()) for board in chosen}
                # Those that a killed sync did not reach come first.
                in_turn = sorted(known, key=lambda board: known[board].succeeded_at or clock.from_epoch(0))
                reads = {each: pool.submit(_read_board, lake, client, scratch, each, known[each]) for each in in_turn}
                try:
                    watch(0, len(reads))
                    for ended, read in enumerate(as_completed(reads.values()), 1):
                        read.result()
                        watch(ended, len(reads))
                    sync.outcomes = [reads[board].result() for board in known]
                except BaseException:
                    stopping.set()
                    pool.shutdown(cancel_futures=True)
                    raise
        finally:
            sync.traffic, sync.quota_used, sync.finished_at = client.close(), pacer.quota_used(), clock.now()
            write_board_states(lake, name, states)
            lake.write(sync.key, sync)
    return sync


def _due(subscription: Subscription, states: dict[str, BoardState]) -> list[str | None]:
    """If every board is dead, the fault may as well be in the settings, so none rests."""
    now = clock.now()
    rests = {board for board, state in states.items() if state.retry_at and state.retry_at > now}
    return [board for board in subscription.boards if (board or "") not in rests] or subscription.boards


def _read_board(lake: Lake, client: Client, scratch: Path, board: str | None, state: BoardState) -> Outcome:
    outcome, is_complete, is_lasting = Outcome(board, was_dead=bool(state.retry_at)), False, False
    if client.pacer.stopping.is_set():
        return Outcome(board, error="The read was interrupted.")
    with TemporaryDirectory(dir=scratch) as folder:
        read = Read(lake, client, board, state, Path(folder))
        try:
            _require_keys(client)
            is_complete = client.subscription.feed.read(read)
        except (FeedError, InputError) as error:
            outcome.error, is_lasting = str(error), _is_lasting(error, client)
        except SHAPE_ERRORS as error:
            outcome.error, is_lasting = f"A reply has an unexpected shape ({type(error).__name__}).", True
        # The pages that came before a failure are kept. They are no complete read, so they close nothing.
        if read.rows or (read.kept and not outcome.error):
            with _storing, lake.lock("raw"):
                raw, state.validators = read.store(is_complete)
            outcome.rows, outcome.input_id, outcome.partition = read.rows, raw.id, raw.partition
    if not outcome.error:
        state.error, state.failures_in_a_row, state.lasting_failures, state.retry_at = None, 0, 0, None
        read.note_success(outcome.input_id, is_complete)
    elif not client.pacer.stopping.is_set():
        state.error = outcome.error
        state.failures_in_a_row = outcome.failures_in_a_row = state.failures_in_a_row + 1
        if is_lasting and not read.rows and len(client.subscription.boards) > 1:
            _back_off(state)
    if is_complete:
        outcome.rows_before, state.complete_rows = state.complete_rows, read.rows
    write_board_state(lake, client.subscription.name, board or "", state)
    return outcome


def _is_lasting(error: Exception, client: Client) -> bool:
    """A host that cannot be reached is at fault itself only while others answer."""
    if isinstance(error, UnreachableError):
        return client.traffic.requests > client.traffic.failed_requests
    return not isinstance(error, PassingError)


def _back_off(state: BoardState) -> None:
    state.lasting_failures += 1
    if (beyond := state.lasting_failures - _FAILURES_OF_A_DEAD_BOARD) >= 0:
        today = clock.now().replace(hour=0, minute=0, second=0, microsecond=0)
        state.retry_at = today + timedelta(days=min(2 << beyond, _LONGEST_REST_DAYS))


def _require_keys(client: Client) -> None:
    variables = client.subscription.feed.key_variables
    if variables and not client.keys:
        raise PassingError(f"Set {variables[0]} in the environment, or in .env in the home.")
    if not all(re.fullmatch(r"[!-~]+", key) for key in client.keys):
        raise PassingError(f"Correct {' or '.join(variables)}: a key is ASCII, and has no spaces.")
