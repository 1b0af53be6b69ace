"""HTML, Markdown and damaged text as plain text that keeps paragraphs and lists. Every step takes linear time."""

import html
from collections.abc import Callable

import polars as pl

from job_assets.parsers.distinct import map_texts

BULLET = "- "

_ATTRIBUTES = r"""(?:\s(?:[^<>"']|"[^"]*"|'[^']*')*|\s[^<>]*)?/?"""
_BLOCKS = "p|div|h[1-6]|ul|ol|dl|table|section|article|blockquote|pre|hr|header|footer"
_KNOWN_TAG = rf"(?i:{_BLOCKS}|br|li|b|i|u|a|em|strong|span|font|img|script|style)"
_LINE_REPAIRS = (
    (r"\r\n?", "\n"),
    (r" \n", "\n"),
    (r"\n ", "\n"),
    (r"\n[•·▪●◦] ?", f"\n{BULLET}"),
    (r"\n\n\n+", "\n\n"),
)
_MISREAD_UTF8 = "Ã|Â|â€|â\x80|‚Ä|‚Ç|√|ð\x9f|ðŸ|Å[‚„›™¡¾¼º\x81-\x9f]|Ä[…™‡›\x81-\x9f]|Ð[°-¿]"


def changed_where(texts: pl.Series, mask: pl.Series, change: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Most texts need few of the steps, and a search is much cheaper than a rewrite."""
    rows = mask.arg_true()
    if rows.is_empty():
        return texts
    changed = change(texts.gather(rows))
    return changed if len(rows) == len(texts) else texts.clone().scatter(rows, changed)


def replaced(texts: pl.Series, pattern: str, replacement: str) -> pl.Series:
    return changed_where(texts, texts.str.contains(pattern), lambda some: some.str.replace_all(pattern, replacement))


def _unescaped(texts: pl.Series) -> pl.Series:
    entities = texts.str.extract_all(r"&#?[0-9A-Za-z]{1,31};").explode().drop_nulls().unique().to_list()
    return texts.str.replace_many(entities, list(map(html.unescape, entities))) if entities else texts


def _from_html(texts: pl.Series) -> pl.Series:
    texts = texts.str.replace_all(r"(?is)<!--.*?-->|<script\b.*?</script\s*>|<style\b.*?</style\s*>", "")
    # Line breaks mean nothing in laid-out HTML, but they do in typed text with a tag or two.
    is_laid_out = texts.str.contains(r"<(?i:p|div|li|br)[\s/>]")
    texts = changed_where(texts, is_laid_out, lambda some: some.str.replace_many(["\r", "\n"], [" "]))
    return (
        texts.str.replace_all(
            rf"(?i)(?:</(?:p|div)>\s*)?<li{_ATTRIBUTES}>(?:\s*<(?:p|div){_ATTRIBUTES}>)*", f"\n{BULLET}"
        )
        .str.replace_all(r"(?i)</(?:p|div)>\s*</li>", "")
        .str.replace_all(rf"(?i)<(?:br|tr|dt|dd){_ATTRIBUTES}>", "\n")
        .str.replace_all(rf"(?i)</?(?:{_BLOCKS}){_ATTRIBUTES}>", "\n\n")
        .str.replace_all(r"(?i)</t[dh]>", " ")
        .str.replace_all(rf"</?[A-Za-z][A-Za-z0-9:-]*{_ATTRIBUTES}>|<[!?][^<>]*>", "")
    )


def _from_markdown(texts: pl.Series) -> pl.Series:
    texts = replaced(texts, r"!?\[([^\[\]\n]*)\]\([^()\s]*\)", "$1")
    # A line break is a literal to search for, which the start of a line is not.
    for mark, replacement in ((r"[*+][ \t]+", BULLET), (r"#{1,6}[ \t]+|[-=_]{3,}[ \t]*(?m:$)", "")):
        texts = replaced(texts, rf"^[ \t]*(?:{mark})", replacement)
        texts = replaced(texts, rf"\n[ \t]*(?:{mark})", f"\n{replacement}")
    return replaced(replaced(texts, r"\*{2,3}", ""), r"\\+([[:punct:]])", "$1")


def _with_line_ends(texts: pl.Series) -> pl.Series:
    """Some sources store a line's end as a backslash and an n. Those in a path, such as `C:\\new`, stay."""
    in_a_path = r"((?:\b[C-E]:|\\\\[a-mo-qs-zA-Z]\w*)(?:\\\w+)+)"
    kept = texts.str.replace_all(rf"{in_a_path}|(?:\\+r)?\\+n", "${1}\0")
    return kept.str.replace_all(rf"{in_a_path}\x00", "$1").str.replace_all(r"\x00(?:\\+t)*", "\n")


def _reread(texts: pl.Series) -> pl.Series:
    from ftfy import fix_encoding

    return map_texts(texts, fix_encoding)


def _mended(texts: pl.Series) -> pl.Series:
    texts = changed_where(texts, texts.str.contains(_MISREAD_UTF8), _reread)
    return changed_where(texts, texts.str.contains("&", literal=True), _unescaped)


def _or_null(texts: pl.Series) -> pl.Series:
    texts = texts.str.strip_chars()
    return pl.select(pl.when(texts.str.len_bytes() > 0).then(texts)).to_series()


def clean_text(texts: pl.Series, is_markdown: bool = False) -> pl.Series:
    """Descriptions. HTML, also when it is escaped, is recognised in each text."""
    is_escaped = texts.str.contains(rf"&lt;/?{_KNOWN_TAG}(?:&gt;|\s|/)")
    texts = changed_where(texts, is_escaped, lambda some: changed_where(some, ~some.str.contains(r"^\s*<"), _unescaped))
    texts = changed_where(texts, texts.str.contains(rf"</?{_KNOWN_TAG}{_ATTRIBUTES}>"), _from_html)
    texts = changed_where(texts, texts.str.contains(r"\n", literal=True), _with_line_ends)
    texts = _mended(_from_markdown(texts) if is_markdown else texts)
    # One pattern for all spacing would have no literal to search for, and takes five times as long.
    for spacing in ("\xa0", "[\t\u200b\ufeff]", "  +"):
        texts = replaced(texts, spacing, " ")
    for pattern, replacement in _LINE_REPAIRS:
        texts = replaced(texts, pattern, replacement)
    return _or_null(texts)


def clean_line(texts: pl.Series) -> pl.Series:
    """Titles, names and places: one line, without tags, and with entities and misread UTF-8 mended."""
    distinct = texts.drop_nulls().unique()
    cleaned = _or_null(
        _mended(distinct)
        .str.replace_all(rf"</?{_KNOWN_TAG}{_ATTRIBUTES}>", " ")
        .str.replace_all(r"[\s\p{Cc}\u200b\ufeff]+", " ")
    )
    changed = cleaned.ne_missing(distinct)
    return texts.replace(distinct.filter(changed), cleaned.filter(changed)) if changed.any() else texts
