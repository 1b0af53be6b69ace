"""One input file, and what kind of thing it holds."""

import tempfile
from enum import Enum, auto
from functools import cached_property, partial
from pathlib import Path
from typing import IO, Any

import msgspec

from job_assets.errors import InputError
from job_assets.reading import limits


class Format(Enum):
    DELIMITED = auto()
    WORKBOOK = auto()
    JSON = auto()
    JSON_LINES = auto()
    MARKUP = auto()


class Document:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.size = path.stat().st_size

    @cached_property
    def encoding(self) -> str:
        import chardet

        # Only text beyond ASCII tells encodings apart, and a file's first such text can lie far into it.
        with self.path.open("rb") as file:
            blocks = iter(partial(file.read, 1 << 16), b"")
            sample = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
        found = chardet.detect(sample, include_encodings=("utf-8", "utf-8-sig", "utf-16", "cp1252"))["encoding"]
        if found is None:
            raise InputError("This is not a text file or a workbook. Load CSV, xlsx, JSON, RSS or HTML.")
        return found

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
            if file.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
                return Format.WORKBOOK
        with self.open_text() as text:
            start = text.read(limits.RECORD_BYTES).lstrip()
        if not start:
            raise InputError("The file is empty.")
        if start.startswith("<"):
            return Format.MARKUP
        if not start.startswith(("{", "[")):
            return Format.DELIMITED
        # Inside one document over several lines, the first line is not a whole object.
        first, second, *_ = (*(line.strip() for line in start.split("\n", 50) if line.strip()), "")
        is_lines = first.startswith("{") and second.startswith("{") and (first.endswith("}") or second.endswith("}"))
        return Format.JSON_LINES if is_lines else Format.JSON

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
