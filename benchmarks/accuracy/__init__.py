"""Accuracy of the parsers on labelled inputs. Each module here has `scores() -> list[Score]`."""

from dataclasses import dataclass
from pathlib import Path

SHARED_DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
LABELS = Path(__file__).parent / "labels"


@dataclass(frozen=True)
class Score:
    task: str
    measure: str
    value: float
    target: float | None
    sample_size: int
