"""One input file, and what kind of thing it holds."""

import codecs
import tempfile
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property, partial
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import IO, Any

import msgspec

from job_assets.core.errors import InputError
from job_assets.ingest.reading import limits


class Format(Enum):
    DELIMITED = auto()
    WORKBOOK = auto()
    PARQUET = auto()
    JSON = auto()
    JSON_LINES = auto()
    MARKUP = auto()

    @property
    def is_table(self) -> bool:
        """Whether it is read through `possible_headers` and `table_rows`."""
        return self in (Format.DELIMITED, Format.WORKBOOK, Format.PARQUET)


# What spreadsheets and editors save today. With rarer ones to choose from, short Western files are often misread.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "mac-roman", "iso8859-2", "koi8-r"),
    *(f"cp{number}" for number in range(1250, 1258)),
    *("cp932", "euc_jis_2004", "gb18030", "big5hkscs", "cp949"),
)
_SAMPLE_BYTES = 1 << 13
_FORMAT_BY_START = {b"PK\x03\x04": Format.WORKBOOK, b"\xd0\xcf\x11\xe0": Format.WORKBOOK, b"PAR1": Format.PARQUET}


class Document:
    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path = path
        self._given_encoding = encoding
        self.size = path.stat().st_size

    @cached_property
    def encoding(self) -> str:
        import chardet

        found = self._given_encoding or chardet.detect(self._sample(), include_encodings=_ENCODINGS)["encoding"]
        if found is None:
            raise InputError("This is not a text file or a workbook. Load CSV, xlsx, Parquet, JSON, RSS or HTML.")
        return found

    @property
    def text_encoding(self) -> str | None:
        """Kept with an input, so that it is read alike for good and is searched for signs only once."""
        return None if self.format in _FORMAT_BY_START.values() else self.encoding

    def _sample(self) -> bytes:
        """The first lines with more than ASCII, which can lie far into a file. The others say nothing."""
        sample = b""
        with self.path.open("rb") as file:
            while len(sample) < _SAMPLE_BYTES and (block := file.read(1 << 16) + file.readline(1 << 16)):
                if _is_telling(block):
                    # Lines keep their whole ends, since a carriage return alone is a sign of Mac Roman.
                    sample += b"".join(line for line in BytesIO(block) if _is_telling(line))
        return sample

    def open_text(self) -> IO[str]:
        return self.path.open(encoding=self.encoding, errors="replace")

    def open_utf8(self) -> IO[bytes]:
        """For bulk reading, where a detour through Python's strings costs more than the parse. Not validated."""
        if self.encoding == "utf-8":
            return self.path.open("rb")
        recoded = tempfile.TemporaryFile()  # noqa: SIM115
        with self.open_text() as text:
            recoded.writelines(block.encode() for block in iter(partial(text.read, 1 << 16), ""))
        recoded.seek(0)
        return recoded

    @cached_property
    def format(self) -> Format:
        with self.path.open("rb") as file:
            if binary := _FORMAT_BY_START.get(file.read(4)):
                return binary
        with self.open_text() as text:
            lines = list(islice(_line_ends(text), limits.HEADER_ROWS))
        if not lines:
            raise InputError("The file is empty.")
        # Inside one document over several lines, objects are parted by commas.
        objects = lines.count("{}")
        if len(lines) > 1 and 2 * objects >= len(lines) and not any(line.startswith(",") for line in lines):
            return Format.JSON_LINES
        return {"<": Format.MARKUP, "{": Format.JSON, "[": Format.JSON}.get(lines[0][0], Format.DELIMITED)

    @cached_property
    def text(self) -> str:
        if self.size > limits.DOCUMENT_BYTES:
            raise InputError("One document may be 1 GiB at most. Save it as JSON Lines, which has no limit.")
        with self.open_text() as text:
            return text.read()

    @cached_property
    def json(self) -> Any:
        """The parsed document, or None if it is not one JSON document."""
        if self.format is not Format.JSON:
            return None
        try:
            return parse_json(self.text)
        except ValueError as error:
            raise InputError(f"The JSON is cut short or damaged ({error}). Save it again.") from error


def encoding_named(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise InputError(f"{name} is not an encoding. Give one such as windows-1250, shift_jis or utf-8.") from None
    # This one also takes a byte-order mark.
    return "utf-8-sig" if codecs.lookup(name).name == "utf-8" else name.lower()


def _is_telling(data: bytes) -> bool:
    return not data.isascii() or b"\0" in data


def _line_ends(text: IO[str]) -> Iterator[str]:
    """The first and the last character of each line that is not blank, however long it is."""
    ends = ""
    while piece := text.readline(limits.MEBIBYTE):
        if filled := piece.strip():
            ends = (ends or filled)[0] + filled[-1]
        if ends and piece.endswith("\n"):
            yield ends
            ends = ""
    if ends:
        yield ends


def parse_json(text: str) -> Any:
    """Raises ValueError for what is not JSON, or is nested deeper than Python's recursion limit."""
    try:
        try:
            return msgspec.json.decode(text)
        except msgspec.DecodeError:
            # Python and pandas write NaN, and pages carry raw control characters. Only `json` takes those.
            import json

            return json.loads(text, strict=False, parse_constant=lambda _: None)
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error
