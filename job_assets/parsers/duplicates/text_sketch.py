"""Fixed-size sketches of texts, from which the overlap of any two can be estimated without reading them again.

This is one-permutation MinHash over 16-letter shingles. Case, spacing and punctuation are left out, because each board
renders them in its own way.
"""

import string

import numpy as np
import polars as pl
from numpy.typing import NDArray

BINS = 64
_SHINGLE_BYTES = 16
_LOWER_CASE = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())
# ASCII spacing and punctuation, and the bytes of UTF-8's quotes, dashes, bullets and hard spaces.
_IGNORED = bytes(byte for byte in range(0xA3) if not bytes([byte]).isalnum()) + b"\xa6\xb7\xc2\xe2"
_MIX_FIRST, _MIX_SECOND = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)
_EMPTY = np.iinfo(np.uint32).max


def sketch_texts(texts: pl.Series) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """A row of `BINS` bytes for each text, 0 for an empty bin, and the number of letters in each text."""
    letters = [text.translate(_LOWER_CASE, _IGNORED) for text in texts.fill_null("").cast(pl.Binary).to_list()]
    lengths = np.fromiter(map(len, letters), np.int64, len(letters))
    joined = bytes(_SHINGLE_BYTES).join([*letters, b""]) + bytes(_SHINGLE_BYTES)
    # A shingle starts where the content says so (at e, u, and a sixteenth of other scripts' bytes), never at an offset,
    # so an inserted sentence leaves the other shingles as they were.
    starts = np.flatnonzero(np.frombuffer(joined, np.uint8) & 15 == 5)
    windows: NDArray[np.uint64] = np.ndarray(len(joined) - 7, "<u8", joined, strides=(1,))
    hashes = windows[starts] * _MIX_FIRST
    hashes = ((hashes ^ (hashes >> 32)) + windows[starts + 8]) * _MIX_SECOND

    shingles = np.diff(np.searchsorted(starts, np.cumsum(lengths + _SHINGLE_BYTES)), prepend=0)
    bins = np.repeat(np.arange(len(letters)) * BINS, shingles) + (hashes >> 58).astype(np.int64)
    smallest = np.full(len(letters) * BINS, _EMPTY, np.uint32)
    np.minimum.at(smallest, bins, (hashes >> 26).astype(np.uint32))
    return np.where(smallest == _EMPTY, 0, smallest % 255 + 1).astype(np.uint8).reshape(-1, BINS), lengths


def resemblance(first: int, second: int) -> float:
    """The share of two texts' shingles that both have. Sketches come as integers, which compare all bins at once."""
    both_empty = (first | second).to_bytes(BINS).count(0)
    return ((first ^ second).to_bytes(BINS).count(0) - both_empty) / (BINS - both_empty)
