"""Finds a search's words in a title, and the passage of a description that shows them best."""

import tantivy

from job_assets.search.results import Marked
from job_assets.search.schema import schema

SNIPPET_CHARACTERS = 240
_WHOLE = 100_000
_READ_CHARACTERS = 20_000  # of a description, so that a huge one does not slow the page


class Marker:
    def __init__(self, searcher: tantivy.Searcher, query: tantivy.Query | None) -> None:
        self._generator = query and tantivy.SnippetGenerator.create(searcher, query, schema(), "text")

    def whole(self, text: str) -> Marked:
        return Marked(text, self._best(text, _WHOLE)[1])

    def passage(self, description: str) -> Marked:
        text = description[:_READ_CHARACTERS].replace("\n", " ")
        start, matches = self._best(text, SNIPPET_CHARACTERS)
        end = start + SNIPPET_CHARACTERS
        if end < len(text) and (space := text.rfind(" ", matches[-1][1] if matches else start, end + 1)) > 0:
            end = space
        before, after = "… " if start else "", " …" if end < len(text) else ""
        shift = len(before) - start
        return Marked(before + text[start:end] + after, tuple((a + shift, b + shift) for a, b in matches if b <= end))

    def _best(self, text: str, length: int) -> tuple[int, tuple[tuple[int, int], ...]]:
        """Where the best passage starts, and its matches. tantivy counts bytes, and these count characters."""
        if not self._generator:
            return 0, ()
        self._generator.set_max_num_chars(length)
        document = tantivy.Document()
        document.add_text("text", text)
        snippet = self._generator.snippet_from_doc(document)
        if not (fragment := snippet.fragment()):
            return 0, ()
        start, encoded = text.find(fragment), fragment.encode()
        offsets = ((found.start, found.end) for found in snippet.highlighted())
        return start, tuple((start + len(encoded[:a].decode()), start + len(encoded[:b].decode())) for a, b in offsets)
