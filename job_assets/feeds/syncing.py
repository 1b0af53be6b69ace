"""Reads all the boards of one feed into raw, side by side."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Lock

from job_assets import clock
from job_assets.feeds.client import Client
from job_assets.feeds.declaration import FeedError
from job_assets.feeds.pacing import Pacer
from job_assets.feeds.reads import Read
from job_assets.feeds.records import BoardState, Outcome, Sync, board_states, write_board_states
from job_assets.feeds.settings import Subscription
from job_assets.lake import Lake

# Threads queue here, since those that wait for the lake's lock poll it.
_storing = Lock()


def sync_feed(
    lake: Lake, subscription: Subscription, boards: Sequence[str | None] = (), stopping: Event | None = None
) -> Sync:
    """A board that fails is an outcome, not an error. Setting `stopping` ends the reads that are under way."""
    name, stopping = subscription.name, stopping or Event()
    chosen = boards or subscription.boards
    with lake.lock(f"feed-{name}"):
        sync = Sync(name, clock.now())
        lake.write(sync.key, sync)
        states = board_states(lake, name)
        pacer = Pacer(lake, subscription, stopping)
        variables = subscription.feed.key_variables
        client = Client(subscription, pacer, [key.strip() for key in map(lake.home.environment, variables) if key])
        try:
            # Twice the requests in flight, so that checking and storing a reply leaves no connection idle.
            with lake.home.scratch() as scratch, ThreadPoolExecutor(2 * subscription.settings.concurrency) as pool:
                reads = [
                    pool.submit(_read_board, lake, client, scratch, board, states.setdefault(board or "", BoardState()))
                    for board in chosen
                ]
                try:
                    sync.outcomes = [read.result() for read in reads]
                except BaseException:
                    stopping.set()
                    pool.shutdown(cancel_futures=True)
                    raise
        finally:
            sync.traffic, sync.quota_used, sync.finished_at = client.close(), pacer.quota_used(), clock.now()
            write_board_states(lake, name, states)
            lake.write(sync.key, sync)
    return sync


def _read_board(lake: Lake, client: Client, scratch: Path, board: str | None, state: BoardState) -> Outcome:
    outcome, is_complete = Outcome(board), False
    with TemporaryDirectory(dir=scratch) as folder:
        read = Read(lake, client, board, state, Path(folder))
        try:
            _require_keys(client)
            is_complete = client.subscription.feed.read(read)
        except FeedError as error:
            outcome.error = str(error)
        # The pages that came before a failure are kept. They are no complete read, so they close nothing.
        if read.rows or (read.kept and not outcome.error):
            with _storing, lake.lock("raw"):
                unit, state.validators = read.store(is_complete)
            outcome.rows, outcome.unit_id, outcome.partition = read.rows, unit.id, unit.partition
    state.error = outcome.error
    state.failures_in_a_row = outcome.failures_in_a_row = state.failures_in_a_row + 1 if outcome.error else 0
    if not outcome.error:
        read.note_success(outcome.unit_id, is_complete)
    if is_complete:
        outcome.rows_before, state.complete_rows = state.complete_rows, read.rows
    return outcome


def _require_keys(client: Client) -> None:
    variables = client.subscription.feed.key_variables
    if variables and not client.keys:
        raise FeedError(f"Set {variables[0]} in the environment, or in .env in the home.")
    if not all(re.fullmatch(r"[!-~]+", key) for key in client.keys):
        raise FeedError(f"Correct {' or '.join(variables)}: a key is ASCII, and has no spaces.")
