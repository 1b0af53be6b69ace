"""A file that may take several requests, and several runs, to arrive."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import httpx


@dataclass
class Part:
    """What has come so far is in `path`. Beside it is the validator of the version that those bytes belong to."""

    path: Path
    known: Mapping[str, str]  # the conditions that describe the version that need not come again
    watch: Callable[[int, int | None], None]  # is told the bytes that are there, and how many the file has
    total: int | None = None

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    @property
    def _validator(self) -> Path:
        return self.path.with_name(f"{self.path.name}.validator")

    def headers(self) -> dict[str, str]:
        """Ranges count the bytes as they are sent, so they are asked for unpacked."""
        validator = self._validator.read_text() if self._validator.exists() else ""
        rest = {"Range": f"bytes={self.size}-", "If-Range": validator} if validator and self.size else {}
        return {"Accept-Encoding": "identity", **rest}

    def fits(self, response: httpx.Response) -> bool:
        """Whether a reply to a range goes on where the file ends, in the same version, and to its end."""
        sent = re.fullmatch(r"bytes (\d+)-(\d+)/(\d+)", response.headers.get("content-range", ""))
        is_same = _validator_of(response) in ("", self.headers().get("If-Range"))
        return bool(sent and is_same and int(sent[1]) == self.size and int(sent[2]) + 1 == int(sent[3]))

    def begin(self, response: httpx.Response) -> None:
        self.discard()
        self._validator.write_text("" if _is_packed(response) else _validator_of(response))

    def opened_for(self, response: httpx.Response) -> IO[bytes]:
        length = response.headers.get("content-length", "")
        self.total = self.size + int(length) if length.isdecimal() and not _is_packed(response) else None
        return self.path.open("ab")

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
        self._validator.unlink(missing_ok=True)


def _is_packed(response: httpx.Response) -> bool:
    return bool(response.headers.get("content-encoding", "identity") != "identity")


def _validator_of(response: httpx.Response) -> str:
    """A weak ETag may not be sent in If-Range."""
    found = (response.headers.get(name, "") for name in ("etag", "last-modified"))
    return next((value for value in found if value and value.isascii() and not value.startswith("W/")), "")
