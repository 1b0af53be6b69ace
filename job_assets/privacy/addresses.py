"""Finds e-mail addresses in text. Each is taken whole, so ann@x.org is not in joann@x.org or ann@x.org.uk."""

import re
import unicodedata
from collections.abc import Callable

from job_assets.errors import JobAssetsError

MASK = "[erased]"

# As written, in a URL, and in JSON that could not be parsed.
_AT = re.compile(r"@|%40|\\u0040")
# Every word is consumed, address or not, which keeps the search linear. An escape is no part of the word after it.
_WORD = re.compile(
    r"\\(?:[nrtbf]|u[0-9a-fA-F]{4})|%[0-9a-fA-F]{2}"
    rf"|(\w[\w\u0300-\u036f.+'&#$!*~^-]*+)(?:(?:{_AT.pattern})([\w-]+(?:\.[\w-]+)*))?"
)
_MARK = re.compile(r"[._-]")
_LONGEST_NAME = 1024


def _plain(local_part: str, domain: str) -> str:
    return unicodedata.normalize("NFC", f"{local_part}@{domain}").lower()


def addresses_in(text: str) -> list[str]:
    """In lower case."""
    return [_plain(local, domain) for local, domain in _WORD.findall(text) if domain] if _AT.search(text) else []


def masked(text: str, is_hidden: Callable[[str], bool]) -> str:
    if not _AT.search(text):
        return text
    return _WORD.sub(lambda word: MASK if word[2] and is_hidden(_plain(word[1], word[2])) else word[0], text)


def masked_in_names(text: str, is_hidden: Callable[[str], bool]) -> str:
    """Also where a mark joins the address to other words, as in cv_ann@x.org.csv. That may mask too much."""

    def replaced(word: re.Match[str]) -> str:
        local_part, domain = word[1], word[2] or ""
        if domain and len(word[0]) <= _LONGEST_NAME:
            for start in (0, *(mark.end() for mark in _MARK.finditer(local_part))):
                for end in (len(domain), *(mark.start() for mark in _MARK.finditer(domain))):
                    if is_hidden(_plain(local_part[start:], domain[:end])):
                        return f"{local_part[:start]}{MASK}{domain[end:]}"
        return word[0]

    return _WORD.sub(replaced, text) if _AT.search(text) else text


def the_address(text: str) -> str:
    word = _WORD.fullmatch(text.strip())
    if not (word and word[2]):
        raise JobAssetsError("That is not one e-mail address. Write it alone, as name@example.org.")
    return _plain(word[1], word[2])
