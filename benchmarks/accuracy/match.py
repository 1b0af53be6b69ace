"""The first ten matches for invented CVs, beside a search with each CV's text. `docs/match.md` gives the method.

`python -m benchmarks.accuracy.match tune|test` prints the results that have no label yet, shuffled.
"""

import random
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from benchmarks.accuracy import LABELS, SHARED_DATA, Score
from benchmarks.harness import job_assets
from job_assets.core.home import Home
from job_assets.serve.match.matcher import match
from job_assets.serve.search.matching import any_of, term
from job_assets.serve.search.query import Query
from job_assets.serve.search.results import Posting
from job_assets.serve.search.searcher import OpenIndex, Searcher
from job_assets.serve.search.words import words

FIRST = 10
_FEEDS = ("arbeitnow", "ashby", "greenhouse", "lever", "remoteok", "remotive", "weworkremotely")


def cvs(part: str) -> dict[str, str]:
    pieces = re.split(r"(?m)^=== (\w+) (\w+)\n", (LABELS / "match_cvs.txt").read_text(encoding="utf-8"))[1:]
    return {name: text for its, name, text in zip(*[iter(pieces)] * 3, strict=True) if its == part}


@contextmanager
def real_postings() -> Iterator[OpenIndex]:
    folders = [*(SHARED_DATA / "postings").iterdir(), *(SHARED_DATA / "feeds" / name for name in _FEEDS)]
    with tempfile.TemporaryDirectory() as home:
        job_assets(Path(home), "load", *(str(folder) for folder in folders if folder.is_dir()))
        job_assets(Path(home), "search")
        yield Searcher(Home.open(Path(home))).index()


def matched(index: OpenIndex, cv: str) -> list[Posting]:
    return [hit.posting for hit in match(index, cv, Query(status="all", page_size=FIRST)).results.hits]


def searched(index: OpenIndex, cv: str) -> list[Posting]:
    """BM25 with any of the CV's words, in titles and text. A search that needed them all would find nothing."""
    query = any_of(term(field, word) for word in words(cv) for field in ("title", "text"))
    return [index.stored(address)[0] for _, address in index.searcher.search(query, FIRST).hits]


def labels() -> dict[tuple[str, str], bool]:
    table = pl.read_csv(LABELS / "match.csv", infer_schema=False)
    return {(cv, posting): fits == "yes" for cv, posting, fits in table.rows()}


def unlabelled(index: OpenIndex, part: str) -> dict[str, list[Posting]]:
    known, pools = labels(), {}
    for name, cv in cvs(part).items():
        pool = {job.id: job for job in (*matched(index, cv), *searched(index, cv)) if (name, job.id) not in known}
        pools[name] = random.Random(name).sample([pool[key] for key in sorted(pool)], len(pool))
    return pools


def scores_on(index: OpenIndex, part: str) -> list[Score]:
    """A result without a label counts as a miss, and so does an empty place among the ten."""
    known, found = labels(), []
    fitting = {name: sum(fits for (cv, _), fits in known.items() if cv == name) for name in cvs(part)}
    ample = {name: cv for name, cv in cvs(part).items() if fitting[name] >= FIRST}
    for group, chosen in (("where ten are known to fit", ample), ("for all CVs", cvs(part))):
        for method, way in ((matched, "match"), (searched, "search with the CV's text")):
            hits = sum(known.get((name, job.id), False) for name, cv in chosen.items() for job in method(index, cv))
            target = 0.8 if method is matched and chosen is ample else None
            found.append(
                Score("Match", f"precision at 10 {group}: {way}", hits / FIRST / len(chosen), target, len(chosen))
            )
    return found


def scores() -> list[Score]:
    if not SHARED_DATA.is_dir():
        return []
    with real_postings() as index:
        return scores_on(index, "test")


if __name__ == "__main__":
    with real_postings() as real:
        for cv_name, jobs in unlabelled(real, sys.argv[1]).items():
            for each in jobs:
                print(cv_name, each.id, each.title, each.min_years_experience, ",".join(each.skills), sep="\t")
