"""Prints every score: python -m benchmarks.accuracy"""

from job_assets.cli.output import print_rows
from job_assets.discovery import modules_of

if __name__ == "__main__":
    scores = [score for module in modules_of("benchmarks.accuracy") for score in getattr(module, "scores", list)()]
    rows = [(s.task, s.measure, round(s.value, 3), s.target, s.sample_size) for s in scores]
    print_rows(["task", "measure", "score", "target", "sample"], rows)
