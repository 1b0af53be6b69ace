"""Records inside RSS and HTML. Several layouts look at each document, so the last few stay parsed."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from job_assets.errors import InputError
from job_assets.reading.document import Document, Format
from job_assets.reading.records import Record

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser

_FIRST_ELEMENT = re.compile(r"<([A-Za-z][\w.-]*)")
# The comment that browsers put at the top of a saved page.
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+) -->")


def xml_of(document: Document, *roots: str) -> ElementTree.Element | None:
    """None unless it is XML with one of these root elements. Parsed strictly, so that a cut document is refused."""
    if document.format is not Format.MARKUP:
        return None
    first = _FIRST_ELEMENT.search(document.text)
    return _parsed_xml(document) if first and first[1] in roots else None


@lru_cache(maxsize=2)
def _parsed_xml(document: Document) -> ElementTree.Element:
    if "<!ENTITY" in document.text:
        raise InputError("The XML declares entities of its own, which no feed needs and which can expand without end.")
    try:
        return ElementTree.fromstring(document.text.lstrip())
    except ElementTree.ParseError as error:
        raise InputError(f"The XML is cut short or damaged ({error}). Save it again.") from error


def rss_items(document: Document) -> list[Record] | None:
    """Each item's elements by their names without namespace, as lists of texts."""
    feed = xml_of(document, "rss")
    if feed is None or feed.find("channel") is None:
        return None
    items = []
    for item in feed.iterfind("channel/item"):
        record: dict[str, list[str]] = {}
        for element in item:
            record.setdefault(element.tag.rpartition("}")[2], []).append("".join(element.itertext()).strip())
        items.append(record)
    return items


@lru_cache(maxsize=2)
def html_of(document: Document) -> "LexborHTMLParser | None":
    if document.format is not Format.MARKUP:
        return None
    from selectolax.lexbor import LexborHTMLParser

    return LexborHTMLParser(document.text)


def with_address(page: str, url: str) -> str:
    """A page does not always name itself, so it is marked as a browser would mark it."""
    return f"<!-- saved from url=({len(url):04}){url} -->\n{page}"


def address_of(document: Document) -> str | None:
    """Where a page is, by its own word or else by the mark of whatever saved it."""
    page = html_of(document)
    canonical = page.css_first("link[rel=canonical][href^=http]") if page else None
    saved = _SAVED_FROM.search(document.text[:4096])
    return canonical.attributes["href"] if canonical else saved[1] if saved else None
