"""`job-assets refresh` beside dlt's REST source: python -m benchmarks.feeds [BOARDS]

Both read the same Greenhouse boards from a server on loopback, with the same number of requests in flight. Ours goes on
to a checked star, and dlt merges the posts into DuckDB as they are.
"""

import argparse
import csv
import json
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from benchmarks.corpus import corpus_file
from benchmarks.harness import SHARED, Timing, job_assets, print_timings, timed
from job_assets.core.home import Home
from job_assets.ingest.feeds.declaration import Settings
from job_assets.ingest.feeds.settings import turn_on
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import read_manifest

JOBS_PER_BOARD = 100
LATENCY_SECONDS = 0.1
CONCURRENCY = Settings().concurrency


def replies(boards: int) -> dict[str, bytes]:
    """Real posts, each with the title, place and text of a different posting, so that no cache has an easy time."""
    real = json.loads((SHARED / "data/feeds/greenhouse/stripe_jobs_content.json").read_bytes())["jobs"]
    posts: list[dict[str, object]] = []
    with corpus_file(boards * JOBS_PER_BOARD).open(encoding="utf-8", newline="") as file:
        for number, row in enumerate(csv.DictReader(file)):
            html = "".join(f"<p>{escape(line)}</p>" for line in row["description"].splitlines())
            own = {"id": number, "internal_job_id": number, "company_name": f"Employer {number // JOBS_PER_BOARD}"}
            said = {"title": row["title"], "location": {"name": row["location"]}, "content": escape(html)}
            posts.append(real[number % len(real)] | own | said)
    lists = (posts[start : start + JOBS_PER_BOARD] for start in range(0, len(posts), JOBS_PER_BOARD))
    return {f"b{n}": json.dumps({"jobs": jobs, "meta": {"total": len(jobs)}}).encode() for n, jobs in enumerate(lists)}


@contextmanager
def serving(bodies: dict[str, bytes]) -> Iterator[str]:
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self) -> None:
            time.sleep(LATENCY_SECONDS)
            body = bodies[self.path.split("/")[3]]
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        def handle_error(self, *_: object) -> None:
            """The fault drills kill their clients."""

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def refresh(path: Path, url: str, boards: list[str]) -> Timing:
    home = Home.open(path)
    turn_on(home, "greenhouse", boards, url, None)
    timing = job_assets(path, "refresh")
    assert read_manifest(Lake(home)).tables["job_vacancies"].rows == len(boards) * JOBS_PER_BOARD
    return timing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", type=int, nargs="?", default=200)
    options = parser.parse_args()
    bodies = replies(options.boards)
    with tempfile.TemporaryDirectory() as name, serving(bodies) as url:
        folder = Path(name)
        timings = {"job-assets refresh": refresh(folder / "empty", url, [*bodies])}
        peer = [sys.executable, "-m", "benchmarks.feeds_peer", url, folder / "dlt", *bodies]
        environment = {"RUNTIME__DLTHUB_TELEMETRY": "false", "EXTRACT__WORKERS": CONCURRENCY}
        timings["dlt's REST source"] = timed(peer, environment)
    print_timings(timings)


if __name__ == "__main__":
    main()
