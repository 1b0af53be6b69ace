"""Everyday commands on two years of daily reads: python -m benchmarks.days [BOARDS] [DAYS] [--against CHECKOUT]

Each board lists 100 jobs, and replaces three of them every day. The reads are put in raw as the first format stored
them, which every release can read.
"""

import argparse
import json
import os
import shutil
import tempfile
from datetime import timedelta
from pathlib import Path

from benchmarks.feeds import JOBS_PER_BOARD, replies, serving
from benchmarks.harness import CHECKOUT, checkouts, job_assets
from job_assets.cli.output import print_rows
from job_assets.core import clock
from job_assets.core.home import Home
from job_assets.ingest.intake import content_id
from job_assets.sources.employers.greenhouse import POSTS
from job_assets.storage.lake import Lake
from job_assets.storage.raw import RawInput, put_input

NEW_EACH_DAY = 3


def lists_on(day, boards):
    numbers = range(day * NEW_EACH_DAY, day * NEW_EACH_DAY + JOBS_PER_BOARD)
    for board, reply in boards.items():
        jobs = [
            reply["jobs"][n % JOBS_PER_BOARD] | dict.fromkeys(("id", "internal_job_id"), f"{board}-{n}")
            for n in numbers
        ]
        yield board, json.dumps(reply | {"jobs": jobs}).encode()


def store_reads(lake, boards, days):
    for day in range(days):
        moment = clock.now() - timedelta(days - day)
        for board, body in lists_on(day, boards):
            name, page = f"greenhouse {board} {moment:%FT%T}", lake.home.path / "page"
            page.write_bytes(body)
            filed = (content_id([name.encode()]), "greenhouse", f"{moment:%F}", name, POSTS.name, len(body))
            put_input(lake, RawInput(*filed, moment, moment, board=board, is_live=True, is_complete=True), [page])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", type=int, nargs="?", default=10)
    parser.add_argument("days", type=int, nargs="?", default=730)
    parser.add_argument("--against", type=Path, help="a checkout of another commit")
    options = parser.parse_args()
    bodies, results = replies(options.boards), {}
    boards = {board: json.loads(body) for board, body in bodies.items()}
    with tempfile.TemporaryDirectory() as folder, serving(bodies) as url:
        reads = Lake(Home.open(Path(folder, "reads")))
        store_reads(reads, boards, options.days)
        for name, checkout in checkouts(options.against).items():
            home = Path(folder, name)
            job_assets(home, "add", "greenhouse", *bodies, "--base-url", url, checkout=checkout)
            shutil.copytree(reads.home.path / "lake/raw", home / "lake/raw", copy_function=os.link)
            (home / "overrides").mkdir(exist_ok=True)
            for day, (label, *arguments) in enumerate(
                (
                    (f"refresh, with all {options.days} days to read, as after an upgrade", "refresh"),
                    ("refresh", "refresh"),
                    ("refresh, after a change to the skills", "refresh"),
                    ("status", "status"),
                    ("sql", "sql", "SELECT count(*) FROM job_vacancies WHERE closed_on IS NULL"),
                ),
                options.days,
            ):
                if "skills" in label:
                    if checkout != CHECKOUT:  # the first release would read all the days again
                        results[label].append(None)
                        continue
                    (home / "overrides/skills.csv").write_text("name,category\nZeppelins,aviation\n")
                bodies.update(lists_on(day, boards))
                seconds = job_assets(home, *arguments, checkout=checkout).seconds
                results.setdefault(label, []).append(round(seconds, 2))
    print_rows(["seconds", *checkouts(options.against)], [(label, *seconds) for label, seconds in results.items()])


if __name__ == "__main__":
    main()
