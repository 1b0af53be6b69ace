"""From a file of varied postings to the first search result.

python -m benchmarks.first_result [ROWS ...] [--against CHECKOUT]
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.harness import checkouts, job_assets
from benchmarks.varied import varied_file
from job_assets.cli.output import print_rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=int, nargs="*", default=[100, 200_000])
    parser.add_argument("--against", type=Path, help="a checkout of another commit")
    options = parser.parse_args()
    results = []
    for rows in options.rows:
        path, totals = varied_file(rows), []
        for name, checkout in checkouts(options.against).items():
            with tempfile.TemporaryDirectory() as folder:
                load = job_assets(Path(folder), "load", path, checkout=checkout)
                search = job_assets(Path(folder), "search", "engineer", checkout=checkout)
            totals.append(load.seconds + search.seconds)
            figures = load.seconds, search.seconds, totals[-1], totals[-1] / totals[0]
            results.append((rows, name, *(round(each, 2) for each in figures), max(load.peak_mb, search.peak_mb)))
    print_rows(["ads", "", "load", "first search", "seconds", "against the first", "peak MB"], results)


if __name__ == "__main__":
    main()
