"""Keys that stay the same across runs, machines and library versions, which Polars' own `hash` does not."""

import polars as pl
import xxhash


def _joined(frame: pl.DataFrame) -> list[bytes]:
    fields = pl.concat_str(pl.all().cast(pl.String).fill_null(""), separator="\x1f")
    return frame.select(fields.cast(pl.Binary)).to_series().to_list()


def text_keys(frame: pl.DataFrame) -> pl.Series:
    """32 hexadecimal digits for each row, from all its columns."""
    return pl.Series(list(map(xxhash.xxh3_128_hexdigest, _joined(frame))), dtype=pl.String)


def integer_keys(frame: pl.DataFrame) -> pl.Series:
    """A non-negative 63-bit integer for each row, from all its columns."""
    hashes = pl.Series(list(map(xxhash.xxh3_64_intdigest, _joined(frame))), dtype=pl.UInt64)
    return (hashes // 2).cast(pl.Int64)
