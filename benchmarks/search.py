"""Search and indexing against PostgreSQL: `python -m benchmarks.search ROWS`.

The warehouse is built once and reused. Our searches go over HTTP, and PostgreSQL's straight over its own protocol.
"""

import random
import shutil
import statistics
import time
from collections.abc import Callable, Sequence

import click
import msgspec

from benchmarks.corpus import corpus_home
from benchmarks.harness import job_assets
from benchmarks.search_postgres import rival
from benchmarks.web_server import web_app
from job_assets.cli.output import print_rows
from job_assets.core.home import Home
from job_assets.serve.search.generations import index_store, indexed_tables
from job_assets.serve.search.query import Query
from job_assets.serve.search.searcher import Searcher
from job_assets.storage.lake import Lake
from job_assets.warehouse.snapshot import Snapshot

_WORDS = [
    *("python", "sql", "java", "engineer", "manager", "nurse", "sales", "analyst", "developer", "driver", "excel"),
    *("data scientist", "software engineer", "project manager", "customer service", "registered nurse", "marketing"),
    *('"machine learning"', '"data engineer"', "python spark aws", "accountant", "teacher", "warehouse", "react"),
    *("senior data analyst", "engineer -senior", "kubernetes OR docker", "sjuksköterska", "säljare", "lärare"),
    *("personlig assistent", "kock", "utvecklare", "ekonomi", "", "", ""),
]
_FILTERS = {
    "country": ("US", "US", "SE", "GB", "DE"),
    "city": ("New York City, New York, US", "Stockholm, Stockholm, SE", "London, England, GB"),
    "skill": ("python", "sql", "excel", "aws"),
    "workplace": ("remote",),
    "seniority": ("senior", "junior"),
    "provider": ("linkedin", "indeed"),
    "min_pay": ("50000", "100000"),
    "days": ("7", "30"),
    "says_sponsors": ("true",),
}
_WARM_UP = 10


def searches(count: int) -> list[Query]:
    """Each has one to three filters, and some have no words. All differ, so that no remembered count is used."""
    chance = random.Random(1)
    found: dict[Query, str] = {}
    while len(found) < count:
        filters = {name: chance.choice(_FILTERS[name]) for name in chance.sample([*_FILTERS], chance.randint(1, 3))}
        more = {"radius_km": "50"} if "city" in filters else {}
        query = Query.from_parameters({"q": chance.choice(_WORDS), **filters, **more}.items())
        found[query] = chance.choices(["relevance", "date", "pay"], [7, 2, 1])[0]
    return [msgspec.structs.replace(query, sort=sort) for query, sort in found.items()]


def _timed(search: Callable[[Query], int], queries: Sequence[Query]) -> tuple[list[float], list[int]]:
    """The milliseconds and the total of each search after the warm-up."""
    times, totals = [], []
    for query in queries:
        start = time.perf_counter()
        totals.append(search(query))
        times.append((time.perf_counter() - start) * 1000)
    return times[_WARM_UP:], totals[_WARM_UP:]


def _row(name: str, times: Sequence[float], totals: Sequence[int], indexing: float) -> list[object]:
    figures = (statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1], indexing)
    return [name, len(times), round(statistics.mean(totals)), *(round(figure, 1) for figure in figures)]


@click.command(help=__doc__)
@click.argument("rows", type=int)
@click.option("--searches", "count", default=400, help="How many searches we answer.")
@click.option("--compared", default=60, help="How many of them PostgreSQL answers too. 0 leaves it out.")
def main(rows: int, count: int, compared: int) -> None:
    home, queries = Home.open(corpus_home(rows)), searches(_WARM_UP + count)
    snapshot = Snapshot(Lake(home))
    for table in indexed_tables():  # marts are built before either side's clock starts
        snapshot.state(table)
    shutil.rmtree(index_store(home).root, ignore_errors=True)
    indexing = job_assets(home.path, "search")
    with web_app(home.path) as client:

        def ours(query: Query) -> int:
            return int(client.get("/api/search", params=query.parameters()).raise_for_status().json()["open_total"])

        times, totals = _timed(ours, queries)
    table = [_row("job-assets", times, totals, indexing.seconds)]
    if compared:
        names = Searcher(home).index().names
        with rival() as postgres:
            postgres.copy(snapshot)
            seconds = postgres.index()
            theirs = _timed(lambda query: postgres.search(query, names), queries[: _WARM_UP + compared])
        table.append(_row("job-assets, the compared", times[:compared], totals[:compared], indexing.seconds))
        table.append(_row("PostgreSQL", *theirs, seconds))
        ratios = (round(b / a, 1) for a, b in zip(table[1][3:], table[2][3:], strict=True))  # type: ignore[operator]
        table.append(["times as long", None, None, *ratios])
    print_rows(["", "searches", "mean results", "median ms", "p95 ms", "indexing s"], table)
    print(f"Our indexing peaked at {indexing.peak_mb} MB.")


if __name__ == "__main__":
    main()
