"""What is wrong with the feeds, and telling a webhook so."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Annotated

import msgspec

from job_assets.core import clock
from job_assets.core.errors import JobAssetsError
from job_assets.core.webhooks import post
from job_assets.ingest.feeds.declaration import Count
from job_assets.ingest.feeds.records import Sync, label, latest_syncs
from job_assets.storage.lake import Lake

WEBHOOK_VARIABLE = "JOB_ASSETS_ALERT_WEBHOOK"
_LOOKED_AT_SYNCS = 10
_LOOKED_AT = timedelta(days=2)
# A small board halves by chance.
_FEWEST_ROWS = 10
_LINES_OF_TEXT = 20


class Thresholds(msgspec.Struct, forbid_unknown_fields=True):
    """[alerts] in the settings file."""

    failures_in_a_row: Count = 2
    error_rate: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.02
    sync_hours: Annotated[float, msgspec.Meta(gt=0, le=48)] = 3
    row_drop: Annotated[float, msgspec.Meta(gt=0, le=1)] = 0.5


@dataclass(frozen=True)
class Alert:
    kind: str
    source: str
    board: str | None
    sync_started_at: str
    message: str

    @property
    def id(self) -> str:
        return f"{self.kind} {label(self.source, self.board)} {self.sync_started_at}"


def current_alerts(lake: Lake, sources: Sequence[str]) -> list[Alert]:
    limits = lake.home.section("alerts", Thresholds)
    syncs = (sync for source in sources for sync in latest_syncs(lake, source, _LOOKED_AT_SYNCS))
    return [
        Alert(kind, sync.source, board, f"{sync.started_at.isoformat()}Z", f"{label(sync.source, board)} {problem}")
        for sync in syncs
        if clock.now() - (sync.finished_at or sync.started_at) < _LOOKED_AT
        for kind, board, problem in _problems(sync, limits)
    ]


def _problems(sync: Sync, limits: Thresholds) -> Iterator[tuple[str, str | None, str]]:
    hours = ((sync.finished_at or clock.now()) - sync.started_at) / timedelta(hours=1)
    if hours > limits.sync_hours:
        yield "slow_sync", None, f"{'took' if sync.finished_at else 'has not finished after'} {hours:.1f} hours."
    if sync.traffic.error_rate > limits.error_rate:
        yield "error_rate", None, f"had {sync.traffic.failed_requests} of {sync.traffic.requests} requests fail."
    for read in sync.outcomes:
        if read.failures_in_a_row >= limits.failures_in_a_row:
            yield "failures", read.board, f"has failed {read.failures_in_a_row} times in a row. {read.error}"
        before = read.rows_before or 0
        if before >= _FEWEST_ROWS and before - read.rows > limits.row_drop * before:
            yield "row_drop", read.board, f"fell from {before:,} rows to {read.rows:,}."


def send(webhook: str, alerts: Sequence[Alert]) -> None:
    """Chat services show `text`."""
    lines = [alert.message for alert in alerts[:_LINES_OF_TEXT]]
    if len(alerts) > len(lines):
        lines.append(f"… and {len(alerts) - len(lines)} more.")
    if problem := post(webhook, {"text": "\n".join(lines), "alerts": list(map(asdict, alerts))}):
        raise JobAssetsError(f"The webhook in {WEBHOOK_VARIABLE} {problem}. The alerts will be sent again.")
