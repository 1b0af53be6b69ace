"""The audit log: who published, erased, restored or queried private tables, and when.

Each entry is a file of its own in the lake, so that processes and machines append without a lock.
"""

import getpass
import os
import re
import socket
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from uuid import uuid4

import msgspec

from job_assets.core import clock
from job_assets.storage.lake import Lake

FOLDER = "audit"

_NEVER_LOGGED = (
    (re.compile(r"(?<=://)\S*@"), ""),
    (re.compile(r"(?i)\b(\w*(?:password|secret|token))\s*=\s*(?:'[^']*'|[^\s&]+)"), r"\1=[hidden]"),
    (re.compile(r"(?<!\S)\S*(?:@|%40)\S*"), "[address]"),
)


class Entry(msgspec.Struct):
    at: datetime
    user: str
    host: str
    action: str
    details: dict[str, Any]


def record(lake: Lake, action: str, **details: Any) -> None:
    """Addresses, and the credentials in a URL, are left out of every text in `details`."""
    cleared = _cleared(msgspec.to_builtins(details, enc_hook=str))
    entry = Entry(clock.now(), _user(), socket.gethostname(), action, cleared)
    lake.write(f"{FOLDER}/{entry.at:%Y-%m-%d/%H%M%S.%f}-{uuid4().hex[:8]}.json", entry)


def entries(lake: Lake, newest: int | None = None) -> Iterator[Entry]:
    """Oldest first."""
    keys = lake.store.keys(FOLDER)
    return filter(None, (lake.read(key, Entry) for key in keys[-newest if newest else 0 :]))


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return str(os.getuid())


def _cleared(value: Any) -> Any:
    if isinstance(value, dict):
        return {_cleared(name): _cleared(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_cleared, value))
    if isinstance(value, str):
        for pattern, replacement in _NEVER_LOGGED:
            value = pattern.sub(replacement, value)
    return value
