"""Exact-span F1 of the skill matcher on the knowledge spans of SkillSpan's tech postings.

SkillSpan: Mike Zhang, Kristian Nørgaard Jensen, Sif Dam Sonniks and Barbara Plank, NAACL 2022.
Its spans were labelled by domain experts.
"""

from collections import Counter
from collections.abc import Sequence

import polars as pl

from benchmarks.accuracy import SHARED_DATA, Score
from job_assets.parsers.skills import skills

Span = tuple[int, int, int]
"""The sentence's number, and the span's first and last character offsets."""
_EDGES = " .,:;!?()"


def sentences(*, held_out: bool) -> pl.DataFrame:
    """Postings in the order of their ids fall in turn to the tuning half and the held-out half."""
    tech = pl.read_ndjson(SHARED_DATA / "labelled" / "skillspan_dev.jsonl").filter(source="tech")
    return tech.filter((pl.col("idx").rank("dense") % 2 == 0) == held_out)


def labelled_spans(tokens: Sequence[list[str]], labels: Sequence[list[str]]) -> set[Span]:
    spans: list[Span] = []
    for number, sentence in enumerate(zip(tokens, labels, strict=True)):
        offset = 0
        for token, label in zip(*sentence, strict=True):
            if label != "O":
                spans.append((number, spans.pop()[1] if label == "I" else offset, offset + len(token)))
            offset += len(token) + 1
    return set(spans)


def found_spans(lines: Sequence[str]) -> set[Span]:
    """The labels are per token, so a mention stands for the tokens that it touches: "C#/.NET" is one span."""
    return {
        (row, lines[row].rfind(" ", 0, start) + 1, f"{lines[row]} ".find(" ", end))
        for row, start, end in skills.mentions(lines).select("row", "start", "end").iter_rows()
    }


def _by_text(lines: Sequence[str], labelled: set[Span]) -> float:
    """F1 of the `text` values that `explain` prints, which is stricter: "C#/.NET" is two texts and matches neither."""
    found = Counter((row, text.strip(_EDGES)) for row, text in skills.mentions(lines).select("row", "text").rows())
    wanted = Counter((row, lines[row][start:end].strip(_EDGES)) for row, start, end in labelled)
    return 2 * (found & wanted).total() / (found.total() + wanted.total())


def scores() -> list[Score]:
    held_out = sentences(held_out=True)
    labelled = labelled_spans(held_out["tokens"].to_list(), held_out["tags_knowledge"].to_list())
    lines = held_out["tokens"].list.join(" ").to_list()
    found = found_spans(lines)
    right = len(found & labelled)
    return [
        Score("Skills", "exact-span F1", 2 * right / (len(found) + len(labelled)), 0.66, len(labelled)),
        Score("Skills", "precision", right / len(found), None, len(found)),
        Score("Skills", "recall", right / len(labelled), None, len(labelled)),
        Score("Skills", "F1 of the printed texts", _by_text(lines, labelled), None, len(labelled)),
    ]
