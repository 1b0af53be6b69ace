"""`visa-report` and `load` on one year of filings, against a `csv` counter and pandas.

python -m benchmarks.visas [ROWS]
"""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.harness import JOB_ASSETS, Timing, big_input, job_assets, print_timings, timed

ROUNDS = 5

CSV_COUNTER = """
import collections, csv, sys
occupations, states = collections.Counter(), collections.Counter()
with open(sys.argv[1], newline="", encoding="utf-8") as file:
    rows = csv.reader(file, delimiter=";")
    status, occupation, state = map(next(rows).index, ("CASE_STATUS", "SOC_NAME", "WORKSITE_STATE"))
    for row in rows:
        if row[status] == "CERTIFIED":
            occupations[row[occupation]] += 1
            states[row[state]] += 1
print(occupations.most_common(10), states.most_common(10))
"""
PANDAS = """
import sys, pandas
rows = pandas.read_csv(sys.argv[1], sep=";", usecols=["CASE_STATUS", "SOC_NAME", "WORKSITE_STATE"])
rows = rows[rows.CASE_STATUS == "CERTIFIED"]
print(rows.SOC_NAME.value_counts().head(10), rows.WORKSITE_STATE.value_counts().head(10))
"""


def _median(run: Callable[[int], Timing], rounds: int = ROUNDS) -> Timing:
    return sorted(map(run, range(rounds)), key=lambda timing: timing.seconds)[rounds // 2]


def main(rows: int = 620_000) -> None:
    path = big_input("visas", rows)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        report = [*JOB_ASSETS, "visa-report", path, folder / "occupations.txt", folder / "states.txt", "--force"]
        counter = _median(lambda _: timed([sys.executable, "-c", CSV_COUNTER, path]))
        print_timings(
            {
                "visa-report": _median(lambda _: timed(report)),
                "csv counter": counter,
                "pandas with usecols": _median(lambda _: timed([sys.executable, "-c", PANDAS, path])),
            }
        )
        load = _median(lambda number: job_assets(folder / f"home-{number}", "load", path), 3)
        print_timings({"csv counter": counter, "load into an empty home": load})


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
