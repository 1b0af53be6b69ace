"""A day's refresh in which 2% of the jobs changed, until a search finds a change: python -m benchmarks.changes

Each home has yesterday's read of the same boards, and a search index of it.
"""

import argparse
import json
import os
import shutil
import tempfile
from pathlib import Path

from benchmarks.corpus import corpus_home
from benchmarks.feeds import replies, serving
from benchmarks.harness import CHECKOUT, bytes_in, checkouts, job_assets
from job_assets.cli.output import print_rows
from job_assets.core.home import Home
from job_assets.serve.search.query import Query
from job_assets.serve.search.searcher import Searcher

NEW_WORD = "zeppelinist"
CHANGED_ON_A_BOARD = 2


def edited(body: bytes) -> bytes:
    reply = json.loads(body)
    for job in reply["jobs"][:CHANGED_ON_A_BOARD]:
        job["content"] += f"&lt;p&gt;You report to our {NEW_WORD}.&lt;/p&gt;"
    return json.dumps(reply).encode()


def lake_bytes(home: Path) -> tuple[int, int]:
    """All of them, and without the star's superseded files, which are kept for an hour."""
    superseded = json.loads((home / "lake/star/manifest.json").read_bytes())["superseded"]
    return bytes_in(home / "lake"), bytes_in(home / "lake", {home / "lake" / key for key in superseded})


def next_day(home: Path, checkout: Path, yesterday: dict[str, bytes]) -> tuple[float, ...]:
    """Seconds in all, for the refresh and for the search; the lake's growth in MB, at once and for good."""
    bodies = dict(yesterday)
    with serving(bodies) as url:
        job_assets(home, "add", "greenhouse", *bodies, "--base-url", url, checkout=checkout)
        job_assets(home, "refresh", checkout=checkout, days_ago=1)
        job_assets(home, "search", NEW_WORD, checkout=checkout)
        bodies.update({board: edited(body) for board, body in bodies.items()})
        before = lake_bytes(home)
        refresh = job_assets(home, "refresh", checkout=checkout).seconds
        search = job_assets(home, "search", NEW_WORD, checkout=checkout).seconds
    if checkout == CHECKOUT:
        assert Searcher(Home.open(home)).search(Query(q=NEW_WORD)).total >= len(bodies)
    growth = ((now - then) / 10**6 for now, then in zip(lake_bytes(home), before, strict=True))
    return tuple(round(figure, 1) for figure in (refresh + search, refresh, search, *growth))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", type=int, nargs="?", default=200)
    parser.add_argument("stored", type=int, nargs="?", default=1_000_000, help="postings already there; 0 skips that")
    parser.add_argument("--against", type=Path, help="a checkout of another commit")
    options = parser.parse_args()
    bodies = replies(options.boards)
    with tempfile.TemporaryDirectory() as folder:
        rows = [
            (name, *next_day(Path(folder, name), checkout, bodies))
            for name, checkout in checkouts(options.against).items()
        ]
        if options.stored:
            full = Path(folder, "full")
            job_assets(stored := corpus_home(options.stored), "search")
            for part in ("lake", "search"):
                shutil.copytree(
                    stored / part, full / part, copy_function=os.link, ignore=shutil.ignore_patterns("*.lock")
                )
            rows.append((f"on {options.stored:,} stored postings", *next_day(full, CHECKOUT, bodies)))
    print_rows(["", "seconds", "refresh", "search", "lake grows, MB", "of which lasts"], rows)


if __name__ == "__main__":
    main()
