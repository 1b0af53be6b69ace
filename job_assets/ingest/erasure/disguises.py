"""Text as a reader sees it, with its escapes decoded and what does not show marked as a gap."""

import html
import re
import unicodedata
from collections.abc import Sequence
from urllib.parse import unquote

# Stands for what does not show. A reader may take the letters on its two sides for one word or for two.
GAP = "\0"

_AMPERSAND = r"(?:&|\\u0026)(?:amp;)*"
_ESCAPE_KEY = r"\x1b|\\{1,4}(?:u001b|x1b|033)|_x001b_|&#(?:27|x1b);"
_AT_ENTITY = r"(?:amp;)*(?:#0*64|#[xX]0*40|commat);"
# Every branch begins with a literal, which lets the search skip ahead.
AT = re.compile(rf"@|\uff20|%40|&{_AT_ENTITY}|\\\\{{0,3}}u00(?:40|26{_AT_ENTITY})")
TAG = rf"(?:<|\\u003c|{_AMPERSAND}lt;)\\?/?[a-zA-Z][^<>\n]{{0,200}}?(?:>|\\u003e|{_AMPERSAND}gt;)"
_DISGUISE = re.compile(
    # The last gap is a zero-width space that was read as Windows-1252.
    rf"(?i)(?P<gap>(?:{_ESCAPE_KEY})\[[0-9;]*[a-z]|{TAG}|â€‹)"
    rf"|{_AMPERSAND}(?P<entity>#\d{{1,7}}|#x[0-9a-f]{{1,6}}|[a-z]{{2,31}});"
    r"|(?:\\{1,4}u|_x(?=\w{4}_))(?P<code>[0-9a-f]{4})(?:(?<=_x....)_)?"
    r"|(?P<percent>%[c-f][0-9a-f](?:%[89ab][0-9a-f])+|%[0-9a-f]{2})"
    r"|\\{1,4}(?:(?P<markdown>[_.+*-])|(?-i:[nrtbf]))"
    r"|[^ -~]"
)


def revealed(text: str) -> tuple[str, Sequence[int]]:
    """Also where each of its characters begins in `text`, and where the last one ends."""
    shown, done = "", 0
    places: list[int] = []
    for found in _DISGUISE.finditer(text):
        shown += text[done : found.start()] + _character(found)
        places += range(done, found.start() + 1)
        done = found.end()
    return shown + text[done:], [*places, *range(done, len(text) + 1)]


def _character(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "gap":
            return GAP
        case "entity":
            character = html.unescape(f"&{found['entity']};") or GAP
        case "code":
            character = chr(int(found["code"], 16))
        case "percent":
            character = unquote(found[0])
        case "markdown":
            character = found["markdown"]
        case _:
            character = found[0]
    if len(character) != 1 or character.isspace():
        return " "
    return GAP if unicodedata.category(character) in ("Cc", "Cf") else character
