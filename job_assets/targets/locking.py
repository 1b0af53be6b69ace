"""Takes the exclusive locks that a change of schema needs, without stalling readers or deadlocking with them."""

import time
from collections.abc import Iterable

from psycopg2.errors import LockNotAvailable

from job_assets.targets.server import Session

# Readers queue behind a waiting lock. Giving up well within the server's deadlock_timeout (1 s) spares them an error.
_ATTEMPT_SECONDS = 0.5


def lock_exclusively(session: Session, names: Iterable[str], patience_seconds: float) -> bool:
    """Takes all of them until the transaction ends, or none."""
    order = sorted(names)
    give_up_at = time.monotonic() + patience_seconds
    while busy := _first_busy(session, order):
        if time.monotonic() > give_up_at:
            return False
        # Its readers probably waited for one that was already held, so next time it goes first.
        order.remove(busy)
        order.insert(0, busy)
        time.sleep(_ATTEMPT_SECONDS)
    return True


def _first_busy(session: Session, names: list[str]) -> str | None:
    deadline = time.monotonic() + _ATTEMPT_SECONDS
    with session.connection.begin_nested() as attempt:
        for name in names:
            milliseconds = max(1, int((deadline - time.monotonic()) * 1000))
            try:
                session.run(f"SET LOCAL lock_timeout = {milliseconds}; LOCK TABLE {name} IN ACCESS EXCLUSIVE MODE")
            except LockNotAvailable:
                attempt.rollback()
                return name
    session.run("SET LOCAL lock_timeout TO DEFAULT")
    return None
