"""Everyday commands on two years of daily reads: python -m benchmarks.days [BOARDS] [DAYS]

Each board lists 100 jobs, and replaces three of them every day.
"""

import json
import sys
import tempfile
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

from benchmarks.feeds import JOBS_PER_BOARD, replies, serving
from benchmarks.harness import job_assets
from job_assets.cli.output import print_rows
from job_assets.core import clock
from job_assets.core.home import Home
from job_assets.ingest.feeds.settings import subscriptions, turn_on
from job_assets.ingest.feeds.syncing import sync_feed
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import read_manifest

NEW_EACH_DAY = 3


def lists_on(day, boards):
    numbers = range(day * NEW_EACH_DAY, day * NEW_EACH_DAY + JOBS_PER_BOARD)
    for board, reply in boards.items():
        jobs = [
            reply["jobs"][n % JOBS_PER_BOARD] | dict.fromkeys(("id", "internal_job_id"), f"{board}-{n}")
            for n in numbers
        ]
        yield board, json.dumps(reply | {"jobs": jobs}).encode()


def main(board_count=10, days=730):
    bodies, results = replies(board_count), []
    boards = {board: json.loads(body) for board, body in bodies.items()}
    with tempfile.TemporaryDirectory() as folder, serving(bodies) as url:
        home = Home.open(Path(folder))
        turn_on(home, "greenhouse", [*bodies], url, None)
        lake, today = Lake(home), clock.now()
        for day in range(days):
            bodies.update(lists_on(day, boards))
            with patch.object(clock, "now", return_value=today - timedelta(days - day)):
                assert not sync_feed(lake, subscriptions(home)["greenhouse"]).failures
        for day, (label, *arguments) in enumerate(
            (
                (f"refresh, with all {days} days to stage, as after an upgrade", "refresh"),
                ("refresh", "refresh"),
                ("status", "status"),
                ("sql", "sql", "SELECT count(*) FROM job_vacancies WHERE closed_on IS NULL"),
            ),
            days,
        ):
            bodies.update(lists_on(day, boards))
            timing = job_assets(home.path, *arguments)
            results.append((label, round(timing.seconds, 2), timing.peak_mb))
        assert read_manifest(lake).tables["vacancy_closings"].rows == board_count * NEW_EACH_DAY * (days + 1)
    print_rows(["", "seconds", "peak MB"], results)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
