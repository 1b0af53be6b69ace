"""The key under which spellings of one place name meet: "St. Louis", "Saint-Louis" and "ST LOUIS"."""

import re
import unicodedata

_UNDECOMPOSED = {"ß": "ss", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "ı": "i", "þ": "th"}
_SHORT = {"saint": "st", "sainte": "st", "ste": "st", "sankt": "st", "fort": "ft", "mount": "mt", "heights": "hts"}
_SHORT |= {"township": "twp", "and": "", "the": ""}
_REPLACEMENTS = _UNDECOMPOSED | _SHORT
_REPLACED = re.compile(rf"[{''.join(_UNDECOMPOSED)}]|\b(?:{'|'.join(_SHORT)})\b")
_IGNORED = re.compile(r"[^\w\n]+|[_ʻʼ]")


def name_key(name: str) -> str:
    """Without case, accents, spaces and punctuation. Line breaks stay, so many names can be keyed in one call."""
    if name.isascii() and name.isalnum():
        return _SHORT.get(name.lower(), name.lower())
    lowered = unicodedata.normalize("NFKD", name).lower()
    return _IGNORED.sub("", _REPLACED.sub(lambda match: _REPLACEMENTS[match[0]], lowered))
