"""Finds the spellings that stand at the starts of words, whatever their case and hyphens.

The first bytes of each word tell whether a spelling may start there. Only those few places are then read byte by byte,
all at once. Polars' own automaton is slower, is built anew for each call, and tells a match's place or its
text but not both.
"""

from functools import reduce
from operator import or_

import numpy as np
import polars as pl
from numpy.typing import NDArray

from job_assets.parsers.text.words import BLANK, MIXER, Joined

_TABLE_BITS = 20
_OPENING_BYTES = (2, 3, 4, 5, 8)
_GOES_ON, _IS_WHOLE = 1, 2
_FOLDED = np.frombuffer(bytes.maketrans(b"-", b" ").lower(), np.uint8).astype(np.uint64) + 1


class Matcher:
    def __init__(self, spellings: pl.Series, probes: pl.Series) -> None:
        """A word is read only if it opens like one of the `probes`, in which a space is any punctuation."""
        joined = Joined(probes)
        starts, sizes = joined.offsets[:-1], np.diff(joined.offsets) - 1
        longest = np.take(_OPENING_BYTES, np.searchsorted(_OPENING_BYTES[1:], sizes, side="right"))
        self._is_opening = np.zeros(2**_TABLE_BITS, np.bool_)
        for size in _OPENING_BYTES:
            self._is_opening[_opening_slots(joined.eight_bytes(starts[longest == size]), size)] = True

        joined = Joined(spellings)
        starts, sizes = joined.offsets[:-1], np.diff(joined.offsets) - 1
        self._longest = int(sizes.max())
        self._marks = np.zeros(2**_TABLE_BITS, np.uint8)
        self.hashes = np.zeros(len(spellings), np.uint64)
        for size in range(1, self._longest + 1):
            rows = np.flatnonzero(sizes >= size)
            self.hashes[rows] = _extended(self.hashes[rows], joined.codes[starts[rows] + size - 1])
            self._marks[_slots(self.hashes[sizes > size])] |= _GOES_ON
        self._marks[_slots(self.hashes)] |= _IS_WHOLE

    def find(self, texts: pl.Series) -> pl.DataFrame:
        """The `row`, `start` and `end` in bytes, and `hash` of each stretch that may be a spelling.

        It is one if its hash is among `hashes`. It `is_glued` if it starts inside a word, as an item does in a list
        that lost its line breaks: "designPython". `byte_before` and `byte_after` stand around it.
        """
        joined = Joined(texts)
        codes = joined.codes
        starts = np.flatnonzero((joined.blanked[:-1] == BLANK) & (codes[1:] > BLANK)) + 1
        openings = joined.eight_bytes(starts)
        may_match = reduce(or_, (self._is_opening.take(_opening_slots(openings, size)) for size in _OPENING_BYTES))
        starts, ends, hashes = self._read(codes, np.concatenate([starts.compress(may_match), _humps(codes)]))
        rows = np.searchsorted(joined.offsets, starts, side="right") - 1
        offsets = joined.offsets.take(rows)
        # Given a dictionary of arrays, Polars starts a pool of threads.
        return pl.DataFrame(
            [
                pl.Series("row", rows.astype(np.uint32)),
                pl.Series("start", starts - offsets),
                pl.Series("end", ends - offsets),
                pl.Series("hash", hashes),
                pl.Series("is_glued", joined.blanked.take(starts - 1) != BLANK),
                pl.Series("byte_before", codes.take(starts - 1)),
                pl.Series("byte_after", codes.take(ends, mode="clip")),
            ]
        )

    def _read(self, codes: NDArray[np.uint8], places: NDArray[np.int64]) -> list[NDArray[np.int64]]:
        hashes, found = np.zeros(len(places), np.uint64), []
        for size in range(1, self._longest + 1):
            hashes = _extended(hashes, codes[size - 1 :].take(places, mode="clip"))
            marks = self._marks.take(_slots(hashes))
            whole, going_on = np.flatnonzero(marks >= _IS_WHOLE), np.flatnonzero(marks & _GOES_ON != 0)
            found.append((places[whole], places[whole] + size, hashes[whole]))
            places, hashes = places.take(going_on), hashes.take(going_on)
            if not len(places):
                break
        return [np.concatenate(column) for column in zip(*found, strict=True)]


def _slots(hashes: NDArray[np.uint64]) -> NDArray[np.int64]:
    return (hashes >> np.uint64(64 - _TABLE_BITS)).view(np.int64)


def _opening_slots(eight_bytes: NDArray[np.uint64], size: int) -> NDArray[np.int64]:
    """The bytes after the first `size` overflow, and so are left out."""
    return _slots(eight_bytes * (MIXER << np.uint64(64 - 8 * size)))


def _extended(hashes: NDArray[np.uint64], codes: NDArray[np.uint8]) -> NDArray[np.uint64]:
    return (hashes ^ _FOLDED.take(codes)) * MIXER


def _humps(codes: NDArray[np.uint8]) -> NDArray[np.int64]:
    """Each capital that follows three small letters."""
    is_small = codes - ord("a") < 26
    return np.flatnonzero((codes[3:] - ord("A") < 26) & is_small[2:-1] & is_small[1:-2] & is_small[:-3]) + 3
