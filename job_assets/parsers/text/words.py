"""Texts as bytes and words as numbers, for the steps that read every word and must not build a string for each."""

from types import SimpleNamespace

import numpy as np
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray

_SEPARATORS = b"\n\r\t,;:.!?()[]{}<>/\\|-_*\"'`&=@~"
_BLANKING = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS)).lower()
# First bytes, in UTF-8, of the blocks of punctuation, symbols and emoji, and of Chinese, Japanese and Korean letters,
# which stand against a Latin word with no space. Each has the length of its characters.
_BLANKED_BLOCKS = {0xC2: 2, **dict.fromkeys(range(0xE2, 0xF0), 3), 0xF0: 4}
_BLANKED_BYTES = np.array([_BLANKED_BLOCKS.get(first, 0) for first in range(256)], np.uint8)
_STEM_BYTES = 7
_STEM_MASKS = np.array([2 ** (8 * size) - 1 for size in range(_STEM_BYTES + 1)], np.uint64)


def blanked(texts: pl.Series) -> pl.Series:
    """The texts' bytes, with ASCII letters in lower case and a space for each byte of punctuation, so offsets hold."""
    codes, offsets = _blanked_bytes(texts)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(codes)]
    array = pa.Array.from_buffers(pa.large_binary(), len(texts), buffers)
    # Given the array itself, Polars imports pyarrow.compute.
    return pl.Series(SimpleNamespace(__arrow_c_array__=array.__arrow_c_array__))


def stems(texts: pl.Series) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
    """Each word's first seven bytes as a number, and where each text's words begin among them, with the end last."""
    codes, offsets = _blanked_bytes(" " + texts)
    codes = np.concatenate([codes[: offsets[-1]], np.full(8, ord(" "), np.uint8)])
    is_letter = codes != ord(" ")
    edges = np.flatnonzero(is_letter[1:] != is_letter[:-1]) + 1
    starts, ends = edges[::2], edges[1::2]
    eight_bytes = np.ndarray(len(codes) - 7, "<u8", codes, strides=(1,))
    return eight_bytes[starts] & _STEM_MASKS[np.minimum(ends - starts, _STEM_BYTES)], np.searchsorted(starts, offsets)


def humps(texts: pl.Series) -> pl.DataFrame:
    """The `row` and the `start`, in bytes, of each capital that follows three small letters: "designPython"."""
    content, offsets = _bytes(texts)
    codes = np.frombuffer(content, np.uint8, offsets[-1])
    starts = np.flatnonzero((codes[3:] - ord("A")) < 26) + 3
    for back in (1, 2, 3):
        starts = starts[(codes[starts - back] - ord("a")) < 26]
    rows = np.searchsorted(offsets, starts, side="right") - 1
    return pl.DataFrame({"row": rows.astype(np.uint32), "start": starts - offsets[rows]})


def _bytes(texts: pl.Series) -> tuple[pa.Buffer, NDArray[np.int64]]:
    _, offsets, content = texts.rechunk().cast(pl.Binary).to_arrow(compat_level=pl.CompatLevel.oldest()).buffers()
    return content, np.frombuffer(offsets, np.int64, len(texts) + 1)


def _blanked_bytes(texts: pl.Series) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """One table look-up a byte takes a third of the time of Polars' `replace_many`."""
    content, offsets = _bytes(texts)
    codes = np.frombuffer(bytearray(content).translate(_BLANKING), np.uint8)
    firsts = np.flatnonzero(codes >= min(_BLANKED_BLOCKS))
    lengths = _BLANKED_BYTES[codes[firsts]]
    for step in range(4):
        codes[firsts[lengths > step] + step] = ord(" ")
    return codes, offsets
