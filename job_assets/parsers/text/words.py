"""Texts as bytes and words as numbers, for the steps that read every word and must not build a string for each."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

BLANK = ord(" ")
MIXER = np.uint64(0x9E3779B97F4A7C15)
"""A number times this has a hash of the number in its top bits."""
_SEPARATORS = b"\n\r\t,;:.!?()[]{}<>/\\|-_*\"'`&=@~"
_BLANKING = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS)).lower()
# First bytes, in UTF-8, of the blocks of punctuation, symbols and emoji, and of Chinese, Japanese and Korean letters,
# which stand against a Latin word with no space. Each has the length of its characters.
_BLANKED_BLOCKS = {0xC2: 2, **dict.fromkeys(range(0xE2, 0xF0), 3), 0xF0: 4}
_BLANKED_BYTES = np.array([_BLANKED_BLOCKS.get(first, 0) for first in range(256)], np.uint8)
_STEM_BYTES = 7
_STEM_MASKS = np.array([2 ** (8 * size) - 1 for size in range(_STEM_BYTES + 1)], np.uint64)


class Joined:
    """Texts in one array of `codes`, with spaces around each. `offsets` has where each begins, and then the end.

    `blanked` is the same with ASCII letters in lower case, and a space for each byte of punctuation.
    """

    def __init__(self, texts: pl.Series) -> None:
        content = b" %b        " % texts.str.join(" ").cast(pl.Binary).item()
        self.codes = np.frombuffer(content, np.uint8)
        self.offsets = np.append(1, texts.str.len_bytes().to_numpy() + 1).cumsum(dtype=np.int64)
        self.blanked = np.frombuffer(bytearray(content).translate(_BLANKING), np.uint8)
        firsts = np.flatnonzero(self.codes >= min(_BLANKED_BLOCKS))
        lengths = _BLANKED_BYTES[self.codes[firsts]]
        for step in range(4):
            self.blanked[firsts[lengths > step] + step] = BLANK

    def eight_bytes(self, starts: NDArray[np.int64]) -> NDArray[np.uint64]:
        """Those of `blanked` from each start, as a number in which the first is the lowest."""
        return np.ndarray(len(self.blanked) - 7, "<u8", self.blanked, strides=(1,))[starts]


def stems(texts: pl.Series) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
    """Each word's first seven bytes as a number, and where each text's words begin among them, with the end last."""
    joined = Joined(texts)
    is_letter = joined.blanked != BLANK
    edges = np.flatnonzero(is_letter[1:] != is_letter[:-1]) + 1
    starts, ends = edges[::2], edges[1::2]
    masks = _STEM_MASKS.take(ends - starts, mode="clip")
    return joined.eight_bytes(starts) & masks, np.searchsorted(starts, joined.offsets)
