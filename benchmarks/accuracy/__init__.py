"""Accuracy of the parsers on labelled inputs. Each module here has `scores() -> list[Score]`."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from job_assets.cli.output import print_rows

SHARED_DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
LABELS = Path(__file__).parent / "labels"


@dataclass(frozen=True)
class Score:
    task: str
    measure: str
    value: float
    target: float | None
    sample_size: int


def print_scores(scores: Iterable[Score]) -> None:
    rows = [(s.task, s.measure, round(s.value, 3), s.target, s.sample_size) for s in scores]
    print_rows(["task", "measure", "score", "target", "sample"], rows)
