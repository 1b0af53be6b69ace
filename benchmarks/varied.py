"""Postings whose sentences, titles and employers repeat no more than real ones do.

The parsers read a repeated text once, so an input that is scaled up from a few thousand postings flatters them.
"""

import random
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from benchmarks.corpus import made_up_name, postings, written_once
from benchmarks.harness import INPUTS

# The distinct shares among 3,590 real postings of the sample files: of the sentences' bytes, of titles, of employers.
# A larger collection repeats more.
_NEW_SENTENCES, _NEW_TITLES, _NEW_EMPLOYERS = 0.84, 0.81, 0.62
_PLAIN_WORD = re.compile(r" ([a-zåäö]{4,})(?= )")


def varied_postings(rows: int) -> Iterator[dict[str, object]]:
    """Those of the corpus, made new with words from their own text. A cross-post stays like its original."""
    chance = random.Random(rows)

    def reworded(sentence: str, words: list[str]) -> str:
        own = sentence.split(" ")
        if chance.random() < _NEW_SENTENCES:
            own.insert(chance.randrange(len(own)), " ".join(chance.choices(words, k=2)))
        return " ".join(own)

    for (title, company, text), copies in groupby(
        postings(rows), lambda p: (p["title"], p["company"], p["description"])
    ):
        words = _PLAIN_WORD.findall(str(text)) or ["work"]
        new = {"description": "\n".join(reworded(sentence, words) for sentence in str(text).split("\n"))}
        if chance.random() < _NEW_TITLES:
            new["title"] = f"{title}, {' '.join(chance.choices(words, k=2)).title()}"
        if chance.random() < _NEW_EMPLOYERS:
            new["company"] = f"{made_up_name(chance)} {company}"
        yield from (copy | new for copy in copies)


def varied_file(rows: int) -> Path:
    return written_once(INPUTS / f"varied-{rows}.csv", varied_postings(rows))
