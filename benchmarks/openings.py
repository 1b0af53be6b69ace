"""Times grouping at two sizes, each in a process of its own: python -m benchmarks.openings [SMALL LARGE]

The postings are synthetic. A third repeat the one before with a changed ending, and a twentieth are one employer's
ads under one title in one town, all with different texts: the worst case for blocking.
"""

import resource
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import polars as pl

from job_assets.parsers.duplicates.openings import group_openings
from job_assets.parsers.place.location import PLACE

TARGET_RATIO = 12
TEXT_BYTES = 2_000
TEXTS_AT_ONCE = 5_000
SOURCE_BYTES = 20_000_000
LETTERS = np.frombuffer(b"eeeettaaoinshrdlucmfwypg    ", np.uint8)


def synthetic_postings(rows: int) -> pl.DataFrame:
    number, job = pl.col("id"), pl.col("job")
    is_crowded = job % 20 == 0
    return (
        pl.select(id=pl.int_range(rows))
        .with_columns(job=number * 2 // 3)
        .with_columns(
            is_agency=~is_crowded & (job // 10 % 10 == 0),
            location=None,
            board=None,
            requisition_id=None,
            company_id=pl.format("employer-{}", pl.when(is_crowded).then(-1).otherwise(job // 10)),
            title=pl.format("Engineer {}", pl.when(is_crowded).then(0).otherwise(job % (rows // 10))),
            location_ids=pl.concat_list(pl.when(is_crowded).then(0).otherwise(job % 500)),
            country_code=pl.lit("US"),
            posted_on=(19_000 + job % 365 + number % 2).cast(pl.Date),
        )
    )


def measure(rows: int) -> tuple[float, float, int, int, int]:
    """Seconds, CPU seconds, peak megabytes, and the openings found and made."""
    postings = synthetic_postings(rows)
    generator = np.random.default_rng(0)
    source = LETTERS[generator.integers(len(LETTERS), size=SOURCE_BYTES, dtype=np.uint8)].tobytes().decode()
    pieces = 4
    starts = generator.integers(SOURCE_BYTES - TEXT_BYTES, size=(rows, pieces), dtype=np.int32)

    def read_descriptions(ids: pl.Series) -> Iterator[pl.DataFrame]:
        for batch in postings.select("id", "job")[ids].iter_slices(TEXTS_AT_ONCE):
            texts = [
                "".join(source[start : start + TEXT_BYTES // pieces] for start in row)
                for row in starts[batch["job"].to_numpy()].tolist()
            ]
            yield batch.select("id", description=pl.format("{} Reference {}", pl.Series(texts), "id"))

    wall, cpu = time.perf_counter(), time.process_time()
    openings = group_openings(postings, pl.DataFrame(schema=PLACE.to_schema()), read_descriptions)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10)
    return wall, cpu, megabytes, openings["opening_id"].n_unique(), postings["job"].n_unique()


def main(small: int = 100_000, large: int = 1_000_000) -> None:
    seconds = []
    for rows in (small, large):
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            wall, cpu, megabytes, found, made = process.submit(measure, rows).result()
        print(f"{rows:,} postings: {wall:.1f} s, {cpu:.1f} CPU s, {megabytes} MB, {found:,} openings of {made:,} made")
        seconds.append(wall)
    print(f"{seconds[1] / seconds[0]:.1f} times as long (target: at most {TARGET_RATIO} for ten times the postings)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
