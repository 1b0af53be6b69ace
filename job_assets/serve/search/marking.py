"""Finds a search's words in a title, and the passage of a description that shows them best."""

import tantivy

from job_assets.serve.search.results import Marked
from job_assets.serve.search.schema import schema
from job_assets.serve.search.words import overhang, with_signs, without_signs

SNIPPET_CHARACTERS = 240
_READ_CHARACTERS = 20_000  # so that a huge description does not slow the page


class Marker:
    def __init__(self, searcher: tantivy.Searcher, query: tantivy.Query | None) -> None:
        self._generator = query and tantivy.SnippetGenerator.create(searcher, query, schema(), "text")

    def title(self, title: str) -> Marked:
        if not self._generator:
            return Marked(title, ())
        text = with_signs(title)
        start, fragment = self._best(text, _READ_CHARACTERS)
        return Marked(title, _matches(fragment, len(without_signs(text[:start])), len(title)))

    def passage(self, stored: str) -> Marked:
        """`stored` is a description as the index holds it."""
        text = stored[:_READ_CHARACTERS]
        start, fragment = self._best(text, SNIPPET_CHARACTERS)
        end = start + SNIPPET_CHARACTERS
        kept = start + len(fragment.fragment()) if fragment else start + SNIPPET_CHARACTERS // 2
        if end < len(text):
            end = max(text.rfind(" ", kept, end + 1), kept)
            end += overhang(text[:end])[1]
        before, after = "… " if start else "", " …" if end < len(stored) else ""
        shown = before + without_signs(text[start:end]).replace("\n", " ")
        return Marked(shown + after, _matches(fragment, len(before), len(shown)))

    def _best(self, text: str, length: int) -> tuple[int, tantivy.Snippet | None]:
        """The best passage, if any has a match, and where it starts."""
        if not self._generator:
            return 0, None
        self._generator.set_max_num_chars(length)
        document = tantivy.Document()
        document.add_text("text", text)
        snippet = self._generator.snippet_from_doc(document)
        return (text.find(snippet.fragment()), snippet) if snippet.fragment() else (0, None)


def _matches(snippet: tantivy.Snippet | None, shift: int, length: int) -> tuple[tuple[int, int], ...]:
    """tantivy counts the bytes of the text with its signs, and these count the characters of the text without."""
    if not snippet:
        return ()
    encoded, done, position = snippet.fragment().encode(), 0, shift
    matches: list[tuple[int, int]] = []
    for found in snippet.highlighted():
        word = encoded[found.start : found.end].decode()
        start = position + len(without_signs(encoded[done : found.start].decode()))
        position, done = start + len(without_signs(word)), found.end
        before, after = overhang(word)
        matches.append((max(start - before, matches[-1][1] if matches else shift), min(position + after, length)))
    return tuple(matches)
