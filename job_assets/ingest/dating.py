"""When a file was observed and where it is filed, from its name, its rows and its own time."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

import polars as pl

from job_assets.core import clock
from job_assets.core.errors import InputError
from job_assets.ingest.fields import FieldReader
from job_assets.ingest.periods import Period, last_moment_in_name
from job_assets.ingest.reading.dates import DateOrder, DateOrders, readings_in_each_order
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.values import moments
from job_assets.ingest.recognition import Match

# A list of open jobs in which nothing is newer than this was not made lately, whatever its modification time says.
OLD_AFTER = timedelta(days=60)


@dataclass(frozen=True)
class Dating:
    name: str
    document: Document
    match: Match
    date_order: str | None = None  # the user's

    def observed_at(self, saved_at: datetime) -> datetime:
        """Copying a file resets `saved_at`, so that is only the latest that it can be."""
        named = last_moment_in_name(self.name.rpartition("/")[2])
        newest = self._newest_sign_of_life() if self.match.source.lists_open_jobs else None
        if named:
            return min(saved_at, max(named, newest or named))
        return newest if newest and saved_at - newest > OLD_AFTER else saved_at

    def partition(self, observed_at: datetime) -> tuple[str, str]:
        """Its key, and what showed it."""
        period, layout = self.match.source.period, self.match.layout
        if key := period.key_in_name(self.name.rpartition("/")[2]) or period.key_in_name(self.name):
            return key, "its name"
        if period is not Period.DAY and (key := max(filter(period.exists, self._years_in_rows()), default=None)):
            return key, "its rows"
        if period is not Period.DAY and layout.year and period.exists(str(layout.year)):
            return str(layout.year), "its layout"
        if layout.needs_year:
            raise InputError("Neither its columns nor its name show its year. Load it with --partition YEAR.")
        return period.nearest_key(observed_at), "when it was observed"

    @property
    def _dated_by(self) -> str:
        layout, names = self.match.layout, self.match.source.kind_of(self.match.layout).dated_by
        # A mapping has only the columns that the file has, whatever else its layout knows.
        mapped = [name for name in names if layout.mapping and name in layout.mapping.columns]
        return next(iter(mapped or names), "")

    def _years_in_rows(self) -> Iterator[str]:
        period = self.match.source.period
        for text in self._dates.get(self._dated_by, ()):
            if period.exists(text):
                yield text
            elif moment := next(filter(None, reversed(self._readings(text))), None):
                yield period.key_of(moment)

    def _newest_sign_of_life(self) -> datetime | None:
        now, signs = clock.now(), self.match.source.kind_of(self.match.layout).signs_of_life
        found = (moment for name in signs for text in self._dates.get(name, ()) for moment in self._readings(text))
        return max((moment for moment in found if moment and moment <= now), default=None)

    def _readings(self, text: str) -> tuple[datetime | None, ...]:
        each = readings_in_each_order(text, ZoneInfo(self.match.layout.zone))
        return each[2:] if self._is_year_first else each[:2]

    @cached_property
    def _is_year_first(self) -> bool:
        orders = DateOrders({"": DateOrder(self.date_order)} if self.date_order else {}, None)
        if short := [text for texts in self._dates.values() for text in texts if not text[:4].isdigit()]:
            with suppress(InputError):
                moments(pl.DataFrame({"text": short}), pl.Series([""] * len(short)), UTC, orders)
        return orders.of("") is DateOrder.YEAR_FIRST

    @cached_property
    def _dates(self) -> dict[str, set[str]]:
        """One spelling of each day in each field that dates the file, since there are far fewer days than times."""
        source, layout = self.match.source, self.match.layout
        kind = source.kind_of(layout)
        wanted = {self._dated_by, *(kind.signs_of_life if source.lists_open_jobs else ())}
        dates: dict[str, set[str]] = {name: set() for name in layout.fields if name in wanted}
        for batch in FieldReader(self.document, self.match, only=dates) if dates else ():
            for name, found in dates.items():
                texts = batch.select(text=pl.col(name).str.strip_chars('=" ')).drop_nulls()
                latest = texts.group_by(day=pl.col("text").str.head(11)).agg(pl.col("text").max())["text"]
                found.update(latest.str.replace(r"^(\d{4})[.,]0+$", "$1"))
        return dates
