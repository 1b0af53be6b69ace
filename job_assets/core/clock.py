"""Times are UTC everywhere, and are stored without a zone."""

from datetime import UTC, datetime, tzinfo


def as_utc(moment: datetime, zone: tzinfo = UTC) -> datetime:
    """`zone` is for a moment that names none."""
    return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC).replace(tzinfo=None)


def now() -> datetime:
    return as_utc(datetime.now(UTC))


def from_epoch(seconds: float) -> datetime:
    return as_utc(datetime.fromtimestamp(seconds, UTC))
