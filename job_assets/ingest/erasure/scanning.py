"""Looks for addresses in a file's text, without taking it apart into records."""

import io
import zipfile
from contextlib import suppress
from functools import partial
from typing import IO

from job_assets.core.errors import InputError
from job_assets.ingest.erasure.addresses import REACH
from job_assets.ingest.erasure.selections import Selection
from job_assets.ingest.reading import limits
from job_assets.ingest.reading.document import Document, Format


def is_text(document: Document) -> bool:
    return document.format not in (Format.WORKBOOK, Format.PARQUET)


def is_packed_text(document: Document) -> bool:
    """An xlsx or ods workbook, whose cells are XML. Those of xls and xlsb are not."""
    if document.format is not Format.WORKBOOK or not zipfile.is_zipfile(document.path):
        return False
    with zipfile.ZipFile(document.path) as parts:
        return "xl/workbook.bin" not in parts.namelist()


def is_clear_of(document: Document, selection: Selection) -> bool:
    """True only if a quick look shows that the file needs no change. Most files are spared a parse by this."""
    with suppress(InputError, UnicodeError, zipfile.BadZipFile):
        if selection.goes_by_address and is_packed_text(document):
            return not occurs_in_parts(document, selection)
        if selection.goes_by_address and is_text(document):
            with document.open_text() as text:
                return not _occurs_in(text, selection)
    return False


def occurs_in_parts(document: Document, selection: Selection) -> bool:
    with zipfile.ZipFile(document.path) as parts:
        return any(occurs_in_bytes(parts.open(name), selection) for name in parts.namelist())


def occurs_in_bytes(file: IO[bytes], selection: Selection) -> bool:
    """Whatever the bytes are. It closes the file."""
    with io.TextIOWrapper(file, "utf-8", "replace") as text:
        return _occurs_in(text, selection)


def _occurs_in(text: IO[str], selection: Selection) -> bool:
    tail = ""
    for block in iter(partial(text.read, limits.MEBIBYTE), ""):
        if selection.scrubbed(tail + block) != tail + block:
            return True
        tail = block[-2 * REACH :]
    return False
