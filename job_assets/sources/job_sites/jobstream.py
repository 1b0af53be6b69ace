"""JobTech's JobStream: the Swedish Public Employment Service's ads as they are published, changed and removed."""

from dataclasses import replace
from datetime import timedelta
from typing import TYPE_CHECKING

import polars as pl

from job_assets.ingest.declaration import Context, Source
from job_assets.ingest.feeds.declaration import Count, Feed, Settings
from job_assets.ingest.periods import Period
from job_assets.ingest.postings import POSTINGS, derive
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record, under
from job_assets.sources.files.jobtech import CURRENT_LAYOUT, PROVIDER

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

# The zone in which the service reads `updated-after` is not documented. Stockholm is at most two hours from UTC.
_OVERLAP = timedelta(hours=3)
# A longer stream is as large as the snapshot, and comes as one document.
_LONGEST_STREAM = timedelta(days=7)


def _is_removal(record: Record) -> bool:
    return record.get("removed") is True and not record.get("headline")


def _has_removals(document: Document) -> bool:
    """Without one, a saved list of ads is the archive's."""
    return any(isinstance(record, dict) and _is_removal(record) for record in under(document.json) or ())


def _marked(record: Record) -> Record:
    if not _is_removal(record):
        return record
    when = record["removed_date"]
    return {"id": record["id"], "removed_date": when, "timestamp": when, "is_removal": True}


def _derive(frame: pl.DataFrame, context: Context) -> pl.DataFrame:
    """The stream sends an ad once and then its removal, so silence is no sign that it has lapsed."""
    until_deadline = pl.when("is_live").then(pl.col("expires_at").dt.date())
    return derive(frame, context).with_columns(open_until=pl.coalesce(until_deadline, "open_until"))


EVENTS = replace(
    CURRENT_LAYOUT,
    name="stream",
    fields={**CURRENT_LAYOUT.fields, "is_removal": "is_removal"},
    signature=("id", "removed"),
    ignored=(*CURRENT_LAYOUT.ignored, "municipality", "region", "country"),
    unwrap=lambda document: under(document.json),
    claims=_has_removals,
    prepare=_marked,
)


class _Settings(Settings):
    requests_per_minute: Count | None = 1
    timeout_seconds: float = 300
    max_reply_mb: Count = 2048


def _read(read: "Read") -> bool:
    since = read.resume()
    if since and read.started_at - since <= _LONGEST_STREAM:
        read.page(EVENTS, "/v2/stream", {"updated-after": f"{since - _OVERLAP:%FT%T}"})
        return False
    read.page(EVENTS, "/v2/snapshot", accept="application/jsonl")
    return True


JOBSTREAM = Source(
    "jobstream",
    "Today's ads of the Swedish Public Employment Service, and their removals.",
    replace(POSTINGS, derive=_derive),
    (EVENTS,),
    Period.DAY,
    PROVIDER,
    lists_open_jobs=True,
    feed=Feed(
        _read,
        "The ads are CC0, and need no key. The first read takes every open ad, which is some hundreds of megabytes. "
        "Raw keeps the contact persons that ads name.",
        _Settings,
        "https://jobstream.api.jobtechdev.se",
        own_boards=(None,),
    ),
)
