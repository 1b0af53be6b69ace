"""Prints every score: python -m benchmarks.accuracy"""

from benchmarks.accuracy import print_scores
from job_assets.core.discovery import modules_of

if __name__ == "__main__":
    print_scores(score for module in modules_of("benchmarks.accuracy") for score in getattr(module, "scores", list)())
