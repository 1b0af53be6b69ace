"""Records inside RSS and HTML. Several layouts look at each document, so the last few stay parsed."""

import io
import re
from collections import Counter
from functools import lru_cache
from typing import TYPE_CHECKING
from xml.parsers.expat import ExpatError

from job_assets.core.errors import InputError
from job_assets.ingest.reading import limits
from job_assets.ingest.reading.document import Document, Format
from job_assets.ingest.reading.records import Record

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser

_FIRST_ELEMENT = re.compile(r"<([A-Za-z][\w.-]*)")
# Any tag but those that close themselves, or that the next one closes.
_NESTING_TAG = re.compile(
    r"(?i)<(/?)(?!(?:area|br|col|d[dt]|hr|img|input|li|link|meta|option|p|source|t[dhr]|wbr)\b)([a-z][\w-]*+)(?![^<>]*/>)"
)
# Control characters come with pasted text, and SuccessFactors writes tags without a name.
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]|</?>")
# What feedparser adds to each item.
RSS_EXTRAS = ("*_detail", "*_parsed", "links", "guidislink", "authors")


def is_xml(document: Document, *roots: str) -> bool:
    """Whether it has one of these root elements. One that does and is unsafe to parse is refused."""
    first = _FIRST_ELEMENT.search(document.text) if document.format is Format.MARKUP else None
    if not first or first[1] not in roots:
        return False
    if "<!ENTITY" in document.text:
        raise InputError("The XML declares entities of its own, which no feed needs and which can expand without end.")
    return True


@lru_cache(maxsize=2)
def rss_items(document: Document) -> list[Record] | None:
    """As feedparser names them: `id`, `summary`, `published`, `tags.term`, and a feed's own elements as they are."""
    if not is_xml(document, "rss"):
        return None
    import feedparser

    feed = feedparser.parse(
        io.BytesIO(document.text.lstrip().encode()),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    # It would otherwise hand over the items before a cut, as if they were all.
    if feed.bozo:
        raise InputError(f"The RSS is cut short or damaged ({feed.bozo_exception}). Save it again.")
    return [dict(dict.items(entry)) for entry in feed.entries]


def xml_tree(text: str) -> Record:
    """The content of the root element. An element that occurs once is a text or a dict, and otherwise a list."""
    import xmltodict

    try:
        tree = xmltodict.parse(_NOT_XML.sub(" ", text.lstrip()), xml_attribs=False)
    except ExpatError as error:
        raise InputError(f"The XML is cut short or damaged ({error}). Save it again.") from error
    return next(iter(tree.values())) or {}


@lru_cache(maxsize=2)
def html_of(document: Document) -> "LexborHTMLParser | None":
    if document.format is not Format.MARKUP:
        return None
    from selectolax.lexbor import LexborHTMLParser

    _refuse_deep_nesting(document.text)
    return LexborHTMLParser(document.text)


def _refuse_deep_nesting(page: str) -> None:
    """The parser's time grows with the square of the depth."""
    still_open: Counter[str] = Counter()
    depth = 0
    for closes, name in _NESTING_TAG.findall(page) if page.count("<") > limits.HTML_DEPTH else ():
        step = -bool(still_open[name]) if closes else 1
        still_open[name] += step
        depth += step
        if depth > limits.HTML_DEPTH:
            raise InputError(f"The page nests more than {limits.HTML_DEPTH:,} elements in one another.")
