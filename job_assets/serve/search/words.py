"""How text becomes words.

tantivy's plain tokenizer is three times as fast as one with a pattern, but it reads `C++`, `C#` and `C` alike. So
signs that no posting uses are slipped into the text first, and taken out again before anything is shown.
"""

import re
from functools import cache

import tantivy
from tantivy import Filter, Tokenizer

# From Linear B: three letters, which become part of a word, and a divider, which ends one.
_PLUSES, _SHARP, _DOT, _DIVIDER = "\U00010000", "\U00010001", "\U00010002", "\U00010100"
# Patterns that both Python and Polars can read, with what to put in their place. {0} and {1} are their groups.
INSERTIONS = (
    (r"([CcGg])(\+\+)", "{0}" + _PLUSES + "{1}"),
    (r"([CcFfJj])(#)", "{0}" + _SHARP + "{1}"),
    (r"(\.)(N(?:ET|et)(?:[^A-Za-z]|$))", "{0}" + _DOT + "{1}"),
    # In lower case it may be the end of a domain.
    (r"((?:^|[^A-Za-z0-9]|(?i:asp|vb|ado))\.)(net(?:[^A-Za-z]|$))", "{0}" + _DOT + "{1}"),
    # Chinese and Japanese put no space between words, so each character is one.
    (r"([\u3040-\u30ff\u4e00-\u9fff])", _DIVIDER + "{0}" + _DIVIDER),
)
_SIGNS = re.compile(f"[{_PLUSES}{_SHARP}{_DOT}{_DIVIDER}]")
_PATTERNS = [(re.compile(pattern), template.format(r"\1", r"\2")) for pattern, template in INSERTIONS]
_NEEDS_SIGNS = re.compile("|".join(pattern for pattern, _ in INSERTIONS))
_LONGEST_WORD_BYTES = 64


@cache
def analyzer() -> tantivy.TextAnalyzer:
    builder = tantivy.TextAnalyzerBuilder(Tokenizer.simple()).filter(Filter.remove_long(_LONGEST_WORD_BYTES))
    return builder.filter(Filter.lowercase()).filter(Filter.ascii_fold()).build()


def with_signs(text: str) -> str:
    if not _NEEDS_SIGNS.search(text):
        return text
    for pattern, replacement in _PATTERNS:
        text = pattern.sub(replacement, text)
    return text


def without_signs(text: str) -> str:
    return _SIGNS.sub("", text)


def words(text: str) -> tuple[str, ...]:
    """In lower case and without accents, as the index holds them."""
    return tuple(analyzer().analyze(with_signs(text)))


def overhang(word: str) -> tuple[int, int]:
    """How many characters before and after a word's letters belong to it: the dot of .NET, the pluses of C++."""
    return int(word.startswith(_DOT)), 2 * word.endswith(_PLUSES) + word.endswith(_SHARP)
