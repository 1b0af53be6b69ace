"""Times a look at many saved searches after a load: python -m benchmarks.watches [POSTINGS] [SEARCHES] [NEW]

The searches are a word of a real title, mostly with a filter. The time is that of finding and recording what is new,
after the index has been updated. Sending is the mail server's time, and is left out.
"""

import random
import shutil
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.corpus import corpus_file, corpus_home
from benchmarks.harness import job_assets
from job_assets.cli.output import print_rows
from job_assets.core.home import Home
from job_assets.serve.search.query import Query
from job_assets.serve.watches.news import newest_index, reporting
from job_assets.serve.watches.saved import Watch, new_watch, save
from job_assets.storage.lake import Lake
from job_assets.warehouse.queries import executed
from job_assets.warehouse.snapshot import Snapshot


def searches(lake: Lake, count: int) -> list[Watch]:
    sql = "SELECT title, country_code, location FROM openings WHERE country_code IS NOT NULL ORDER BY md5(id)"
    with executed(Snapshot(lake), f"{sql} LIMIT {count}") as result:
        jobs, chance, watches = result.fetchall(), random.Random(1), []
    for number, (title, country, city) in enumerate(jobs):
        filters = [[], [("country", country)], [("city", city), ("radius_km", "50")]]
        filters += [[("workplace", "remote")], [("min_pay", "80000")]]
        query = Query.from_parameters([("q", max(title.split(), key=len)), *chance.choice(filters)])
        watches.append(new_watch("", str(number), query))
    return watches


def timed_report(lake: Lake, watches: list[Watch]) -> tuple[int, float, float]:
    newest_index(lake)
    began, cpu = time.perf_counter(), time.process_time()
    with reporting(lake, watches) as look:
        look.mark(look.news)
    found = sum(len(news.opening_ids) for news in look.news)
    return found, round(time.perf_counter() - began, 2), round(time.process_time() - cpu, 2)


def main(postings: int = 1_000_000, count: int = 1_000, new: int = 10_000) -> None:
    with tempfile.TemporaryDirectory() as folder:
        lake = Lake(Home.open(shutil.copytree(corpus_home(postings), Path(folder) / "home")))
        save(lake, *(watches := searches(lake, count)))
        rows = [("the first, of all that is open", *timed_report(lake, watches))]
        job_assets(lake.home.path, "load", corpus_file(new, seed=2))
        rows.append((f"after {new:,} new postings", *timed_report(lake, watches)))
        rows.append(("with nothing new", *timed_report(lake, watches)))
    print_rows(["report", "new to a search", "seconds", "CPU seconds"], rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
