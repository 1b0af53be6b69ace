"""Scores how much a passage's wording is like each part of a posting.

The model is linear, over hashed words and pairs of words. `scripts/train_parts.py` trains it.
"""

from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from job_assets.parsers.text.words import MIXER, stems

MODEL = Path(__file__).with_name("parts.npz")
WORDINGS = ("role", "required", "company", "benefits", "application", "legal")
HASH_BITS = 18
WEIGHT_UNIT = 1 / 16
"""Weights are whole numbers of this, so that their sums are the same on every machine."""
# Arrays for this many stay in the processor's cache.
_SLICE_PASSAGES = 4_000
_PAIR_MIXER = np.uint64(0xC2B2AE3D27D4EB4F)
# Three parts' weights share one integer, so that they are looked up and added at once. No sum over a passage of this
# length outgrows its lane.
_LANE_BITS, _LONGEST_CHARS = 21, 8_000
_LANES = _LANE_BITS * np.arange(3)


def features(passages: pl.Series) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The hashes of each word and of it with the word before, and where each passage's hashes begin, with the end."""
    words, bounds = stems(passages)
    hashes = np.empty((len(words), 2), np.uint64)
    hashes[:, 0] = words * MIXER
    previous = np.roll(hashes[:, 0], 1) >> np.uint64(7)
    previous[bounds[bounds < len(words)]] = 1
    hashes[:, 1] = (previous ^ words) * _PAIR_MIXER
    hashes >>= np.uint64(64 - HASH_BITS)
    return hashes.view(np.int64).ravel(), 2 * bounds


def wording_scores(passages: pl.Series) -> NDArray[np.float32]:
    """Log-odds with a row for each passage and a column for each of `WORDINGS`. Unknown words give zeros."""
    starts = range(0, max(len(passages), 1), _SLICE_PASSAGES)
    return np.concatenate([_scores(passages.slice(start, _SLICE_PASSAGES)) for start in starts], dtype=np.float32)


def _scores(passages: pl.Series) -> NDArray[np.float64]:
    hashes, bounds = features(passages.str.head(_LONGEST_CHARS))
    half = 1 << (_LANE_BITS - 1)
    sums = np.add.reduceat(_model().take(np.append(hashes, 0), axis=0), bounds)[:-1] + (half << _LANES).sum()
    totals = ((sums[:, :, None] >> _LANES) % (2 * half) - half).reshape(-1, len(WORDINGS))
    # For an empty range, `reduceat` gives the element at its start.
    totals[np.diff(bounds) == 0] = 0
    return np.asarray(totals * (WEIGHT_UNIT * damping(bounds))[:, None])


def damping(bounds: NDArray[np.int64]) -> NDArray[np.float64]:
    """Ten words are not ten times as telling as one."""
    return 1 / np.sqrt(np.diff(bounds) / 8 + 1)


@cache
def _model() -> NDArray[np.int64]:
    weights = np.zeros((2**HASH_BITS, len(WORDINGS) // len(_LANES)), np.int64)
    with np.load(MODEL) as stored:
        weights[stored["hashes"]] = stored["weights"].reshape(-1, weights.shape[1], len(_LANES)) @ (1 << _LANES)
    return weights
