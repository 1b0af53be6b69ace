"""The names that the product gives its files, in a lake and in a backup.

Their stores list no others. Whatever is deleted comes from a listing or a record, so a user's file there stays.
"""

import re

_HASHED = r"[0-9a-f]{16}[^/]*"
_NAMES_IN = {
    "raw": rf"[^/]+/[^/]+/{_HASHED}",
    "staged": rf"[^/]+/[^/]+/(manifest\.json|{_HASHED})",
    "folded": rf".+/{_HASHED}",
    "star": rf"manifest\.json|.+/{_HASHED}",
    "changes": rf".+/{_HASHED}",
    "marts": rf".+/{_HASHED}",
    "published": rf"lake\.json|targets/{_HASHED}",
    "watches": rf"searches\.json|rounds\.json|(reported|rounds)/{_HASHED}",
    "audit": r"[\d-]{10}/[\d.]+-[0-9a-f]{8}\.json",
    "snapshots": r"[\d-]{10}T[\d.]+\.json\.gz",
}
_PATTERNS = {folder: re.compile(names) for folder, names in _NAMES_IN.items()}

DATA_FOLDERS = ("raw", "staged", "folded", "star", "changes", "marts")


def is_own(key: str) -> bool:
    """In the other folders, files are only ever addressed by name."""
    folder, _, name = key.partition("/")
    return folder not in _PATTERNS or _PATTERNS[folder].fullmatch(name) is not None
