"""The pages of a live read are stored compressed. Files are stored as they came, since readers seek in them."""

import shutil
from pathlib import Path
from uuid import uuid4

_ZSTANDARD = b"\x28\xb5\x2f\xfd"


def compressed(page: Path) -> Path:
    """A new file beside the page."""
    import zstandard

    target = page.with_name(uuid4().hex)
    with page.open("rb") as plain, target.open("wb") as packed:
        zstandard.ZstdCompressor().copy_stream(plain, packed, page.stat().st_size)
    return target


def decompressed(page: Path, scratch: Path) -> Path:
    """The page itself if it is not compressed."""
    with page.open("rb") as packed:
        if packed.read(len(_ZSTANDARD)) != _ZSTANDARD:
            return page
    import zstandard

    target = scratch / uuid4().hex
    with zstandard.open(page) as stream, target.open("wb") as plain:
        shutil.copyfileobj(stream, plain, 1 << 20)
    return target
