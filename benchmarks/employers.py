"""Suggestions of employers, and the pages of filings, over HTTP: `python -m benchmarks.employers EMPLOYERS`.

The names are invented. The warehouse is built once and reused.
"""

import random
import string
from functools import partial
from pathlib import Path

import click
import httpx
import numpy as np
import polars as pl

from benchmarks.harness import INPUTS, job_assets
from benchmarks.web_server import print_latencies, web_app
from job_assets.serve.web.addresses import page_url

_NAMES_TYPED, _PAGES_ASKED = 100, 10
_SYLLABLES = [head + vowel + tail for head in "bcdfghklmnprstvz" for vowel in "aeiou" for tail in ("", "n", "r", "s")]
_TRADES = ["Technologies", "Solutions", "Consulting Group", "Systems", "Health", "Capital Partners", "Services", "Labs"]
_TITLES = ["Software Engineer", "Data Analyst", "Accountant", "Research Scientist", "Product Manager", "Nurse"]


def _words(count: int, pick: random.Random) -> list[str]:
    words: set[str] = set()
    while len(words) < count:
        words.add("".join(pick.choices(_SYLLABLES, k=pick.randint(2, 4))).title())
    return pick.sample(sorted(words), count)


def _write_filings(path: Path, names: list[str], count: int) -> None:
    """Each employer files once, and the rest go mostly to a few."""
    pick = np.random.default_rng(1)

    def skewed(values: list[str], size: int = count) -> pl.Series:
        return pl.Series(values).gather((pick.random(size) ** 6 * len(values)).astype(int))

    columns = {
        "CASE_NUMBER": [f"I-200-24001-{number:07}" for number in range(count)],
        "CASE_STATUS": skewed(["Certified", "Withdrawn", "Denied"]),
        "DECISION_DATE": np.datetime64("2023-10-01") + pick.integers(365, size=count),
        "EMPLOYER_NAME": pl.concat([pl.Series(names), skewed(names, count - len(names))]),
        "JOB_TITLE": skewed([f"{title} {word}" for word in _words(5000, random.Random(2)) for title in _TITLES]),
        "SOC_CODE": skewed(["15-1252", "15-2051", "13-2011", "29-1141"]),
        "WORKSITE_CITY": skewed(["Austin", *_words(5000, random.Random(3))]),
        "WORKSITE_STATE": skewed(["TX", "CA", "NY", "WA"]),
        "WAGE_RATE_OF_PAY_FROM": pick.lognormal(11.6, 0.3, count).round(),
        "WAGE_UNIT_OF_PAY": ["Year"] * count,
    }
    pl.DataFrame(columns).write_csv(path)


def _keystrokes(name: str) -> list[str]:
    return [name[:length] for length in range(2, min(len(name), 16))]


def _mistyped(name: str, pick: random.Random) -> str:
    at = pick.randrange(1, name.index(" "))
    return name[:at] + pick.choice(string.ascii_lowercase) + name[at + 1 :]


@click.command()
@click.argument("employers", type=click.IntRange(_NAMES_TYPED), default=300_000)
@click.option("--filings", default=0, help="How many filings, if more than one for each employer.")
def main(employers: int, filings: int) -> None:
    pick, filings = random.Random(1), max(filings, employers)
    names = [f"{word} {pick.choice(_TRADES)} {pick.choice(['Inc.', 'LLC'])}" for word in _words(employers, pick)]
    home = INPUTS / f"employers-{employers}-{filings}"
    if not home.exists():
        INPUTS.mkdir(exist_ok=True)
        _write_filings(home.with_suffix(".csv"), names, filings)
        job_assets(home, "load", home.with_suffix(".csv"))
    typed = pick.sample(names, _NAMES_TYPED)
    suggestions = {"suggestion": typed, "suggestion, with a typo": [_mistyped(name, pick) for name in typed]}
    with web_app(home) as client:
        largest = client.get("/api/companies", params={"page_size": _PAGES_ASKED}).json()["employers"]
        # No page is asked for twice, since answers are remembered.
        kinds = {
            kind: [httpx.URL("/api/companies", params={"q": q, "page_size": 7}) for n in each for q in _keystrokes(n)]
            for kind, each in suggestions.items()
        } | {
            "page of a large employer": [page_url("companies", each["id"]) for each in largest],
            "all filings": ["/filings"],
            "filings by employer": [f"/filings?employer={name.split()[0]}" for name in names[:_PAGES_ASKED]],
            "filings by title and city": [f"/filings?title={title}&city=Austin" for title in _TITLES],
            "CSV of all filings": ["/filings.csv"],
        }
        print_latencies({kind: [partial(client.get, url) for url in urls] for kind, urls in kinds.items()})


if __name__ == "__main__":
    main()
