"""`job-assets load` beside dlt merging the same ads into DuckDB.

python -m benchmarks.load [ROWS] [--arrow-only] [--against CHECKOUT]
"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import big_input, checkouts, job_assets, print_timings, timed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=int, nargs="?", default=200_000)
    parser.add_argument("--arrow-only", action="store_true", help="skip dlt's slow path")
    parser.add_argument("--against", type=Path, help="a checkout of another commit")
    options = parser.parse_args()
    ads = big_input("ads", options.rows)
    with tempfile.TemporaryDirectory() as folder:
        timings = {
            f"load, {name}": job_assets(Path(folder, name), "load", ads, checkout=checkout)
            for name, checkout in checkouts(options.against).items()
        }
        for how in ["arrow"] if options.arrow_only else ["arrow", "dicts"]:
            peer = [sys.executable, "-m", "benchmarks.dlt_peer", how, ads, Path(folder) / how]
            timings[f"dlt from {how}"] = timed(peer, {"RUNTIME__DLTHUB_TELEMETRY": "false"})
    print_timings(timings)


if __name__ == "__main__":
    main()
