"""Compares every report on PostgreSQL and Spark with DuckDB, over all the real files.

python -m benchmarks.publish_parity [postgres] [spark] [--home HOME]. It exits non-zero if one differs.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

from benchmarks.harness import JOB_ASSETS, SHARED
from job_assets.cli.output import print_rows
from job_assets.core.home import Home
from job_assets.storage.lake import Lake
from job_assets.targets import targets
from job_assets.targets.server import Address
from job_assets.targets.spark import spark_session
from job_assets.warehouse.reports import reports
from job_assets_tests.postgres_server import running_postgres
from job_assets_tests.targets.comparing import answer, argument_sets


def compare(lake, engine):
    queries = [(report, arguments) for report in reports().values() for arguments in argument_sets(report)]
    differing, rows, start = [], 0, time.perf_counter()
    with spark_session(lake.home) if engine == "spark" else nullcontext():
        for report, arguments in queries:
            expected = answer(lake, "duckdb", report, arguments)
            rows += len(expected[1])
            if answer(lake, engine, report, arguments) != expected:
                differing.append(report.name)
    return engine, len(reports()), len(queries), rows, round(time.perf_counter() - start), " ".join(differing)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs="*", default=["postgres", "spark"])
    parser.add_argument("--home", help="a home that is already loaded")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, running_postgres() as server:
        os.environ["JOB_ASSETS_HOME"] = options.home or str(Path(folder) / "home")
        if not options.home:
            # Some of the files are there to be refused, so the command's status says nothing.
            folders = [SHARED / "data" / name for name in ("postings", "people", "feeds")]
            subprocess.run([*JOB_ASSETS, "load", *folders], capture_output=True, check=False)
        lake, url = Lake(Home.open()), server.new_database()
        os.environ["JOB_ASSETS_WAREHOUSE_URL"] = url
        print(f"Published {targets.publish(lake, Address.parse(url)).written:,} rows.")
        targets.drop(lake, Address.parse(url))
        results = [compare(lake, engine) for engine in options.engines]
    print_rows(["engine", "reports", "queries", "rows compared", "seconds", "differing"], results)
    sys.exit(any(differing for *_, differing in results))


if __name__ == "__main__":
    main()
