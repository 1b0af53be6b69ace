"""`load` and `publish` beside dlt merging the same ads into the same PostgreSQL: python -m benchmarks.publish [ROWS]"""

import argparse
import json
import sys
import tempfile
from itertools import islice
from pathlib import Path

from benchmarks.harness import Timing, big_input, job_assets, print_timings, timed
from job_assets.cli.output import print_rows
from job_assets.core.home import Home
from job_assets.storage import audit
from job_assets.storage.lake import Lake
from job_assets_tests.postgres_server import run_sql, running_postgres

_DLT = """
import sys, pathlib, dlt
from benchmarks.dlt_peer import merge
merge("arrow", pathlib.Path(sys.argv[1]), sys.argv[2], dlt.destinations.postgres(sys.argv[3]))
"""


def write_ads(path: Path, ads: Path, step: int, **changes: str) -> Path:
    """Every `step`th ad, with each of `changes` put before the value of its field."""
    with ads.open() as lines, path.open("w") as file:
        for ad in map(json.loads, islice(lines, 0, None, step)):
            file.write(json.dumps(ad | {name: text + ad[name] for name, text in changes.items()}) + "\n")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=int, nargs="?", default=200_000)
    rows = parser.parse_args().rows
    ads = big_input("ads", rows)
    with tempfile.TemporaryDirectory() as name, running_postgres() as server:
        folder, url = Path(name), server.new_database()
        home, steps = folder / "home", []

        def publish(step: str) -> Timing:
            timing = job_assets(home, "publish", url)
            (entry,) = audit.entries(Lake(Home(home)), newest=1)
            steps.append((step, round(timing.seconds, 2), timing.peak_mb, entry.details["written"]))
            return timing

        load, first = job_assets(home, "load", ads), publish("first publish")
        assert run_sql(url, "SELECT count(*) FROM job_vacancies") == [(rows,)]
        publish("no changes")
        job_assets(home, "load", write_ads(folder / "edits.jsonl", ads, 100, PLATSRUBRIK="Ny: "))
        publish("one ad in 100 edited")

        url = server.new_database()
        run_sql(url, "CHECKPOINT")  # so that the peer does not pay for our writes
        peer = timed([sys.executable, "-c", _DLT, ads, folder / "dlt", url], {"RUNTIME__DLTHUB_TELEMETRY": "false"})
        assert run_sql(url, "SELECT count(*) FROM jobs.ads") == [(rows,)]
    ours = Timing(load.seconds + first.seconds, max(load.peak_mb, first.peak_mb))
    print_timings({"job-assets load and publish": ours, "dlt from arrow": peer})
    print_rows(["", "seconds", "peak MB", "rows sent"], [("load", round(load.seconds, 2), load.peak_mb, None), *steps])


if __name__ == "__main__":
    main()
