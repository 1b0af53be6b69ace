"""Thousands of boards of mixed hiring systems, read twice, and in part beside dlt: python -m benchmarks.boards

The servers are on loopback, replay the recordings with the titles and texts of real postings, and enforce each
system's limits. dlt's REST source reads the JSON systems that a declaration can describe, with their details and as
many requests in flight as ours, and merges the replies into DuckDB as they are. Ours goes on to a checked star.
"""

import argparse
import csv
import json
import random
import sys
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

import duckdb

from benchmarks.corpus import corpus_file
from benchmarks.harness import Timing, job_assets, print_timings, timed
from job_assets.cli.output import print_rows
from job_assets.core.home import Home
from job_assets.ingest.feeds.records import latest_syncs
from job_assets.ingest.feeds.settings import turn_on
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import read_manifest
from job_assets_tests.ingest.feeds.hiring_systems import SYSTEMS, HiringSystems, board_name

# SmartRecruiters is read at 9 requests a second, and only by name, so it gets one board in this many.
BOARDS_TO_ONE_NAMED = 100
PEER_SYSTEMS = ("greenhouse", "lever", "ashby", "workable", "workday", "bamboohr", "rippling")


def fill(systems: HiringSystems, boards: int, jobs: int) -> dict[str, list[str]]:
    """Boards have from one job to twice the mean."""
    chance, bulk = random.Random(1), [source for source in SYSTEMS if source != "smartrecruiters"]
    names, listed = defaultdict(list), []
    for number in range(boards):
        source = bulk[number % len(bulk)] if (number + 1) % BOARDS_TO_ONE_NAMED else "smartrecruiters"
        names[source].append(board_name(source, f"employer{number}"))
        listed += systems.add(source, names[source][-1], chance.randint(1, 2 * jobs - 1), f"Employer {number}").jobs
    with corpus_file(len(listed)).open(encoding="utf-8", newline="") as file:
        for job, row in zip(listed, csv.DictReader(file), strict=True):
            job.title, job.text = row["title"], row["description"]
    return names


def change(systems: HiringSystems, share: float) -> None:
    """Half of the changes are new titles, and half are jobs that close and are replaced."""
    places = [(board.jobs, position) for board in systems.boards.values() for position in range(len(board.jobs))]
    for turn, (jobs, position) in enumerate(random.Random(2).sample(places, round(share * len(places)))):
        if turn % 2:
            jobs[position].title += " II"
        else:
            jobs[position] = systems.job(jobs[position].title, jobs[position].text)


def home_with(path: Path, systems: HiringSystems, names: Mapping[str, Sequence[str]]) -> Home:
    home = Home.open(path)
    for source, boards in names.items():
        turn_on(home, source, boards, systems.url_of(source), None)
    return home


def jobs_of(systems: HiringSystems, names: Mapping[str, Sequence[str]]) -> int:
    return sum(len(systems.board(source, name).jobs) for source, boards in names.items() for name in boards)


def refresh(home: Home, systems: HiringSystems, open_jobs: int) -> tuple[Timing, int, int, int]:
    """Its time, its requests, those for details, and those that broke a limit."""
    for tally in (systems.requests, systems.details, systems.refusals):
        tally.clear()
    timing = job_assets(home.path, "refresh")
    assert read_manifest(Lake(home)).tables["job_vacancies"].rows >= open_jobs
    return timing, len(systems.requests), systems.details.total(), systems.refusals.total()


def beside_dlt(folder: Path, systems: HiringSystems, names: Mapping[str, Sequence[str]]) -> None:
    jobs = jobs_of(systems, names)
    home = home_with(folder / "part", systems, names)
    ours, *_ = refresh(home, systems, jobs)
    syncs = [sync for source in names for sync in latest_syncs(Lake(home), source, 1)]
    reading = max(sync.finished_at or sync.started_at for sync in syncs) - min(sync.started_at for sync in syncs)
    peer = [sys.executable, "-m", "benchmarks.boards_peer", systems.url, folder / "dlt", json.dumps(names)]
    # dlt has no limit for each host, so it is excused from the systems' rate limits.
    systems.enforces_rates = False
    theirs = timed(peer, {"RUNTIME__DLTHUB_TELEMETRY": "false", "RUNTIME__LOG_LEVEL": "ERROR"})
    with duckdb.connect(folder / "dlt" / "peer.duckdb") as connection:
        assert sum(len(connection.table(f"jobs.{source}")) for source in names) == jobs
    print(f"{sum(map(len, names.values())):,} boards with {jobs:,} jobs, of {', '.join(names)}:")
    print_timings({"job-assets refresh": ours, "dlt's REST source": theirs})
    print(f"Of ours, reading into raw took {reading.total_seconds():.1f} s. dlt does nothing like the rest.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=2_000)
    parser.add_argument("--jobs", type=int, default=15, help="on a board, on average")
    parser.add_argument("--peer-boards", type=int, default=50, help="of each system that dlt reads too; 0 skips that")
    parser.add_argument("--latency-ms", type=int, default=50)
    parser.add_argument("--changed", type=float, default=0.02, help="the share of jobs, before the second read")
    options = parser.parse_args()
    systems = HiringSystems(latency_seconds=options.latency_ms / 1000)
    with tempfile.TemporaryDirectory() as name, closing(systems):
        names = fill(systems, options.boards, options.jobs)
        home, jobs = home_with(Path(name) / "all", systems, names), jobs_of(systems, names)
        reads = {"first read": refresh(home, systems, jobs)}
        change(systems, options.changed)
        reads[f"{options.changed:.0%} changed"] = refresh(home, systems, jobs)
        print(f"{options.boards:,} boards with {jobs:,} jobs:")
        rows = [(read, round(timing.seconds, 1), timing.peak_mb, *counts) for read, (timing, *counts) in reads.items()]
        print_rows(["", "seconds", "peak MB", "requests", "for details", "refused"], rows)
        if options.peer_boards:
            beside_dlt(Path(name), systems, {source: names[source][: options.peer_boards] for source in PEER_SYSTEMS})


if __name__ == "__main__":
    main()
