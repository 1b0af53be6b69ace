"""Scores how much a passage's wording is like each part of a posting.

The model is linear, over hashed words and pairs of words. `scripts/train_parts.py` trains it.
"""

from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from job_assets.parsers.text.words import stems

MODEL = Path(__file__).with_name("parts.npz")
WORDINGS = ("role", "required", "company", "benefits", "application", "legal")
HASH_BITS = 18
WEIGHT_UNIT = 1 / 16
"""Weights are whole numbers of this, so that their sums are the same on every machine."""
# Arrays for this many stay in the processor's cache.
_SLICE_PASSAGES = 4_000
_MIXERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)


def features(passages: pl.Series) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The hashes of each word and of it with the word before, and where each passage's hashes begin, with the end."""
    words, bounds = stems(passages)
    hashes = np.empty((len(words), 2), np.uint64)
    hashes[:, 0] = words * _MIXERS[0]
    previous = np.roll(hashes[:, 0], 1) >> np.uint64(7)
    previous[bounds[bounds < len(words)]] = 1
    hashes[:, 1] = (previous ^ words) * _MIXERS[1]
    hashes >>= np.uint64(64 - HASH_BITS)
    return hashes.view(np.int64).ravel(), 2 * bounds


def wording_scores(passages: pl.Series) -> NDArray[np.float32]:
    """Log-odds with a row for each passage and a column for each of `WORDINGS`. Unknown words give zeros."""
    starts = range(0, max(len(passages), 1), _SLICE_PASSAGES)
    return np.concatenate([_scores(passages.slice(start, _SLICE_PASSAGES)) for start in starts], dtype=np.float32)


def _scores(passages: pl.Series) -> NDArray[np.float64]:
    hashes, bounds = features(passages)
    weights, is_known = _model()
    known = np.flatnonzero(is_known[hashes])
    firsts, known_hashes = np.searchsorted(known, bounds), np.append(hashes[known], 0)
    totals = np.column_stack([np.add.reduceat(row.take(known_hashes), firsts, dtype=np.int32)[:-1] for row in weights])
    # For an empty range, `reduceat` gives the element at its start.
    totals[np.diff(firsts) == 0] = 0
    return np.asarray(totals * (WEIGHT_UNIT * damping(bounds))[:, None])


def damping(bounds: NDArray[np.int64]) -> NDArray[np.float64]:
    """Ten words are not ten times as telling as one."""
    return 1 / np.sqrt(np.diff(bounds) / 8 + 1)


@cache
def _model() -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
    weights = np.zeros((len(WORDINGS), 2**HASH_BITS), np.int8)
    is_known = np.zeros(2**HASH_BITS, np.bool_)
    with np.load(MODEL) as stored:
        weights[:, stored["hashes"]] = stored["weights"].T
        is_known[stored["hashes"]] = True
    return weights, is_known
