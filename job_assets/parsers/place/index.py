"""Reference data looked up by name, without reading all of it in each process.

A table is compiled once into sorted lines in the user's cache folder. Every later process maps that file and reads
only the lines that it asks for.
"""

import mmap
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BytesIO

import platformdirs
import polars as pl

from job_assets.core.files import write_whole

_BLOCK_BYTES = 8192


def _sorted_lines(lines: pl.DataFrame) -> bytes:
    buffer = BytesIO()
    buffer.write(b"\n")
    lines.sort("line").write_csv(buffer, include_header=False, quote_style="never")
    return buffer.getvalue()


def _cached(name: str, compile_lines: Callable[[], pl.DataFrame]) -> bytes | mmap.mmap:
    path = platformdirs.user_cache_path("job-assets") / f"{name}.tsv"
    with suppress(OSError, ValueError), path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    lines = _sorted_lines(compile_lines())
    # Where the cache cannot be written, each process compiles for itself.
    with suppress(OSError):
        write_whole(path, lines)
    return lines


class NameIndex:
    def __init__(self, name: str, compile_lines: Callable[[], pl.DataFrame]) -> None:
        """`compile_lines` gives a column `line`: a key and its fields, with tabs between. `name` holds its version."""
        self._lines = lines = _cached(name, compile_lines)
        self._starts = [lines.rfind(b"\n", 0, end) for end in range(1, len(lines), _BLOCK_BYTES)]
        self._first_keys = [lines[start + 1 : lines.find(b"\t", start)] for start in self._starts]

    def rows(self, key: str) -> Iterator[list[str]]:
        """The fields of each line with this key."""
        lines, encoded = self._lines, key.encode()
        opening = b"\n%b\t" % encoded
        block = bisect_left(self._first_keys, encoded)
        block_end = self._starts[block] + len(opening) if block < len(self._starts) else len(lines)
        start = lines.find(opening, self._starts[max(block - 1, 0)], block_end)
        while start >= 0 and lines[start : start + len(opening)] == opening:
            end = lines.find(b"\n", start + 1)
            yield lines[start + len(opening) : end].decode().split("\t")
            start = end
