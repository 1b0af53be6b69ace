"""Kills publishes, crashes their server, and reads while they run: python -m benchmarks.publish_drills [ROWS]

Each drill takes a database from one star to another, by loading or unloading ads. It exits non-zero if one fails.
"""

import argparse
import os
import subprocess
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psycopg2

from benchmarks.harness import JOB_ASSETS, big_input, job_assets
from benchmarks.publish import write_ads
from job_assets.cli.output import print_rows
from job_assets.core.home import Home
from job_assets.storage.lake import Lake
from job_assets.targets.batches import stored_tables
from job_assets.targets.names import server_name
from job_assets.targets.reconciling import differences
from job_assets.targets.server import Address
from job_assets_tests.postgres_server import run_sql, running_postgres

READERS = 100
# One statement over a fact, a bridge, a dimension and a mart. Its last value is the number of orphans.
READING = """
    SELECT (SELECT count(*) FROM job_vacancies), (SELECT count(*) FROM companies),
        (SELECT count(*) FROM vacancy_openings), count(*), count(*) FILTER (WHERE v.id IS NULL)
    FROM vacancy_locations AS b LEFT JOIN job_vacancies AS v ON v.id = b.vacancy_id
"""
_STAGES = {
    "copying postings": "COPY %job_vacancies%",
    "copying a bridge": "COPY %vacancy_tags%",
    "deleting": "DELETE FROM %job_vacancies%",
}


class Drills:
    def __init__(self, folder, server, rows):
        self.home, self.server, self.url = folder / "home", server, server.new_database()
        ads = big_input("ads", rows)
        self.more = write_ads(folder / "more.jsonl", ads, 1, PLATSNUMMER="9", AG_NAMN="Nya ")
        job_assets(self.home, "load", write_ads(folder / "first.jsonl", ads, 10))
        self.is_loaded = False
        self.complete()

    def change(self):
        job_assets(self.home, "unload" if self.is_loaded else "load", self.more)
        self.is_loaded = not self.is_loaded

    def contents(self):
        digest = "SELECT count(*), sum(hashtextextended(t::text, 0)) FROM {} AS t"
        return [run_sql(self.url, digest.format(server_name(table))) for table in stored_tables()]

    def complete(self):
        job_assets(self.home, "publish", self.url)
        assert differences(Lake(Home(self.home)), Address.parse(self.url)) == []

    def interrupt(self, stage, how):
        before = self.contents()
        environment = {**os.environ, "JOB_ASSETS_HOME": str(self.home)}
        process = subprocess.Popen([*JOB_ASSETS, "publish", self.url], env=environment, stderr=subprocess.PIPE)
        with closing(psycopg2.connect(self.url)) as watcher:
            watcher.autocommit = True
            cursor = watcher.cursor()
            while cursor.rowcount < 1:
                assert process.poll() is None, f"The publish ended before it was seen {stage}. Give more rows."
                time.sleep(0.002)
                cursor.execute("SELECT 1 FROM pg_stat_activity WHERE query LIKE %s", [_STAGES[stage]])
        process.kill() if how == "killed" else self.server.restart()
        _, errors = process.communicate()
        assert process.returncode != 0 and b"Traceback" not in errors, errors
        assert self.contents() == before
        return f"{how} while {stage}", "the old star is whole"

    def read_meanwhile(self):
        (old,) = run_sql(self.url, READING)
        is_done, ready = threading.Event(), threading.Barrier(READERS + 1, timeout=120)

        def read():
            seen = Counter()
            with closing(psycopg2.connect(self.url)) as connection:
                connection.autocommit = True
                cursor = connection.cursor()
                ready.wait()
                is_last = False
                while not is_last:
                    is_last = is_done.is_set()
                    cursor.execute(READING)
                    seen[cursor.fetchone()] += 1
                    # Long enough to leave the publisher a share of a small machine, short enough to overlap.
                    is_done.wait(1)
            return seen

        with ThreadPoolExecutor(READERS) as pool:
            readers = [pool.submit(read) for _ in range(READERS)]
            ready.wait()
            try:
                self.complete()
            finally:
                is_done.set()
        seen = sum((reader.result() for reader in readers), Counter())
        (new,) = run_sql(self.url, READING)
        assert seen.keys() == {old, new} and old != new and old[-1] == new[-1] == 0, seen
        return f"{READERS} readers", f"{seen[old]} saw the old star and {seen[new]} the new; no error, mix or orphan"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=int, nargs="?", default=20_000)
    rows = parser.parse_args().rows
    with tempfile.TemporaryDirectory() as folder, running_postgres(max_connections=READERS + 20) as server:
        drills, results = Drills(Path(folder), server, rows), []
        for stages in (["copying postings", "copying a bridge"], ["deleting"]):
            drills.change()
            results += [drills.interrupt(stage, how) for stage in stages for how in ("killed", "server crashed")]
            results.append(drills.read_meanwhile())
    print_rows(["drill", "result"], results)


if __name__ == "__main__":
    main()
