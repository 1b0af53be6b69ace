"""The text of a CV. It is read in memory, and no message quotes it."""

import io
import logging
import unicodedata
from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import ZipFile

from job_assets.serve.search.query import QueryError

MAX_BYTES = 10_000_000
MAX_CHARACTERS = 100_000
MAX_PAGES = 40
_MAX_UNPACKED_BYTES = 20_000_000
_INSTEAD = "Save it as PDF, docx or text, or paste its text."
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")
_WORD_MARKS = {"p": "\n", "br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-", "numPr": "- "}

# Its warnings quote the file.
logging.getLogger("pypdf").setLevel(logging.CRITICAL + 1)


class CvError(QueryError):
    """The CV cannot be used."""


def too_large() -> CvError:
    return CvError(f"The CV is larger than {MAX_BYTES // 10**6} MB. Save it without pictures, or paste its text.")


def text_of(content: bytes) -> str:
    """The format is told by the content."""
    if len(content) > MAX_BYTES:
        raise too_large()
    if content.startswith(_OTHER_FORMATS):
        raise CvError(f"The CV is a picture, an old Word file or one with a password. {_INSTEAD}")
    read = _pdf if b"%PDF-" in content[:1024] else _docx if content.startswith(b"PK\x03\x04") else _plain
    try:
        return checked(read(content))
    except CvError:
        raise
    except Exception:  # a damaged file can raise anything, and the error may quote it
        raise CvError(f"The CV is damaged, or in a format that cannot be read. {_INSTEAD}") from None


def checked(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise CvError(f"The CV is longer than {MAX_CHARACTERS:,} characters. Leave out lists of publications.")
    if not text.strip():
        raise CvError("The CV has no text. If it is a scan, paste its text instead.")
    # PDFs keep "fi" as one letter.
    return "\n".join(unicodedata.normalize("NFKC", text).replace("\0", "").splitlines())


def _plain(content: bytes) -> str:
    import chardet

    return content.decode(chardet.detect(content)["encoding"] or "utf-8")


def _pdf(content: bytes) -> str:
    from pypdf import PdfReader

    reader = PdfReader(io.BytesIO(content))
    if reader.is_encrypted and not reader.decrypt(""):
        raise CvError("The PDF has a password. Save it without one.")
    if len(reader.pages) > MAX_PAGES:
        raise CvError(f"The CV has more than {MAX_PAGES} pages. Give the first few.")
    return "\n".join(page.extract_text() for page in reader.pages)


def _docx(content: bytes) -> str:
    """With its headers, tables and text boxes, where templates put much of a CV."""
    with ZipFile(io.BytesIO(content)) as archive:
        headers = sorted(name for name in archive.namelist() if name.startswith("word/header"))
        parts = [archive.getinfo(name) for name in (*headers, "word/document.xml")]
        if sum(part.file_size for part in parts) > _MAX_UNPACKED_BYTES:
            raise too_large()
        return "".join(text for part in parts for text in _word_texts(ElementTree.fromstring(archive.read(part))))


def _word_texts(element: ElementTree.Element) -> Iterator[str]:
    name = element.tag.rpartition("}")[2]
    if name == "tr":
        cells = ["".join(_word_texts(cell)).strip() for cell in element]
        # A cell of several paragraphs is a column of the page, and not one fact of a row.
        yield "\n" + ("\n" if any("\n" in cell for cell in cells) else "\t").join(filter(None, cells))
        return
    yield element.text or "" if name == "t" else _WORD_MARKS.get(name, "")
    if name not in ("Fallback", "tabs"):  # a second copy of a text box, and a paragraph's tab stops
        for child in element:
            yield from _word_texts(child)
