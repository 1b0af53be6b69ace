"""Every page's time, then many users during a load: `python -m benchmarks.web ROWS`.

The warehouse is built once and reused. The load goes into a copy of it.
"""

import http.client
import os
import random
import shutil
import statistics
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import click
import httpx

from benchmarks.corpus import corpus_file, corpus_home
from benchmarks.harness import INPUTS, job_assets
from benchmarks.search import searches
from benchmarks.web_server import is_current, web_app
from job_assets.cli.output import print_rows
from job_assets.serve.web.addresses import page_url, search_url

_SAMPLES = 30
# How often a user asks for each kind of page.
_MIX = {"start": 5, "search": 35, "job": 35, "company": 10, "skill": 5, "dashboard": 5, "feed": 5}
_TIMEOUT_SECONDS = 30


def _addresses(client: httpx.Client) -> dict[str, list[str]]:
    """By kind of page. Companies are those of the jobs found, so the large ones come up most."""
    queries = searches(1500)
    found = [client.get("/api/search", params=query.parameters()).json() for query in queries[-60:]]
    jobs = [hit["posting"] for results in found for hit in results["hits"]]
    random.Random(1).shuffle(jobs)
    facets = client.get("/api/search").json()["facets"]
    skills = [each["value"] for each in facets["skill"]] + [tag for job in jobs for tag in job["skills"]]
    countries = [each["value"] for each in facets["country"]]
    return {
        "start": ["/"],
        "search": [search_url(query) for query in queries[:-60]],
        "job": [page_url("jobs", job["id"]) for job in jobs],
        "company": [page_url("companies", job["company_id"]) for job in jobs],
        "skill": [page_url("skills", tag) for tag in dict.fromkeys(skills)],
        "feed": [search_url(query, "/feed.atom") for query in queries],
        "dashboard": [f"/dashboards/{name}" for name in ("market", "visas", "hiring", "health")],
        "filtered dashboard": [f"/dashboards/market?country={code}" for code in countries[:5]],
    }


def _spread(milliseconds: Sequence[float]) -> list[float]:
    p95 = statistics.quantiles(milliseconds, n=20, method="inclusive")[-1]
    return [round(figure, 1) for figure in (statistics.median(milliseconds), p95, max(milliseconds))]


def _until_drawn(client: httpx.Client, address: str) -> None:
    while "data-pending" in client.get(address).text:
        time.sleep(0.05)


def _one_at_a_time(client: httpx.Client, addresses: dict[str, list[str]]) -> None:
    for address in addresses["dashboard"]:
        _until_drawn(client, address)
    rows, drawn = [], []
    for kind, each in addresses.items():
        times = []
        for address in each if kind == "filtered dashboard" else (each * _SAMPLES)[:_SAMPLES]:
            start = time.perf_counter()
            client.get(address).raise_for_status()
            times.append((time.perf_counter() - start) * 1000)
            if kind == "filtered dashboard":
                _until_drawn(client, address)
                drawn.append((time.perf_counter() - start) * 1000)
        rows.append([kind, len(times), *_spread(times)])
    rows.append(["  until its last chart", len(drawn), *_spread(drawn)])
    print_rows(["page", "requests", "median ms", "p95 ms", "slowest ms"], rows)


def _user(
    number: int, port: int, addresses: dict[str, list[str]], done: threading.Event
) -> list[tuple[float, int | str]]:
    """Asks once a second, or at once if the last answer took longer. Gives the time and the outcome of each."""
    chance, outcomes = random.Random(number), []
    pause = chance.random()
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=_TIMEOUT_SECONDS)) as connection:
        while not done.wait(pause):
            (kind,) = chance.choices([*_MIX], [*_MIX.values()])
            start = time.perf_counter()
            try:
                connection.request("GET", chance.choice(addresses[kind]))
                with connection.getresponse() as response:
                    response.read()
                    outcome: int | str = response.status
            except (OSError, http.client.HTTPException) as error:
                outcome = type(error).__name__
                connection.close()
            seconds = time.perf_counter() - start
            outcomes.append((seconds * 1000, outcome))
            pause = max(0, 1 - seconds)
    return outcomes


def _during_a_load(
    client: httpx.Client, addresses: dict[str, list[str]], home: Path, file: Path, users: int, most_seconds: int
) -> None:
    """The users stay until the app shows the new postings, or until their time is up, but always for the whole load."""
    before, done, start = client.get("/api/status").json()["committed_at"], threading.Event(), time.perf_counter()
    with ThreadPoolExecutor(users) as pool:
        visits = [pool.submit(_user, number, client.base_url.port or 80, addresses, done) for number in range(users)]
        try:
            load, has_caught_up = job_assets(home, "load", file), False
            while not has_caught_up and time.perf_counter() - start < most_seconds:
                time.sleep(1)
                has_caught_up = client.get("/api/status").json()["committed_at"] != before and is_current(client)
        finally:
            done.set()
        seconds = time.perf_counter() - start
    times, outcomes = zip(*(each for visit in visits for each in visit.result()), strict=True)
    errors = Counter(outcome for outcome in outcomes if outcome != 200)
    row = [users, round(seconds), len(times), round(len(times) / seconds, 1), errors.total(), *_spread(times)]
    print_rows(["users", "seconds", "requests", "a second", "errors", "median ms", "p95 ms", "slowest ms"], [row])
    print(f"The load took {load.seconds:.0f} s. The app had {'' if has_caught_up else 'not yet '}caught up at the end.")
    if errors:
        raise click.ClickException(f"Requests failed: {dict(errors)}")


def _link_or_copy(source: str, target: str) -> None:
    """The large files never change, so a copy of the home can share them."""
    (os.link if Path(source).stat().st_size > 1_000_000 and "dagster" not in Path(source).parts else shutil.copy2)(
        source, target
    )


@click.command(help=__doc__)
@click.argument("rows", type=int)
@click.option("--users", default=100, help="Each makes a request a second.")
@click.option("--loaded", default=20_000, help="How many new postings are loaded meanwhile.")
@click.option("--seconds", default=120, help="How long the users wait for the app to catch up with the load.")
@click.option("--workers", default=2, help="The app's processes during the load.")
def main(rows: int, users: int, loaded: int, seconds: int, workers: int) -> None:
    home, file = corpus_home(rows), corpus_file(loaded, seed=2)
    with web_app(home) as client:
        addresses = _addresses(client)
        _one_at_a_time(client, addresses)
    with tempfile.TemporaryDirectory(dir=INPUTS) as folder:
        copy = shutil.copytree(home, Path(folder) / "home", copy_function=_link_or_copy)
        with web_app(copy, workers) as client:
            _during_a_load(client, addresses, copy, file, users, seconds)


if __name__ == "__main__":
    main()
