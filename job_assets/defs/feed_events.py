"""What became of a read of a feed."""

from collections.abc import Iterator
from typing import Any

import msgspec

from job_assets.defs.events import LISTED_ROWS, Checked, Event, Made, Said, feed_key
from job_assets.ingest.feeds.health import State, board_health, feed_state
from job_assets.ingest.feeds.records import Sync
from job_assets.ingest.feeds.settings import Subscription
from job_assets.storage.lake import Lake

BOARDS_CHECK = "boards_healthy"
_DESCRIBED_BOARDS = 3


def sync_events(lake: Lake, subscription: Subscription, sync: Sync) -> Iterator[Event]:
    if sync.failures:
        yield Said("\n".join(sync.failures[:LISTED_ROWS]), "WARNING")
    if len(sync.failures) < len(sync.outcomes):
        yield Made(feed_key(subscription.source), sync_metadata(sync))
    yield boards_checked(lake, subscription)


def boards_checked(lake: Lake, subscription: Subscription) -> Checked:
    boards = list(board_health(lake, subscription))
    unwell = [board for board in boards if board.state is not State.HEALTHY]
    unwell.sort(key=lambda board: board.state is not State.FAILING)
    listed = [{"board": board.board, "state": board.state, "error": board.error} for board in unwell[:LISTED_ROWS]]
    return Checked(
        feed_key(subscription.source),
        BOARDS_CHECK,
        not unwell,
        " ".join(map(str, unwell[:_DESCRIBED_BOARDS])) or "Every board is healthy.",
        {"unhealthy_boards": len(unwell), "boards": listed},
        only_warns=feed_state(boards) is not State.FAILING or len(unwell) < len(boards),
    )


def sync_metadata(sync: Sync) -> dict[str, Any]:
    failed = [{"board": each.board, "error": each.error} for each in sync.outcomes if each.error]
    return {
        **{f"http/{name}": value for name, value in msgspec.structs.asdict(sync.traffic).items()},
        "http/error_rate": round(sync.traffic.error_rate, 4),
        **{f"quota_used/{span}": share for span, share in sync.quota_used.items()},
        "sync_seconds": ((sync.finished_at or sync.started_at) - sync.started_at).total_seconds(),
        "boards_read": len(sync.outcomes) - len(failed),
        "boards_failed": len(failed),
        "failures": failed[:LISTED_ROWS],
    }
