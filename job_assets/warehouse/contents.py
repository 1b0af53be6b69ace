"""Tells the contents that are staged already from new ones, so that each is parsed once and stored once."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

import polars as pl

from job_assets.core.contracts import conformed
from job_assets.core.model.postings import JOB_VACANCIES, REPEATS, SIGHTING
from job_assets.ingest.declaration import Context
from job_assets.ingest.postings import CONTENT_FIELDS, EARLIER_SIGHTINGS
from job_assets.ingest.reading.rows import REASON
from job_assets.parsers.text.cleaning import clean_text
from job_assets.warehouse.parsing import GIVEN, parsed, parsing_steps

KEY = "content_key"
_NO_KEYS = pl.Series(KEY, [], pl.Int64)


def with_content_keys(derived: pl.DataFrame, context: Context) -> pl.DataFrame:
    """A removal has none. Another release of Polars may hash differently, which only parses a content once more."""
    names = sorted({*CONTENT_FIELDS, *JOB_VACANCIES.column_names}.intersection(derived.columns) - {*SIGHTING})
    read_as = pl.lit(f"{context.source.name} {context.layout.is_markdown}").alias("read as")
    keys = derived.select(*names, read_as).hash_rows().reinterpret(signed=True)
    return derived.with_columns(pl.when(pl.col("is_removal").ne_missing(True)).then(keys).alias(KEY))


def as_contents(derived: pl.DataFrame, context: Context) -> pl.DataFrame:
    derived = derived.with_columns(
        *(pl.col(name).alias(GIVEN + name) for name in CONTENT_FIELDS if name not in JOB_VACANCIES.column_names),
        description=clean_text(derived["description"], context.layout.is_markdown),
    )
    return parsed(derived, context.vocabularies, parsing_steps(), CONTENT_FIELDS)


def as_repeats(usable: pl.DataFrame, is_repeat: pl.Series) -> pl.DataFrame:
    """The sightings that no content's own row tells of: of known contents, of removals, and of a file loaded before."""
    moment = pl.col(EARLIER_SIGHTINGS)
    earlier = (
        usable.filter(moment.list.len() > 0)
        .select(pl.selectors.by_name(REPEATS.column_names, require_all=False), moment)
        .explode(EARLIER_SIGHTINGS)
        .with_columns(observed_at=moment, first_seen_on=moment.dt.date(), last_seen_on=moment.dt.date())
    )
    return pl.concat([conformed(usable, REPEATS).filter(is_repeat), conformed(earlier, REPEATS)])


@dataclass
class Claim:
    is_new: pl.Series
    rejected: "Future[pl.Series]" = field(default_factory=Future)


class KnownContents:
    """Shared by the threads that clean one batch. The first to meet a content parses it."""

    def __init__(self, files: Sequence[Path] = ()) -> None:
        scanned = pl.scan_parquet([*files], glob=False, extra_columns="ignore", missing_columns="insert")
        self._keys = scanned.select(KEY).collect().to_series() if files else _NO_KEYS
        self._claims: list[Claim] = []
        self._lock = Lock()

    @contextmanager
    def claim(self, derived: pl.DataFrame) -> Iterator[Claim]:
        """The caller parses the rows that are new, and then sets the keys of those that were `rejected`."""
        keys, is_readable = derived[KEY], derived[REASON].is_null()
        with self._lock:
            # The few keys of this part make the hash table, not the many that are known.
            known = self._keys.filter(self._keys.is_in(keys.implode()))
            is_first = keys.is_first_distinct() & ~keys.is_in(known.implode()) & keys.is_not_null()
            self._keys = pl.concat([self._keys, keys.filter(is_first)])
            self._claims.append(claim := Claim(is_first | ~is_readable))
        try:
            yield claim
        finally:
            if not claim.rejected.done():
                claim.rejected.set_result(_NO_KEYS)

    def rejected_up_to(self, claim: Claim) -> pl.Series:
        """Waits for the threads that claimed before."""
        count = next(number for number, each in enumerate(self._claims, 1) if each is claim)
        return pl.concat([each.rejected.result() for each in self._claims[:count]])
