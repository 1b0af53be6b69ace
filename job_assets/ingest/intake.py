"""Takes files into raw: unpacks them, recognises them, and files each under a partition."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

import msgspec
import polars as pl

from job_assets import clock
from job_assets.errors import InputError
from job_assets.ingest.declaration import Source
from job_assets.ingest.fields import FieldReader
from job_assets.ingest.periods import Period
from job_assets.ingest.recognition import Match, layouts_of, recognise
from job_assets.lake import Lake
from job_assets.lake.raw import Unit, raw_ids, read_unit, store_unit
from job_assets.lake.staged import mark_stale
from job_assets.privacy.erasure_list import ErasureList
from job_assets.reading.archives import Member, is_clutter, members
from job_assets.reading.dates import DateOrder, readings
from job_assets.reading.document import Document
from job_assets.reading.limits import BATCH_BYTES
from job_assets.sources import sources

# Prose may quote a source's header, so beside other files it is not even tried.
_PROSE = re.compile(r"(?i)\.(md|pdf|docx?)$")
_COMPANION = re.compile(rf"{_PROSE.pattern}|(read_?me|schema)[^/]*$|(^|/)(licen[cs]e|notes?)(\.txt)?$")


@dataclass(frozen=True)
class Options:
    source: Source | None = None
    partition: str | None = None
    as_of: datetime | None = None
    date_order: DateOrder | None = None


@dataclass(frozen=True)
class Taken:
    unit: Unit
    filed_by: str | None  # None if raw had these bytes already


@dataclass(frozen=True)
class Refused:
    file: str
    reason: str
    is_harmless: bool = False  # a read-me or a schema, in a folder or archive whose data was taken


def files_under(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(p for p in path.rglob("*") if p.is_file() and not is_clutter(p.relative_to(path).as_posix()))


def content_id(chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()[:32]


class Intake:
    def __init__(self, lake: Lake, options: Options) -> None:
        self.lake, self.options = lake, options
        self.layouts = layouts_of([options.source] if options.source else sources().values())

    def take(self, paths: Iterable[Path]) -> list[Taken | Refused]:
        # One at a time, so that two loads of the same bytes cannot file them under two partitions.
        with self.lake.lock("raw"):
            self.erasures = ErasureList.read(self.lake.store)
            self.filed = {
                unit_id: (source, partition)
                for source in sources()
                for partition, ids in raw_ids(self.lake, source).items()
                for unit_id in ids
            }
            return [outcome for path in paths for outcome in self._take_path(path)]

    def _take_path(self, path: Path) -> list[Taken | Refused]:
        outcomes = [outcome for file in files_under(path) for outcome in self._take_file(file, path.name)]
        if any(isinstance(outcome, Taken) for outcome in outcomes):
            return [
                Refused(o.file, o.reason, bool(_COMPANION.search(o.file))) if isinstance(o, Refused) else o
                for o in outcomes
            ]
        return outcomes

    def _take_file(self, path: Path, asked_for: str) -> list[Taken | Refused]:
        outcomes: list[Taken | Refused] = []
        try:
            modified_at = clock.from_epoch(path.stat().st_mtime)
            for member in members(path):
                if member.name != asked_for and _PROSE.search(member.name):
                    outcomes.append(Refused(member.name, "It is a document, not data."))
                    continue
                outcomes.append(self._take_member(member, self.options.as_of or member.modified_at or modified_at))
        except InputError as error:
            outcomes.append(Refused(path.name, str(error)))
        except (FileNotFoundError, PermissionError) as error:
            outcomes.append(Refused(str(path), f"It cannot be read: {error.strerror}."))
        return outcomes

    def _take_member(self, member: Member, observed_at: datetime) -> Taken | Refused:
        with self.lake.home.scratch() as scratch, ThreadPoolExecutor(1) as pool:
            copy = scratch / "input"
            place: Callable[[], tuple[Match, str, str]] = partial(self._place, member.name, copy, observed_at)
            if member.path and member.packed_bytes > BATCH_BYTES:
                # Finding the latest year takes about as long as the copy, so it reads the original meanwhile.
                place = pool.submit(self._place, member.name, member.path, observed_at).result
            try:
                unit_id = self.erasures.identity_of(content_id(copied(member, copy)))
                if unit_id in self.filed:
                    return self._taken_before(unit_id)
                match, partition, filed_by = place()
            except InputError as error:
                return Refused(member.name, str(error))
            unit = Unit(
                id=unit_id,
                source=match.source.name,
                partition=partition,
                file=member.name.encode(errors="replace").decode(),
                layout=match.layout.name,
                size=copy.stat().st_size,
                observed_at=observed_at,
                loaded_at=clock.now(),
                date_order=self.options.date_order,
            )
            store_unit(self.lake, unit, [copy])
        self.filed[unit.id] = (unit.source, unit.partition)
        return Taken(unit, filed_by)

    def _taken_before(self, unit_id: str) -> Taken:
        unit = read_unit(self.lake, *self.filed[unit_id], unit_id)
        if self.options.date_order and self.options.date_order != unit.date_order:
            unit = msgspec.structs.replace(unit, date_order=self.options.date_order)
            store_unit(self.lake, unit)
            mark_stale(self.lake, unit.source, unit.partition)
        return Taken(unit, None)

    def _place(self, name: str, path: Path, observed_at: datetime) -> tuple[Match, str, str]:
        document = Document(path)
        match = recognise(document, self.layouts, is_named=self.options.source is not None)
        return match, *self._partition(name, document, match, observed_at)

    def _partition(self, name: str, document: Document, match: Match, observed_at: datetime) -> tuple[str, str]:
        period = match.source.period
        if self.options.partition:
            return period.checked(self.options.partition), "--partition"
        if key := period.key_in_name(name.rpartition("/")[2]) or period.key_in_name(name):
            return key, "its name"
        if period is not Period.DAY and (key := _latest_year_in_rows(document, match)):
            return key, "its rows"
        if period is not Period.DAY and match.layout.year and period.exists(str(match.layout.year)):
            return str(match.layout.year), "its layout"
        return period.nearest_key(observed_at), "--as-of" if self.options.as_of else "its modification time"


def copied(member: Member, target: Path) -> Iterator[bytes]:
    with target.open("wb") as file:
        for chunk in member.chunks():
            file.write(chunk)
            yield chunk


def _latest_year_in_rows(document: Document, match: Match) -> str | None:
    dated_by = match.source.kind_of(match.layout).dated_by
    if dated_by is None or dated_by not in match.layout.fields:
        return None
    period, zone = match.source.period, ZoneInfo(match.layout.zone)
    keys = set()
    for batch in FieldReader(document, match, only=[dated_by]):
        # One spelling of each day is enough, and there are far fewer days than times.
        texts = batch.select(text=pl.col(dated_by).str.strip_chars('=" ')).unique(pl.col("text").str.head(11))
        for text in texts["text"].drop_nulls().str.replace(r"^(\d{4})[.,]0+$", "$1"):
            if period.exists(text):
                keys.add(text)
                continue
            day_first, month_first = readings(text, zone)
            if moment := month_first or day_first:
                keys.add(period.key_of(moment))
    return max(filter(period.exists, keys), default=None)
